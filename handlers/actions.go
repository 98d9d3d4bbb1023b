package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/views"
)

// An action is a request that changes a room.
type action func(r *room.Room, who sessions.ID, f fields) error

func makeMove(r *room.Room, who sessions.ID, f fields) error {
	return r.Move(who, f.word("move"), f.code("value"), f["turn"])
}

func startRound(r *room.Room, who sessions.ID, f fields) error {
	options := map[string]string{}
	for name := range f {
		if value := f.word(name); name != "game" && name != "setter" && value != "" {
			options[name] = value
		}
	}
	return r.Start(who, f.word("game"), f.word("setter"), options)
}

func control(r *room.Room, who sessions.ID, f fields) error {
	return r.Control(who, room.Order{Action: f.word("action"), Value: f["value"], Turn: f["turn"]})
}

// acting runs an action, and answers in the form that its caller reads.
func (s *Server) acting(act action) roomHandler {
	return func(c echo.Context, r *room.Room) error {
		f, err := readFields(c)
		if err != nil {
			return err
		}
		who := caller(c)
		if err := act(r, who, f); err != nil {
			return s.refuseAction(c, r, f, err)
		}
		if !wantsJSON(c) && !wantsFrame(c) {
			return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID()))
		}
		// The change is stored even if the room has left memory since.
		if r, err = s.room(c); err != nil {
			return err
		}
		view, err := r.View(who)
		if err != nil {
			return err
		}
		if wantsJSON(c) {
			return c.JSON(http.StatusOK, toJSON(view))
		}
		return sendFrame(c, http.StatusOK, stamp(view.Public), s.scene(c, view).Reply(f["turn"])...)
	}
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
	scene := s.scene(c, view)
	scene.Notice, scene.Typed = p.Message, f
	return sendPage(c, p.status, views.Room(scene))
}
