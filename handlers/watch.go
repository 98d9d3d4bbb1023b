package handlers

import (
	"cmp"
	"net/http"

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
	"guessroom/views/wall"
)

// callsRoute is the one action that a spectator has.
const callsRoute = "calls"

// watch leads from a PIN or a key to the watch page.
func (s *Server) watch(c echo.Context) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	if isPass(f) {
		return s.refuseJoin(c, nil, f, errBadPIN())
	}
	r, err := s.find(c, f)
	if err != nil {
		return s.refuseJoin(c, nil, f, err)
	}
	seen, err := r.Watch(view.Focus{})
	switch {
	case err != nil:
		return s.refuseJoin(c, r, f, err)
	case wantsJSON(c):
		return c.JSON(http.StatusOK, api.View(paint.ForOutsiders(seen, nil)))
	}
	return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID(), "watch"))
}

func (s *Server) watchPage(c echo.Context, r *room.Room) error {
	f, err := focus(c)
	if err != nil {
		return err
	}
	seen, err := s.await(c, r, func(r *room.Room) (view.View, error) { return r.Watch(f) })
	switch {
	case outdated(f, err) && !wantsJSON(c):
		return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID(), "watch"))
	case err != nil:
		return err
	case wantsJSON(c):
		return c.JSON(http.StatusOK, api.View(paint.ForOutsiders(seen, nil)))
	}
	scene := paint.Spectator.Show(s.scene(c, seen))
	scene.Calls = r.CallsOf(device(c), f)
	return s.sendFront(c, http.StatusOK, views.Room(scene))
}

func callAlong(r *room.Room, who sessions.ID, f form.Fields) (view.Calls, error) {
	aim, err := f.Aim()
	if err != nil {
		return view.Calls{}, err
	}
	return r.CallAlong(who, room.Call{Focus: aim, Value: f.Word("value"), Turn: f["turn"]})
}

// answerCall takes a spectator's call. Only the answer has their tally, so that all
// spectators stay one audience.
func answerCall(p livePage, r *room.Room, f form.Fields) (hub.Answer, error) {
	calls, err := callAlong(r, p.spectator, f)
	if err != nil {
		return hub.Answer{}, err
	}
	regions, err := paint.Render(wall.OwnCalls(p.Language, calls))
	return hub.Answer{Status: http.StatusOK, Regions: regions}, err
}

func (s *Server) postedCall(c echo.Context, r *room.Room) error {
	f, err := readFields(c)
	switch {
	case err != nil:
		return err
	case device(c) == "":
		return rules.Stranger.Refuse("no_token", "Calling along needs a cookie, or from a program a token of its own choosing, to keep the tally by.")
	case wantsFrame(c) && !wantsJSON(c):
		return s.sendCallAnswer(c, r, f)
	}
	calls, err := callAlong(r, device(c), f)
	switch {
	case err != nil:
		return err
	case wantsJSON(c):
		return c.JSON(http.StatusOK, api.Calls(calls))
	}
	aim, _ := f.Aim() // callAlong has passed it
	scene := s.scene(c, r.Views(room.Viewer{Focus: aim})[0])
	scene.Focus.Table = aim.Table
	if !scene.Front {
		scene.Focus.Round = cmp.Or(aim.Round, calls.Round)
	}
	return c.Redirect(http.StatusSeeOther, scene.Address())
}

func (s *Server) sendCallAnswer(c echo.Context, r *room.Room, f form.Fields) error {
	p := s.livePage(c, r, rules.Nobody)
	answer, err := answerCall(p, r, f)
	if err != nil {
		return err
	}
	return s.sendWithFrame(c, p, answer)
}
