package room

import (
	"slices"
	"strconv"
	"strings"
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
	status   rules.Status             // the game's, as of its last event
	extra    map[stepID]time.Duration // that the host has added
	times    times
	first    int  // the room's version before it
	teams    int  // how many the room had at its start
	redealt  bool // and they are no longer the room's
	// frozen are the points of guessers when they took over as the setter. Their
	// side can earn more, but they cannot.
	frozen map[rules.Seat]int
	// quitters are the devices that gave up an informed seat. A new seat of theirs
	// waits for the next round.
	quitters map[sessions.ID]bool
}

func newRound(book rules.Rulebook, e started) *round {
	game := book.New(e.Setter, e.Settings)
	return &round{
		number: e.Round, name: e.Game, settings: e.Settings, game: game, status: game.Status(), extra: map[stepID]time.Duration{},
		times: times{seats: map[rules.Seat]effort{}, moves: map[rules.Seat]int{}}, quitters: map[sessions.ID]bool{}, frozen: map[rules.Seat]int{},
	}
}

// informed reports whether a seat may know more of the secret than a newcomer.
func (rd *round) informed(s rules.Seat) bool {
	return s == rd.status.Setter || slices.Contains(rd.status.Retired, s) || rd.result(s).Spent > 0 || rd.settings.Teams()
}

// apply records one of the game's events.
func (rd *round) apply(e rules.Event) error {
	if err := rd.game.Apply(e); err != nil {
		return err
	}
	rd.status = rd.game.Status()
	for i, result := range rd.status.Results {
		points, ok := rd.frozen[result.Seat]
		switch {
		case result.Seat != rd.status.Setter && !slices.Contains(rd.status.Retired, result.Seat):
			delete(rd.frozen, result.Seat)
		case ok:
			rd.status.Results[i].Points = points
		default:
			rd.frozen[result.Seat] = result.Points
		}
	}
	return nil
}

func (rd *round) commonStep() rules.Step {
	if steps := rd.status.Steps; len(steps) > 0 && steps[0].Side == 0 {
		return steps[0]
	}
	return rules.Step{Number: 1}
}

// result returns the zero Result for a seat that has not been a guesser.
func (rd *round) result(s rules.Seat) (result rules.Result) {
	if i := slices.IndexFunc(rd.status.Results, func(r rules.Result) bool { return r.Seat == s }); i >= 0 {
		result = rd.status.Results[i]
	}
	return result
}

// turn returns the token that a seat's next move must carry. It changes when
// the move would mean something else, and never because of a rival.
func (rd *round) turn(s rules.Seat) string {
	return strconv.Itoa(rd.number) + "." + strconv.Itoa(rd.commonStep().Number) + "." + strconv.Itoa(rd.result(s).Spent)
}

// SameStep reports whether two turns differ at most in what the side has spent.
func SameStep(a, b string) bool {
	return a[:strings.LastIndex(a, ".")+1] == b[:strings.LastIndex(b, ".")+1]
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
		book, settings, err := settle(r.books, game, options)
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
		join := rules.Move{Name: rules.Join, Seats: r.players(), Teams: r.lineUp(d, settings.Teams())}
		d.room(kindStarted, e)
		return d.play(newRound(book, e), join, r.rng)
	})
}

// settle checks the host's choice of a game and its options.
func settle(books []rules.Rulebook, game string, options map[string]string) (rules.Rulebook, rules.Settings, error) {
	names := make([]string, len(books))
	for i, book := range books {
		if names[i] = book.Name; book.Name == game {
			settings, err := book.Settle(options)
			return book, settings, err
		}
	}
	return rules.Rulebook{}, nil, rules.BadInput.Refuse("bad_game", "The game must be %s.", rules.List(names, "or"))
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
	if err != nil || !slices.Contains(r.people(), rules.Seat(n)) {
		return 0, rules.BadInput.Refuse("bad_setter", "The setter must be computer, host, next or the seat number of a person in this room.")
	}
	return rules.Seat(n), nil
}

// nextSetter goes round the players in order, past any who are away.
func (r *Room) nextSetter() (rules.Seat, error) {
	players := r.people()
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
		return r.move(d, rules.Move{Seat: seat, Name: name, Value: value}, turn)
	})
}

func (r *Room) move(d *draft, m rules.Move, turn string) error {
	switch {
	case r.closed:
		return errClosed()
	case r.round == nil:
		return errNoRound()
	case r.watch.paused():
		return errPaused()
	case r.round.times.moves[m.Seat] >= movesPerTurn:
		return rules.TooMany.Refuse("no_moves", "A player can change their mind %d times in a turn, and you have.", movesPerTurn)
	}
	if err := r.round.checkTurn(m.Seat, turn); err != nil {
		return err
	}
	m.Early = r.early(m.Seat, time.Now())
	return d.play(r.round, m, r.rng)
}

// tell makes one of the room's own moves, if a round is being played.
func (r *Room) tell(d *draft, move string, seats ...rules.Seat) error {
	if !r.live() {
		return nil
	}
	return d.play(r.round, rules.Move{Name: move, Seats: seats}, r.rng)
}
