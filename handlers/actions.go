package handlers

import (
	"cmp"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/views"
)

// An action is a request that changes a room.
type action func(r *room.Room, who sessions.ID, f fields) (room.Outcome, error)

func makeMove(r *room.Room, who sessions.ID, f fields) (room.Outcome, error) {
	return room.Outcome{}, r.Move(who, f.word("move"), f.code("value"), f["turn"])
}

func startRound(r *room.Room, who sessions.ID, f fields) (room.Outcome, error) {
	return room.Outcome{}, r.Start(who, f.word("game"), f.word("setter"), f.options())
}

// options returns the fields that are a game's own.
func (f fields) options() map[string]string {
	options := map[string]string{}
	for name := range f {
		if value := f.word(name); name != "game" && name != "setter" && value != "" {
			options[name] = value
		}
	}
	return options
}

func control(r *room.Room, who sessions.ID, f fields) (room.Outcome, error) {
	o := room.Order{Action: f.word("action"), Seat: f.word("seat"), Value: f["value"], Turn: f["turn"]}
	o.Number, _ = strconv.Atoi(cmp.Or(f.word("team"), f.word("value"))) // an action that needs a number refuses 0
	return r.Control(who, o)
}

// acting runs an action, and answers in the form that its caller reads.
func (s *Server) acting(act action) roomHandler {
	return func(c echo.Context, r *room.Room) error {
		f, err := readFields(c)
		if err != nil {
			return err
		}
		outcome, err := act(r, caller(c), f)
		switch {
		case err != nil:
			return s.refuseAction(c, r, f, err)
		case outcome.Deleted:
			return s.sendAway(c, "deleted")
		case !wantsJSON(c) && !wantsFrame(c) && outcome.Pass == nil:
			return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID()))
		}
		// The change is stored even if the room has left memory since.
		if r, err = s.room(c); err != nil {
			return err
		}
		view, err := r.View(caller(c))
		if err != nil {
			return err
		}
		scene := s.scene(c, view)
		scene.Pass = outcome.Pass
		switch {
		case wantsJSON(c):
			reply := toJSON(view)
			reply.Pass = toPassJSON(scene.Site, outcome.Pass)
			return c.JSON(http.StatusOK, reply)
		case wantsFrame(c):
			return sendFrame(c, http.StatusOK, stamp(view), scene.Reply(f["turn"])...)
		}
		return sendPage(c, http.StatusOK, views.Room(scene))
	}
}

// sendAway answers a request after which the caller has no view of the room.
func (s *Server) sendAway(c echo.Context, what string) error {
	if wantsJSON(c) {
		return c.JSON(http.StatusOK, map[string]bool{what: true})
	}
	return c.Redirect(http.StatusSeeOther, s.site.Home())
}

// refuseAction gives a page without scripts its form back, as it was typed,
// with the reason. Other callers still have theirs.
func (s *Server) refuseAction(c echo.Context, r *room.Room, f fields, refusal error) error {
	p := explain(refusal)
	if p == nil || wantsJSON(c) || wantsFrame(c) {
		return refusal
	}
	view, err := r.View(caller(c))
	if err != nil {
		return refusal
	}
	p.setHeaders(c)
	scene := s.scene(c, view)
	scene.Notice, scene.Typed = p.Message, f
	return sendPage(c, p.status, views.Room(scene))
}
