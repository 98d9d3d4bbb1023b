package handlers

import (
	"time"

	"github.com/labstack/echo/v4"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
)

// While the server has more to do than it can, it turns new work away and holds everybody
// to a person's pace, so that those who are playing go on.

// overloadGap is between frames of others' progress, which leaves the core to the moves themselves.
const overloadGap = 2 * time.Second

func (s *Server) overloaded() bool { return s.config.Overloaded != nil && s.config.Overloaded() }

func errOverloaded() error {
	return rules.NotStored.Refuse("overloaded", "The server is very busy, so games that have begun go first. Try again in a few seconds.")
}

// newWork is for the routes that no game in play needs.
func (s *Server) newWork(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if s.overloaded() {
			return errOverloaded()
		}
		return next(c)
	}
}

// checkLoad refuses, under overload, a spectator and a seat that asks faster than a person.
func (s *Server) checkLoad(r *room.Room, who sessions.ID) error {
	if !s.overloaded() {
		return nil
	}
	if r.Seat(who) == rules.Nobody && !r.Projects(who) || !s.throttles.haste.take(string(who)) {
		return errOverloaded()
	}
	return nil
}
