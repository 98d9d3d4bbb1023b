package roompage

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"guessroom/rules"
	"guessroom/sessions/view"
	"guessroom/views/internal/kit"
)

func tileID(n int) string { return "t" + strconv.Itoa(n) }

// Gathering reports whether the page's subject is who has come, or which team they are in.
func Gathering(s *kit.Scene) bool {
	return s.Round == nil || s.NewTeams && s.Playing() && s.Round.Ended && !s.Replaying
}

// Tiles returns the region that lists the class: the guessers' progress while a round is live, the
// scoreboard after it, and before the first round who has come.
func Tiles(s *kit.Scene) kit.Region {
	tiles := s.Tiles()
	parts, class := make([]kit.Region, 0, len(s.Players)), ""
	switch {
	case s.Round == nil && s.Shut:
	case s.InCup() && (s.Spectating || !s.Live() || s.Overview()): // The bracket takes their place.
	case s.Round != nil && s.Overview() && !s.Round.Ended:
		parts, class = TableTiles(s), "tables"
	case Gathering(s):
		parts, class = NameTiles(s, s.Players), "names"
	case s.Round.Seating == view.Alone && (!s.Round.Ended || s.Replaying):
	case s.Round.ManyTables() && s.Table.Over && !s.Round.Ended && !s.Replaying:
		for _, p := range playersAt(s, s.Table) {
			parts = append(parts, playerTile(s, p, resultTile(s, p, tiles[int(p.Seat)]), 0))
		}
	case s.Table.Over && !s.Replaying:
		class = "scores"
		for _, p := range kit.Ranked(s.Players) {
			id := tileID(int(p.Seat))
			parts = append(parts, kit.Region{ID: id, Element: scoreTile(id, s, p, tileOf(s, p, tiles))})
		}
	case s.Spectating:
		class = kit.Classes("ranked", kit.When(hasGauges(tiles), "lanes"))
		parts = SideTiles(s, tiles, slices.Sorted(maps.Keys(tiles)))
	case s.Round.Teams:
		class = "sides"
		for _, team := range slices.Sorted(maps.Keys(tiles)) {
			parts = append(parts, kit.Region{ID: tileID(team), Element: teamTile(tileID(team), s, team, tiles[team])})
		}
	default:
		for _, p := range s.Players {
			if t, guessing := tiles[int(p.Seat)]; guessing {
				parts = append(parts, playerTile(s, p, t, 0))
			}
		}
	}
	region := kit.Region{ID: "tiles", Element: TileList(s, class), Parts: parts}
	if s.RoundEnded() && !s.Replaying && !s.InCup() { // The scoreboard lists the whole class.
		region.Common = "after round " + strconv.Itoa(s.Round.Number)
	}
	return region
}

func hasGauges(tiles map[int]kit.Tile) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(tiles)), func(t kit.Tile) bool { return t.Gauge.Words != "" })
}

// TableTiles returns a tile for each of the round's many tables.
func TableTiles(s *kit.Scene) (parts []kit.Region) {
	for _, t := range s.Tables {
		parts = append(parts, kit.Region{ID: tileID(t.Number), Element: tableTile(tileID(t.Number), s, t)})
	}
	return parts
}

// NameTiles returns a tile with each player's name. It keeps teams together, for pupils to find
// theirs.
func NameTiles(s *kit.Scene, players []view.Player) (parts []kit.Region) {
	for _, p := range slices.SortedStableFunc(slices.Values(players), func(a, b view.Player) int { return cmp.Compare(a.Team, b.Team) }) {
		parts = append(parts, playerTile(s, p, kit.Tile{}, s.BadgeOf(p)))
	}
	return parts
}

// SideTiles returns the tiles of some sides, and draws players and teams alike.
func SideTiles(s *kit.Scene, tiles map[int]kit.Tile, sides []int) (parts []kit.Region) {
	for _, side := range sides {
		if s.Round.Teams {
			team := view.Player{Seat: rules.Seat(side), Name: s.SideName(side), Kind: view.Person, Present: true}
			parts = append(parts, playerTile(s, team, tiles[side], side))
		} else if p, ok := s.Player(rules.Seat(side)); ok {
			parts = append(parts, playerTile(s, p, tiles[side], 0))
		}
	}
	return parts
}

// playerTile keeps what a move changes in a region of its own, since that is most of what a phone
// is sent.
func playerTile(s *kit.Scene, p view.Player, t kit.Tile, team int) kit.Region {
	seat := strconv.Itoa(int(p.Seat))
	frame := tileFrame{language: s.Language, id: "t" + seat, name: p.Name, kind: p.Kind, present: p.Present, state: t.State, board: t.Board, team: team}
	news := tileNews{id: "m" + seat, marks: t.Marks, note: t.Note, gauge: t.Gauge}
	if !p.Present && t.State == "" {
		news.note = s.T("away")
	}
	if s.Spectating && s.Round != nil {
		frame.behind, frame.focus = t.Behind, view.Focus{Round: s.Focus.Round, Table: s.Table.Number}
	}
	return kit.Region{ID: frame.id, Element: frame, Parts: []kit.Region{{ID: news.id, Element: news}}}
}

// resultTile returns a player's tile as it is between two games.
func resultTile(s *kit.Scene, p view.Player, t kit.Tile) kit.Tile {
	earned, guessed := s.Table.Earned[p.Seat]
	switch {
	case guessed:
		t.Note = "+" + strconv.Itoa(earned)
	case p.Seat == s.Table.Setter:
		t.Note = s.About().Setter
	default:
		t.Note = s.T("no score")
	}
	return t
}

// tileOf returns a player's own tile, or that of the team that they played in.
func tileOf(s *kit.Scene, p view.Player, tiles map[int]kit.Tile) kit.Tile {
	if !s.Round.Teams {
		return tiles[int(p.Seat)]
	}
	for _, t := range tiles {
		if slices.Contains(t.Seats, p.Seat) {
			return t
		}
	}
	return kit.Tile{}
}

func playersAt(s *kit.Scene, t *view.Table) (players []view.Player) {
	for _, seat := range t.Seats {
		if p, ok := s.Player(seat); ok {
			players = append(players, p)
		}
	}
	return players
}

// GaugeAt returns a table's gauge. Only spectators have one, and only while the game is being
// played.
func GaugeAt(s *kit.Scene, t *view.Table) kit.Gauge {
	if !s.Spectating || t.Over || t.Covered {
		return kit.Gauge{}
	}
	return s.At(t).Show().Gauge
}
