package play

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// These steps keep each seat's level, and its streak of puzzles of the day.

// rungOf may be asked about a seat that is only now being made.
func (s *seats) rungOf(n rules.Seat, game string) rules.Rung {
	if !s.has(n) {
		return rules.FirstRung()
	}
	return cmp.Or(s.at(n).Rungs[game], rules.FirstRung())
}

func (s *seat) putOn(game string, rung rules.Rung) {
	rungs := map[string]rules.Rung{}
	maps.Copy(rungs, s.Rungs)
	rungs[game] = rung
	s.Rungs = rungs
}

// climb follows a first answer. Only one without a hint, to a puzzle of the seat's present level, moves it.
func climb(d *draft, rd *round, t *table.Table, v rules.Verdict) {
	rung := d.seats.rungOf(v.Seat, rd.Start.Game)
	if rd.Start.Level == view.OwnLevel && !v.Hinted && t.Level() == rung.Level {
		d.addAt(t.ID(), kindClimbed, onRung{v.Seat, rd.Start.Game, rung.After(v.Right, rd.book.Positions.Levels)})
	}
}

// isStale reports whether a table's puzzle is to be replaced, since its pupil's level has changed before they have
// answered. In a round of a fixed number it stays, or it would count as one that they had not played.
func (s situation) isStale(rd *round, t *table.Table) bool {
	n := rd.soloist(t)
	if rd.Start.Level != view.OwnLevel || rd.Start.Games != 0 || t.Settled() || !rd.hasNext(t) {
		return false
	}
	return t.Level() != s.seats.rungOf(n, rd.Start.Game).Level && len(s.seatedAt(rd, t.Number())) > 0 && s.isAt(rd, n)
}

// setLevel is the order that puts pupils on a level.
func setLevel(d *draft, o Order) error {
	book, err := d.books.Choose(o.Game)
	if err != nil {
		return err
	}
	level, err := parseLevel(book, strconv.Itoa(o.Number))
	if err != nil {
		return err
	}
	seats, err := chosenSeats(d, o)
	for _, n := range seats {
		d.add(kindPlaced, onRung{n, book.Name, rules.Rung{Level: level, Missed: d.seats.rungOf(n, book.Name).Missed}})
	}
	return err
}

// applyClimbed lets a tap remember where the seat stood, in case it turns out to be somebody else's.
func (a *applier) applyClimbed(e onRung) error {
	if err := a.seats.check(e.Seat); err != nil {
		return err
	}
	before, mover := a.seats.rungOf(e.Seat, e.Game), a.seats.at(e.Seat).presentTap()
	if mover != nil {
		before = cmp.Or(mover.RungsBefore[e.Game], before)
	}
	if err := a.applyPlaced(e); err != nil || mover == nil {
		return err
	}
	if mover.RungsBefore == nil {
		mover.RungsBefore = map[string]rules.Rung{}
	}
	mover.RungsBefore[e.Game] = before
	return nil
}

func (a *applier) applyPlaced(e onRung) error {
	if book, _ := a.books.named(e.Game); e.Level < 1 || e.Level > book.Positions.Levels {
		return fmt.Errorf("%q has no level %d", e.Game, e.Level)
	}
	return a.seats.change(e.Seat, func(seat *seat) {
		seat.putOn(e.Game, e.Rung)
		for _, t := range seat.Taps {
			delete(t.RungsBefore, e.Game)
		}
	})
}

// A DailyPuzzle is the same for everybody on a server, on one day.
type DailyPuzzle struct {
	Day      string // as time.DateOnly writes it
	Position rules.Position
}

// noteDaily follows a first answer. Only a day's first try at its puzzle counts.
func noteDaily(d *draft, rd *round, t *table.Table, v rules.Verdict) {
	last := d.seats.at(v.Seat).Daily
	day, err := time.Parse(time.DateOnly, rd.Start.Day)
	if err != nil || rd.Start.Day <= last.Day {
		return
	}
	tried := dailyTried{Seat: v.Seat, Day: rd.Start.Day, Right: v.Right, Hinted: v.Hinted || rd.DayAgain}
	if v.Right {
		tried.Streak = 1
	}
	if v.Right && last.Day == day.AddDate(0, 0, -1).Format(time.DateOnly) {
		tried.Streak += last.Streak
	}
	d.addAt(t.ID(), kindDailyTried, tried)
}

func (s *seats) applyDailyTried(e dailyTried) error {
	return s.change(e.Seat, func(seat *seat) {
		seat.Daily = view.Daily{Day: e.Day, Right: e.Right, Hinted: e.Hinted, Streak: e.Streak}
	})
}

// Carried is what a device takes along from a practice room that is full to its next.
type Carried struct {
	rungs map[string]rules.Rung
	daily view.Daily
}

// Carried returns the host's levels and streak.
func (s *State) Carried() Carried {
	host := s.seats.at(view.Host)
	return Carried{host.Rungs, host.Daily}
}

func (c Carried) giveToHost(d *draft) {
	for _, game := range slices.Sorted(maps.Keys(c.rungs)) {
		d.add(kindPlaced, onRung{view.Host, game, c.rungs[game]})
	}
	if c.daily.Day != "" {
		d.add(kindDailyTried, dailyTried{view.Host, c.daily.Day, c.daily.Right, c.daily.Hinted, c.daily.Streak})
	}
}

// rungsOf has the first rung of any ladder that a seat has not begun.
func (s *Snapshot) rungsOf(seat *seat) map[string]rules.Rung {
	if s.firstRungs == nil {
		s.firstRungs = map[string]rules.Rung{}
		for _, book := range s.books {
			if book.Positions.Levels > 0 {
				s.firstRungs[book.Name] = rules.FirstRung()
			}
		}
	}
	if seat.Rungs == nil {
		return s.firstRungs
	}
	rungs := maps.Clone(s.firstRungs)
	maps.Copy(rungs, seat.Rungs)
	return rungs
}
