package handlers

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/form"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/teacher"
	"guessroom/views/front"
)

// A page is asked for an account before it keeps anything that outlasts the day. Its form is then
// pending: it rides in hidden fields through the account's form, and is carried out after that.

// These are the names of a pending form's room and route, and the prefix of its own fields.
const (
	pendingRoom  = "pending.room"
	pendingRoute = "pending.route"
	pendingField = "pending.field."
)

func needsAccount(err error) bool {
	refusal, ok := errors.AsType[*rules.Refusal](err)
	return ok && refusal.Code == "needs_account"
}

// pendingOf returns the hidden fields that carry a form. With no route they only move the room into the account.
func pendingOf(roomID, route string, f form.Fields) form.Fields {
	pending := form.Fields{pendingRoom: roomID, pendingRoute: route}
	for name, value := range f {
		pending[pendingField+name] = value
	}
	return pending
}

// pendingIn returns those of a form's fields that carry another, or nil if there are none.
func pendingIn(f form.Fields) form.Fields {
	if f[pendingRoom] == "" {
		return nil
	}
	return pendingOf(f[pendingRoom], f[pendingRoute], f.Under(pendingField))
}

func (s *accountRoutes) keepUnderAccount(c echo.Context, r *room.Room) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	if err := r.CheckTeacher(caller(c)); err != nil {
		return err
	}
	return s.goOnUnderAccount(c, pendingOf(r.ID(), f[pendingRoute], f.Under(pendingField)))
}

// goOnUnderAccount carries a pending form out for a teacher who is signed in, and asks anybody else for an account.
func (s *accountRoutes) goOnUnderAccount(c echo.Context, pending form.Fields) error {
	switch t, err := s.accounts.SignedIn(c.Request().Context(), signInToken(c)); {
	case err != nil:
		return err
	case t == nil:
		return s.sendEntrance(c, http.StatusOK, front.Entrance{Way: front.SigningUp, Pending: pending})
	default:
		return s.carryOutPending(c, *t, signInToken(c), pending)
	}
}

// carryOutPending moves the caller's room into an account that they have signed in to, and sends its pending form.
func (s *accountRoutes) carryOutPending(c echo.Context, t teacher.Teacher, signedIn sessions.Token, pending form.Fields) error {
	ctx, id := c.Request().Context(), pending[pendingRoom]
	if err := s.adopt(ctx, t, device(c), id); err != nil {
		return err
	}
	r, err := s.rooms.Get(ctx, id)
	if err != nil {
		return err
	}
	who, err := s.callerIn(c, r, signedIn)
	if err != nil {
		return err
	}
	f := pending.Under(pendingField)
	if route := pending[pendingRoute]; s.performer.actions[route] != nil {
		if _, err := s.performer.perform(r, route, asker{Request: room.Request{Who: who}}, f); err != nil {
			return err
		}
	}
	switch {
	case f["action"] == "class_list":
		return c.Redirect(http.StatusSeeOther, s.site.Room(id, "class"))
	case pending[pendingRoute] == plansRoute:
		return c.Redirect(http.StatusSeeOther, s.site.Room(id, plansRoute))
	}
	return c.Redirect(http.StatusSeeOther, s.site.Room(id))
}
