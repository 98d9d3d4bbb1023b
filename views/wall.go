package views

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/sessions/view"
	"guessroom/views/internal/kit"
	"guessroom/views/locale"
)

// What the projector shows of the class. It names those who are doing well, and has
// everybody else as a mark in a crowd.

// How many names the projector has room for.
const (
	mostNames   = 56 // of those who have come
	mostLanes   = 8
	mostLeaders = 5
	mostPraised = 30
)

// Alias is what the projector and spectators call a player while names are hidden.
func Alias(l *locale.Language, seat rules.Seat) string { return l.T("Player %d", int(seat)) }

// edition changes with what the projector's frames do not carry.
func (s *page) edition() string {
	edition := strconv.Itoa(s.DoorChanges)
	if s.Reviewing {
		edition += fmt.Sprint(" review ", s.ReviewStep.Seat, s.ReviewStep.Step, kit.When(s.Projector, s.guessersNames()))
	}
	return kit.Classes(edition, s.Explaining)
}

// guessersNames are those that a review may show.
func (s *page) guessersNames() string {
	var names []string
	for _, p := range s.Players {
		if p.Guessed {
			names = append(names, p.Name)
		}
	}
	return strings.Join(names, ",")
}

// leadersTitle is empty unless the projector has the leaders to follow a round's ending.
func (s *page) leadersTitle() string {
	switch {
	case !s.Projector || !s.playing() || !s.Round.Ended || s.gathering():
		return ""
	case len(s.nameable(totalOf)) == 0:
		return s.T("All to play for")
	}
	return s.N("The leaders after %d round", "The leaders after %d rounds", s.RoundsPlayed)
}

func (s *page) wallRegions() []Region {
	var roll roll
	switch {
	case s.gathering():
		roll = s.arrivals()
	case s.Finished:
	case s.Round.Ended:
		roll = s.leaders(totalOf)
		roll.aside = templ.Join(ofEnding(s.praised(s.gameTiles())), s.climbers())
	case s.Round.Seating == view.Alone:
		roll = s.leaders(func(p view.Player) int { return p.Gained })
		roll.crowd = s.crowdAtOwnPace()
	case s.Overview():
		roll.tiles = s.tableTiles()
		roll.class = "tables " + fit(len(roll.tiles))
	default:
		roll = s.contest(s.gameTiles(), s.show())
	}
	return []Region{
		{ID: "progress", Element: progress(s)},
		{ID: "curtain", Element: curtain(s)},
		s.table(),
		{ID: "teams", Element: teamScores(s)},
		{ID: "tiles", Element: tileList(s, roll.class), Parts: roll.tiles},
		{ID: "aside", Element: aside(roll.aside)},
		{ID: "crowd", Element: crowd(s, roll.crowd)},
		s.moments(),
	}
}

