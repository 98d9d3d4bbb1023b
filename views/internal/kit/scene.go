package kit

import (
	"strconv"

	"guessroom/rules"
	"guessroom/sessions/view"
	"guessroom/views/locale"
)

// A Scene is one viewer's sight of a room, in their language.
type Scene struct {
	*locale.Language
	view.View
	Site Site
	// Follow is the side whose board the viewer has opened, or 0.
	Follow int
	// Typed is the form that was just refused, on a page without scripts.
	Typed map[string]string
	// Replaying is set for a step of a finished round, which takes no moves.
	Replaying bool
	// Spectating is set on the watch page and the projector, and Projector on the projector.
	Spectating, Projector bool
}

// Path returns that of the room's page, or of one of its other routes.
func (s *Scene) Path(route ...string) string { return s.Site.Room(s.ID, route...) }

// Live reports whether a game is being played.
func (s *Scene) Live() bool { return s.Round != nil && !s.Table.Over }

// Answering reports whether the page takes moves.
func (s *Scene) Answering() bool { return s.Live() && !s.Replaying }

// RoundID returns an element's id that is new for each game.
func (s *Scene) RoundID(name string) string {
	id := name + "-" + strconv.Itoa(s.Round.Number)
	if s.Table.Number != 0 {
		id += "-" + strconv.Itoa(s.Table.Number) + "-" + strconv.Itoa(s.Table.GameNumber)
	}
	return id
}

// Me returns the viewer's line of the scoreboard, if they have one.
func (s *Scene) Me() (view.Player, bool) {
	if s.You == nil {
		return view.Player{}, false
	}
	return s.Player(s.You.Seat)
}

// Gained says what the viewer has earned in this game: "+90 points".
func (s *Scene) Gained() string {
	me, _ := s.Me()
	if s.Round.ManyTables() {
		me.Gained = s.Table.Earned[me.Seat]
	}
	return s.N("+%d point", "+%d points", me.Gained)
}

// Retyped returns a field of the refused form, if that form had the given mark.
func (s *Scene) Retyped(markField, mark, field, otherwise string) string {
	if s.Typed[markField] == mark {
		return s.Typed[field]
	}
	return otherwise
}

// BySetter chooses among three sentences by who the setter is. The player's has
// the SetterName in it.
func (s *Scene) BySetter(computer, host, player string) string {
	_, plays := s.Player(s.Table.Setter)
	switch {
	case s.Table.Setter == rules.Nobody:
		return computer
	case s.Table.Setter == view.Host && !plays:
		return host
	}
	return player
}

// SetterName returns the name of a player who is the setter. One who is no longer
// on the scoreboard, which happens only after the game, has a stand-in.
func (s *Scene) SetterName() string {
	if p, ok := s.Player(s.Table.Setter); ok {
		return locale.Isolate(p.Name)
	}
	return s.T("The setter")
}

// Answered counts the guessers who are done, and with them those who are present.
func (s *Scene) Answered(guessers []rules.Seat, done func(rules.Seat) bool) (count, of int) {
	for _, seat := range guessers {
		p, _ := s.Player(seat)
		if done(seat) {
			count++
		}
		if done(seat) || p.Present {
			of++
		}
	}
	return count, of
}

// Names returns those of the seats that are on the scoreboard, ready for a sentence.
func (s *Scene) Names(seats ...rules.Seat) (names []string) {
	for _, seat := range seats {
		if p, ok := s.Player(seat); ok {
			names = append(names, locale.Isolate(p.Name))
		}
	}
	return names
}

// FewNames is how many names a sentence lists before it counts the rest.
const FewNames = 5

// SideName returns whose board a side's is.
func (s *Scene) SideName(side int) string {
	if s.Round.Teams {
		return TeamName(s.Language, side)
	}
	if p, ok := s.Player(rules.Seat(side)); ok {
		return p.Name
	}
	return s.T("A past player")
}

// TeamName returns "Team 3".
func TeamName(l *locale.Language, number int) string { return l.T("Team %d", number) }
