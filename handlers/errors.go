package handlers

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/handlers/internal/form"
	"guessroom/rules"
	"guessroom/sessions/room"
	"guessroom/views"
	"guessroom/views/front"
)

// A problem is an error as its caller is told of it.
type problem struct {
	status int
	code   string
	phrase rules.Phrase
}

func (p *problem) Error() string { return p.phrase.String() }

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
		return &problem{status, r.Code, r.Phrase}
	}
	switch {
	case errors.Is(err, room.ErrUnreadable):
		return &problem{http.StatusInternalServerError, "unreadable", rules.Say("What is stored of this room cannot be read. Whoever runs the server can restore it from a backup. Other rooms still work.")}
	case errors.Is(err, form.ErrTooLarge):
		return &problem{http.StatusRequestEntityTooLarge, "too_large", rules.Say("That request is too large. The limit is 64 KiB.")}
	case errors.Is(err, echo.ErrNotFound):
		return &problem{http.StatusNotFound, "not_found", rules.Say("There is no page at this address.")}
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return &problem{http.StatusMethodNotAllowed, "bad_method", rules.Say("This address does not take that kind of request.")}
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
	return &problem{http.StatusInternalServerError, "failed", rules.Say("Something went wrong on the server. Try again.")}
}

// fail answers a request whose handler returned an error.
func (s *Server) fail(err error, c echo.Context) {
	_, broken := errors.AsType[*net.OpError](err)
	if errors.Is(err, context.Canceled) || broken && c.Response().Committed { // the caller has hung up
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

// refusalPause holds back the answer to a caller who is past a limit. No person notices it. A program that asks
// again at once would otherwise fill the core with its refusals.
const refusalPause = 20 * time.Millisecond

// finishRefusals gives a refusal what its status calls for, whether it is JSON, a frame or a form that is drawn again.
func finishRefusals(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Before(func() {
			switch h := c.Response().Header(); c.Response().Status {
			case http.StatusUnauthorized:
				h.Set("WWW-Authenticate", "Bearer")
			case http.StatusServiceUnavailable:
				h.Set("Retry-After", "1")
			case http.StatusTooManyRequests:
				h.Set("Retry-After", cmp.Or(h.Get("Retry-After"), "5"))
				time.Sleep(refusalPause)
			}
		})
		return next(c)
	}
}

func (s *Server) tell(c echo.Context, p *problem) error {
	if p.code == "too_fast" { // That allowance comes back sooner than the others.
		c.Response().Header().Set("Retry-After", "1")
	}
	l := s.language(c)
	switch {
	case wantsJSON(c):
		return c.JSON(p.status, api.Error(p.code, p.Error()))
	case wantsFrame(c):
		return sendFrame(c, p.status, views.Notice(l.Phrase(p.phrase)))
	}
	return sendPage(c, p.status, s.problemPage(c, c.Param("id"), p).Page(s.siteFor(c)))
}

// problemPage says what went wrong, in the room with the given id if any, and what
// can be done next.
func (s *Server) problemPage(c echo.Context, id string, p *problem) front.Problem {
	l := s.language(c)
	page := front.Problem{Title: l.T("That didn’t work"), Message: l.Phrase(p.phrase)}
	round, _ := queryInt(c, "round") // a bad one names none
	switch {
	case p.code == "removed":
		page.Title, page.Retry = l.T("You’re out of this room"), s.site.Room(id)
	case p.code == "asked":
		page.Title, page.Retry = l.T("Waiting for the host"), s.site.Room(id)
		page.Otherwise = l.T("With your own code you need not wait. Type it as the PIN on the home page.")
		c.Response().Header().Set("Refresh", "2; url="+s.site.Room(id))
	case p.code == "no_lesson":
		page.Title, page.Join = l.T("No lesson is on"), &front.JoinForm{}
	case p.code == "private", p.code == "unproven", p.code == "cover_only":
		page.Title, page.Back = l.T("Not from this device"), s.site.Room(id)
		if p.code == "unproven" {
			page.Join = &front.JoinForm{Round: max(0, round)}
		}
	case p.code == "declined":
		page.Title, page.Watch = l.T("Not this time"), s.site.Room(id, "watch")
	case p.code == "no_watching":
		page.Title, page.Retry = l.T("Closed to spectators"), s.site.Room(id, "watch")
	case p.code == "no_call", p.code == "stale_turn":
		page.Watch = s.site.Room(id, "watch")
	case p.code == "no_cookies" && s.site.Framable:
		page.OwnTab = s.site.Home()
	case p.code == "reviewing":
		page.Title = l.T("Nearly there")
		c.Response().Header().Set("Refresh", "1")
	case p.code == "overloaded" && c.Request().Method == http.MethodGet:
		page.Title = l.T("Not yet")
		c.Response().Header().Set("Refresh", "5")
	case p.code == "round_live":
		page.Title, page.Watch = l.T("Not yet"), s.site.Room(id, "watch")
	case p.code == "no_board", p.code == "no_round", p.code == "no_table":
		page.Title, page.Watch = l.T("Nothing here"), s.site.Room(id, "watch")
	case p.status == http.StatusNotFound:
		page.Title = l.T("Nothing here")
	case p.code == "no_seat" && round > 0: // the link to some homework
		page.Title, page.Message = l.T("Carry on here"), l.T("This opens your place in the room on this device.")
		page.Join, page.SignIn = &front.JoinForm{Round: round}, true
	case p.code == "no_seat":
		page.Title, page.Message = l.T("Not from this device"), l.T("This device has no seat in this room. Pupils can type their own code, and teachers can sign in.")
		page.Join, page.SignIn = &front.JoinForm{}, true
	case p.code == "not_host":
		page.Title, page.Watch = l.T("Not from this device"), s.site.Room(id, "watch")
	}
	if p.code == "no_seat" && round <= 0 && s.mayBeWatched(c, id) {
		page.Watch = s.site.Room(id, "watch")
	}
	return page
}

func (s *Server) mayBeWatched(c echo.Context, id string) bool {
	r, err := s.rooms.Get(c.Request().Context(), id)
	return err == nil && r.CheckWatch() == nil
}
