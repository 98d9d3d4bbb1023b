package handlers

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/handlers/internal/form"
	"guessroom/handlers/internal/hub"
	"guessroom/handlers/internal/paint"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
	"guessroom/views"
	"guessroom/views/desk"
)

// An action reads the command of a request that changes a room. A POST and a message on a
// page's socket both come to one.
type action func(form.Fields) (room.Command, error)

func makeMove(f form.Fields) (room.Command, error) {
	aim, err := f.Aim()
	return room.Move{Round: aim.Round, Name: f.Word("move"), Value: f.Code("value"), Turn: f["turn"]}, err
}

func chooseTeam(f form.Fields) (room.Command, error) {
	team, _ := strconv.Atoi(f.Word("value")) // 0 is refused
	return room.ChooseTeam{Team: team}, nil
}

func control(f form.Fields) (room.Command, error) { return f.Order() }

func (s *Server) startRound(f form.Fields) (room.Command, error) {
	return f.Start(s.config.Games.Rulebooks())
}

// perform runs an action. The key is the caller's name for the request, if any. A form
// that says which drawing of it was sent is named by all its fields instead.
func (s *Server) perform(r *room.Room, act action, who sessions.ID, key string, f form.Fields) (room.Outcome, error) {
	if f[form.Drawn] != "" {
		key = fmt.Sprintf("%q", f)
	}
	command, err := act(f)
	if err != nil {
		return room.Outcome{}, err
	}
	outcome, err := r.Do(who, key, command)
	if err != nil {
		return outcome, err
	}
	if seat := r.Seat(who); seat != rules.Nobody { // spectators hold no seat
		s.hub.Moved(r.ID(), int(seat))
	}
	return outcome, nil
}

// posted runs an action that has come by POST, and answers in the form that its
// caller reads.
func (s *Server) posted(act action) roomHandler {
	return func(c echo.Context, r *room.Room) error {
		f, err := readFields(c)
		if err != nil {
			return err
		}
		aim, _ := f.Aim() // the action refuses a bad aim
		aim.Page = !wantsJSON(c)
		if aim.Round == 0 && f["move"]+f["action"] != "" && !aim.Page {
			aim.Round = r.DefaultRound() // the answer is about the same round, even if that ends
		}
		outcome, err := s.perform(r, act, caller(c), c.Request().Header.Get("Idempotency-Key"), f)
		switch {
		case err != nil:
			return s.refuseAction(c, r, f, aim, err)
		case outcome.Deleted:
			return s.sendAway(c, "deleted")
		case wantsFrame(c) && !wantsJSON(c):
			return s.sendAnswer(c, r, outcome)
		case !wantsJSON(c) && outcome.Pass == nil:
			return c.Redirect(http.StatusSeeOther, s.aimedScene(c, r, aim).Address())
		}
		return s.sendOutcome(c, aim, outcome)
	}
}

// sendAnswer gives a page without a socket what its socket would: its next frame.
func (s *Server) sendAnswer(c echo.Context, r *room.Room, outcome room.Outcome) error {
	p := s.livePage(c, r, r.Seat(caller(c)))
	answer, err := s.answer(p, r, outcome)
	if err != nil {
		return err
	}
	return s.sendWithFrame(c, p, answer)
}

// answer returns what tells a page that its action has been carried out.
func (s *Server) answer(p livePage, r *room.Room, outcome room.Outcome) (answer hub.Answer, err error) {
	answer.Status = http.StatusOK
	if outcome.Pass == nil {
		return answer, nil
	}
	scene := s.studio.Scene(p.Channel, p.audience, r.Views(room.Viewer{Who: p.holder(), Focus: paint.FocusOf(p.audience)})[0])
	scene.Pass = outcome.Pass
	answer.Regions, err = paint.Render(desk.Pass(scene))
	return answer, err
}

// aimedScene returns the caller's page at the round and table that their action named.
// It keeps to a round only if that is not the one which the page shows anyway.
func (s *Server) aimedScene(c echo.Context, r *room.Room, aim view.Focus) *views.Scene {
	scene := s.scene(c, r.Views(room.Viewer{Who: caller(c), Focus: aim})[0])
	scene.Focus = aim
	if scene.Front {
		scene.Focus.Round = 0
	}
	if scene.Round == nil || scene.Table.Number != aim.Table {
		scene.Focus.Table = 0
	}
	return scene
}

// sendOutcome answers with the caller's whole view, and any pass.
func (s *Server) sendOutcome(c echo.Context, aim view.Focus, outcome room.Outcome) error {
	r, err := s.room(c) // the change is stored even if the room has left memory since
	if err != nil {
		return err
	}
	scene := s.aimedScene(c, r, aim)
	if scene.You == nil {
		return errOtherSeat()
	}
	if wantsJSON(c) {
		return c.JSON(http.StatusOK, api.Outcome(scene.View, aim, outcome, scene.PassLink))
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
func (s *Server) refuseAction(c echo.Context, r *room.Room, f form.Fields, aim view.Focus, refusal error) error {
	p := explain(refusal)
	if p == nil || wantsJSON(c) || wantsFrame(c) {
		return refusal
	}
	scene := s.aimedScene(c, r, aim)
	if scene.You == nil {
		return refusal
	}
	p.setHeaders(c)
	scene.Notice, scene.Typed = scene.Phrase(p.phrase), f
	return sendRoom(c, p.status, r, scene)
}
