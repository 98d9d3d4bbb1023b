package handlers

import (
	"context"
	"fmt"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/handlers/internal/form"
	"guessroom/handlers/internal/hub"
	"guessroom/handlers/internal/paint"
	"guessroom/rules"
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

// requestOf returns whom an HTTP request's command comes from.
func requestOf(c echo.Context) room.Request {
	return room.Request{Who: caller(c), Key: c.Request().Header.Get("Idempotency-Key"), FromPage: fromBrowser(c)}
}

// perform runs an action. A form that says which drawing of it was sent has all its fields for its key.
func (s *Server) perform(r *room.Room, act action, request room.Request, f form.Fields) (room.Outcome, error) {
	if f[form.Drawn] != "" {
		request.Key = fmt.Sprintf("%q", f)
	}
	command, err := act(f)
	if err != nil {
		return room.Outcome{}, err
	}
	outcome, err := r.Do(request, command)
	if err != nil {
		return outcome, err
	}
	if change := outcome.Teachers; change != nil {
		defer s.hub.Signal(r.ID(), true) // which closes a removed teacher's pages
		return outcome, s.accounts.ChangeTeachers(context.Background(), r.ID(), change.Username, change.Add)
	}
	if seat := r.Seat(request.Who); seat != rules.Nobody { // spectators hold no seat
		s.hub.Moved(r.ID(), int(seat))
	}
	return outcome, nil
}

// posted runs an action that has come by POST, and answers in the form that its
// caller reads.
func (s *Server) posted(route string) roomHandler {
	return func(c echo.Context, r *room.Room) error {
		f, err := readFields(c)
		if err != nil {
			return err
		}
		aim, _ := f.Aim() // the action refuses a bad aim
		aim.Page = !wantsJSON(c)
		if aim.Round == 0 && f["move"]+f["action"] != "" && !aim.Page {
			aim.Round = r.DefaultRound(caller(c)) // the answer is about the same round, even if that ends
		}
		outcome, err := s.perform(r, s.actions[route], requestOf(c), f)
		switch {
		case needsAccount(err) && wantsFrame(c):
			return s.sendWayToAccount(c, r, route, f)
		case needsAccount(err):
			return s.goOnUnderAccount(c, pendingOf(r.ID(), route, f))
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
	scene := s.liveScene(p, r)
	scene.Pass = outcome.Pass
	answer.Regions, err = paint.Render(desk.Pass(scene))
	return answer, err
}

func (s *Server) liveScene(p livePage, r *room.Room) *views.Scene {
	viewer := room.Viewer{Who: s.studio.Holder(p.Room, p.audience), Focus: paint.FocusOf(p.audience)}
	return s.studio.Scene(p.Channel, p.audience, r.Views(viewer)[0])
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
