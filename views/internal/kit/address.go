package kit

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"guessroom/sessions/view"
)

// Path returns the path of the room's page, or of one of its other routes.
func (s *Scene) Path(route ...string) string { return s.Room(s.ID, route...) }

// RoundPath returns the path of the review of the scene's round, or of one of its other routes.
func (s *Scene) RoundPath(route ...string) string {
	return s.Path(append([]string{"rounds", strconv.Itoa(s.Round.Number)}, route...)...)
}

// GameQuery names the scene's game, if its round has many.
func (s *Scene) GameQuery() string {
	return When(s.Table.Number != view.ClassTable, Query("table", s.Table.Number, "game", s.Table.GameNumber))
}

// Address returns where the scene's page can be loaded again.
func (s *Scene) Address() string { return s.AddressOf(s.Focus, s.Follow) }

// AddressOf returns the address of the viewer's page with another focus, and another
// side's board open.
func (s *Scene) AddressOf(f view.Focus, board int) string {
	path := s.Path()
	if s.You == nil {
		path = s.Path("watch")
	}
	return path + Query("round", f.Round, "table", f.Table, "board", board, "pupil", f.Pupil)
}

// Query writes names and values, given in turn. It leaves out the values that are 0.
func Query(pairs ...any) string {
	values := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		if n := fmt.Sprint(pair[1]); n != "0" {
			values.Set(fmt.Sprint(pair[0]), n)
		}
	}
	return When(len(values) > 0, "?"+values.Encode())
}

// QueryOf is Query for fields that are text.
func QueryOf(fields map[string]string) string {
	values := url.Values{}
	for name, value := range fields {
		values.Set(name, value)
	}
	return "?" + values.Encode()
}
