package handlers

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/handlers/internal/paint"
	"guessroom/rules"
	"guessroom/sessions/record"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
	"guessroom/views"
	"guessroom/views/wall"
)

// waitTime is how long a request with ?after= waits. It is well under a seat's
// 30 s of presence, and under the time after which proxies give up.
const waitTime = 20 * time.Second

func (s *Server) roomPage(c echo.Context, r *room.Room) error {
	s.renew(c, r)
	if !wantsJSON(c) {
		r.GiveCode(caller(c))
	}
	f, err := focus(c)
	if err != nil {
		return err
	}
	seen, err := s.await(c, r, func(r *room.Room) (view.View, error) { return r.View(caller(c), f) })
	if err == nil {
		return s.sendView(c, r, seen)
	}
	if outdated(f, err) && !wantsJSON(c) {
		return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID()))
	}
	if r.Projects(caller(c)) && !wantsJSON(c) && asksOnlyLanguage(c) {
		return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID(), "screen"))
	}
	return s.refuseRemoved(c, r, nil, err)
}

// outdated reports whether a view was refused because its address names an earlier round or its table.
func outdated(f view.Focus, err error) bool {
	refusal, ok := errors.AsType[*rules.Refusal](err)
	return ok && refusal.Reason == rules.Missing && (f.Round != 0 || f.Table != 0)
}

func (s *Server) screenPage(c echo.Context, r *room.Room) error {
	s.renew(c, r)
	var joining view.Door
	seen, err := s.await(c, r, func(r *room.Room) (seen view.View, err error) {
		seen, joining, err = r.Screen(caller(c))
		return seen, err
	})
	if err != nil {
		return err
	}
	if wantsJSON(c) {
		return c.JSON(http.StatusOK, api.Screen(paint.ForOutsiders(seen, nil), joining))
	}
	scene := paint.Projector.Show(s.scene(c, seen))
	subject, err := s.subjectOf(c, r, scene)
	if err != nil {
		return err
	}
	return sendPage(c, http.StatusOK, wall.Projector(scene, joining, subject))
}

// subjectOf reads the review or the plenary that the host has put on the projector, if any.
func (s *Server) subjectOf(c echo.Context, r *room.Room, scene *views.Scene) (wall.Subject, error) {
	ctx, number := c.Request().Context(), scene.Plenary.Round
	if scene.Reviewing {
		number = scene.Round.Number
	}
	if number == 0 {
		return wall.Subject{}, nil
	}
	round, err := s.archive.Round(ctx, r, caller(c), number)
	if err != nil {
		return wall.Subject{}, err
	}
	if !scene.Reviewing {
		plenary, err := s.archive.Plenary(ctx, round, scene.Plenary)
		return wall.Plenary(scene, plenary), err
	}
	found, err := s.archive.Review(ctx, round, record.Choice{})
	if err != nil {
		return wall.Subject{}, err
	}
	reviewed := paint.Projector.Show(s.scene(c, view.View{Public: found.Public}))
	return wall.Review{Scene: reviewed, Findings: found.Findings}.Subject(scene.ReviewStep), nil
}

// await returns look's view: at once, or with ?after= when it is newer than
// that version or a while has passed.
func (s *Server) await(c echo.Context, r *room.Room, look func(*room.Room) (view.View, error)) (view.View, error) {
	after, err := queryInt(c, "after")
	if err != nil {
		return view.View{}, err
	}
	seen, err := look(r)
	if err != nil || seen.Version > after {
		return seen, err
	}
	f, _ := focus(c) // look has checked it
	_, leave, err := r.Connect(caller(c), f.Round, seen.You == nil)
	if err != nil {
		return view.View{}, err
	}
	defer leave()
	done, err := s.startWaiting(c, r)
	if err != nil {
		return view.View{}, err
	}
	defer done()
	ctx, cancel := context.WithTimeout(c.Request().Context(), waitTime)
	defer cancel()
	defer context.AfterFunc(s.draining, cancel)()
	r.Wait(ctx, after)
	r, err = s.room(c) // the room may have left memory meanwhile
	if err == nil {
		err = s.identify(c, r) // and a teacher may have signed out
	}
	if err != nil {
		return view.View{}, err
	}
	return look(r)
}

func (s *Server) sendView(c echo.Context, r *room.Room, seen view.View) error {
	if wantsJSON(c) {
		return c.JSON(http.StatusOK, api.View(seen))
	}
	return sendRoom(c, http.StatusOK, r, s.scene(c, seen))
}

// sendRoom sends a room's page. Unless its script runs, one that does not reload
// itself is silent for as long as its player thinks, and the round must wait.
func sendRoom(c echo.Context, status int, r *room.Room, scene *views.Scene) error {
	r.SetLanguage(caller(c), scene.Language)
	if scene.You != nil && views.Typing(scene) {
		r.Linger(caller(c))
	}
	return sendPage(c, status, views.Room(scene))
}
