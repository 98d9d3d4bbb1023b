package room

import (
	"fmt"
	"slices"
	"time"

	"guessroom/rules"
)

// Help for the stuck: who needs it and why, a look at their board, and a nudge.

// longestIdle is as long as the desk counts a pupil's stillness, by the minute.
const longestIdle = 10 * time.Minute

type nudged struct {
	atTable
	Nudge
}

// guessingAt returns the place at which a pupil has a game to finish, or nil.
func (s *state) guessingAt(rd *round, n rules.Seat) *place {
	p := rd.liveTableOf(n)
	if p == nil || n == Host || s.seat(n).standing != inPlay || s.seat(n).kind() != Person {
		return nil
	}
	if part := p.Part(n); !part.Guessed || part.Set || part.Done {
		return nil
	}
	return p
}

func (r *Room) needs(rd *round, pupils []Pupil, now time.Time) (needs []Need) {
	for _, pupil := range pupils {
		p := r.guessingAt(rd, pupil.Seat)
		if p == nil || pupil.State == Away {
			continue
		}
		need := Need{Seat: pupil.Seat, Table: p.Number(), Misstep: p.Misstep(pupil.Seat), Nudged: p.nudgeFor(pupil.Seat) != nil}
		if pupil.State == Stuck {
			idle := now.Sub(r.stuckAt(p.Table, pupil.Seat)) + stuckTime
			need.Minutes, need.AtLeast = int(min(idle, longestIdle)/time.Minute), idle >= longestIdle
		}
		if need.Minutes > 0 || need.Moves > 0 {
			needs = append(needs, need)
		}
	}
	return needs
}

// nudgeFor returns the one that a seat has had since its last move, or nil.
func (p *place) nudgeFor(n rules.Seat) *Nudge {
	i := slices.IndexFunc(p.nudges, func(nudge Nudge) bool { return nudge.Seat == n && nudge.After == p.Part(n).Spent })
	if i < 0 || p.Over() {
		return nil
	}
	return new(p.nudges[i])
}

func errNotGuessing() error {
	return rules.NotNow.Refuse("not_guessing", "That pupil has no game to finish just now.")
}

func (r *Room) nudge(d *draft, o Order) error {
	n, err := r.chosenOne(o)
	if err != nil {
		return err
	}
	rd, _ := r.chooseRound(o.Round) // checkAim has passed it
	p := r.guessingAt(rd, n)
	switch {
	case p == nil:
		return errNotGuessing()
	case p.nudgeFor(n) == nil:
		d.room(kindNudged, nudged{atTable{rd.Round, p.Number()}, Nudge{Seat: n, After: p.Part(n).Spent, Clue: p.Misstep(n).Clue}})
	}
	return nil
}

func (s *state) applyNudged(e nudged) error {
	rd := s.roundNumbered(e.Round)
	if rd == nil || !rd.hasGame(rd.places[e.Table]) {
		return fmt.Errorf("round %d has no table %d", e.Round, e.Table)
	}
	p := rd.places[e.Table]
	p.nudges = append(slices.Clip(p.nudges), e.Nudge)
	return nil
}

// openedBoard returns a pupil's own view of the game at a place, if the host may have it.
// A host who plays may not, and a setter's secret is nobody's to open.
func (s *state) openedBoard(rd *round, at *place, n rules.Seat) *You {
	if s.seat(Host).standing == inPlay || !s.has(n) || rd.tableOf(n) != at {
		return nil
	}
	if part := at.Part(n); !part.Guessed || part.EverSet {
		return nil
	}
	return &You{Seat: n, Name: s.seat(n).name, Side: at.Part(n).Side, Hand: at.Hand(n)}
}
