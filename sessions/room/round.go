package room

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
)

// The ways to name a setter, besides a seat's number.
const (
	setterComputer = "computer"
	setterHost     = "host"
	setterNext     = "next"
)

type round struct {
	number   int
	name     string
	settings rules.Settings
	game     rules.Game
	status   rules.Status  // the game's, as of its last event
	extra    time.Duration // that the host has added to this step
	times    times
}

func newRound(book rules.Rulebook, e started) *round {
	game := book.New(e.Setter, e.Settings)
	return &round{number: e.Round, name: e.Game, settings: e.Settings, game: game, status: game.Status(), times: times{seats: map[rules.Seat]effort{}}}
}

// turn returns the token that a seat's next move must carry. It changes when
// the move would mean something else, and never because of a rival.
func (rd *round) turn(s rules.Seat) string {
	spent := 0
	if i := slices.IndexFunc(rd.status.Results, func(r rules.Result) bool { return r.Seat == s }); i >= 0 {
		spent = rd.status.Results[i].Spent
	}
	return fmt.Sprintf("%d.%d.%d", rd.number, rd.status.Step.Number, spent)
}

func (rd *round) checkTurn(s rules.Seat, turn string) error {
	if turn != "" && turn != rd.turn(s) {
		return rules.NotNow.Refuse("stale_turn", "The game had already moved on, so that changed nothing.")
	}
	return nil
}

// Start begins a round for the host. The setter is "computer" (also when
// empty), "host", "next" or a seat's number.
func (r *Room) Start(who sessions.ID, game, setter string, options map[string]string) error {
	return r.command(who, func(d *draft) error {
		book, ok := r.book(game)
		if !ok {
			return rules.BadInput.Refuse("bad_game", "The game must be %s.", rules.List(r.gameNames(), "or"))
		}
		settings, err := book.Settle(options)
		if err != nil {
			return err
		}
		e := started{Round: r.phase().round + 1, Game: game, Asked: setter, Settings: settings}
		if e.Setter, err = r.setter(setter); err != nil {
			return err
		}
		switch most := r.registry.limits.Rounds; {
		case r.closed:
			return errClosed()
		case r.live():
			return errRoundLive()
		case e.Round > most:
			return rules.TooMany.Refuse("no_rounds", "A room holds %d rounds. Make a new room to play on.", most)
		}
		d.room(kindStarted, e)
		return d.play(newRound(book, e), rules.Move{Name: rules.Join, Seats: r.players()}, r.rng)
	})
}

func (s *state) gameNames() []string {
	names := make([]string, len(s.books))
	for i, book := range s.books {
		names[i] = book.Name
	}
	return names
}

func (r *Room) setter(asked string) (rules.Seat, error) {
	switch asked {
	case "", setterComputer:
		return rules.Computer, nil
	case setterHost:
		return Host, nil
	case setterNext:
		return r.nextSetter()
	}
	n, err := strconv.Atoi(asked)
	if err != nil || !slices.Contains(r.players(), rules.Seat(n)) {
		return 0, rules.BadInput.Refuse("bad_setter", "The setter must be computer, host, next or the seat number of a player in this room.")
	}
	return rules.Seat(n), nil
}

// nextSetter goes round the players in order, past any who are away.
func (r *Room) nextSetter() (rules.Seat, error) {
	players := r.players()
	if len(players) == 0 {
		return 0, rules.NotNow.Refuse("no_players", "Nobody has joined yet, so there is no player to take a turn.")
	}
	after, _ := slices.BinarySearch(players, r.rotation+1)
	queue := slices.Concat(players[after:], players[:after])
	now := time.Now()
	return queue[max(0, slices.IndexFunc(queue, func(s rules.Seat) bool { return r.presence.has(s, now) }))], nil
}

// Move makes the caller's move. A turn that is given must be the seat's current
// one, which makes a move safe to send twice.
func (r *Room) Move(who sessions.ID, name, value, turn string) error {
	return r.change(who, func(seat rules.Seat, d *draft) error {
		switch {
		case r.closed:
			return errClosed()
		case r.round == nil:
			return errNoRound()
		case r.watch.paused():
			return errPaused()
		case r.round.times.seats[seat].moves >= movesPerRound:
			return rules.TooMany.Refuse("no_moves", "A player can make %d moves in a round, and you have.", movesPerRound)
		}
		if err := r.round.checkTurn(seat, turn); err != nil {
			return err
		}
		return d.play(r.round, rules.Move{Seat: seat, Name: name, Value: value, Early: r.early(seat, time.Now())}, r.rng)
	})
}

// tell makes one of the room's own moves, if a round is being played.
func (r *Room) tell(d *draft, move string, seats ...rules.Seat) error {
	if !r.live() {
		return nil
	}
	return d.play(r.round, rules.Move{Name: move, Seats: seats}, r.rng)
}
