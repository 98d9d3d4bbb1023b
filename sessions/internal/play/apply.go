package play

import (
	"fmt"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// rowBytes is about what an entry takes on disk beside its kind and data, and what a seat's part in
// a finished game or round takes.
const rowBytes = 60

// News is what some entries have brought about.
type News struct {
	// These are set if a game's phase has changed, which its viewers must see at once.
	ClassPhase bool // at the table of the whole class
	TablePhase bool // at one of many tables
	// Past is what the entries have finished. The State keeps none of it.
	view.Past
}

// Apply records stored entries, in order. After an error the state no longer matches
// its log, and must be thrown away.
func (s *State) Apply(entries []sessions.Entry) (News, error) {
	a := applier{State: s}
	for _, e := range entries {
		if err := a.apply(e); err != nil {
			return News{}, fmt.Errorf("event %d: %w", s.log.Version+1, err)
		}
	}
	if err := a.updateTables(); err != nil {
		return News{}, fmt.Errorf("event %d: %w", s.log.Version, err)
	}
	return a.news, nil
}

// An applier hands each entry to the parts of a State that it changes.
type applier struct {
	*State
	// behind has the tables that have had events since their last Update, in order. Updating is put off
	// through a run of guesses, which are most of a log.
	behind []lastEvent
	news   News
}

// A lastEvent is the version at which a table last had an event.
type lastEvent struct {
	table   *table.Table
	version int
}

func (a *applier) apply(e sessions.Entry) error {
	guess := a.isGuess(e)
	if !guess {
		if err := a.updateTables(); err != nil {
			return err
		}
	}
	applyEvent := a.applyGameEvent
	if e.Round == 0 {
		applyEvent = a.applyOwnEvent
	}
	if err := applyEvent(e); err != nil {
		return err
	}
	a.log.note(e)
	if a.keepsLessonOn(e) {
		a.lesson.keepOn(e.At)
	}
	if e.Request != 0 {
		requester := max(e.Seat, view.Host) // the room's own moves are requested by the host's orders
		if err := a.seats.remember(requester, e.Request); err != nil {
			return err
		}
	}
	if guess {
		return nil
	}
	return a.updateTables()
}

func (l *logbook) note(e sessions.Entry) {
	l.Version++
	l.Bytes += rowBytes + len(e.Kind) + len(e.Data)
	l.Updated = e.At
	if isOrder(e) {
		l.LastOrder = l.Version
	}
}

// isOrder reports whether an entry comes of one of the host's orders: it is the room's own, or a
// game's that the room has made on request. Opening the room or playing in it is no order.
func isOrder(e sessions.Entry) bool {
	if e.Round != 0 {
		return e.Seat == rules.Nobody && e.Request != 0
	}
	comesOfPlay := slices.Contains([]string{kindThought, kindClimbed, kindDailyTried, kindSteppedAway, kindReadied}, e.Kind)
	byItself := e.Request == 0 && (e.Kind == kindKept || e.Kind == kindCame || e.Kind == kindDeviceAdded)
	return e.Seat == view.Host && !comesOfPlay && !byItself
}

// keepsLessonOn reports whether an entry comes of an order, or of a player's move in class.
func (a *applier) keepsLessonOn(e sessions.Entry) bool {
	return isOrder(e) || e.Round != 0 && e.Seat != rules.Nobody && !a.rounds.numbered(e.Round).isHomework()
}

func (a *applier) isGuess(e sessions.Entry) bool {
	rd := a.rounds.holding(table.ID{Round: e.Round, Number: e.Table})
	return rd.live() && rd.Tables[e.Table] != nil && rd.Tables[e.Table].IsGuess(e.Seat)
}

func (a *applier) applyGameEvent(e sessions.Entry) error {
	return a.rounds.changeAt(table.ID{Round: e.Round, Number: e.Table}, func(rd *round) error {
		t, err := rd.tableNumbered(e.Table)
		switch {
		case err != nil:
			return err
		case t.Over():
			return fmt.Errorf("the game at table %d is over", e.Table)
		}
		if err := a.seats.checkOrNobody(e.Seat); err != nil {
			return err
		}
		a.behind = slices.DeleteFunc(a.behind, func(last lastEvent) bool { return last.table == t })
		a.behind = append(a.behind, lastEvent{t, a.log.Version + 1})
		rd.Events++
		if e.Seat != rules.Nobody {
			a.noteMover(rd, e.Seat)
		}
		return t.Apply(e.Event, e.Seat, a.rounds.stopwatchOf(rd).Read(e.At))
	})
}

func (a *applier) applyOwnEvent(entry sessions.Entry) error {
	event, at := entry.Event, entry.At
	if a.log.Version == 0 && event.Kind != kindFiled {
		return fmt.Errorf("the log starts with a %q event", event.Kind)
	}
	switch event.Kind {
	case kindFiled:
		return rules.Decode(event, func(e sessions.Filing) error { return a.applyFiled(e, at) })
	case kindSwitched:
		return rules.Decode(event, a.setup.applySwitched)
	case kindBefriended:
		return rules.Decode(event, a.applyBefriended)
	case kindFinished:
		a.setup.finish()
		a.rounds.putClassInFront()
	case kindClosed:
		a.setup.finish()
		a.setup.Closed, a.lesson.OnUntil = true, time.Time{}
	case kindKept:
	case kindLessonBegan:
		a.beginLesson(at)
	case kindLessonEnded:
		a.lesson.OnUntil = time.Time{}
		a.setup.Switches.subject = subject{}
	case kindCovered:
		return rules.Decode(event, a.seats.applyCovered)
	case kindCoverEnded:
		return rules.Decode(event, a.seats.applyCoverEnded)
	case kindPlanTaken:
		return rules.Decode(event, func(e view.Plan) error { a.teaching = teaching{Plan: e, Bytes: len(event.Data)}; return nil })
	case kindStepTaken:
		return rules.Decode(event, a.applyStepTaken)
	case kindPlanLeft:
		a.teaching = teaching{}

	case kindJoined:
		return rules.Decode(event, func(e joined) error { return a.seats.applyJoined(e, at) })
	case kindRenamed:
		return rules.Decode(event, a.seats.applyRenamed)
	case kindSeated:
		return a.applyStatus(entry, playing)
	case kindSatOut:
		return a.applyStatus(entry, hostOnly)
	case kindLeft:
		return a.applyStatus(entry, departed)
	case kindRemoved:
		return a.applyStatus(entry, removed)
	case kindPassIssued:
		return rules.Decode(event, a.seats.applyPassIssued)
	case kindPassUsed:
		return rules.Decode(event, func(e taken) error { return a.applyPassUsed(e, at) })
	case kindDeviceAdded:
		return rules.Decode(event, func(e taken) error { return a.applyDeviceAdded(e, at) })
	case kindDeviceUsed:
		return rules.Decode(event, a.seats.applyDeviceUsed)
	case kindDeviceLeft:
		return rules.Decode(event, a.applyDeviceLeft)
	case kindCoded:
		return rules.Decode(event, a.seats.applyCoded)
	case kindShortened:
		return rules.Decode(event, a.seats.applyShortened)
	case kindMended:
		return rules.Decode(event, func(e mended) error { return a.applyMended(e, at) })
	case kindAsked:
		return rules.Decode(event, func(e asked) error { return a.seats.applyAsked(e, a.log.Version) })
	case kindDeclined:
		return rules.Decode(event, a.seats.applyDeclined)
	case kindEnlisted:
		return rules.Decode(event, a.seats.applyEnlisted)
	case kindTeamed:
		return rules.Decode(event, a.applyTeamed)
	case kindTeamsNamed:
		return rules.Decode(event, a.applyTeamsNamed)

	case kindStarted:
		return rules.Decode(event, func(e started) error { return a.applyStarted(e, at) })
	case kindPaused:
		a.rounds.Stopwatch.Pause(at)
	case kindResumed:
		a.rounds.Stopwatch.Resume(at)
	case kindSat:
		return rules.Decode(event, a.applySat)
	case kindOpened:
		return rules.Decode(event, func(e opened) error { return a.applyOpened(e, at) })
	case kindEnded:
		return rules.Decode(event, func(e inRound) error { return a.applyEnded(e, at) })
	case kindRescheduled:
		return rules.Decode(event, a.rounds.applyRescheduled)
	case kindExtended:
		return rules.Decode(event, a.rounds.applyExtended)
	case kindTimedOut:
		return rules.Decode(event, func(id table.ID) error { return a.rounds.changeTable(id, (*table.Table).MarkTimedOut) })
	case kindAbsent, kindCame:
		return rules.Decode(event, func(e attended) error { return a.rounds.applyAttended(e, event.Kind == kindAbsent) })
	case kindThought:
		return rules.Decode(event, a.applyThought)
	case kindNudged:
		return rules.Decode(event, a.rounds.applyNudged)

	case kindJudged:
		return rules.Decode(event, func(e judged) error { return a.rounds.applyJudged(e, at) })
	case kindReadied:
		return rules.Decode(event, a.rounds.applyReadied)
	case kindReplayed:
		return rules.Decode(event, a.rounds.applyReplayed)
	case kindFeatured:
		return rules.Decode(event, a.rounds.applyFeatured)

	case kindClimbed:
		return rules.Decode(event, a.applyClimbed)
	case kindPlaced:
		return rules.Decode(event, a.applyPlaced)
	case kindDailyTried:
		return rules.Decode(event, a.seats.applyDailyTried)
	case kindSteppedAway:
		return rules.Decode(event, a.applySteppedAway)
	default:
		return fmt.Errorf("unknown event kind %q", event.Kind)
	}
	return nil
}

func (a *applier) applyFiled(e sessions.Filing, at time.Time) error {
	if a.log.Version == 0 {
		a.turnLessonOn(at)
	}
	if e.PIN != a.setup.Filing.PIN {
		a.seats.forgive()
	}
	a.seats.moveHost(a.setup.Filing.Host, e.Host)
	a.setup.file(e)
	return nil
}

func (a *applier) applyBefriended(e befriended) error {
	if _, ok := a.books.named(e.Game); !ok {
		return fmt.Errorf("unknown game %q", e.Game)
	}
	a.setup.FriendsGame = e.Game
	return nil
}

func (a *applier) applyStatus(entry sessions.Entry, to status) error {
	return rules.Decode(entry.Event, func(e someSeats) error {
		if err := a.seats.check(e.Seats...); err != nil {
			return err
		}
		for _, n := range e.Seats {
			for _, dev := range a.seats.at(n).Devices {
				if to == departed {
					a.barIfInformed(n, dev.ID)
				}
			}
			a.seats.setStatus(n, to, entry.At)
		}
		return nil
	})
}

func (a *applier) applyTeamed(e teamed) error {
	if rd := a.rounds.inClass(); rd != nil && e.Fresh {
		rd.Redealt = true
	}
	if e.Fresh {
		a.restartTeamScores()
	}
	if rd := a.liveTeamCup(); rd != nil {
		rd.enrol(e.Seats)
	}
	return a.teams.apply(e, &a.seats)
}

func (a *applier) applyTeamsNamed(e teamsNamed) error {
	a.teams.Names = e.Names
	a.rounds.inClass().nameSides(&a.teams)
	return nil
}

// restartTeamScores leaves the teams' scoreboard to the past.
func (a *applier) restartTeamScores() {
	a.news.LineUps = append(a.news.LineUps, a.teams.lineUp()...)
	a.teams.Tallies = nil
}
