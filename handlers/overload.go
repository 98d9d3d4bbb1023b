package handlers

import (
	"github.com/labstack/echo/v4"

	"guessroom/rules"
	"guessroom/sessions"
)

// While the server has more to do than it can, it turns new work away and holds everybody
// to a person's pace, so that those who are playing go on.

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

// checkPace refuses, under overload, a caller who asks faster than a person. A page's requests
// for frames are not counted, since it is others who set their pace.
func (s *Server) checkPace(who sessions.ID) error {
	if s.overloaded() && !s.throttles.underOverload.take(string(who)) {
		return errOverloaded()
	}
	return nil
}
