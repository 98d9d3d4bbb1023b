package handlers

import (
	"cmp"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/hub"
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
		who := caller(c)
		outcome, err := act(r, who, f)
		switch {
		case err != nil:
			return s.refuseAction(c, r, f, err)
		case outcome.Deleted:
			return s.sendAway(c, "deleted")
		}
		if wantsFrame(c) && !wantsJSON(c) {
			return s.answerPage(c, r, who, f["turn"], outcome)
		}
		s.hub.Moved(r.ID(), int(r.Seat(who)), nil)
		if !wantsJSON(c) && outcome.Pass == nil {
			return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID()))
		}
		scene, err := s.sceneAfter(c, who, outcome)
		if err != nil {
			return err
		}
		if !wantsJSON(c) {
			return sendPage(c, http.StatusOK, views.Room(scene))
		}
		reply := toJSON(scene.View)
		reply.Pass = toPassJSON(scene.Site, outcome.Pass)
		return c.JSON(http.StatusOK, reply)
	}
}

func (s *Server) sceneAfter(c echo.Context, who sessions.ID, outcome room.Outcome) (views.Scene, error) {
	r, err := s.room(c) // the change is stored even if the room has left memory since
	if err != nil {
		return views.Scene{}, err
	}
	view, err := r.View(who)
	scene := s.scene(c, view)
	scene.Pass = outcome.Pass
	return scene, err
}

// answerPage sends a page its own regions, and hands them to the hub too, which
// then need not paint them.
func (s *Server) answerPage(c echo.Context, r *room.Room, who sessions.ID, turn string, outcome room.Outcome) error {
	var own hub.Own
	scene, err := s.sceneAfter(c, who, outcome)
	if err == nil {
		own, err = renderOwn(scene)
	}
	var extra []hub.Region
	if err == nil {
		extra, err = renderRegions(scene.Extra(turn))
	}
	if err != nil {
		s.hub.Moved(r.ID(), int(r.Seat(who)), nil)
		return err
	}
	seat := scene.You.Seat
	s.hub.Moved(r.ID(), int(seat), &hub.Reply{Audience: s.audience(c, seat, who), Page: pageID(c.Request().Header.Get("Guessroom-Page")), Own: own})
	return sendRegions(c, http.StatusOK, own.Stamp, append(extra, own.Regions...))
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
