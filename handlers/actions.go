package handlers

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/hub"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/views"
)

// An action is a request that changes a room. A POST and a message on a page's
// socket both come to one.
type action func(room.Request, fields) (room.Outcome, error)

// actions are named by their routes under a room's.
func actions() map[string]action {
	return map[string]action{"moves": makeMove, "rounds": startRound, "controls": control}
}

func makeMove(q room.Request, f fields) (room.Outcome, error) {
	return room.Outcome{}, q.Move(f.word("move"), f.code("value"), f["turn"])
}

func startRound(q room.Request, f fields) (room.Outcome, error) {
	return room.Outcome{}, q.Start(f.word("game"), f.word("setter"), f.options())
}

// options returns the fields that are a game's own.
func (f fields) options() map[string]string {
	options := map[string]string{}
	for name := range f {
		if value := f.word(name); !slices.Contains([]string{"game", "setter", drawnField}, name) && value != "" {
			options[name] = value
		}
	}
	return options
}

func control(q room.Request, f fields) (room.Outcome, error) {
	o := room.Order{Action: f.word("action"), Seat: f.word("seat"), Value: f["value"], Turn: f["turn"]}
	o.Number, _ = strconv.Atoi(cmp.Or(f.word("team"), f.word("value"))) // an action that needs a number refuses 0
	if round := f.word("round"); round != "" {
		o.Round, _ = strconv.Atoi(round)
		if o.Round < 1 {
			return room.Outcome{}, rules.BadInput.Refuse("bad_round", "The round must be a number from 1.")
		}
	}
	return q.Control(o)
}

// perform runs an action. The key is the caller's name for the request, if any.
func (s *Server) perform(r *room.Room, act action, who sessions.ID, key string, f fields) (room.Outcome, error) {
	if f[drawnField] != "" { // one form, as it was drawn and filled in, counts once
		key = fmt.Sprintf("%q", f)
	}
	outcome, err := act(r.Request(who, key), f)
	if err == nil {
		s.seatMoved(r.ID(), r.Seat(who))
	}
	return outcome, err
}

// posted runs an action that has come by POST, and answers in the form that its
// caller reads.
func (s *Server) posted(act action) roomHandler {
	return func(c echo.Context, r *room.Room) error {
		f, err := readFields(c)
		if err != nil {
			return err
		}
		outcome, err := s.perform(r, act, caller(c), c.Request().Header.Get("Idempotency-Key"), f)
		switch {
		case err != nil:
			return s.refuseAction(c, r, f, err)
		case outcome.Deleted:
			return s.sendAway(c, "deleted")
		case wantsFrame(c) && !wantsJSON(c):
			return s.sendAnswer(c, r, outcome)
		case !wantsJSON(c) && outcome.Pass == nil:
			return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID()))
		}
		return s.sendOutcome(c, outcome)
	}
}

// sendAnswer gives a page without a socket what its socket would: its next frame.
func (s *Server) sendAnswer(c echo.Context, r *room.Room, outcome room.Outcome) error {
	p := s.livePage(c, r.ID(), r.Seat(caller(c)))
	answer, err := s.answer(p, r, outcome)
	if err != nil {
		return err
	}
	frame, next, err := s.hub.PollWithAnswer(c.Request().Context(), p.channelName(), p.audience, cursor(c), answer)
	return sendPolled(c, frame, next, err)
}

// answer returns what tells a page that its action has been carried out.
func (s *Server) answer(p livePage, r *room.Room, outcome room.Outcome) (answer hub.Answer, err error) {
	answer.Status = http.StatusOK
	if outcome.Pass == nil {
		return answer, nil
	}
	scene := s.sceneFor(p.channel, p.audience, r.Views(p.holder())[0])
	scene.Pass = outcome.Pass
	answer.Regions, err = renderRegions([]views.Region{scene.PassRegion()})
	return answer, err
}

// sendOutcome answers with the caller's whole view, and any pass.
func (s *Server) sendOutcome(c echo.Context, outcome room.Outcome) error {
	r, err := s.room(c) // the change is stored even if the room has left memory since
	if err != nil {
		return err
	}
	view, err := r.View(caller(c))
	if err != nil {
		return err
	}
	scene := s.scene(c, view)
	if wantsJSON(c) {
		reply := toJSON(view)
		reply.Pass = toPassJSON(scene.Site, outcome.Pass)
		return c.JSON(http.StatusOK, reply)
	}
	scene.Pass = outcome.Pass
	return sendRoom(c, http.StatusOK, r, scene)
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
	scene.Notice, scene.Typed = scene.Site.Language.Phrase(p.phrase), f
	return sendRoom(c, p.status, r, scene)
}
