package play

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/clock"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// rounds are the rounds that a room holds, and what it remembers from one to the next.
type rounds struct {
	// Held has every open round. One that is over stays until another of its sort starts, so that
	// pages can go on showing it. The round in class comes first, and then homework.
	Held    []*round
	Front   int // the number of the round that was last put in front, or 0; see State.front
	Started int // how many rounds have been started

	ClosedHomework []closedHomework

	Stopwatch  clock.Stopwatch        // times the round in class
	LastSetter rules.Seat             // the last player to have been made a round's setter
	LastDay    string                 // the date of the latest puzzle of the day
	Chosen     map[string]view.Chosen // how each game was last started
}

func newRounds() rounds { return rounds{Chosen: map[string]view.Chosen{}} }

func (r *rounds) find(test func(*round) bool) *round {
	if i := slices.IndexFunc(r.Held, test); i >= 0 {
		return r.Held[i]
	}
	return nil
}

// numbered returns a round that is held, or else nil.
func (r *rounds) numbered(number int) *round {
	return r.find(func(rd *round) bool { return rd.number() == number })
}

// holding returns the round that a table is in, which may be the ladder beside another, or else nil.
func (r *rounds) holding(id table.ID) *round {
	rd := r.numbered(id.Round)
	if rd != nil && rd.Ladder != nil && id.Number > rd.Ladder.TablesBefore {
		return rd.Ladder
	}
	return rd
}

// lastInFront returns the round that was last put in front. It may be nil.
func (r *rounds) lastInFront() *round { return r.numbered(r.Front) }

// front returns the round that a page shows unless it names another. That is never homework that
// anyone may not open. It may be nil.
func (s *State) front() *round {
	if rd := s.rounds.lastInFront(); rd == nil || s.mayKnowOf(rd, "") {
		return rd
	}
	return s.rounds.inClass()
}

// inClass returns the latest round in class, which may be over or nil.
func (r *rounds) inClass() *round { return r.find(func(rd *round) bool { return !rd.isHomework() }) }

// open returns the rounds that are being played.
func (r *rounds) open() []*round {
	return slices.DeleteFunc(slices.Clone(r.Held), func(rd *round) bool { return !rd.live() })
}

// openHomework returns the open rounds that are not the class's.
func (r *rounds) openHomework() []*round {
	return slices.DeleteFunc(r.open(), func(rd *round) bool { return !rd.isHomework() })
}

// byDefault returns the round that a device's request means if it names none: the first that is open
// to it, or else the latest. It may be nil.
func (s *State) byDefault(who sessions.ID) *round {
	open := s.rounds.find(func(rd *round) bool { return rd.live() && s.mayOpen(rd, who) })
	if latest := s.rounds.lastInFront(); open == nil && latest != nil && s.mayOpen(latest, who) {
		return latest
	}
	return cmp.Or(open, s.rounds.inClass())
}

// chooseRound returns the round that a device's move or order names, with 0 for the default. It may be nil.
func (s *State) chooseRound(number int, who sessions.ID) (*round, error) {
	if number == 0 {
		return s.byDefault(who), nil
	}
	if rd := s.rounds.numbered(number); rd != nil {
		return rd, nil
	}
	return nil, rules.NotNow.Refuse("stale_turn", "That was for another round, so it changed nothing.")
}

// stopwatchOf returns the stopwatch that a round, which may be nil, is timed by. That of homework
// never stops, since homework is played when the host is not there.
func (r *rounds) stopwatchOf(rd *round) clock.Stopwatch {
	if rd != nil && rd.isHomework() {
		return clock.Stopwatch{}
	}
	return r.Stopwatch
}

func (r *rounds) paused(rd *round) bool { return r.stopwatchOf(rd).Paused() }

