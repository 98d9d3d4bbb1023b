package play

import (
	"fmt"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// These steps let those who have finished a race, or wait in a cup, climb their ladder meanwhile. The ladder is a
// round at own pace inside the other, which moves levels and is never scored or kept.

// These moves go from a race or a cup to the ladder, and back.
const (
	moveLadder = "ladder"
	moveRace   = "race"
)

// playedBy returns the round that a seat's moves and pages are for: this one, or the ladder beside it.
func (rd *round) playedBy(n rules.Seat) *round {
	if rd.Ladder != nil && rd.Ladder.SitsAt[n] != view.ClassTable {
		return rd.Ladder
	}
	return rd
}

// mayClimb reports whether a pupil has nothing to play in a round that goes on and has a ladder: they
// have finished the class's game, or have no match just now.
func (rd *round) mayClimb(n rules.Seat) bool {
	if !rd.live() || rd.book.Positions.Levels == 0 || n == view.Host {
		return false
	}
	if rd.isCup() {
		m, ahead := rd.Bracket.Ahead(rd.Bracket.SideOf(n))
		return !ahead || !m.Playing
	}
	t := rd.classTable()
	return t != nil && t.Part(n).Done && !t.Settled()
}

// soloist returns the seat that plays at a table, in a round where each plays alone.
func (rd *round) soloist(t *table.Table) rules.Seat { return rules.Seat(t.Number() - rd.TablesBefore) }

// ladder returns the ladder beside a round, or else a new one that the round does not have yet.
func (rd *round) ladder(books Books) (*round, error) {
	if rd.Ladder != nil {
		return rd.Ladder, nil
	}
	settings, err := rd.book.Settle(nil)
	if err != nil {
		return nil, err
	}
	e := started{Round: rd.number(), Game: rd.Start.Game, Asked: setterComputer, Settings: settings, Scoring: currentScoring, Format: view.OwnPace, Level: view.OwnLevel}
	ladder, err := newRound(books, e, rd.After, table.When{})
	if err != nil {
		return nil, err
	}
	ladder.Lesson, ladder.Meanwhile = rd.Lesson, true
	if rd.isCup() {
		ladder.TablesBefore = view.MostInCup
	}
	return ladder, nil
}

func stepAway(d *draft, rd *round, n rules.Seat, back bool) error {
	if climbing := rd.playedBy(n) != rd; climbing != back {
		return nil
	}
	if !back && !rd.mayClimb(n) {
		return rules.NotNow.Refuse("no_ladder", "The ladder is for those who have finished a race that is still going on.")
	}
	ladder, err := rd.ladder(d.books)
	if err != nil {
		return err
	}
	number := ladder.TablesBefore + int(n)
	d.addAt(ladder.tableID(number), kindSteppedAway, steppedAway{inRound{rd.number()}, n, back})
	if ladder.Tables[number] != nil {
		return nil
	}
	return openGame(d, ladder, number, []rules.Seat{n})
}

func (a *applier) applySteppedAway(e steppedAway) error {
	return a.rounds.change(e.Round, func(rd *round) (err error) {
		if !a.seats.has(e.Seat) || rd.classTable() == nil && !rd.isCup() {
			return fmt.Errorf("seat %d has no race in round %d", e.Seat, e.Round)
		}
		rd.Ladder, err = rd.ladder(a.books)
		if err != nil {
			return err
		}
		err = rd.Ladder.applySat(sat{rd.tableID(rd.Ladder.TablesBefore + int(e.Seat)), []rules.Seat{e.Seat}})
		if e.Back {
			rd.leaveLadder(e.Seat)
		}
		return err
	})
}

// leaveLadder brings a seat back if it is climbing. It keeps its table on the ladder, and its puzzle there.
func (rd *round) leaveLadder(n rules.Seat) {
	if ladder := rd.playedBy(n); ladder != rd {
		ladder.SeatsAt[ladder.SitsAt[n]] = []rules.Seat{}
		delete(ladder.SitsAt, n)
	}
}
