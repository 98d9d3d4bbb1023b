package play

import (
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

const (
	// moveNext is the move that starts a table's next game.
	moveNext = "next"
	// nextWait is how long after a game only the next setter may start another.
	nextWait = 15 * time.Second
	// longestThinking is the most thinking time that one move counts as. A page that has been
	// open for longer without a move has been left on a desk.
	longestThinking = 10 * time.Minute
)

// A Move is its sender's move in the game at their table.
type Move struct {
	Round       int // 0 for the default round
	Name, Value string
	Turn        string // if it is given, it must be the seat's current turn
}

func (m Move) decide(d *draft) error {
	if err := d.checkStorage(); err != nil {
		return err
	}
	return makeMove(d, m.Round, rules.Move{Seat: d.actor, Name: m.Name, Value: m.Value}, m.Turn)
}

// noteDevice goes before a move on one of a seat's devices, unless that was the last to be used.
func noteDevice(d *draft, t *table.Table, n rules.Seat) {
	if n != view.Host && d.Who != "" && d.Who != d.seats.at(n).lastUsed().ID {
		d.addAt(t.ID(), kindDeviceUsed, oneDevice{d.Who})
	}
}

func makeMove(d *draft, round int, m rules.Move, turn string) error {
	rd, err := d.chooseRound(round, d.Who)
	switch {
	case d.setup.Closed:
		return errClosed()
	case err != nil:
		return err
	case rd == nil:
		return errNoRound()
	case d.rounds.paused(rd):
		return errPaused()
	}
	if err := d.checkBegunElsewhere(rd, d.Who); err != nil {
		return err
	}
	if m.Name == moveLadder || m.Name == moveRace {
		return stepAway(d, rd, m.Seat, m.Name == moveRace)
	}
	rd = rd.playedBy(m.Seat)
	t := rd.tableOf(m.Seat)
	switch {
	case rd.classTable() == nil && (rd.Over || rd.isOverdue(d.Now)):
		return rules.RoundOver()
	case m.Name == moveNext:
		return rd.format.askForNext(d, rd, m.Seat, turn)
	case m.Name == moveSkip:
		return skip(d, rd, m.Seat, turn)
	case t == rd.standIn:
		return rules.NotYours.Refuse("not_guesser", "You are not guessing in this round.")
	case t.Over() && !t.Hosted() && t.CheckTurn(m.Seat, turn) == nil:
		return rules.NotNow.Refuse("round_over", "This game is over.")
	}
	m.ByComputer, m.Early = d.seats.at(m.Seat).isComputer(), d.early(rd, t, m.Seat)
	m.ByHand = !m.ByComputer && !d.seats.device(d.Who).Program
	events, err := t.Play(m, turn, d.Chance)
	if len(events) > 0 {
		noteDevice(d, t, m.Seat)
	}
	if len(events) > 0 && t.IsGuess(m.Seat) && !rd.Meanwhile {
		noteTimeAway(d, t, m.Seat)
	}
	d.addMove(t, m.Seat, events)
	if verdict, found := rules.FirstVerdict(events); found {
		climb(d, rd, t, verdict)
		noteDaily(d, rd, t, verdict)
	}
	return err
}

// noteTimeAway goes before a guesser's move, and keeps downtime and their time away out of their thinking time.
func noteTimeAway(d *draft, t *table.Table, n rules.Seat) {
	since := t.ThinkingSince(n)
	there := d.Attendance.TimeHere(n, since, d.Now)
	if d.seats.at(n).isComputer() {
		there = d.Now.Sub(d.Attendance.Restored())
	}
	there = min(there, longestThinking)
	if d.Now.Sub(since)-there >= time.Second {
		d.addAt(t.ID(), kindThought, thought{inRound{t.ID().Round}, n, there.Milliseconds()})
	}
}
