package views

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

// gameTiles is empty unless the page shows a game. The caller must not change it.
func (s *page) gameTiles() map[int]Tile {
	if !s.atGame() || s.drawnTiles != nil {
		return s.drawnTiles
	}
	tiles := s.game.Tiles(s.given)
	if s.Spectating && !s.Round.Teams { // whoever has gone is neither followed nor praised
		maps.DeleteFunc(tiles, func(side int, _ Tile) bool {
			_, here := s.Player(rules.Seat(side))
			return !here
		})
	}
	s.drawnTiles = tiles
	return tiles
}

// gathering reports whether the subject is who has come, or which team they are in.
func (s *page) gathering() bool {
	return s.Round == nil || s.NewTeams && s.playing() && s.Round.Ended && !s.Replaying
}

// tiles are the guessers' progress while a round is live, the scoreboard after
// it, and before the first just who has come.
func (s *page) tiles() Region {
	tiles := s.gameTiles()
	parts, class := make([]Region, 0, len(s.Players)), ""
	switch {
	case s.Round != nil && s.Overview() && !s.Round.Ended:
		parts, class = s.tableTiles(), "tables"
	case s.gathering():
		parts, class = s.nameTiles(s.Players), "names"
	case s.Round.Seating == view.Alone && (!s.Round.Ended || s.Replaying):
	case s.Round.ManyTables() && s.Table.Over && !s.Round.Ended && !s.Replaying:
		for _, p := range s.playersAt(s.Table) {
			parts = append(parts, s.playerTile(p, s.resultTile(p, tiles[int(p.Seat)]), 0))
		}
	case s.Table.Over && !s.Replaying:
		class = "scores"
		for _, p := range standings(s.Players) {
			id := tileID(int(p.Seat))
			parts = append(parts, Region{ID: id, Element: scoreTile(id, s, p, s.tileOf(p, tiles))})
		}
	case s.Spectating:
		class = kit.Classes("ranked", kit.When(hasGauges(tiles), "lanes"))
		parts = s.sideTiles(tiles, slices.Sorted(maps.Keys(tiles)))
	case s.Round.Teams:
		class = "sides"
		for _, team := range slices.Sorted(maps.Keys(tiles)) {
			parts = append(parts, Region{ID: tileID(team), Element: teamTile(tileID(team), s, team, tiles[team])})
		}
	default:
		for _, p := range s.Players {
			if t, guessing := tiles[int(p.Seat)]; guessing {
				parts = append(parts, s.playerTile(p, t, 0))
			}
		}
	}
	region := Region{ID: "tiles", Element: tileList(s, class), Parts: parts}
	if s.roundEnded() && !s.Replaying { // it lists the whole class
		region.Common = "after round " + strconv.Itoa(s.Round.Number)
	}
	return region
}

func hasGauges(tiles map[int]Tile) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(tiles)), func(t Tile) bool { return t.Gauge.Words != "" })
}

func (s *page) tableTiles() (parts []Region) {
	for _, t := range s.Tables {
		parts = append(parts, Region{ID: tileID(t.Number), Element: tableTile(tileID(t.Number), s, t)})
	}
	return parts
}

// nameTiles keeps teams together, for pupils to find theirs.
func (s *page) nameTiles(players []view.Player) (parts []Region) {
	for _, p := range slices.SortedStableFunc(slices.Values(players), func(a, b view.Player) int { return cmp.Compare(a.Team, b.Team) }) {
		parts = append(parts, s.playerTile(p, Tile{}, s.badgeOf(p)))
	}
	return parts
}

// sideTiles draws players and teams alike.
func (s *page) sideTiles(tiles map[int]Tile, sides []int) (parts []Region) {
	for _, side := range sides {
		if s.Round.Teams {
			team := view.Player{Seat: rules.Seat(side), Name: s.SideName(side), Kind: view.Person, Present: true}
			parts = append(parts, s.playerTile(team, tiles[side], side))
		} else if p, ok := s.Player(rules.Seat(side)); ok {
			parts = append(parts, s.playerTile(p, tiles[side], 0))
		}
	}
	return parts
}

// playerTile has what a move changes as a part, since that is most of what a
// phone is sent.
func (s *page) playerTile(p view.Player, t Tile, team int) Region {
	seat := strconv.Itoa(int(p.Seat))
	frame := tileFrame{language: s.Language, id: "t" + seat, name: p.Name, kind: p.Kind, present: p.Present, state: t.State, board: t.Board, team: team}
	news := tileNews{id: "m" + seat, marks: t.Marks, note: t.Note, gauge: t.Gauge}
	if !p.Present && t.State == "" {
		news.note = s.T("away")
	}
	if s.Spectating && s.Round != nil {
		frame.behind, frame.focus = t.Behind, view.Focus{Round: s.given.Focus.Round, Table: s.Table.Number}
	}
	return Region{ID: frame.id, Element: frame, Parts: []Region{{ID: news.id, Element: news}}}
}

// tileOf returns a player's own tile, or that of the team that they played in.
func (s *page) tileOf(p view.Player, tiles map[int]Tile) Tile {
	if !s.Round.Teams {
		return tiles[int(p.Seat)]
	}
	for _, t := range tiles {
		if slices.Contains(t.Seats, p.Seat) {
			return t
		}
	}
	return Tile{}
}
