package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/clock"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

const (
	// computersWait is how long a table of computer players leaves a finished game.
	computersWait = 2 * time.Second
	// retryWait follows a command of the room's own that has failed.
	retryWait = time.Second
)

// An Agenda is what is left for Run's caller to do.
type Agenda struct {
	// Wake is when to Run the whole room again, or zero. After a Run of one table, an earlier
	// Agenda's Wake still holds.
	Wake    time.Time
	Thought *Thought // a move or a verdict to work out, or nil
	// Lapsed is set if somebody has stopped being present.
	Lapsed bool
	// Changed are the tables that look different without having had an event.
	Changed []table.ID
	Err     error // why some of the room's own commands failed
}

// A Thought is a computer player's next move, or the verdict on a level match. A room has one at a time, so that a room
// full of them holds up no other's.
type Thought struct {
	// Work finds the move, as a command of the room's own. It is slow, and touches nothing of the room.
	Work func(context.Context) (Command, error)
	// Done must follow, whatever came of the Work, and then another Run of the whole room.
	Done func()
}

// Run sets the clocks in a scope, and carries out whatever has fallen due there. It must be called
// after every change, with that change's scope. Run does not change the State itself: it passes each
// command of the room's own to the function do, which must decide, store and apply it.
//
// A Run of one table touches no other table until its last game ends. So a move costs the same
// however many tables there are.
func Run(s *State, moment func() Moment, scope Scope, do func(Command) error) Agenda {
	r := runner{situation: s.at(moment()), moment: moment, apply: do}
	if scope.Whole() {
		r.runRoom()
		return r.Agenda
	}
	rd := s.rounds.holding(scope.ID)
	r.runTable(rd, scope.Number)
	if rd.playedOut(scope.Number) {
		r.runRound(rd)
	}
	return r.Agenda
}

type runner struct {
	situation
	Agenda
	moment func() Moment
	apply  func(Command) error
	wasted time.Duration // how long this Run has spent on commands that failed
}

// do carries out a chore, and reports whether that has changed the room.
func (r *runner) do(c chore) bool {
	changed, _ := r.try(c)
	return changed
}

// try is do for a caller that must tell a failure from a chore that came to nothing. Once
// failures have taken as long as retryWait, every further chore fails untried. The room is locked
// meanwhile, and the first to fail would fall due again before the last had been tried.
func (r *runner) try(c chore) (changed bool, err error) {
	if r.wasted >= retryWait {
		return false, r.Err
	}
	before, began := r.log.Version, r.Now
	err = r.apply(c)
	r.Moment = r.moment()
	if err != nil {
		r.Err = errors.Join(r.Err, err)
		r.wasted += r.Now.Sub(began)
		r.wakeBy(r.Now.Add(retryWait))
	}
	return err == nil && r.log.Version != before, err
}

// wakeBy has the room woken no later than a time, unless that is zero. A time from the log has no
// monotonic reading, so it is counted from Now. Otherwise it would be compared with timers by the
// time of day, and after a jump in that the later of the two could win.
func (r *runner) wakeBy(at time.Time) {
	if !at.IsZero() {
		r.Wake = clock.Earlier(r.Wake, r.Now.Add(at.Sub(r.Now)))
	}
}

// dueElseWake reports whether a time has come. If it has not, the room is to be woken for it.
func (r *runner) dueElseWake(at time.Time) bool {
	if r.Now.Before(at) {
		r.wakeBy(at)
	}
	return !r.Now.Before(at)
}

