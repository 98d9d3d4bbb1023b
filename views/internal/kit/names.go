package kit

import (
	"cmp"

	"guessroom/rules"
	"guessroom/sessions/view"
	"guessroom/views/locale"
)

// BySetter chooses among three sentences by who the setter is. The player's has
// the SetterName in it.
func (s *Scene) BySetter(computer, host, player string) string {
	return s.by(s.Table.Setter, computer, host, player)
}

// ByAuthor is BySetter for whoever chose the secret, and their AuthorName.
func (s *Scene) ByAuthor(computer, host, player string) string {
	return s.by(s.Table.Author, computer, host, player)
}

func (s *Scene) by(seat rules.Seat, computer, host, player string) string {
	_, plays := s.Player(seat)
	switch {
	case seat == rules.Nobody:
		return computer
	case seat == view.Host && !plays:
		return host
	}
	return player
}

// SetterName returns the name of a player who is the setter.
func (s *Scene) SetterName() string { return s.nameOrSetter(s.Table.Setter) }

// AuthorName returns the name of a player who chose the secret.
func (s *Scene) AuthorName() string { return s.nameOrSetter(s.Table.Author) }

// ChoseSecret reports whether the secret is the viewer's own choice.
func (s *Scene) ChoseSecret() bool { return s.You != nil && s.You.Seat == s.Table.Author }

// nameOrSetter has a stand-in for somebody who is no longer on the scoreboard.
func (s *Scene) nameOrSetter(seat rules.Seat) string {
	if p, ok := s.Player(seat); ok {
		return locale.Isolate(p.Name)
	}
	return s.T("The setter")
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
		return s.TeamName(side)
	}
	if p, ok := s.Player(rules.Seat(side)); ok {
		return p.Name
	}
	return s.T("A past player")
}

// NumberedTeam returns "Team 3".
func NumberedTeam(l *locale.Language, number int) string { return l.T("Team %d", number) }

// TeamName returns the name of one of the room's teams, or else its NumberedTeam.
func (s *Scene) TeamName(number int) string {
	return cmp.Or(s.nameOfTeam(number), NumberedTeam(s.Language, number))
}

// nameOfTeam returns "" for a team that has no name. A finished game's teams may not be the room's.
func (s *Scene) nameOfTeam(number int) string {
	if number < 1 || number > len(s.Teams) || s.Replaying {
		return ""
	}
	return s.Teams[number-1].Name
}

// TeamOrTable returns what a team is called on a scoreboard.
func TeamOrTable(l *locale.Language, t view.Team) string {
	switch {
	case t.Name != "":
		return t.Name
	case t.IsTable:
		return l.T("Table %d", t.Number)
	}
	return NumberedTeam(l, t.Number)
}

// BadgeOf returns the team on a player's badge, or 0 where everybody is in one team.
func (s *Scene) BadgeOf(p view.Player) int {
	if len(s.Teams) < 2 {
		return 0
	}
	return p.Team
}

// TableName returns "Table 3", or the player's name where each plays Alone.
func (s *Scene) TableName(seating view.Seating, table int) string {
	if seating != view.Alone && s.Round != nil && s.Round.Format == view.AtTables && !s.Round.Ended {
		return cmp.Or(s.nameOfTeam(table), s.T("Table %d", table))
	}
	if seating != view.Alone {
		return s.T("Table %d", table)
	}
	if p, ok := s.Player(rules.Seat(table)); ok {
		return p.Name
	}
	return s.T("A past player")
}

// TabTitle returns the room's title for a browser's tab.
func (s *Scene) TabTitle() string { return cmp.Or(RoomTitle(s.Language, s.Title, s.Solo), "Guessroom") }
