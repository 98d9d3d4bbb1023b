package wall

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/sessions/view"
	"guessroom/views/internal/kit"
	"guessroom/views/internal/roompage"
)

// The projector has room for this many names in each of its lists.
const (
	mostNames = 56 // those who have come
	mostLanes = 8
)

// fewestToRank is how many must still be racing for the best of them to be named. Any fewer are simply the last.
const fewestToRank = 8

// A roll is the class as the projector has it. Any part may be missing.
type roll struct {
	tiles []kit.Region
	class string          // the class of the tiles' list
	aside templ.Component // what stands beside the tiles
	crowd []mark
}

// A mark is somebody in a crowd. It is a bar if it has a gauge, and otherwise a light.
type mark struct {
	state string
	gauge kit.Gauge
}

// fit returns the class that fits so many tiles on the projector.
func fit(tiles int) string {
	for _, most := range []int{6, 12, 20, 36, 56} {
		if tiles <= most {
			return "up-to-" + strconv.Itoa(most)
		}
	}
	return "up-to-100"
}

// arrivals lists the latest to have come, so that everybody sees their own name come up.
func arrivals(s *kit.Scene) roll {
	tiles := roompage.NameTiles(s, s.Players[max(0, len(s.Players)-mostNames):])
	return roll{tiles: tiles, class: "names " + fit(len(tiles))}
}

// leaders lists the top few, and counts the others who are level with the last of them.
func leaders(s *kit.Scene, points func(view.Player) int) roll {
	best := roompage.Nameable(s, points)
	leaders := roll{class: "leaders"}
	for i, p := range best[:min(len(best), view.MostLeaders)] {
		level := func(other view.Player) bool { return points(other) == points(p) }
		line := leader{Player: p, points: points(p), top: points(best[0])}
		line.Rank = 1 + slices.IndexFunc(best, level)
		if i == view.MostLeaders-1 {
			line.others = len(slices.DeleteFunc(slices.Clone(best[view.MostLeaders:]), func(other view.Player) bool { return !level(other) }))
		}
		id := "leader-" + strconv.Itoa(int(p.Seat))
		leaders.tiles = append(leaders.tiles, kit.Region{ID: id, Element: line.draw(s, id)})
	}
	return leaders
}

// climbers draws nothing unless the round has raised somebody.
func climbers(s *kit.Scene) templ.Component {
	var seats []rules.Seat
	most := 1
	for _, p := range roompage.Nameable(s, roompage.TotalOf) {
		if p.Climb > most {
			seats, most = nil, p.Climb
		}
		if p.Climb == most {
			seats = append(seats, p.Seat)
		}
	}
	if seats == nil {
		return templ.NopComponent
	}
	return climb(s, s.Names(seats...), most)
}

// crowdPlayingAlone has a mark for each player's game, or a light for one who has played them all.
func crowdPlayingAlone(s *kit.Scene) (marks []mark) {
	for _, t := range s.Tables {
		switch {
		case t.Over && t.Last:
			marks = append(marks, mark{state: "won"})
		case t.Covered:
			marks = append(marks, mark{state: kit.When(t.Over, "ready")})
		case t.Over: // The next game is all to play.
			marks = append(marks, mark{gauge: kit.Gauge{Share: 1, Words: s.T("between games")}})
		default:
			marks = append(marks, mark{gauge: roompage.GaugeAt(s, t)})
		}
	}
	return inOrder(marks)
}

// barsOf returns the outline of those of a crowd's bars that are in one state. Each has 10 by 100 units.
func barsOf(marks []mark, state string) string {
	var outline []byte
	for i, m := range marks {
		if m.state == state {
			outline = strconv.AppendInt(append(outline, 'M'), int64(10*i+1), 10)
			outline = strconv.AppendInt(append(outline, ",100v-"...), int64(12+88*m.gauge.Share), 10)
			outline = append(outline, "h8V100z"...)
		}
	}
	return string(outline)
}

// inOrder puts the best first, so that a mark's place does not tell whose it is.
func inOrder(marks []mark) []mark {
	slices.SortFunc(marks, func(a, b mark) int {
		return cmp.Or(cmp.Compare(b.state, a.state), cmp.Compare(a.gauge.Share, b.gauge.Share))
	})
	return marks
}

// rollInGame returns the class as it is during one game.
func rollInGame(s *kit.Scene, tiles map[int]kit.Tile, show kit.Show) roll {
	sides := slices.Sorted(maps.Keys(tiles))
	marks := make([]mark, len(sides))
	unpraised := make([]int, 0, len(sides))
	for i, side := range sides {
		tile := discreet(tiles[side])
		marks[i].state = tile.State
		if show.Race {
			marks[i].gauge = tile.Gauge
		}
		if !tile.Praised {
			unpraised = append(unpraised, side)
		}
	}
	singlesOut := !s.Round.Teams && len(sides) > 2 && 2*len(unpraised) <= len(sides)
	switch {
	case show.Explain:
		return roll{aside: anExample(s)}
	case show.Race && show.Open:
		return roll{aside: leadingBoards(s, show, tiles, worthShowing(tiles, sides, unpraised, singlesOut)), crowd: inOrder(marks)}
	case show.Race && len(sides) <= mostLanes && !singlesOut: // Each side keeps its lane, so nobody is shown last.
		return roll{tiles: lanes(s, tiles, sides), class: "lanes"}
	}
	race, width := roll{crowd: inOrder(marks)}, widthWithoutLanes(show)
	if show.Race && len(unpraised) >= fewestToRank {
		race.tiles, race.class = lanes(s, tiles, closest(tiles, unpraised)), "lanes"
		width = besideLanes
	}
	race.aside = praised(s, tiles, width)
	return race
}

// discreet returns a tile that does not tell whether its side is out. A missing note would, so it never has one.
func discreet(t kit.Tile) kit.Tile {
	t.State, t.Note = kit.When(t.State != "out", t.State), ""
	return t
}

func lanes(s *kit.Scene, tiles map[int]kit.Tile, sides []int) []kit.Region {
	shown := make(map[int]kit.Tile, len(sides))
	for _, side := range sides {
		shown[side] = discreet(tiles[side])
	}
	return roompage.SideTiles(s, shown, sides)
}

// closest returns the few who are nearest to winning, from the better half of some sides. It sorts those.
func closest(tiles map[int]kit.Tile, sides []int) []int {
	slices.SortFunc(sides, func(a, b int) int { return cmp.Or(tiles[a].Behind-tiles[b].Behind, a-b) })
	sides = slices.DeleteFunc(sides[:len(sides)/2], func(side int) bool { return tiles[side].Behind == kit.Last })
	return sides[:min(len(sides), view.MostLeaders)]
}

// mostLeadingBoards is how many of a race's boards fit on the projector.
const mostLeadingBoards = 3

// worthShowing returns the sides whose boards lead a race, in their own order so that they keep their places. Those are
// the closest of the better half, or the best of the finishers once showing others would single them out.
func worthShowing(tiles map[int]kit.Tile, sides, racing []int, singlesOut bool) []int {
	if len(sides) <= 2 {
		return sides
	}
	shown := closest(tiles, racing)
	if singlesOut || len(shown) == 0 {
		shown = slices.DeleteFunc(slices.Clone(sides), func(side int) bool { return tiles[side].Behind == kit.Last || singlesOut && !tiles[side].Praised })
		slices.SortStableFunc(shown, func(a, b int) int { return tiles[a].Behind - tiles[b].Behind })
	}
	return slices.Sorted(slices.Values(shown[:min(len(shown), mostLeadingBoards)]))
}
