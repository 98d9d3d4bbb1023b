package handlers

import (
	"context"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"guessroom/rules"
	"guessroom/sessions/room"
	"guessroom/views"
)

// A problem is an error as its caller is told of it.
type problem struct {
	status  int
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (p *problem) Error() string { return p.Message }

// explain is the one place where errors become HTTP. It returns nil for an
// error that is the server's own fault.
func explain(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if r, ok := errors.AsType[*rules.Refusal](err); ok {
		status := map[rules.Reason]int{
			rules.BadInput:  http.StatusUnprocessableEntity,
			rules.NotNow:    http.StatusConflict,
			rules.NotYours:  http.StatusForbidden,
			rules.Stranger:  http.StatusUnauthorized,
			rules.Missing:   http.StatusNotFound,
			rules.TooMany:   http.StatusTooManyRequests,
			rules.NotStored: http.StatusServiceUnavailable,
		}[r.Reason]
		return &problem{status, r.Code, r.Message}
	}
	switch {
	case errors.Is(err, room.ErrUnreadable):
		return &problem{http.StatusInternalServerError, "unreadable", "What is stored of this room cannot be read. Whoever runs the server can restore it from a backup. Other rooms still work."}
	case errors.Is(err, echo.ErrNotFound):
		return &problem{http.StatusNotFound, "not_found", "There is no page at this address."}
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return &problem{http.StatusMethodNotAllowed, "bad_method", "This address does not take that kind of request."}
	}
	return nil
}

// explainOrLog is explain for any error. It logs those that are the server's fault
// by their route, since the address has a room's id, which lets its reader watch.
func (s *Server) explainOrLog(err error, method, route string) *problem {
	if p := explain(err); p != nil {
		return p
	}
	s.config.Log.Error("a request failed", "method", method, "route", route, "error", err)
	return &problem{http.StatusInternalServerError, "failed", "Something went wrong on the server. Try again."}
}

// fail answers a request whose handler returned an error.
func (s *Server) fail(err error, c echo.Context) {
	if errors.Is(err, context.Canceled) {
		return
	}
	p := s.explainOrLog(err, c.Request().Method, c.Path())
	if c.Response().Committed {
		return
	}
	if err := s.tell(c, p); err != nil {
		s.config.Log.Debug("a refusal was not delivered", "error", err)
	}
}

func (p *problem) setHeaders(c echo.Context) {
	switch h := c.Response().Header(); {
	case p.status == http.StatusUnauthorized:
		h.Set("WWW-Authenticate", "Bearer")
	case p.status == http.StatusServiceUnavailable, p.Code == "too_fast":
		h.Set("Retry-After", "1")
	case p.status == http.StatusTooManyRequests:
		h.Set("Retry-After", "5")
	}
}

func (s *Server) tell(c echo.Context, p *problem) error {
	p.setHeaders(c)
	switch {
	case wantsJSON(c):
		return c.JSON(p.status, map[string]*problem{"error": p})
	case wantsFrame(c):
		return sendFrame(c, p.status, views.Notice(p.Message))
	}
	page := views.Problem{Title: "That didn’t work", Message: p.Message}
	switch {
	case p.Code == "removed":
		page.Title, page.Retry = "You’re out of this room", s.site.Room(c.Param("id"))
	case p.Code == "reviewing":
		page.Title = "Nearly there"
		c.Response().Header().Set("Refresh", "1")
	case p.Code == "round_live":
		page.Title, page.Watch = "Not yet", s.site.Room(c.Param("id"), "watch")
	case p.status == http.StatusNotFound:
		page.Title = "Nothing here"
	case p.Code == "no_seat", p.Code == "not_host":
		page.Title, page.Watch = "Not from this device", s.site.Room(c.Param("id"), "watch")
	}
	return sendPage(c, p.status, page.Page(s.site))
}