func (r *runner) runRoom() {
	r.forgetPast(&r.rounds)
	r.endLapsedCovers()
	r.withdrawVoids()
	if r.seats.Class {
		r.dueElseWake(r.lesson.OnUntil) // spectators' pages close then
	}
	r.Lapsed = r.Attendance.TakeLapses(r.Now)
	if missing := r.Attendance.TakeMissing(r.Now); len(missing) > 0 && r.rounds.inClass().live() {
		r.do(func(d *draft) error { return closeRollCall(d, d.rounds.inClass(), missing) })
	}
	r.wakeBy(r.Attendance.NextChange(r.Now))
	for _, rd := range r.rounds.openHomework() { // first, since no game may go on past its date
		r.runRound(rd)
	}
	for _, rd := range r.rounds.open() {
		r.runTables(rd)
		if rd.Ladder != nil {
			r.runTables(rd.Ladder)
		}
		r.runRound(rd)
	}
}

func (r *runner) runTables(rd *round) {
	for _, t := range rd.allTables() {
		r.runTable(rd, t.Number())
	}
}

// closeRollCall notes those who have not answered. Only the class's game goes on without them at once. One
// of many tables has its own timers, which give a phone that has locked itself time to come back.
func closeRollCall(d *draft, rd *round, missing []rules.Seat) error {
	if rd.classTable() != nil {
		return markAbsent(d, rd, missing)
	}
	d.Urgent = true
	noteAttendance(d, kindAbsent, rd, missing)
	return nil
}

// markAbsent notes that some seats are absent, and takes them out of their games, which would wait
// for them. A setter keeps the role, for the host or the table's timers to hand on.
func markAbsent(d *draft, rd *round, seats []rules.Seat) error {
	d.Urgent = true
	noteAttendance(d, kindAbsent, rd, seats)
	return d.directAll(rd, rules.Leave, without(seats, func(n rules.Seat) bool { return n == rd.tableOf(n).Setter() })...)
}

// runTable goes on until nothing more is due at a table.
func (r *runner) runTable(rd *round, number int) {
	for {
		g := r.track(rd.Tables[number])
		m := r.atTable(rd, g.table)
		if g.clock.Set(m) && g.table.Hosted() {
			r.Changed = append(r.Changed, g.table.ID())
		}
		if timeOut, due := g.clock.TakeTimeOut(m); due {
			r.timeOut(g, timeOut)
			g.clock.PutOff(timeOut.Side, r.Now)
			continue
		}
		r.runComputers(g, m)
		r.wakeBy(g.clock.NextChange(m))
		r.wakeBy(r.nextStuck(g.table))
		if g.table.Hosted() || !r.runUnhosted(rd, g, m) {
			return
		}
	}
}

func (r *runner) timeOut(g *unloggedGame, timeOut clock.TimeOut) {
	t := g.table
	changed, err := r.try(func(d *draft) error {
		for _, m := range timeOut.Moves {
			if err := d.direct(t, m); err != nil || len(d.Entries) > 0 {
				return err
			}
		}
		return nil
	})
	switch {
	case changed && timeOut.Unanswered && t.Over():
		r.do(func(d *draft) error {
			d.Urgent = t.Hosted()
			d.addAt(t.ID(), kindTimedOut, t.ID())
			return nil
		})
	case !changed && err == nil: // the game has nothing to go on with
		g.clock.Rewind(timeOut.Side, r.Now)
		if t.Hosted() {
			r.Changed = append(r.Changed, t.ID())
		}
	}
}

// runComputers sets a table's computer player thinking, if its time has come.
func (r *runner) runComputers(g *unloggedGame, m clock.Moment) {
	if r.thinking {
		return
	}
	seat, at := g.clock.NextComputer(m, r.Chance)
	if at.IsZero() || !r.dueElseWake(at) {
		return
	}
	round, turn, unlogged := g.table.ID().Round, g.table.Turn(seat), r.Unlogged
	think := g.table.Think(seat, r.seats.at(seat).Strength, r.Chance)
	unlogged.thinking = true
	r.Thought = &Thought{
		Work: func(ctx context.Context) (Command, error) {
			move, err := think(ctx)
			return computerMove{round, move, turn}, err
		},
		Done: func() {
			g.clock.Replan(seat)
			unlogged.thinking = false
		},
	}
}

