package handlers

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/handlers/internal/hub"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/teacher"
	"guessroom/views/front"
)

// accountRoutes answer for teachers' accounts: making one, signing in and out, and what waits for that.
type accountRoutes struct {
	*reception
	performer *performer
	rooms     *room.Registry
	hub       *hub.Hub
}

type teacherHandler func(echo.Context, teacher.Teacher) error

// asTeacher refuses a caller who is not signed in, and leads a browser to the form for that.
func (s *accountRoutes) asTeacher(next teacherHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		switch t, err := s.accounts.SignedIn(c.Request().Context(), signInToken(c)); {
		case err != nil:
			return err
		case t != nil:
			return next(c, *t)
		case wantsJSON(c):
			return rules.Stranger.Refuse("signed_out", "Sign in first.")
		}
		return c.Redirect(http.StatusSeeOther, s.site.Prefix+"/sign-in")
	}
}

// adopt moves the rooms that a device hosts to an account: the one with an id, or for "" all but those for practice.
func (s *accountRoutes) adopt(ctx context.Context, t teacher.Teacher, host sessions.ID, id string) error {
	ids, err := s.accounts.Adopt(ctx, t, host, id)
	for _, id := range ids {
		if r, err := s.rooms.Get(ctx, id); err == nil {
			_ = r.Entrust() // a failure is logged, and the teacher's next visit tries again
		}
	}
	return err
}

func (s *accountRoutes) accountPage(c echo.Context, t teacher.Teacher) error {
	return s.sendAccount(c, t, http.StatusOK, front.Account{Changed: c.QueryParam("changed") != ""})
}

func (s *accountRoutes) sendAccount(c echo.Context, t teacher.Teacher, status int, page front.Account) error {
	own, err := s.accounts.OwnRooms(c.Request().Context(), t)
	if err != nil {
		return err
	}
	page.Username, page.Own, page.Shortest = t.Username, s.hostedRooms(own), teacher.ShortestPassphrase
	return sendPage(c, status, page.Page(s.siteFor(c)))
}

// changeAccount sets a new passphrase or deletes the account. Both take the present passphrase, since a pupil may find
// a teacher's computer unlocked.
func (s *accountRoutes) changeAccount(c echo.Context, t teacher.Teacher) error {
	ctx := c.Request().Context()
	f, err := readFields(c)
	if err != nil {
		return err
	}
	deleting := f.Yes("delete")
	_, err = s.checkPassphrase(c, t.Username, f["passphrase"])
	if err == nil {
		err = s.closingPages(ctx, t, func() error {
			if deleting {
				return s.deleteAccount(context.WithoutCancel(ctx), t)
			}
			return s.accounts.SetPassphrase(ctx, s.counted(c).Address, &t, f["new_passphrase"], signInToken(c))
		})
	}
	switch p := explain(err); {
	case p != nil && !wantsJSON(c):
		return s.sendAccount(c, t, p.status, front.Account{Problem: s.language(c).Phrase(p.phrase), Deleting: deleting})
	case err != nil:
		return err
	case deleting:
		return s.sendSignedOut(c)
	case wantsJSON(c):
		return c.JSON(http.StatusOK, api.SignIn(t.Username, signInToken(c)))
	}
	return c.Redirect(http.StatusSeeOther, s.site.Prefix+"/account?changed=1")
}

func (s *accountRoutes) deleteAccount(ctx context.Context, t teacher.Teacher) error {
	if err := s.accounts.Delete(ctx, t); err != nil {
		return err
	}
	return s.rooms.CloseDeleted(ctx)
}