// A roll is the class as the projector has it. Any part may be missing.
type roll struct {
	tiles []Region
	class string          // of their list
	aside templ.Component // stands beside them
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

// arrivals are the latest, so that everybody sees their own name come up.
func (s *page) arrivals() roll {
	tiles := s.nameTiles(s.Players[max(0, len(s.Players)-mostNames):])
	return roll{tiles: tiles, class: "names " + fit(len(tiles))}
}

func totalOf(p view.Player) int { return p.Points }

// aboveTheBottom leaves out of a list, which has the best first, those on 0 and those in
// last place. If all are level, nobody is last.
func aboveTheBottom[T any](best []T, points func(T) int) []T {
	if len(best) == 0 {
		return nil
	}
	top, bottom := points(best[0]), points(best[len(best)-1])
	return slices.DeleteFunc(slices.Clone(best), func(line T) bool {
		return points(line) == 0 || points(line) == bottom && bottom < top
	})
}

// nameable returns the players whom the projector may rank, best first. A newcomer's 0 does
// not count as last place.
func (s *page) nameable(points func(view.Player) int) []view.Player {
	best := slices.DeleteFunc(slices.Clone(s.Players), func(p view.Player) bool { return p.Newcomer && points(p) == 0 })
	slices.SortStableFunc(best, func(a, b view.Player) int { return points(b) - points(a) })
	return aboveTheBottom(best, points)
}

// leaders are the top few. The others who are level with the last of them are counted.
func (s *page) leaders(points func(view.Player) int) roll {
	best := s.nameable(points)
	leaders := roll{class: "leaders"}
	for i, p := range best[:min(len(best), mostLeaders)] {
		level := func(other view.Player) bool { return points(other) == points(p) }
		line := leader{Player: p, points: points(p), top: points(best[0])}
		line.Rank = 1 + slices.IndexFunc(best, level)
		if i == mostLeaders-1 {
			line.others = len(slices.DeleteFunc(slices.Clone(best[mostLeaders:]), func(other view.Player) bool { return !level(other) }))
		}
		id := "leader-" + strconv.Itoa(int(p.Seat))
		leaders.tiles = append(leaders.tiles, Region{ID: id, Element: line.draw(s, id)})
	}
	return leaders
}

// climbers is empty unless the round has raised somebody.
func (s *page) climbers() templ.Component {
	var seats []rules.Seat
	most := 1
	for _, p := range s.nameable(totalOf) {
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

// crowdAtOwnPace has each player's game, or a light for one who has played them all.
func (s *page) crowdAtOwnPace() (marks []mark) {
	for _, t := range s.Tables {
		switch {
		case t.Over && t.Last:
			marks = append(marks, mark{state: "won"})
		case t.Over: // the next game is all to play
			marks = append(marks, mark{gauge: kit.Gauge{Share: 1, Words: s.T("between games")}})
		default:
			marks = append(marks, mark{gauge: s.gaugeAt(t)})
		}
	}
	return inOrder(marks)
}

// inOrder has the best first, so that a mark's place does not tell whose it is.
func inOrder(marks []mark) []mark {
	slices.SortFunc(marks, func(a, b mark) int {
		return cmp.Or(cmp.Compare(b.state, a.state), cmp.Compare(a.gauge.Share, b.gauge.Share))
	})
	return marks
}

// contest is the class during one game.
func (s *page) contest(tiles map[int]Tile, show kit.Show) roll {
	tiles = maps.Clone(tiles)
	sides := slices.Sorted(maps.Keys(tiles))
	var marks []mark
	for _, side := range sides {
		t := tiles[side]
		if t.State == "out" {
			t.State = ""
		}
		t.Note = "" // or its absence would tell who is out
		tiles[side] = t
		if !show.Race {
			t.Gauge = kit.Gauge{}
		}
		marks = append(marks, mark{t.State, t.Gauge})
	}
	switch {
	case show.Explain:
		return roll{aside: anExample(s)}
	case show.Race && len(sides) <= mostLanes: // each keeps its lane, so nobody is shown last
		return roll{tiles: s.sideTiles(tiles, sides), class: "lanes"}
	}
	contest := roll{aside: s.praised(tiles), crowd: inOrder(marks)}
	if show.Race {
		contest.tiles, contest.class = s.sideTiles(tiles, closest(tiles, sides)), "lanes"
	}
	return contest
}

func (s *page) praised(tiles map[int]Tile) templ.Component {
	var names []string
	for _, side := range slices.Sorted(maps.Keys(tiles)) {
		if tiles[side].Praised {
			names = append(names, s.SideName(side))
		}
	}
	if names == nil {
		return templ.NopComponent
	}
	return praiseList(s, s.show().Praise, names)
}

// closest returns the few who are nearest to winning, from the better half of those
// who have not.
func closest(tiles map[int]Tile, sides []int) []int {
	sides = slices.DeleteFunc(slices.Clone(sides), func(side int) bool { return tiles[side].Praised })
	slices.SortStableFunc(sides, func(a, b int) int { return tiles[a].Behind - tiles[b].Behind })
	sides = slices.DeleteFunc(sides[:len(sides)/2], func(side int) bool { return tiles[side].Behind == kit.Last })
	return sides[:min(len(sides), mostLeaders)]
}
