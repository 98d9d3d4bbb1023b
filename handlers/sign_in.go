package handlers

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/handlers/internal/form"
	"guessroom/handlers/internal/limit"
	"guessroom/rules"
	"guessroom/sessions/teacher"
	"guessroom/views/front"
)

func (s *accountRoutes) signInPage(c echo.Context) error {
	return s.sendEntrance(c, http.StatusOK, front.Entrance{Way: front.SigningIn})
}

func (s *accountRoutes) signUpPage(c echo.Context) error {
	return s.sendEntrance(c, http.StatusOK, front.Entrance{Way: front.SigningUp})
}

// resetPage does not use its link up, since chat apps open links too.
func (s *accountRoutes) resetPage(c echo.Context) error {
	t, err := s.accounts.OfReset(c.Request().Context(), c.QueryParam("code"))
	if err != nil {
		return err
	}
	return s.sendEntrance(c, http.StatusOK, front.Entrance{Way: front.Resetting, Username: t.Username, Code: c.QueryParam("code")})
}

func (s *accountRoutes) sendEntrance(c echo.Context, status int, page front.Entrance) error {
	s.giveToken(c)
	page.AsksPassword, page.Shortest = page.Way == front.SigningUp && !s.mayHost(c), teacher.ShortestPassphrase
	return sendPage(c, status, page.Page(s.siteFor(c)))
}

// enter signs in the teacher that a form proves its caller to be, or else shows the form again.
func (s *accountRoutes) enter(c echo.Context, way front.Way, prove func(form.Fields) (teacher.Teacher, error)) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	var t teacher.Teacher
	err = checkCookies(c, f)
	if err == nil {
		t, err = prove(f)
	}
	if err != nil {
		return s.refuseEntrance(c, way, f, err)
	}
	token, err := s.accounts.SignIn(t, device(c), f.Yes("own_device"))
	if err != nil {
		return err
	}
	if wantsJSON(c) {
		return c.JSON(http.StatusOK, api.SignIn(t.Username, token))
	}
	if err := s.endSignIn(c); err != nil { // of whoever had the browser before
		return err
	}
	var life time.Duration
	if f.Yes("own_device") {
		life = teacher.OnOwnDevice
	}
	s.setCookieFor(c, signInCookie, string(token), life)
	if pending := pendingIn(f); pending != nil {
		return s.carryOutPending(c, t, token, pending)
	}
	return c.Redirect(http.StatusSeeOther, s.site.Home())
}

func (s *accountRoutes) refuseEntrance(c echo.Context, way front.Way, f form.Fields, err error) error {
	p := explain(err)
	if p == nil || wantsJSON(c) || p.code == "no_reset" {
		return err
	}
	page := front.Entrance{Way: way, Username: f["username"], Code: f["code"], OwnDevice: f.Yes("own_device"), Problem: s.language(c).Phrase(p.phrase), Pending: pendingIn(f)}
	if way != front.SigningIn { // a new passphrase is kept as typed, on a page that nothing may store
		page.Passphrase = f["passphrase"]
	}
	page.Field = map[string]string{"bad_username": "username", "username_taken": "username", "bad_password": "password"}[p.code]
	return s.sendEntrance(c, p.status, page)
}

func (s *accountRoutes) signInAsTyped(c echo.Context) error {
	return s.enter(c, front.SigningIn, func(f form.Fields) (teacher.Teacher, error) {
		return s.checkPassphrase(c, f["username"], f["passphrase"])
	})
}

// signUp makes an account, with the rooms that the caller's device hosts.
func (s *accountRoutes) signUp(c echo.Context) error {
	ctx := c.Request().Context()
	return s.enter(c, front.SigningUp, func(f form.Fields) (t teacher.Teacher, err error) {
		if err := s.checkPassword(c, token(c), f["password"]); err != nil {
			return t, err
		}
		who := s.counted(c)
		err = s.limits.Attempt(limit.NewRoom, who, func() error {
			t, err = s.accounts.Create(ctx, who.Address, f["username"], f["passphrase"])
			return err
		})
		if err != nil {
			return t, err
		}
		return t, s.adopt(context.WithoutCancel(ctx), t, device(c), "")
	})
}

func (s *accountRoutes) reset(c echo.Context) error {
	ctx := c.Request().Context()
	return s.enter(c, front.Resetting, func(f form.Fields) (teacher.Teacher, error) {
		t, err := s.accounts.OfReset(ctx, f["code"])
		if err != nil {
			return t, err
		}
		err = s.closingPages(ctx, t, func() error { return s.accounts.SetPassphrase(ctx, s.counted(c).Address, &t, f["passphrase"], "") })
		return t, err
	})
}

// checkPassphrase returns the teacher who has a username, if the passphrase is theirs and the caller has a try left.
func (s *accountRoutes) checkPassphrase(c echo.Context, username, passphrase string) (teacher.Teacher, error) {
	ctx, who := c.Request().Context(), s.counted(c)
	username = teacher.Username(username)
	known, err := s.accounts.HasSignedIn(ctx, device(c), username)
	if err != nil {
		return teacher.Teacher{}, err
	}
	var t teacher.Teacher
	var right bool
	err = s.limits.TryPassphrase(ctx, username, who, known, func() (_ bool, err error) {
		t, right, err = s.accounts.Check(ctx, who.Address, username, passphrase)
		return err == nil && !right, err
	})
	if err == nil && !right {
		err = rules.NotYours.Refuse("bad_sign_in", "That username and passphrase do not match. If you have forgotten yours, whoever runs the server can give you a link to set a new one.")
	}
	return t, err
}

func (s *accountRoutes) signOut(c echo.Context) error {
	if err := s.endSignIn(c); err != nil {
		return err
	}
	return s.sendSignedOut(c)
}

func (s *accountRoutes) sendSignedOut(c echo.Context) error {
	if !hasBearer(c) {
		s.setCookieFor(c, signInCookie, "", -time.Second)
	}
	return s.sendAway(c, "signed_out")
}

// endSignIn ends the caller's, if they have one.
func (s *accountRoutes) endSignIn(c echo.Context) error {
	ctx := c.Request().Context()
	t, err := s.accounts.SignedIn(ctx, signInToken(c))
	if err != nil || t == nil {
		return err
	}
	return s.closingPages(ctx, *t, func() error { return s.accounts.SignOut(signInToken(c)) })
}

// closingPages makes a change that ends some of a teacher's sign-ins. It then has their rooms drawn
// again, which closes the pages of those sign-ins.
func (s *accountRoutes) closingPages(ctx context.Context, t teacher.Teacher, change func() error) error {
	rooms, err := s.accounts.Rooms(ctx, t)
	if err != nil {
		return err
	}
	err = change()
	for _, r := range rooms {
		s.hub.Signal(r.ID, true)
	}
	return err
}
