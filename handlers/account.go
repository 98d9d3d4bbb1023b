package handlers

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/teacher"
	"guessroom/views/front"
)

type teacherHandler func(echo.Context, teacher.Teacher) error

// asTeacher refuses a caller who is not signed in, and leads a browser to the form for that.
func (s *Server) asTeacher(next teacherHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		switch t, err := s.accounts.SignedIn(c.Request().Context(), signIn(c)); {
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

func (s *Server) classes(c echo.Context, t teacher.Teacher) error {
	if !wantsJSON(c) {
		return s.home(c)
	}
	taught, err := s.config.Store.Taught(c.Request().Context(), t)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, api.Classes(taught))
}

// addClass gives a teacher one of the rooms that their browser hosts.
func (s *Server) addClass(c echo.Context, t teacher.Teacher) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	if err := s.adopt(c.Request().Context(), t, device(c), f["room"]); err != nil {
		return err
	}
	if wantsJSON(c) {
		return s.classes(c, t)
	}
	return c.Redirect(http.StatusSeeOther, s.site.Home())
}

// adopt moves the rooms that a device hosts to an account: the one with an id, or for "" all but those for practice.
func (s *Server) adopt(ctx context.Context, t teacher.Teacher, host sessions.ID, id string) error {
	if host == "" {
		return nil
	}
	hosted, err := s.config.Store.Hosted(ctx, host)
	if err != nil {
		return err
	}
	for _, stored := range hosted {
		if stored.Solo || id != "" && stored.ID != id {
			continue
		}
		if err := s.config.Store.Give(stored.ID, t); err != nil {
			return err
		}
		if r, err := s.rooms.Get(ctx, stored.ID); err == nil {
			_ = r.Entrust() // a failure is logged, and the teacher's next visit tries again
		}
	}
	return nil
}

func (s *Server) accountPage(c echo.Context, t teacher.Teacher) error {
	return s.sendAccount(c, t, http.StatusOK, front.Account{Changed: c.QueryParam("changed") != ""})
}

func (s *Server) sendAccount(c echo.Context, t teacher.Teacher, status int, page front.Account) error {
	own, err := s.config.Store.TaughtOnlyBy(c.Request().Context(), t)
	if err != nil {
		return err
	}
	page.Username, page.Own, page.Shortest = t.Username, s.hostedRooms(own), teacher.ShortestPassphrase
	return sendPage(c, status, page.Page(s.siteFor(c)))
}

// changeAccount sets a new passphrase or deletes the account. Both take the present passphrase, since a pupil may find
// a teacher's computer unlocked.
func (s *Server) changeAccount(c echo.Context, t teacher.Teacher) error {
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
			return s.accounts.SetPassphrase(ctx, s.counted(c).Address, &t, f["new_passphrase"], signIn(c))
		})
	}
	switch p := explain(err); {
	case p != nil && !wantsJSON(c):
		p.setHeaders(c)
		return s.sendAccount(c, t, p.status, front.Account{Problem: s.language(c).Phrase(p.phrase), Deleting: deleting})
	case err != nil:
		return err
	case deleting:
		return s.sendSignedOut(c)
	case wantsJSON(c):
		return c.JSON(http.StatusOK, api.SignIn(t.Username, signIn(c)))
	}
	return c.Redirect(http.StatusSeeOther, s.site.Prefix+"/account?changed=1")
}

func (s *Server) deleteAccount(ctx context.Context, t teacher.Teacher) error {
	if err := s.accounts.Delete(ctx, t); err != nil {
		return err
	}
	return s.rooms.CloseDeleted(ctx)
}
