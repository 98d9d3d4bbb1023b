package room

import (
	"cmp"
	"maps"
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

// ownPaceGames is how many a round at own pace has, unless the host says.
const ownPaceGames = 3

func (r *Room) start(d *draft, game, setter string, options map[string]string) error {
	book, e, err := r.plan(game, setter, options)
	if err := cmp.Or(err, r.checkBudget()); err != nil {
		return err
	}
	switch most := r.registry.limits.Rounds; {
	case r.closed:
		return errClosed()
	case e.Due == 0 && r.live():
		return errRoundLive()
	case e.Due != 0 && r.homework.live():
		return rules.NotNow.Refuse("homework_open", "This room has homework open already. End that first, or change its date.")
	case e.Round > fullLessons*most:
		return rules.TooMany.RefuseN("no_rounds", "A room holds %d round. Make a new room to play on.", "A room holds %d rounds. Make a new room to play on.", fullLessons*most)
	case e.Round-r.lesson().before > most:
		return rules.TooMany.RefuseN("no_rounds", "A lesson holds %d round. Start a new lesson to play on.", "A lesson holds %d rounds. Start a new lesson to play on.", most)
	}
	rd := newRound(book, e, r.version, table.When{})
	teams := r.lineUp(d, rd)
	d.room(kindStarted, e)
	d.due = rd.due
	here, away := r.attendance(r.players())
	d.noteAttendance(kindAbsent, rd, away)
	if rd.manyTables() {
		return r.seatAtTables(d, rd, here, teams, nil)
	}
	r.awaitWord(here)
	return d.direct(rd.classGame(), rules.Move{Name: rules.Join, Seats: here, Teams: teams}, r.rng)
}

// plan checks what the host has asked for. Among the options, format, games and due
// are the round's, and the rest the game's.
func (r *Room) plan(game, setter string, options map[string]string) (book rules.Rulebook, e started, err error) {
	format, games, due := Format(options["format"]), options["games"], options["due"]
	options = maps.Clone(options)
	maps.DeleteFunc(options, func(name, _ string) bool { return name == "format" || name == "games" || name == "due" })
	if r.friendsGame != "" {
		game, format = cmp.Or(game, r.friendsGame), cmp.Or(format, AtTables)
	}
	e = started{Round: r.rounds + 1, Game: game, Asked: setter, Scoring: currentScoring, Format: cmp.Or(format, WholeClass)}
	book, e.Settings, err = chooseGame(r.books, game, options)
	if err != nil {
		return book, e, err
	}
	if err := e.setLength(games, due); err != nil {
		return book, e, err
	}
	if e.Format == WholeClass {
		e.Setter, err = r.chooseSetter(setter)
		return book, e, err
	}
	return book, e, e.checkTables()
}

func (e *started) setLength(games, due string) error {
	n, err := strconv.Atoi(games)
	switch {
	case e.Format != WholeClass && e.Format != AtTables && e.Format != OwnPace:
		return rules.BadInput.Refuse("bad_format", "The format must be class, tables or own_pace.")
	case games == "" && e.Format == OwnPace:
		n = ownPaceGames
	case games == "":
	case e.Format == WholeClass:
		return rules.BadInput.Refuse("bad_games", "The whole class plays one game a round, so games is only for tables and own_pace.")
	case err != nil || n < 0 || n > MostGames:
		return rules.BadInput.Refuse("bad_games", "The number of games (games) must be from 1 to %d, or 0 for until the round ends.", MostGames)
	}
	e.Games = n
	if due == "" {
		return nil
	}
	if e.Format != OwnPace {
		return rules.BadInput.Refuse("bad_due", "Only a round at own pace can have a due date (due).")
	}
	at, err := parseDue(due)
	e.Due = at.UnixMilli()
	return err
}

// checkTables refuses what only the whole class can play, and fills in the setter.
func (e *started) checkTables() error {
	if e.Format == AtTables {
		e.Asked = cmp.Or(e.Asked, setterNext)
	}
	e.Asked = cmp.Or(e.Asked, setterComputer)
	switch {
	case e.Settings.Teams():
		return rules.BadInput.Refuse("bad_option", "Only the whole class can play in teams (sides). At tables and at own pace, each table has a game of its own.")
	case e.Format == OwnPace && e.Asked != setterComputer:
		return rules.BadInput.Refuse("bad_setter", "At own pace the setter must be computer.")
	case e.Asked != setterComputer && e.Asked != setterNext:
		return rules.BadInput.Refuse("bad_setter", "At tables the setter must be next or computer.")
	}
	return nil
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
		return rules.Nobody, nil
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