// A computerMove is made as a person's would be, unless it has no name, which means to wait.
type computerMove struct {
	round int
	move  rules.Move
	turn  string
}

func (c computerMove) decide(d *draft) error {
	if c.move.Name == "" {
		return nil
	}
	d.actor = c.move.Seat
	return makeMove(d, c.round, c.move, c.turn)
}

// A look is what a table's pages show that can change without an event.
type look struct {
	timer   view.Timer
	early   bool
	stalled bool
	next    view.Next
	present []rules.Seat
}

func (l look) equal(other look) bool {
	return l.timer == other.timer && l.early == other.early && l.stalled == other.stalled && l.next == other.next && slices.Equal(l.present, other.present)
}

// runUnhosted does what has fallen due at one of many tables, besides its game's steps. It reports
// whether that has changed the table.
func (r *runner) runUnhosted(rd *round, g *unloggedGame, m clock.Moment) bool {
	t, paused := g.table, m.Paused
	between := t.Settled() && rd.hasNext(t) && !paused
	latest := look{timer: g.clock.Timer(0), early: g.clock.Early(t.Setter(), m)}
	if _, from := r.keptWaitingBy(rd, t); !from.IsZero() {
		latest.stalled = r.dueElseWake(from)
	}
	latest.present = without(m.People, func(n rules.Seat) bool { return !r.present(n) })
	if between {
		latest.next = r.nextFor(rd, t, rules.Nobody)
		if !r.hasLapsed(rd, t) { // The round may end when the table lapses.
			r.wakeBy(r.lapsesAt(rd, t))
		}
	}
	if !latest.equal(g.look) {
		g.look, r.Changed = latest, append(r.Changed, t.ID())
	}
	switch seated := r.seatedAt(rd, t.Number()); {
	case !paused && r.isStale(rd, t):
		return r.startNext(rd, t)
	case between && len(m.People) == 0: // no person is there to ask for the next game
		goesOn := len(seated) > 0 && r.attended() && r.dueElseWake(t.LastEvent().Add(computersWait))
		return goesOn && r.startNext(rd, t)
	case between && !latest.next.Allowed:
		r.wakeBy(t.LastEvent().Add(nextWait))
	case !t.Over() && !paused && t.AwaitsSetter() && slices.Equal(seated, []rules.Seat{t.Setter()}):
		// A setter who has been left alone guesses instead.
		return r.do(func(d *draft) error {
			return d.direct(t, rules.Move{Name: rules.HandOver, Setter: rules.Nobody, Seats: seated})
		})
	}
	return false
}

// startNext starts a table's next game unasked, and reports whether it has.
func (r *runner) startNext(rd *round, t *table.Table) bool {
	return r.do(func(d *draft) error { return startNext(d, rd, t) })
}

// runRound ends a round of many tables whose time has come: homework on its date, and any other
// once its format says that all has been played.
func (r *runner) runRound(rd *round) {
	if !rd.live() || rd.classTable() != nil || rd.Meanwhile {
		return
	}
	rd.tableFormat().run(r, rd)
	if rd.isHomework() && r.dueElseWake(rd.Due) || !rd.isHomework() && rd.tableFormat().allPlayed(r.situation, rd) {
		r.do(func(d *draft) error { return endRound(d, rd) })
	}
}

// lapsesAt returns when a table's time to ask for its next game runs out, or zero if no such time runs.
func (s situation) lapsesAt(rd *round, t *table.Table) time.Time {
	wait, since := rd.tableFormat().timeToAskForNext(s.State, rd, t), s.beside(t).clock.OverSince()
	if wait == 0 || since.IsZero() {
		return time.Time{}
	}
	return since.Add(wait)
}

// hasLapsed reports whether a table's time to ask for its next game has run out. The table can
// still go on, but the round no longer waits for it.
func (s situation) hasLapsed(rd *round, t *table.Table) bool {
	at := s.lapsesAt(rd, t)
	return !at.IsZero() && !s.Now.Before(at)
}
