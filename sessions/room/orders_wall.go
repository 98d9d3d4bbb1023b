package room

import (
	"cmp"
	"slices"

	"guessroom/rules"
)

// The host's orders about what the projector shows.

func (r *Room) project(d *draft, shown subject) {
	if shown != r.switches.subject {
		next := r.switches
		next.subject = shown
		d.room(kindSwitched, next)
	}
}

func (r *Room) showRoom(d *draft, _ Order) error {
	r.project(d, subject{})
	return nil
}

func (r *Room) showRules(d *draft, o Order) error {
	book, _, err := chooseGame(r.books, o.Value, nil)
	if err != nil {
		return err
	}
	r.project(d, subject{Explaining: book.Name})
	return nil
}

// showReview shows the latest round's review or, given a seat, one step of that seat's board.
func (r *Room) showReview(d *draft, o Order) error {
	if err := r.checkOver(); err != nil {
		return err
	}
	if r.front.manyTables() {
		return rules.NotNow.Refuse("many_games", "This round has a review for each game. Open them from its own review page.")
	}
	if o.Seat == "" {
		r.project(d, subject{Reviewing: true})
		return nil
	}
	seat, err := r.chosenOne(o)
	if err != nil {
		return err
	}
	talk := ReviewStep{Seat: seat, Step: cmp.Or(o.Number, 1), Steps: r.front.classGame().Part(seat).Spent}
	switch {
	case talk.Steps == 0:
		return rules.BadInput.Refuse("bad_seat", "That player made no guess in this round.")
	case talk.Step < 1 || talk.Step > talk.Steps || o.Value != "" && o.Number == 0:
		return rules.BadInput.Refuse("bad_step", "The step must be a number from 1 to %d.", talk.Steps)
	}
	r.project(d, subject{Reviewing: true, ReviewStep: talk})
	return nil
}

// boardsToTalkOver returns a seat for each side that has guessed in the round under review.
func (s *state) boardsToTalkOver() (seats []rules.Seat) {
	if !s.switches.Reviewing {
		return nil
	}
	var sides []int
	for _, part := range s.front.parts() {
		if part.Spent > 0 && s.seat(part.Seat).scored() && !slices.Contains(sides, part.Side) {
			seats, sides = append(seats, part.Seat), append(sides, part.Side)
		}
	}
	return seats
}
