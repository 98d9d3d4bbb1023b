package handlers

import (
	"context"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/form"
	"guessroom/handlers/internal/limit"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/views/front"
)

func (s *Server) createRoom(c echo.Context) error {
	f, host, err := readCreation(c)
	if err != nil {
		return err
	}
	if err := s.checkPassword(c, host, f["password"]); err != nil {
		return s.refuseHosting(c, err, func(problem string) front.Lobby { return front.Lobby{HostProblem: problem} })
	}
	r, err := s.create(c, host, limit.NewRoom, func(ctx context.Context) (*room.Room, error) {
		return s.rooms.Create(ctx, host.ID(), f["title"], f[form.Drawn])
	})
	if err != nil {
		return err
	}
	return s.admit(c, r, host, 0)
}

func (s *Server) createForFriends(c echo.Context) error {
	f, host, err := readCreation(c)
	if err != nil {
		return err
	}
	asTyped := func(problem string) front.Lobby {
		return front.Lobby{Friends: front.JoinForm{Name: f["name"], Problem: problem}}
	}
	if err := s.checkPassword(c, host, f["password"]); err != nil {
		return s.refuseHosting(c, err, asTyped)
	}
	r, err := s.create(c, host, limit.NewRoom, func(ctx context.Context) (*room.Room, error) {
		return s.rooms.CreateForFriends(ctx, host.ID(), f["name"], f.Word("game"), f[form.Drawn])
	})
	if err != nil {
		return s.refuseHosting(c, err, asTyped)
	}
	return s.admit(c, r, host, 0)
}

func (s *Server) practise(c echo.Context) error {
	f, host, err := readCreation(c)
	if err != nil {
		return err
	}
	r, err := s.create(c, host, limit.Practice, func(ctx context.Context) (*room.Room, error) {
		if f.Yes("daily") {
			return s.rooms.PractiseDaily(ctx, s.namesFor(c), host.ID())
		}
		return s.rooms.Practise(ctx, s.namesFor(c), host.ID(), f.Word("game"), f.Options())
	})
	if err != nil {
		return err
	}
	return s.admit(c, r, host, 0)
}

// readCreation returns the form that asks for a room, and the token that will host it.
func readCreation(c echo.Context) (form.Fields, sessions.Token, error) {
	f, err := readFields(c)
	if err != nil {
		return nil, "", err
	}
	return f, tokenOrNew(c), checkCookies(c, f)
}

// create opens a room within the caller's allowance for an act. It is their account's, if they are signed in.
func (s *Server) create(c echo.Context, host sessions.Token, act limit.Act, open func(context.Context) (*room.Room, error)) (r *room.Room, err error) {
	err = s.limits.Attempt(act, s.counted(c), func() error {
		r, err = open(c.Request().Context())
		return err
	})
	if err != nil {
		return nil, err
	}
	t, err := s.accounts.SignedIn(c.Request().Context(), signInToken(c))
	if err != nil || t == nil {
		return r, err
	}
	if err := s.accountRoutes.adopt(c.Request().Context(), *t, host.ID(), r.ID()); err != nil {
		return nil, err
	}
	return r, s.identify(c, r)
}

// refuseHosting gives a browser the home page again. The function puts the reason beside its form.
func (s *Server) refuseHosting(c echo.Context, err error, place func(problem string) front.Lobby) error {
	p := explain(err)
	if p == nil || wantsJSON(c) {
		return err
	}
	return s.sendHome(c, p.status, front.JoinForm{}, place(s.language(c).Phrase(p.phrase)))
}
