package room

import (
	"slices"
	"strconv"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
)

// The ways to name a setter, besides a seat's number.
const (
	setterComputer = "computer"
	setterHost     = "host"
	setterNext     = "next"
)

func (r *Room) start(d *draft, game, setter string, options map[string]string) error {
	book, settings, err := chooseGame(r.books, game, options)
	if err != nil {
		return err
	}
	first, err := r.chooseSetter(setter)
	if err != nil {
		return err
	}
	e := started{Round: len(r.history) + 1, Game: game, Setter: first, Asked: setter, Settings: settings, Scoring: currentScoring}
	switch most := r.registry.limits.Rounds; {
	case r.closed:
		return errClosed()
	case r.live():
		return errRoundLive()
	case e.Round > most:
		return rules.TooMany.RefuseN("no_rounds", "A room holds %d round. Make a new room to play on.", "A room holds %d rounds. Make a new room to play on.", most)
	}
	teams := r.lineUp(d, settings.Teams())
	d.room(kindStarted, e)
	here, away := r.attendance(r.players())
	d.roll(kindAbsent, away)
	return newRound(book, e, table.When{}).join(d, here, teams, r.rng)
}

// chooseGame checks the host's choice of a game and its options.
func chooseGame(books []rules.Rulebook, game string, options map[string]string) (rules.Rulebook, rules.Settings, error) {
	var names []string
	for _, book := range books {
		if book.Name == game {
			settings, err := book.Settle(options)
			return book, settings, err
		}
		names = append(names, book.Name)
	}
	return rules.Rulebook{}, nil, rules.BadInput.Refuse("bad_game", "The game must be %s.", rules.OneOf(names))
}

func (r *Room) chooseSetter(asked string) (rules.Seat, error) {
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
	after, _ := slices.BinarySearch(players, r.lastSetter+1)
	queue := slices.Concat(players[after:], players[:after])
	here, away := r.attendance(queue)
	return append(here, away...)[0], nil
}
