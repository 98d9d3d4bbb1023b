package views

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"guessroom/sessions/room"
)

// A Region is one element of a room's page, with the id ID, which can be sent
// on its own. A page always has the same regions, though some may be empty.
type Region struct {
	ID string
	// Element is the region without its Parts, which are its children.
	Element templ.Component
	Parts   []Region
}

// A Plain component is a comparable value that draws the same whenever it is equal,
// so an unchanged one need not be drawn again.
type Plain interface {
	templ.Component
	plain()
}

// Render draws the region with its parts in place.
func (r Region) Render(ctx context.Context, w io.Writer) error {
	parts := make([]templ.Component, len(r.Parts))
	for i, part := range r.Parts {
		parts[i] = part
	}
	return r.Element.Render(templ.WithChildren(ctx, templ.Join(parts...)), w)
}

// Shared returns the regions that are the same for every viewer of a room.
func (s Scene) Shared() []Region {
	s = s.public()
	return []Region{
		{ID: "about", Element: about(s)},
		{ID: "progress", Element: progress(s)},
		{ID: "curtain", Element: curtain(s)},
		s.table(),
		{ID: "teams", Element: teamScores(s)},
		s.tiles(),
	}
}

func (s Scene) table() Region {
	if !s.playing() {
		return Region{ID: "table", Element: table(s, nil)}
	}
	game, parts := s.game().Table(s)
	return Region{ID: "table", Element: table(s, game), Parts: parts}
}

func (s Scene) public() Scene {
	return Scene{Site: Site{Prefix: s.Site.Prefix}, Games: s.Games, View: s.Spectator(), Replaying: s.Replaying}
}

// Own returns the regions that depend on the viewer.
func (s Scene) Own() []Region {
	p := s.prompt()
	var forms templ.Component
	if s.live() && s.You != nil {
		forms = s.game().Controls(s)
	}
	regions := []Region{
		{ID: "who", Element: who(s)},
		{ID: "headline", Element: headline(p)},
		{ID: "detail", Element: detail(p)},
		{ID: "said", Element: said(p)},
		{ID: "hand", Element: hand(s)},
		{ID: "controls", Element: controls(forms)},
	}
	if s.hosting() {
		regions = append(regions, s.deskRegions(p)...)
	}
	return regions
}

// Apart reports whether the viewer's own regions show nothing of how others are
// getting on. They then change only with the viewer's move or an urgent change.
func (s Scene) Apart() bool {
	return s.You != nil && !s.hosting() && (s.Round == nil || s.live() && s.game().Apart(s))
}

// Extra returns the regions that answer the viewer's request, besides their Own. A
// new step comes with its table, so that nobody whose socket has died answers blind.
func (s Scene) Extra(turn string) (regions []Region) {
	if turn != "" && !room.SameStep(turn, s.You.Turn) {
		regions = append(regions, s.public().table())
	}
	if s.Pass != nil {
		regions = append(regions, Region{ID: "pass", Element: pass(s)})
	}
	return regions
}

// Notice returns the region that explains a refusal. Only replies carry it.
func Notice(text string) Region { return Region{ID: "notice", Element: notice(text)} }

// layout returns all of the page's regions, by id.
func (s Scene) layout() map[string]Region {
	regions := map[string]Region{}
	for _, r := range append(s.Shared(), s.Own()...) {
		regions[r.ID] = r
	}
	return regions
}

// tiles are the guessers' progress while a round is live, the scoreboard after
// it, and before the first just who has come.
func (s Scene) tiles() Region {
	var tiles map[int]Tile
	if s.playing() {
		tiles = s.game().Tiles(s)
	}
	parts := make([]Region, 0, len(s.Players))
	add := func(n int, draw func(id string) templ.Component) {
		id := "t" + strconv.Itoa(n)
		parts = append(parts, Region{ID: id, Element: draw(id)})
	}
	class := ""
	switch {
	case s.Round == nil, s.NewTeams && s.playing() && s.Round.Over && !s.Replaying: // pupils need to find their teams
		class = "names"
		for _, p := range slices.SortedStableFunc(slices.Values(s.Players), func(a, b room.Player) int { return cmp.Compare(a.Team, b.Team) }) {
			parts = append(parts, playerTile(p, Tile{}, p.Team))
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
				parts = append(parts, playerTile(p, t, 0))
			}
		}
	}
	return Region{ID: "tiles", Element: tileList(classes(crowd(len(parts)), class)), Parts: parts}
}

// playerTile has what a move changes as a part, since that is most of what a
// phone is sent.
func playerTile(p room.Player, t Tile, team int) Region {
	seat := strconv.Itoa(int(p.Seat))
	frame := tileFrame{id: "t" + seat, name: p.Name, kind: p.Kind, present: p.Present, state: t.State, board: t.Board, team: team}
	news := tileNews{id: "m" + seat, marks: t.Marks, note: t.Note}
	if !p.Present && t.State == "" {
		news.note = "away"
	}
	return Region{ID: frame.id, Element: frame, Parts: []Region{{ID: news.id, Element: news}}}
}

// tileOf returns a player's own tile, or that of the team that they played in.
func (s Scene) tileOf(p room.Player, tiles map[int]Tile) Tile {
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
