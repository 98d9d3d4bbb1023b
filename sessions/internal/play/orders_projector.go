package play

import (
	"cmp"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// These are the host's orders about what the projector shows.

// project puts a subject on the projector. The zero subject is the room itself.
func project(d *draft, shown subject) {
	next := d.setup.Switches
	next.subject = shown
	setSwitches(d, next)
}

func showRoom(d *draft, _ Order) error {
	project(d, subject{})
	return nil
}

func showRules(d *draft, o Order) error {
	book, err := d.books.Choose(o.Value)
	if err == nil {
		project(d, subject{Explaining: book.Name})
	}
	return err
}

// showReview shows the latest round's review or, given a seat, one step of that seat's board.
// In a puzzle, a step without a seat is one of its reasoning.
func showReview(d *draft, o Order) error {
	rd := d.front()
	switch {
	case rd == nil:
		return errNoRound()
	case rd.live():
		return errRoundLive()
	case rd.classTable() == nil:
		return rules.NotNow.Refuse("many_games", "This round has a review for each game. Open them from its own review page.")
	case o.Seat == "" && (o.Value == "" || !rd.classTable().IsPuzzle()):
		project(d, subject{Reviewing: true})
		return nil
	}
	step := view.ReviewStep{Step: cmp.Or(o.Number, 1), Steps: rd.classTable().Deductions()}
	if o.Seat != "" {
		n, err := chosenSeat(d, o)
		if err != nil {
			return err
		}
		step.Seat, step.Steps = n, rd.classTable().Part(n).Spent
	}
	switch {
	case step.Steps == 0 && o.Seat != "":
		return rules.BadInput.Refuse("bad_seat", "That player made no guess in this round.")
	case step.Step < 1 || step.Step > step.Steps || o.Value != "" && o.Number == 0:
		return rules.BadInput.Refuse("bad_step", "The step must be a number from 1 to %d.", step.Steps)
	}
	project(d, subject{Reviewing: true, ReviewStep: step})
	return nil
}

// showPlenary shows that of a round which is over. Given the number of one of its boards, it swaps that for another.
func showPlenary(d *draft, o Order) error {
	rd := chosenRound(d, o)
	if o.Round == 0 {
		rd = cmp.Or(d.rounds.inClass(), rd)
	}
	switch {
	case rd == nil:
		return errNoRound()
	case rd.live() || d.rounds.inClass().live():
		return errRoundLive()
	case rd == d.front() && rd.classTable() != nil && (rd.classTable().IsPuzzle() || rd.book.Together(rd.Start.Settings)): // The class has one board, which its review shows.
		return showReview(d, Order{})
	case o.Value != "" && (o.Number < 1 || o.Number > view.PlenaryBoards):
		return rules.BadInput.Refuse("bad_board", "The board to swap must be a number from 1 to %d.", view.PlenaryBoards)
	}
	choice := d.setup.Switches.Plenary
	if choice.Round != rd.number() {
		choice = view.PlenaryChoice{Round: rd.number()}
	}
	if o.Value != "" {
		choice.Swaps[o.Number-1]++
	}
	project(d, subject{Plenary: choice})
	return nil
}
