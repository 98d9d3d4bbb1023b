package play

import (
	"maps"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/clock"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
)

const (
	// stuckTime is how long a player who is awaited may go without a move before the host is told.
	stuckTime = time.Minute
	// longestIdle is as long as the desk counts a pupil's stillness, by the minute.
	longestIdle = 10 * time.Minute
)

// desk returns what only the host may know of a round, which may be nil. They may have opened a
// pupil's board at one of its tables.
func (s *Snapshot) desk(who sessions.ID, rd *round, t *table.Table, opened rules.Seat) *view.Desk {
	d := &view.Desk{
		Door: s.setup.door(), OnHomePage: s.setup.Switches.OnHomePage, Expiry: s.Limits.Expiry(s.lastUse(), s.seats.Class),
		Chosen: maps.Clone(s.rounds.Chosen), HostPass: s.seats.at(view.Host).Pass != "", Taught: s.setup.taught(), LastOrder: s.log.LastOrder,
		Asks: s.asks(), Opened: s.openedBoard(rd, t, opened), Timed: rd.timed(), Boards: s.boardsToTalkOver(),
		Covering: s.covers(who), CoverUntil: s.seats.coverUntil(), Teaching: s.teachingFor(who), MayKeepLesson: s.rounds.Started > s.lesson.Before && !s.covers(who),
	}
	if s.setup.Switches.Reviewing && rd != nil && rd.classTable() != nil {
		d.Deductions = rd.classTable().Deductions()
	}
	d.MayNudgeOpened = d.Opened != nil && s.guessingAt(rd, opened) != nil
	if !d.Covering {
		d.Missed = s.missed()
	}
	for _, n := range s.seats.where(s.onDesk) {
		seat := s.seats.at(n)
		p := view.Pupil{Seat: n, Name: seat.Name, Short: seat.shown(), Withheld: seat.Withheld, State: s.stateOf(rd, n), Team: s.teams.Of[n], Listed: seat.ListedAs != ""}
		p.HasCome = seat.scored()
		p.Solved = rd != nil && rd.tableOf(n).Part(n).Points > 0
		if !d.Covering {
			p.Rungs = seat.Rungs
		}
		d.Pupils = append(d.Pupils, p)
		if need, ok := s.needOf(rd, p); ok {
			d.Needs = append(d.Needs, need)
		}
	}
	if last := s.rounds.numbered(s.rounds.Started); last.live() && last.isHomework() && s.lesson.includes(last) && !d.Covering {
		d.JustSet = last.number()
	}
	latest := s.rounds.inClass()
	d.LessonOver = latest != nil && latest.Over && s.lesson.includes(latest)
	return d
}

// onDesk leaves out somebody who left without playing, unless a lock keeps them from coming back by themselves.
func (s *Snapshot) onDesk(seat *seat) bool {
	return seat.scored() || seat.expected() || seat.Status == removed || seat.Status == departed && s.setup.Switches.Locked
}

func (s *Snapshot) stateOf(rd *round, n rules.Seat) view.State {
	switch seat, t := s.seats.at(n), rd.liveTableOf(n); {
	case seat.Status == removed:
		return view.Removed
	case seat.expected():
		return view.Expected
	case seat.Status == departed:
		return view.Left
	case rd.live() && rd.Absent[n]:
		return view.Away
	case rd.live() && s.rounds.isOpenTo(rd, n) && rd.hasFinished(n):
		return view.Finished
	case !s.present(n):
		return view.Away
	case t != nil && s.idleFor(t, n) >= stuckTime:
		return view.Stuck
	}
	return view.Here
}

// hasFinished reports whether a seat has done all that it can in a live round, or in the step that is being played.
func (rd *round) hasFinished(n rules.Seat) bool {
	if t := rd.liveTableOf(n); t != nil && t.Answered(n) {
		return !t.Settled() || !rd.hasNext(t)
	}
	return rd.classTable() == nil && rd.format.done(rd, n, rd.sumOf(n))
}

