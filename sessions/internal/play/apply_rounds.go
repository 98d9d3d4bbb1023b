package play

import (
	"cmp"
	"fmt"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
)

// These steps of applying take a round from its start to its score.

func (a *applier) applyStarted(e started, at time.Time) error {
	if err := cmp.Or(a.seats.checkOrNobody(e.Setter), a.seats.check(e.Seats...)); err != nil {
		return err
	}
	if e.Due == 0 {
		a.rounds.Stopwatch.Resume(at)
		a.turnLessonOn(at)
	}
	rd, err := newRound(a.books, e, a.log.Version, a.rounds.Stopwatch.Read(at))
	if err != nil {
		return err
	}
	rd.Lesson, rd.Started, rd.Teams = cmp.Or(e.Lesson, a.lesson.Number), at, a.teams.Count
	if e.Cup != nil {
		if err := e.Cup.check(&a.seats); err != nil {
			return err
		}
		rd.Bracket = e.Cup.bracket()
		rd.nameSides(&a.teams)
	}
	a.rounds.add(rd)
	if e.CatchesUp == 0 && e.Positions == nil && e.Cup == nil { // The desk offers no written position a second time, and a cup's settings suit no other round.
		a.rounds.remember(rd, rd.format.company(a.State))
	}
	if a.front() == rd {
		a.setup.playOn()
	}
	return nil
}

func (a *applier) applySat(e sat) error {
	if err := a.seats.check(e.Seats...); err != nil {
		return err
	}
	return a.rounds.change(e.Round, func(rd *round) error { return rd.applySat(e) })
}

func (a *applier) applyOpened(e opened, at time.Time) error {
	if err := a.seats.checkOrNobody(e.Setter); err != nil {
		return err
	}
	err := a.rounds.changeAt(e.ID, func(rd *round) error {
		return rd.applyOpened(e, a.log.Version, a.rounds.stopwatchOf(rd).Read(at))
	})
	if err == nil && a.rounds.holding(e.ID).isCup() {
		return a.rounds.changeMatch(e.ID, (*round).beginMatch)
	}
	return err
}

func (a *applier) applyEnded(e inRound, at time.Time) error {
	return a.rounds.change(e.Round, func(rd *round) error {
		rd.cutShort()
		a.finishRound(rd, at)
		return nil
	})
}

func (a *applier) applyThought(e thought) error {
	t := a.rounds.numbered(e.Round).liveTableOf(e.Seat)
	if t == nil || !a.seats.has(e.Seat) {
		return fmt.Errorf("seat %d has no game to think about", e.Seat)
	}
	t.LimitThought(e.Seat, time.Duration(e.Milliseconds)*time.Millisecond)
	return nil
}

// updateTables takes in what has happened at the tables that are behind.
func (a *applier) updateTables() error {
	for _, last := range a.behind {
		t := last.table
		rd, news := a.rounds.holding(t.ID()), t.Update()
		if rd.Tables[t.Number()] != t { // The table was on the ladder of a round that has just ended.
			continue
		}
		if err := a.checkTable(rd, t, news.Arrived); err != nil {
			return err
		}
		for _, n := range news.Spent {
			a.seats.at(n).Played = true
		}
		a.news.ClassPhase = a.news.ClassPhase || news.Phase && t.Hosted()
		a.news.TablePhase = a.news.TablePhase || news.Phase && !t.Hosted()
		if t.Over() && !rd.Meanwhile {
			game := rd.finishGame(t, last.version)
			a.news.Games = append(a.news.Games, game)
			a.log.Bytes += rowBytes * (1 + len(game.Parts))
			a.finishRound(rd, a.log.Updated)
		}
	}
	a.behind = nil
	return nil
}

// checkTable makes sure that the seats and teams which a game's events have named are the
// room's. Only a damaged log can name others.
func (a *applier) checkTable(rd *round, t *table.Table, arrived []table.Part) error {
	for _, p := range arrived {
		if !a.seats.has(p.Seat) || rd.byTeams() && p.Side > rd.Teams {
			return fmt.Errorf("there is no seat %d on side %d", p.Seat, p.Side)
		}
	}
	return a.seats.checkOrNobody(t.Setter())
}

// finishRound scores a round, once it is closing and its last game is over.
func (a *applier) finishRound(rd *round, at time.Time) {
	if !rd.Closing || rd.Playing > 0 {
		return
	}
	rd.Over, rd.FalseStart, rd.Ladder = true, !rd.format.counts(rd), nil
	rd.stopMatches()
	if !rd.isHomework() {
		a.rounds.Stopwatch.Resume(at)
	}
	played := a.played(rd)
	a.news.Rounds = append(a.news.Rounds, played)
	a.log.Bytes += rowBytes * (len(played.Efforts) + len(played.Idle))
	if t := rd.classTable(); t != nil && t.IsPuzzle() && a.front() == rd && !a.Solo() {
		a.setup.Switches.subject = subject{Reviewing: true} // which shows how the answers split
	}
	if rd.FalseStart {
		return
	}
	if rd.isHomework() {
		a.rounds.noteClosed(rd, played)
	} else {
		a.noteUnmoved(rd, played)
	}
	if a.lesson.includes(rd) && rd.Start.CatchesUp == 0 {
		a.scores.Counted++
	}
	for n := range played.Lines {
		seat := a.seats.at(n)
		seat.Played = seat.Played || seat.inPlay()
	}
	a.teams.score(rd, played.Lines, &a.seats)
	before := a.scores.ranks(a.seats.where((*seat).scored))
	a.scores.add(played.Lines, a.lesson.includes(rd))
	rd.Climbs = map[rules.Seat]int{}
	for n, after := range a.scores.ranks(a.seats.where((*seat).scored)) {
		rd.Climbs[n] = max(0, before[n]-after)
	}
}
