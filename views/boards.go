package views

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"guessroom/views/internal/kit"
)

// The boards that a spectator follows.

// mostBoards is how many a spectator's page shows at once.
const mostBoards = 4

// games returns a page for each game that a spectator can see: the one in focus, or every table's.
func (s *page) games() (pages []*page) {
	switch {
	case s.atGame():
		return []*page{s}
	case !s.playing() || s.Round.Ended:
		return nil
	}
	for _, t := range s.Tables {
		pages = append(pages, s.at(t))
	}
	return pages
}

// A contender is a side whose board can be shown, or with side 0 a table that shares one.
type contender struct {
	Tile
	at   *page
	side int
}

// tier is lowest for the boards that are most worth showing: one that is followed, then
// those that are still being played, then those that were won.
func (c contender) tier(followed int) int {
	switch {
	case c.side == followed && followed != 0:
		return 0
	case c.State == "out":
		return 3
	case c.at.Table.Over || c.State == "won":
		return 2
	}
	return 1
}

func (s *page) contenders() (all []contender) {
	for _, at := range s.games() {
		if s.Overview() {
			if show := at.show(); show.Glimpse != nil {
				all = append(all, contender{Tile: Tile{Gauge: show.Gauge, Behind: int(show.Gauge.Share * kit.Last), Rows: show.Glimpse}, at: at})
			}
		}
		tiles := at.gameTiles()
		for _, side := range slices.Sorted(maps.Keys(tiles)) {
			if tiles[side].Rows != nil {
				all = append(all, contender{tiles[side], at, side})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b contender) int { return cmp.Or(a.tier(s.Follow)-b.tier(s.Follow), a.Behind-b.Behind) })
	all = all[:min(len(all), mostBoards)]
	if len(all) > 1 { // the others keep their places for as long as they show
		slices.SortFunc(all[1:], func(a, b contender) int { return cmp.Or(a.at.Table.Number-b.at.Table.Number, a.side-b.side) })
	}
	return all
}

// boards are the few that are worth watching, or the rules until there are any.
func (s *page) boards() Region {
	if s.show().Explain {
		return Region{ID: "boards", Element: explained(s)}
	}
	var parts []Region
	for i, c := range s.contenders() {
		id := "board" + strconv.Itoa(i)
		title := Region{ID: id + "-title", Element: boardTitle(s, id+"-title", c, i == 0)}
		parts = append(parts, Region{ID: id, Element: board(id), Parts: []Region{title, c.Rows(id + "-rows")}})
	}
	return Region{ID: "boards", Element: boardList(len(parts) > 0), Parts: parts}
}