// idleSince returns since when a table has been waiting for a seat. It is zero if the table is
// not waiting, or the class is paused.
func (s situation) idleSince(t *table.Table, n rules.Seat) time.Time {
	since, awaited := s.beside(t).clock.AwaitedSince(n)
	if !awaited || s.rounds.Stopwatch.Paused() {
		return time.Time{}
	}
	if seated := s.seats.at(n).Changed; seated.After(since) {
		return seated
	}
	return since
}

func (s situation) idleFor(t *table.Table, n rules.Seat) time.Duration {
	if since := s.idleSince(t, n); !since.IsZero() {
		return s.Now.Sub(since)
	}
	return 0
}

// nextStuck returns when an open desk will next show somebody at a table as stuck, or as stuck for a minute more.
func (s situation) nextStuck(t *table.Table) (next time.Time) {
	if s.Attendance.Pages(view.Host) == 0 {
		return next
	}
	for n := range t.Awaited() {
		since := s.idleSince(t, n)
		if idle := s.Now.Sub(since); !since.IsZero() && idle < longestIdle {
			next = clock.Earlier(next, since.Add(max(stuckTime, idle.Truncate(time.Minute)+time.Minute)))
		}
	}
	return next
}

// guessingAt returns the table at which a pupil has a game to finish, or nil.
func (s *State) guessingAt(rd *round, n rules.Seat) *table.Table {
	t := rd.liveTableOf(n)
	if t == nil || n == view.Host || !s.seats.at(n).inPlay() || s.seats.at(n).kind() != view.Person {
		return nil
	}
	if part := t.Part(n); !part.Guessed || part.Set || part.Done {
		return nil
	}
	return t
}

// needOf returns why a pupil could use the host's help, if they could.
func (s *Snapshot) needOf(rd *round, p view.Pupil) (view.Need, bool) {
	t := s.guessingAt(rd, p.Seat)
	if t == nil || p.State == view.Away {
		return view.Need{}, false
	}
	need := view.Need{Seat: p.Seat, Table: t.Number(), Misstep: t.Misstep(p.Seat), Nudged: t.NudgeFor(p.Seat) != nil}
	if p.State == view.Stuck {
		idle := s.idleFor(t, p.Seat)
		need.Minutes, need.AtLeast = int(min(idle, longestIdle)/time.Minute), idle >= longestIdle
	}
	return need, need.Minutes > 0 || need.Moves > 0
}

// openedBoard returns a pupil's own view of the game at a table, if the host may have it. A host
// who plays may not, and a setter's secret is nobody's to open.
func (s *Snapshot) openedBoard(rd *round, t *table.Table, n rules.Seat) *view.You {
	if rd == nil || s.seats.at(view.Host).inPlay() || !s.seats.has(n) || rd.tableOf(n) != t {
		return nil
	}
	if part := t.Part(n); !part.Guessed || part.EverSet {
		return nil
	}
	return &view.You{Seat: n, Name: s.seats.at(n).Name, Side: t.Part(n).Side, Hand: t.Hand(n), Nudge: t.NudgeFor(n)}
}

func (s *Snapshot) asks() (asks []view.Ask) {
	for _, a := range s.openAsks() {
		shown := view.Ask{Number: a.Number, Seat: a.Asked.Seat, Name: a.Asked.Name}
		if shown.Seat != rules.Nobody {
			shown.Name, shown.InUse = s.seats.at(shown.Seat).Name, s.Attendance.Pages(shown.Seat) > 0
		} else if names.Rude(shown.Name) {
			shown.Name = ""
		}
		asks = append(asks, shown)
	}
	return asks
}

// boardsToTalkOver returns a seat for each side that has guessed in the round under review.
func (s *Snapshot) boardsToTalkOver() (seats []rules.Seat) {
	rd := s.front()
	if !s.setup.Switches.Reviewing || rd == nil {
		return nil
	}
	var sides []int
	for _, part := range rd.tableOf(rules.Nobody).Parts() {
		if part.Spent > 0 && s.seats.at(part.Seat).scored() && !slices.Contains(sides, part.Side) {
			seats, sides = append(seats, part.Seat), append(sides, part.Side)
		}
	}
	return seats
}
