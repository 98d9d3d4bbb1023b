package play

import (
	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// These are how one of many tables goes on to its next game.

func (manyTables) nextShown(s situation, rd *round, t *table.Table, n rules.Seat) *view.Next {
	if t != rd.tableOf(n) || !t.Settled() || !rd.hasNext(t) {
		return nil
	}
	return new(s.nextFor(rd, t, n))
}

func (manyTables) askForNext(d *draft, rd *round, n rules.Seat, turn string) error {
	t := rd.tableOf(n)
	if err := t.CheckTurn(n, turn); err != nil {
		return err
	}
	switch {
	case !rd.live():
		return rules.RoundOver()
	case !rd.hasNext(t) || !d.seats.at(n).inPlay():
		return errNoNext()
	case !t.Settled():
		return errGameLive()
	case !d.nextFor(rd, t, n).Allowed:
		return rules.NotNow.Refuse("too_early", "The others are still looking at the result. Give them a few more seconds.")
	}
	return startNext(d, rd, t)
}

func errNoNext() error {
	return rules.NotNow.Refuse("no_next", "There is no next game for you in this round.")
}

func errGameLive() error { return rules.NotNow.Refuse("game_live", "This game is not over yet.") }

// nextFor returns what a seat is shown of its table's next game.
func (s situation) nextFor(rd *round, t *table.Table, n rules.Seat) view.Next {
	here := s.here(s.seatedAt(rd, t.Number()))
	next := view.Next{Setter: rd.tableFormat().setterAt(s.State, rd, t.Number(), here)}
	waited := s.Now.Sub(t.LastEvent()) // below 0 if the server's time has been set back
	next.Allowed = n == next.Setter || len(s.seats.peopleAmong(here)) < 2 || waited >= nextWait || waited < 0
	return next
}

// advance ends a step at one table, or at all. At a table whose game is over, it starts the next.
func (manyTables) advance(d *draft, rd *round, number int) error {
	switch t := rd.Tables[number]; {
	case number == noTableNamed:
		return d.directAll(rd, rules.Advance)
	case !t.Settled():
		return d.direct(t, rules.Move{Name: rules.Advance})
	case !rd.hasNext(t):
		return errPlayedOut()
	default:
		return startNext(d, rd, t)
	}
}

// startNext drafts a table's next game.
func startNext(d *draft, rd *round, t *table.Table) error {
	if !t.Over() { // It is a puzzle that is settled, or stale.
		if err := d.direct(t, rules.Move{Name: rules.End}); err != nil {
			return err
		}
	}
	return openGame(d, rd, t.Number(), d.seatedAt(rd, t.Number()))
}