// add takes in a round that has just started, in place of any of its sort that is over.
func (r *rounds) add(rd *round) {
	e := rd.Start
	r.Held = slices.DeleteFunc(r.Held, func(old *round) bool { return old.isHomework() == rd.isHomework() && !old.live() })
	if rd.isHomework() {
		r.Held = append(r.Held, rd)
	} else {
		r.Held = slices.Insert(r.Held, 0, rd)
	}
	if !rd.isHomework() || !r.inClass().live() {
		r.Front = e.Round
	}
	r.Started = e.Round
	if e.Day != "" {
		rd.DayAgain, r.LastDay = r.LastDay == e.Day, e.Day
	}
	if e.Setter != rules.Nobody && e.Asked != setterHost {
		r.LastSetter = e.Setter
	}
}

// remember notes what the host has chosen for a round. Views share the maps, so they are replaced.
func (r *rounds) remember(rd *round, company rules.Company) {
	e, last := rd.Start, r.Chosen[rd.Start.Game]
	chosen := view.Chosen{Way: string(e.Format), Settings: rules.Settings{}, ByWay: map[string]view.ChosenWay{}}
	maps.Copy(chosen.Settings, last.Settings)
	if e.Level == 0 { // Made puzzles have sizes of their own.
		maps.Copy(chosen.Settings, rd.book.Applying(e.Settings, company))
	}
	maps.Copy(chosen.ByWay, last.ByWay)
	switch {
	case e.Level == view.OwnLevel:
		chosen.Way = view.LadderWay
	case e.Level > 0 && e.Format == view.WholeClass:
		chosen.Way = view.QuestionWay
	}
	way := chosen.Way
	if rd.isHomework() {
		way, chosen.Way = view.HomeworkWay, last.Way
		chosen.Settings["seconds"] = last.Settings["seconds"]
	}
	chosen.ByWay[way] = view.ChosenWay{Setter: e.Asked, Games: e.Games, Seconds: e.Settings.Seconds(), Level: e.Level}
	r.Chosen[e.Game] = chosen
}

// putClassInFront has open homework give way to the round in class, if there has been one.
func (r *rounds) putClassInFront() {
	if rd := r.inClass(); rd != nil && r.lastInFront().live() {
		r.Front = rd.number()
	}
}

// change applies an event to a round, which must be open.
func (r *rounds) change(number int, change func(*round) error) error {
	return r.changeAt(table.ID{Round: number}, change)
}

// changeAt is change for the round that is holding a table.
func (r *rounds) changeAt(id table.ID, change func(*round) error) error {
	rd := r.holding(id)
	if !rd.live() {
		return fmt.Errorf("round %d is not being played", id.Round)
	}
	return change(rd)
}

// changeTable applies an event to a table, whose game and round may be over.
func (r *rounds) changeTable(id table.ID, change func(*table.Table)) error {
	rd := r.holding(id)
	if rd == nil {
		return fmt.Errorf("there is no round %d", id.Round)
	}
	t, err := rd.tableNumbered(id.Number)
	if err == nil {
		change(t)
	}
	return err
}

func (r *rounds) applyRescheduled(e rescheduled) error {
	return r.change(e.Round, func(rd *round) error {
		if !rd.isHomework() {
			return fmt.Errorf("round %d is not homework", e.Round)
		}
		rd.Due = time.UnixMilli(e.Due)
		return nil
	})
}

func (r *rounds) applyExtended(e extended) error {
	if rd := r.inClass(); e.Round == 0 && rd != nil {
		e.Round = rd.number()
	}
	return r.change(e.Round, func(rd *round) error {
		for _, t := range rd.liveTables() {
			t.AddTime(time.Duration(e.Seconds) * time.Second)
		}
		return nil
	})
}

func (r *rounds) applyAttended(e attended, absent bool) error {
	return r.change(e.Round, func(rd *round) error {
		for _, n := range e.Seats {
			rd.Absent[n] = absent
		}
		return nil
	})
}

func (r *rounds) applyNudged(e nudged) error {
	return r.changeTable(e.ID, func(t *table.Table) { t.AddNudge(e.Nudge) })
}
