package play

import (
	"errors"
	"math/bits"
	"slices"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// cupSides returns those who can enter a cup, by this lesson's points, the best first and equals in
// a random order. They are the players that the host has chosen or else those who are here, or those players' teams.
func cupSides(d *draft, rd *round, teams teamsOf) (sides []view.CupSide) {
	players := d.seats.players()
	entering := d.here(players)
	if chosen := rd.Start.Seats; chosen != nil {
		players = without(players, func(n rules.Seat) bool { return !slices.Contains(chosen, n) })
		entering = players
	}
	for _, n := range entering {
		switch {
		case teams == nil:
			sides = append(sides, view.CupSide{ID: int(n), Seats: []rules.Seat{n}})
		case !slices.ContainsFunc(sides, func(side view.CupSide) bool { return side.ID == teams[n] }):
			sides = append(sides, view.CupSide{ID: teams[n], Seats: without(players, func(other rules.Seat) bool { return teams[other] != teams[n] })})
		}
	}
	points := map[int]int{}
	for _, side := range sides {
		var members tally
		for _, n := range side.Seats {
			members = members.with(d.scores.inLesson(n).points, false)
		}
		points[side.ID] = members.average()
	}
	shuffle(d, sides)
	slices.SortStableFunc(sides, func(a, b view.CupSide) int { return points[b.ID] - points[a.ID] })
	return sides
}

// drawPlaces returns the first stage's sides, two by two, with 0 beside a bye. The best meet as late as
// can be. A class's draw must not tell who has the fewest points, so there the lower half is
// shuffled. Either side of a pair may come first.
func drawPlaces(d *draft, bestFirst []view.CupSide) []int {
	bySeed := make([]int, 1<<bits.Len(uint(len(bestFirst)-1)))
	for i, side := range bestFirst {
		bySeed[i] = side.ID
	}
	if d.seats.Class {
		shuffle(d, bySeed[len(bySeed)/2:len(bestFirst)])
	}
	places := seedOrder(len(bySeed))
	for i, seed := range places {
		places[i] = bySeed[seed]
	}
	for pair := range slices.Chunk(places, 2) {
		shuffle(d, pair)
	}
	return places
}

// seedOrder returns the seed, from 0, that has each place in a draw whose size is a power of two.
func seedOrder(size int) []int {
	if size == 1 {
		return []int{0}
	}
	var order []int
	for _, seed := range seedOrder(size / 2) {
		order = append(order, seed, size-1-seed)
	}
	return order
}

// check refuses a draw that only a damaged log could have.
func (c *cupTerms) check(seats *seats) error {
	for _, side := range c.Sides {
		if err := seats.check(side.Seats...); err != nil {
			return err
		}
	}
	if size := len(c.Places); size < 2 || size > view.MostInCup || bits.OnesCount(uint(size)) != 1 {
		return errors.New("the cup has no draw")
	}
	return nil
}

// bracket returns the cup before any match. Those that can be played at once need nobody to be ready.
func (c *cupTerms) bracket() *view.Bracket {
	b := &view.Bracket{Teams: c.Teams, Sides: c.Sides}
	for stage, matches := 1, len(c.Places)/2; matches > 0; stage, matches = stage+1, matches/2 {
		b.Matches = append(b.Matches, slices.Repeat([]view.Match{{Stage: stage}}, matches)...)
	}
	tables := 0
	for i := range b.Matches {
		m := &b.Matches[i]
		if m.Stage == 1 {
			m.Sides = [2]int(c.Places[2*i:])
		}
		if m.Stage == 1 && !m.Paired() {
			m.Winner = max(m.Sides[0], m.Sides[1])
			sendOn(b, i)
			continue
		}
		tables++
		m.Table, m.Ready = tables, [2]bool{m.Paired(), m.Paired()}
	}
	return b
}

// sendOn puts a match's winner in the next match, or clears that place if it has none.
func sendOn(b *view.Bracket, i int) {
	if next := b.Next(i); next < len(b.Matches) {
		b.Matches[next].Sides[i%2], b.Matches[next].Ready[i%2] = b.Matches[i].Winner, false
	}
}
