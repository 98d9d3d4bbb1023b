package wall

import (
	"cmp"
	"slices"
	"strconv"

	"guessroom/views/internal/kit"
)

// mostBoards is how many boards a spectator's page shows at once.
const mostBoards = 4

// visibleGames returns a scene for each game that a spectator can see: the one in focus, or every
// table's.
func visibleGames(s *kit.Scene) (scenes []*kit.Scene) {
	switch {
	case s.InCup(): // A cup's match has its own region.
		return nil
	case s.AtGame():
		return []*kit.Scene{s}
	case !s.Playing() || s.Round.Ended || s.Round.Private():
		return nil
	}
	for _, t := range s.Tables {
		scenes = append(scenes, s.At(t))
	}
	return scenes
}

// A contender is a side whose board can be shown, or with side 0 a table that shares one.
type contender struct {
	kit.Tile
	at   *kit.Scene
	side int
}

// tier is lowest for the boards that are most worth showing: one that is followed, then those that
// are still being played, then those that were won.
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

func contenders(s *kit.Scene) (all []contender) {
	for _, at := range visibleGames(s) {
		if s.Overview() {
			if show := at.Show(); show.Glimpse != nil {
				all = append(all, contender{Tile: kit.Tile{Gauge: show.Gauge, Behind: int(show.Gauge.Share * kit.Last), Rows: show.Glimpse}, at: at})
			}
		}
		tiles := at.Tiles()
		for _, side := range sidesWhose(tiles, func(t kit.Tile) bool { return t.Rows != nil }) {
			all = append(all, contender{tiles[side], at, side})
		}
	}
	slices.SortStableFunc(all, func(a, b contender) int { return cmp.Or(a.tier(s.Follow)-b.tier(s.Follow), a.Behind-b.Behind) })
	all = all[:min(len(all), mostBoards)]
	if len(all) > 1 { // The boards after the first keep their places for as long as they show.
		slices.SortFunc(all[1:], func(a, b contender) int { return cmp.Or(a.at.Table.Number-b.at.Table.Number, a.side-b.side) })
	}
	return all
}

// boards returns the region with the few boards that are worth watching, or with the rules until
// there are any.
func boards(s *kit.Scene) kit.Region {
	if showOutsideCup(s).Explain {
		return kit.Region{ID: "boards", Element: explained(s)}
	}
	var parts []kit.Region
	for i, c := range contenders(s) {
		id := "board" + strconv.Itoa(i)
		title := kit.Region{ID: id + "-title", Element: boardTitle(s, id+"-title", c, i == 0)}
		parts = append(parts, kit.Region{ID: id, Element: board(id), Parts: []kit.Region{title, c.Rows(id + "-rows")}})
	}
	return kit.Region{ID: "boards", Element: boardList(len(parts) > 0), Parts: parts}
}
