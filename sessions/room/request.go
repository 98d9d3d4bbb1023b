package room

import (
	"hash/fnv"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
)

// A Request is somebody's asking for one change in a room.
type Request struct {
	room  *Room
	who   sessions.ID
	key   int64 // or 0
	round int   // that a move is for, or 0
}

// Request starts one. The key is the caller's own name for it, and may be empty.
// A request that has the key of one of its seat's last few changes succeeds and
// changes nothing, so it is safe to send again, even after a crash.
func (r *Room) Request(who sessions.ID, key string) Request {
	q := Request{room: r, who: who}
	if key != "" {
		hash := fnv.New64a()
		_, _ = hash.Write([]byte(key))  // documented never to fail
		q.key = int64(hash.Sum64() | 1) //nolint:gosec // any 64 bits will do
	}
	return q
}

// InRound has a move be for the round with that number, and not the one that is
// open in class. 0 names none.
func (q Request) InRound(number int) Request {
	q.round = number
	return q
}

// ChooseTeam puts the caller in a team, while the host lets players choose.
func (q Request) ChooseTeam(team int) error {
	return q.change(func(seat rules.Seat, d *draft) error {
		if err := q.room.checkBudget(); err != nil {
			return err
		}
		return q.room.chooseTeam(d, seat, team)
	})
}

// Start begins a round for the host. The setter is "computer" (also when
// empty), "host", "next" or a seat's number. Besides the game's own, the options
// are format, games and due.
func (q Request) Start(game, setter string, options map[string]string) error {
	return q.asHost(func(d *draft) error { return q.room.start(d, game, setter, options) })
}

// Move makes the caller's move. A turn that is given must be the seat's current one.
func (q Request) Move(name, value, turn string) error {
	return q.change(func(seat rules.Seat, d *draft) error {
		if err := q.room.checkBudget(); err != nil {
			return err
		}
		return q.room.move(d, q.round, rules.Move{Seat: seat, Name: name, Value: value}, turn)
	})
}

// Control carries out the host's order.
func (q Request) Control(o Order) (outcome Outcome, err error) {
	o = q.withListRead(o)
	err = q.asHost(func(d *draft) error {
		err := q.room.obey(d, o)
		outcome = d.outcome
		return err
	})
	return outcome, err
}

// change runs decide for the caller's seat, and makes its draft come true.
func (q Request) change(decide func(rules.Seat, *draft) error) error {
	r := q.room
	r.mu.Lock()
	defer r.mu.Unlock()
	seat, err := r.identify(q.who)
	if err != nil {
		return err
	}
	if slices.Contains(r.seat(seat).requests, q.key) {
		return nil
	}
	if err := r.spend(seat); err != nil {
		return err
	}
	return r.enact(seat, func(d *draft) error {
		d.request = q.key
		return decide(seat, d)
	})
}

// asHost is change for what only the host may do.
func (q Request) asHost(decide func(*draft) error) error {
	return q.change(func(seat rules.Seat, d *draft) error {
		if seat != Host {
			return errNotHost()
		}
		d.urgent = true
		return decide(d)
	})
}

// remember notes the key of a seat's change. Each of its pages sends one request
// at a time, so that many keys are enough.
func (s *seat) remember(key int64) {
	if len(s.requests) == pagesPerSeat {
		s.requests = slices.Delete(s.requests, 0, 1)
	}
	s.requests = append(s.requests, key)
}

func (r *Room) move(d *draft, round int, m rules.Move, turn string) error {
	rd, err := r.chooseRound(round)
	now := time.Now()
	switch {
	case r.closed:
		return errClosed()
	case err != nil:
		return err
	case rd == nil:
		return errNoRound()
	case r.paused(rd):
		return errPaused()
	case rd.manyTables() && (!rd.live() || rd.isHomework() && !now.Before(rd.due)):
		return rules.RoundOver()
	case m.Name == moveNext:
		return r.startNext(d, rd, m.Seat, turn)
	}
	p := rd.tableOf(m.Seat)
	if !rd.hasGame(p) {
		return rules.NotYours.Refuse("not_guesser", "You are not guessing in this round.")
	}
	if err := p.CheckTurn(m.Seat, turn); err == nil && p.Over() && rd.manyTables() {
		return rules.NotNow.Refuse("round_over", "This game is over.")
	}
	kind := r.seat(m.Seat).kind()
	m.ByHand, m.ByComputer = kind == Person, kind == Computer
	events, err := p.Play(m, turn, r.moment(rd, p, now), r.rng)
	if len(events) > 0 && p.IsGuess(m.Seat) {
		r.noteTimeAway(d, p.Table, m.Seat, now)
	}
	d.game(p.Table, m.Seat, events)
	return err
}
