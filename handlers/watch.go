package handlers

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/hub"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
	"guessroom/views"
	"guessroom/views/locale"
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
		return c.JSON(http.StatusOK, toJSON(forOutsiders(seen, nil)))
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
		return c.JSON(http.StatusOK, toJSON(forOutsiders(seen, nil)))
	}
	scene := watching.show(s.scene(c, seen))
	scene.Calls = r.CallsOf(caller(c), f)
	return s.sendFront(c, http.StatusOK, views.Room(scene))
}

// forOutsiders returns a view as the projector and spectators may have it.
func forOutsiders(seen view.View, l *locale.Language) view.View {
	if !seen.NamesHidden {
		return seen
	}
	public := *seen.Public
	public.Players = slices.Clone(public.Players)
	for i, p := range public.Players {
		if p.Kind != view.Computer {
			public.Players[i].Name = views.Alias(l, p.Seat)
		}
	}
	seen.Public = &public
	return seen
}

func callAlong(r *room.Room, who sessions.ID, f fields) (view.Calls, error) {
	aim, err := f.aim()
	if err != nil {
		return view.Calls{}, err
	}
	return r.CallAlong(who, aim, f.word("value"), f["turn"])
}

// answerCall takes a spectator's call. Only the answer has their tally, so that all
// spectators stay one audience.
func answerCall(p livePage, r *room.Room, f fields) (hub.Answer, error) {
	calls, err := callAlong(r, p.spectator, f)
	if err != nil {
		return hub.Answer{}, err
	}
	regions, err := renderRegions([]views.Region{views.OwnCalls(p.language, calls)})
	return hub.Answer{Status: http.StatusOK, Regions: regions}, err
}

func (s *Server) postedCall(c echo.Context, r *room.Room) error {
	f, err := readFields(c)
	switch {
	case err != nil:
		return err
	case caller(c) == "":
		return rules.Stranger.Refuse("no_token", "Calling along needs a cookie, or from a program a token of its own choosing, to keep the tally by.")
	case wantsFrame(c) && !wantsJSON(c):
		return s.sendCallAnswer(c, r, f)
	}
	calls, err := callAlong(r, caller(c), f)
	switch {
	case err != nil:
		return err
	case wantsJSON(c):
		return c.JSON(http.StatusOK, callsJSON{Call: calls.Open, Made: calls.Made, Right: calls.Right})
	}
	aim, _ := f.aim() // callAlong has passed it
	scene := s.scene(c, r.Views(room.Viewer{Focus: aim})[0])
	scene.Focus.Table = aim.Table
	if !scene.Front {
		scene.Focus.Round = cmp.Or(aim.Round, calls.Round)
	}
	return c.Redirect(http.StatusSeeOther, scene.Address())
}

func (s *Server) sendCallAnswer(c echo.Context, r *room.Room, f fields) error {
	p := s.livePage(c, r, rules.Nobody)
	answer, err := answerCall(p, r, f)
	if err != nil {
		return err
	}
	frame, next, err := s.hub.PollWithAnswer(c.Request().Context(), p.channelName(), p.audience, cursor(c), answer)
	return sendPolled(c, frame, next, err)
}
