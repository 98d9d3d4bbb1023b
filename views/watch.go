package views

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"guessroom/sessions/room"
	"guessroom/views/internal/kit"
)

// mostBoards is how many a spectator's page shows at once.
const mostBoards = 4

// games returns a page for each that a spectator's is about: its own, or every table's.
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

// interest is lowest for the board that is most worth showing: one that is followed, or
// else the closest that is still being played.
func (c contender) interest(followed int) int {
	switch {
	case c.side == followed && followed != 0:
		return -1
	case c.at.Round.Over || c.State == "won":
		return kit.Last + 1 + c.Behind
	case c.State == "out":
		return 2 * (kit.Last + 1)
	}
	return c.Behind
}

func (s *page) contenders() (all []contender) {
	for _, at := range s.games() {
		if s.Round.Overview() {
			if show := at.game.Prompt(at.given).Show; show.Glimpse != nil {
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
	slices.SortStableFunc(all, func(a, b contender) int { return a.interest(s.Follow) - b.interest(s.Follow) })
	all = all[:min(len(all), mostBoards)]
	if len(all) > 1 { // the others keep their places for as long as they show
		slices.SortFunc(all[1:], func(a, b contender) int { return cmp.Or(a.at.Round.Table-b.at.Round.Table, a.side-b.side) })
	}
	return all
}

// boards are the few that are worth watching, or the rules until there are any.
func (s *page) boards(show kit.Show) Region {
	if show.Explain {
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

// A moment is something that the page marks once, when it first appears in the list.
type moment struct{ id, sound, words string }

func (s *page) moments() Region {
	var list []moment
	switch {
	case s.Round == nil:
		list = append(list, moment{id: "joined-" + strconv.Itoa(len(s.Players)), sound: "step"})
	case s.Finished:
		list = append(list, moment{id: s.RoundID("final"), sound: "final"})
	case s.atGame() && s.Round.Over && !s.Round.FalseStart:
		list = append(list, moment{id: s.RoundID("reveal"), sound: "reveal"})
	case s.Round.Ended:
		list = append(list, moment{id: s.RoundID("ended"), sound: "lead"})
	case s.atGame():
		list = append(list, moment{id: s.RoundID("step") + "-" + strconv.Itoa(s.Round.Step), sound: "step"})
		if leader := s.game.Prompt(s.given).Show.Leader; leader != 0 {
			list = append(list, moment{s.RoundID("lead") + "-" + strconv.Itoa(leader), "lead", s.T("%s takes the lead", kit.Isolate(s.SideName(leader)))})
		}
	}
	for _, at := range s.games() {
		tiles := at.gameTiles()
		for _, side := range slices.Sorted(maps.Keys(tiles)) {
			if cheer := tiles[side].Cheer; cheer != "" {
				list = append(list, moment{at.RoundID("cheer") + "-" + strconv.Itoa(side), "win", cheer})
			}
		}
	}
	return Region{ID: "moments", Element: momentList(s, list)}
}

func gameKey(round, table, game int) string {
	return strconv.Itoa(round) + "-" + strconv.Itoa(table) + "-" + strconv.Itoa(game)
}

// settled returns a spectator's calls once the open one has turned out right or wrong.
func settled(calls room.Calls, right bool) room.Calls {
	calls.Made++
	if right {
		calls.Right++
	}
	return calls
}
