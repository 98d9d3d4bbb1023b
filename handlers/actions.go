package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/handlers/internal/form"
	"guessroom/handlers/internal/hub"
	"guessroom/handlers/internal/paint"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
	"guessroom/views"
	"guessroom/views/desk"
)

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
		outcome, err := s.performer.perform(r, route, s.askerOf(c), f)
		switch {
		case needsAccount(err) && wantsFrame(c):
			return s.sendWayToAccount(c, r, route, f)
		case needsAccount(err):
			return s.accountRoutes.goOnUnderAccount(c, pendingOf(r.ID(), route, f))
		case err != nil:
			return s.refuseAction(c, r, f, aim, err)
		case outcome.Deleted:
			return s.sendAway(c, "deleted")
		case wantsFrame(c) && !wantsJSON(c):
			return s.sendAnswer(c, r, outcome)
		case !wantsJSON(c) && outcome.Panel == (view.Panel{}):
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
	if outcome.Panel == (view.Panel{}) {
		return answer, nil
	}
	scene := s.liveScene(p, r)
	scene.Panel = outcome.Panel
	answer.Regions, err = paint.Render(desk.Panel(scene))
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

// sendOutcome answers with the caller's whole view, and any panel.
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
	scene.Panel = outcome.Panel
	return sendRoom(c, http.StatusOK, r, scene)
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
	scene.Notice, scene.Typed = scene.Phrase(p.phrase), f
	return sendRoom(c, p.status, r, scene)
}

// wayToAccount answers a live page with a form that leaves the page for keepUnderAccount.
func (s *Server) wayToAccount(p livePage, r *room.Room, route string, f form.Fields) (hub.Answer, error) {
	regions, err := paint.Render(desk.WayToAccount(s.liveScene(p, r), pendingOf(r.ID(), route, f)))
	return hub.Answer{Status: http.StatusConflict, Regions: regions}, err
}

func (s *Server) sendWayToAccount(c echo.Context, r *room.Room, route string, f form.Fields) error {
	p := s.livePage(c, r, r.Seat(caller(c)))
	answer, err := s.wayToAccount(p, r, route, f)
	if err != nil {
		return err
	}
	return s.sendWithFrame(c, p, answer)
}
