package handlers

import (
	"github.com/labstack/echo/v4"

	"guessroom/rules"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

// A room's results can run to megabytes, which are held until their caller has read them.
// So only a few are on their way at once. Practice rooms, which anybody can make, have as many again.
const (
	reportsInARoom = 4
	reportsInAll   = 32
)

// reporting counts only the host's, since anybody else is refused or sent little.
func (s *Server) reporting(next roomHandler) roomHandler {
	return func(c echo.Context, r *room.Room) error {
		if r.Seat(caller(c)) != view.Host {
			return next(c, r)
		}
		reports := s.reports
		if r.Views(room.Viewer{})[0].Solo {
			reports = s.practiceReports
		}
		if !reports.take(r.ID()) {
			return rules.TooMany.Refuse("too_many_reports", "Too many results are being fetched at once. Try again in a moment.")
		}
		defer reports.release(r.ID())
		return next(c, r)
	}
}
