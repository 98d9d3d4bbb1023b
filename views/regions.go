package views

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"guessroom/sessions/room"
	"guessroom/views/internal/kit"
)

// Shared returns the regions that are the same for every viewer of a room who
// reads the scene's language.
func (s Scene) Shared() []Region {
	p := s.public().page()
	return []Region{
		{ID: "about", Element: aboutMenu(p)},
		{ID: "progress", Element: progress(p)},
		{ID: "curtain", Element: curtain(p)},
		p.table(),
		{ID: "teams", Element: teamScores(p)},
		p.tiles(),
		{ID: "credit-note", Element: creditNote(p)},
	}
}

// Own returns the regions that depend on the viewer.
func (s Scene) Own() []Region {
	p := s.page()
	prompt := p.prompt()
	var forms templ.Component
	switch {
	case s.You == nil:
	case s.You.Next != nil:
		forms = nextGame(p, *s.You.Next)
	case p.Live() && p.atGame():
		forms = p.game.Controls(s)
	}
	regions := []Region{
		{ID: "who", Element: who(p)},
		{ID: "headline", Element: headline(prompt)},
		{ID: "detail", Element: detail(prompt)},
		{ID: "said", Element: said(prompt)},
		{ID: "elsewhere", Element: elsewhere(p)},
		{ID: "hand", Element: hand(p)},
		{ID: "controls", Element: controls(forms)},
	}
	if p.hosting() {
		regions = append(regions, p.deskRegions(prompt)...)
	}
	return regions
}

// Apart reports whether the viewer's own regions show nothing of how others are
// getting on. They then change only with the viewer's move or an urgent change.
func (s Scene) Apart() bool {
	p := s.page()
	switch {
	case s.You == nil || p.hosting():
		return false
	case s.Round == nil:
		return true
	case s.Round.ManyTables(): // the room signals each change at a table to its pages
		return s.Round.Table != 0 && !s.Round.Ended
	}
	return p.Live() && p.game.Apart(s)
}

// Alone reports whether the viewer's Shared regions are not everybody's, since their
// page shows one of many tables, or homework beside a round in class.
func (s Scene) Alone() bool { return s.Round != nil && (!s.Front || s.Round.Table != 0) }

// Typing reports whether the viewer has something to type, so that without a script
// their page does not reload itself.
func (s Scene) Typing() bool { return s.page().prompt().Typing }

// PassRegion returns the region that shows the scene's Pass. Only an answer carries it.
func (s Scene) PassRegion() Region { return Region{ID: "pass", Element: pass(s.page())} }

// Notice returns the region that explains a refusal. Only an answer carries it.
func Notice(text string) Region { return Region{ID: "notice", Element: notice(text)} }

// layout returns all of the page's regions, by id.
func (s Scene) layout() map[string]Region {
	regions := map[string]Region{}
	for _, r := range append(s.Shared(), s.Own()...) {
		regions[r.ID] = r
	}
	return regions
}

func (s *page) table() Region {
	if !s.atGame() {
		return Region{ID: "table", Element: table(s, nil)}
	}
	game, parts := s.game.Table(s.given)
	return Region{ID: "table", Element: table(s, game), Parts: parts}
}

// tiles are the guessers' progress while a round is live, the scoreboard after
// it, and before the first just who has come.
func (s *page) tiles() Region {
	var tiles map[int]Tile
	if s.atGame() {
		tiles = s.game.Tiles(s.given)
	}
	parts := make([]Region, 0, len(s.Players))
	add := func(n int, draw func(id string) templ.Component) {
		id := "t" + strconv.Itoa(n)
		parts = append(parts, Region{ID: id, Element: draw(id)})
	}
	class := ""
	switch {
	case s.Round != nil && s.Round.Overview() && !s.Round.Ended:
		class = "tables"
		for _, t := range s.Tables {
			add(t.Table, func(id string) templ.Component { return tableTile(id, s, t) })
		}
	case s.Round == nil, s.NewTeams && s.playing() && s.Round.Ended && !s.Replaying: // pupils need to find their teams
		class = "names"
		for _, p := range slices.SortedStableFunc(slices.Values(s.Players), func(a, b room.Player) int { return cmp.Compare(a.Team, b.Team) }) {
			parts = append(parts, s.playerTile(p, Tile{}, s.badgeOf(p)))
		}
	case s.Round.Format == room.OwnPace && (!s.Round.Ended || s.Replaying):
	case s.Round.Over && !s.Round.Ended && !s.Replaying:
		for _, p := range s.playersAt(s.Round) {
			parts = append(parts, s.playerTile(p, s.resultTile(p, tiles[int(p.Seat)]), 0))
		}
	case s.Round.Over && !s.Replaying:
		class = "scores"
		for _, p := range standings(s.Players) {
			add(int(p.Seat), func(id string) templ.Component { return scoreTile(id, s, p, s.tileOf(p, tiles)) })
		}
	case s.Round.Teams:
		class = "sides"
		for _, team := range slices.Sorted(maps.Keys(tiles)) {
			add(team, func(id string) templ.Component { return teamTile(id, s, team, tiles[team]) })
		}
	default:
		for _, p := range s.Players {
			if t, guessing := tiles[int(p.Seat)]; guessing {
				parts = append(parts, s.playerTile(p, t, 0))
			}
		}
	}
	return Region{ID: "tiles", Element: tileList(s, kit.Classes(crowd(len(parts)), class)), Parts: parts}
}

// playerTile has what a move changes as a part, since that is most of what a
// phone is sent.
func (s *page) playerTile(p room.Player, t Tile, team int) Region {
	seat := strconv.Itoa(int(p.Seat))
	frame := tileFrame{language: s.Language, id: "t" + seat, name: p.Name, kind: p.Kind, present: p.Present, state: t.State, board: t.Board, team: team}
	news := tileNews{id: "m" + seat, marks: t.Marks, note: t.Note}
	if !p.Present && t.State == "" {
		news.note = s.T("away")
	}
	return Region{ID: frame.id, Element: frame, Parts: []Region{{ID: news.id, Element: news}}}
}

// tileOf returns a player's own tile, or that of the team that they played in.
func (s *page) tileOf(p room.Player, tiles map[int]Tile) Tile {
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

// crowd returns the class that fits so many tiles on the projector.
func crowd(tiles int) string {
	for _, most := range []int{6, 12, 20, 36, 56, 96} {
		if tiles <= most {
			return "up-to-" + strconv.Itoa(most)
		}
	}
	return "crowd"
}
