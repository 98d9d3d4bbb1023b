package play

import (
	"context"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

const (
	// readyWait is how long a match waits for both sides to be ready.
	readyWait = time.Minute
	// finalWait is how long a final waits for the word of a host who is not there.
	finalWait = 5 * time.Minute
	// resultTime is how long a result stays in view, where no person holds it there.
	resultTime = 8 * time.Second
	// dullTime is how long the featured match may go without a move while another has one.
	dullTime = 20 * time.Second
)

// runCup judges the games that have ended or lost a side, starts those that are due, and chooses the match to feature.
func (r *runner) runCup(rd *round) {
	for _, m := range rd.Bracket.Matches {
		if !m.Playing {
			continue
		}
		t := rd.Tables[m.Table]
		if !t.Over() && (len(r.remainingSeats(rd, m.Sides[0])) == 0 || len(r.remainingSeats(rd, m.Sides[1])) == 0) {
			r.do(func(d *draft) error { return d.direct(t, rules.Move{Name: rules.End}) })
		}
		if t.Over() {
			r.judge(rd, m)
		}
	}
	for r.startDue(rd) { // A walkover can make another match due.
	}
	r.feature(rd)
}

// judge gives a game's verdict. One that is level on points needs a review, which is too slow for the room's lock.
func (r *runner) judge(rd *round, m view.Match) {
	t := rd.Tables[m.Table]
	game := r.matchGameAt(rd, m)
	if !game.needsSkills() {
		r.do(game.decide)
		return
	}
	if r.thinking {
		return
	}
	review, board, hands, unlogged := rd.book.Review, t.Board(), t.Hands(), r.Unlogged
	unlogged.thinking = true
	r.Thought = &Thought{
		Work: func(ctx context.Context) (Command, error) {
			found, err := review(ctx, board, hands)
			game.skills = found.Skills
			return game, err
		},
		Done: func() { unlogged.thinking = false },
	}
}

// startDue starts, in one change, every match whose time has come, and reports whether there were any.
func (r *runner) startDue(rd *round) bool {
	if r.rounds.paused(rd) {
		return false
	}
	var due []view.Match
	for i, m := range rd.Bracket.Matches {
		if at, timed := r.startsAt(rd, i); timed && r.dueElseWake(at) {
			due = append(due, m)
		}
	}
	if len(due) == 0 || !r.do(func(d *draft) error { return startMatches(d, rd, due...) }) {
		return false
	}
	for _, m := range due {
		if rd.Tables[m.Table] != nil {
			r.runTable(rd, m.Table)
		}
	}
	return true
}

// startsAt returns when a match is to start its next game, unless it waits for something else than time.
func (s situation) startsAt(rd *round, i int) (at time.Time, timed bool) {
	m := rd.Bracket.Matches[i]
	if !m.Waiting() {
		return at, false
	}
	since := s.waitingSince(rd, i)
	ready := func(corner int) bool {
		return m.Ready[corner] || len(s.seats.peopleAmong(s.remainingSeats(rd, m.Sides[corner]))) == 0
	}
	switch {
	case rd.Bracket.WaitsForHost(m):
		return since.Add(finalWait), s.attended() && !s.present(view.Host)
	case m.Ready[0] && m.Ready[1]:
		return s.Now, true
	case ready(0) && ready(1):
		return since.Add(resultTime), s.attended()
	}
	return since.Add(readyWait), s.attended()
}

// waitingSince returns when a match last got a side or a tie. A pause or a restart gives it all its time again.
func (s situation) waitingSince(rd *round, i int) time.Time {
	times := []time.Time{rd.Started, s.rounds.Stopwatch.Resumed, s.Attendance.Restored()}
	for other, m := range rd.Bracket.Matches[:i+1] {
		if other == i || rd.Bracket.Next(other) == i {
			times = append(times, rd.JudgedAt[m.Table])
		}
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

// remainingSeats returns those of a side's seats that have not left or been removed.
func (s *State) remainingSeats(rd *round, side int) []rules.Seat {
	return without(rd.Bracket.Side(side).Seats, func(n rules.Seat) bool { return !s.seats.at(n).inPlay() })
}

// startMatches starts the next game of some matches that are Waiting. One that has lost a side is decided instead.
func startMatches(d *draft, rd *round, matches ...view.Match) error {
	d.Urgent = true
	for _, m := range matches {
		first, second := d.remainingSeats(rd, m.Sides[0]), d.remainingSeats(rd, m.Sides[1])
		if len(first) == 0 || len(second) == 0 {
			d.add(kindJudged, judged{rd.tableID(m.Table), unplayed(d, m, [2]bool{len(first) > 0, len(second) > 0})})
			continue
		}
		seats := slices.Concat(first, second)
		sitDown(d, rd, m.Table, seats)
		d.add(kindOpened, opened{rd.tableID(m.Table), rules.Nobody})
		// Whoever has only gone quiet has a board, and loses by the table's timers unless they come back.
		join := rules.Move{Name: rules.Join, Seats: without(seats, rd.isAbsent), Teams: teamsOf{}}
		for _, n := range seats {
			join.Teams[n] = rd.Bracket.SideOf(n)
		}
		if err := d.direct(rd.nextGame(m.Table, rules.Nobody, 0, table.When{}), join); err != nil {
			return err
		}
	}
	return nil
}

// feature chooses the match that the wall shows. That is the host's choice while it lasts. Otherwise
// the wall keeps to its match until the result has been seen or play there has stalled, and then takes the closest.
func (r *runner) feature(rd *round) {
	shown, _ := rd.Bracket.At(r.featured[rd.number()])
	if chosen, _ := rd.Bracket.At(rd.Featured); chosen.Playing {
		r.featured[rd.number()] = chosen.Table
		return
	}
	var after time.Time
	switch {
	case shown.Playing:
		after = rd.Tables[shown.Table].LastEvent()
		if !r.dueElseWake(after.Add(dullTime)) {
			return
		}
		if r.attended() && rd.Playing > 1 {
			r.wakeBy(r.Now.Add(resultTime))
		}
	case shown.Games > 0 && !r.dueElseWake(rd.JudgedAt[shown.Table].Add(resultTime)):
		return
	}
	if closest := closestMatch(rd, after); closest != 0 || !shown.Playing {
		r.featured[rd.number()] = closest
	}
}

// closestMatch returns the table, of those that have had an event after a time, whose sides are nearest in the
// turns that they have used. Of those it is the one that is furthest on. With none it returns 0.
func closestMatch(rd *round, after time.Time) (number int) {
	var best []int
	for _, m := range rd.Bracket.Matches {
		if !m.Playing || !rd.Tables[m.Table].LastEvent().After(after) {
			continue
		}
		var spent [2]int
		for _, part := range rd.Tables[m.Table].Parts() {
			if corner := m.IndexOf(rd.Bracket.SideOf(part.Seat)); corner >= 0 {
				spent[corner] = max(spent[corner], part.Spent)
			}
		}
		gap, sum := max(spent[0]-spent[1], spent[1]-spent[0]), spent[0]+spent[1]
		if rank := []int{gap, -sum}; best == nil || slices.Compare(rank, best) < 0 {
			best, number = rank, m.Table
		}
	}
	return number
}

// featuredIn returns the table that the wall shows in a cup, or 0. Once the final has begun it is the final's.
func (s situation) featuredIn(rd *round) int {
	if final := rd.Bracket.Final(); final.Games > 0 {
		return final.Table
	}
	if rd.Over {
		return 0
	}
	return s.featured[rd.number()]
}
