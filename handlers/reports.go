package handlers

import (
	"sync"

	"github.com/labstack/echo/v4"

	"guessroom/rules"
	"guessroom/sessions/room"
)

// A room's results can run to megabytes, which are held until their caller has read them.
// So only a few are on their way at once.
const (
	reportsInARoom = 4
	reportsInAll   = 32
)

// reports counts those that are on their way.
type reports struct {
	mu     sync.Mutex
	byRoom map[string]int
	all    int
}

func (rs *reports) begin(id string) bool {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if rs.all == reportsInAll || rs.byRoom[id] == reportsInARoom {
		return false
	}
	rs.all++
	rs.byRoom[id]++
	return true
}

func (rs *reports) end(id string) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.all--
	countDown(rs.byRoom, id)
}

// reporting counts only the host's, since anybody else is refused or sent little.
func (s *Server) reporting(next roomHandler) roomHandler {
	return func(c echo.Context, r *room.Room) error {
		if r.Seat(caller(c)) != room.Host {
			return next(c, r)
		}
		if !s.reports.begin(r.ID()) {
			return rules.TooMany.Refuse("too_many_reports", "Too many results are being fetched at once. Try again in a moment.")
		}
		defer s.reports.end(r.ID())
		return next(c, r)
	}
}
