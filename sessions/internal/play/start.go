package play

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// These are the ways to name a setter, besides a seat's number.
const (
	setterComputer = "computer"
	setterHost     = "host"
	setterNext     = "next"
)

const (
	// fullLessons is how many lessons of the most rounds a room holds. By default that is over ten
	// years of weekly lessons, and few enough for a workbook's columns.
	fullLessons = 15
	// longestHomework keeps a slip of the year from holding a room for ever.
	longestHomework = 366 * 24 * time.Hour
)

// Start is the host's command to begin a round.
type Start struct {
	Game   string
	Setter string // "computer", "host", "next" or a seat's number; empty for the format's default
	// Options are the game's own, and the round's: format, games, due, seats, top, catch_up, level and puzzle.
	Options map[string]string
	// FromDesk has the game's options that do not apply dropped, since the desk's form sends them all.
	FromDesk bool
	// Daily, unless it is nil, is the one position of the round.
	Daily *DailyPuzzle
}

const (
	optionSeats   = "seats"
	optionCatchUp = "catch_up"
	optionLevel   = "level"
	optionPuzzle  = "puzzle"
)

func (s Start) games() string { return s.Options["games"] }

func (s Start) due() string { return s.Options["due"] }

func (s Start) decide(d *draft) error { return s.begin(d, d.rounds.inClass().live()) }

func (s Start) begin(d *draft, classIsPlaying bool) error {
	if err := d.asHost(); err != nil {
		return err
	}
	e, err := s.plan(d)
	if err != nil {
		return err
	}
	if err := cmp.Or(d.checkStorage(), d.checkNotArchived(), checkRoomForRound(d, e, classIsPlaying)); err != nil {
		return err
	}
	rd, err := newRound(d.books, e, d.log.Version, table.When{})
	if err != nil {
		return err
	}
	teams, err := rd.format.lineUp(d, rd)
	if err != nil {
		return err
	}
	d.add(kindStarted, rd.Start)
	if t := rd.classTable(); t != nil {
		pose(d, rd, t)
	}
	if rd.isHomework() && d.covers(d.Who) {
		return errCoverOnly()
	}
	if rd.isHomework() {
		d.countAsUsedUntil(rd, rd.Due)
		d.outlastsTheDay = true
	}
	here, away := d.splitByAttendance(rd, rd.format.entrants(d.State, rd))
	noteAttendance(d, kindAbsent, rd, away)
	d.callsRoll = !rd.isHomework()
	d.roll = without(d.seats.peopleAmong(here), func(n rules.Seat) bool { return n == view.Host })
	return seatAtTables(d, rd, here, teams, nil)
}

// plan checks what the host has asked for.
func (s Start) plan(d *draft) (e started, err error) {
	if s.Options[optionCatchUp] != "" {
		return s.planCatchUp(d)
	}
	e = started{Round: d.rounds.Started + 1, Game: s.Game, Asked: s.Setter, Scoring: currentScoring, Format: view.Format(s.Options["format"])}
	if game := d.setup.FriendsGame; game != "" {
		e.Game, e.Format = cmp.Or(e.Game, game), cmp.Or(e.Format, view.AtTables)
	}
	if s.Options[optionLevel] == view.AutoLevel {
		e.Format = cmp.Or(e.Format, view.OwnPace)
	}
	e.Format = cmp.Or(e.Format, view.WholeClass)
	format := formatNamed(e.Format)
	book, err := d.books.Choose(e.Game)
	switch {
	case err != nil:
		return e, err
	case format == nil:
		return e, errBadFormat()
	}
	book = format.offers(book)
	if err := planGames(book, &e, s.gameOptions(book, format, d.State), d.Chance); err != nil {
		return e, err
	}
	if book.NoSetter(e.Settings) {
		if e.prepared() || !s.FromDesk && cmp.Or(s.Setter, setterComputer) != setterComputer {
			return e, errNoSetter()
		}
		s.Setter = setterComputer
	}
	if s.Daily != nil {
		e.Positions, e.Day = []rules.Position{s.Daily.Position}, s.Daily.Day
	}
	if e.prepared() {
		s.Setter = cmp.Or(s.Setter, setterComputer)
	}
	if err := format.plan(d, s, &e); err != nil {
		return e, err
	}
	if e.Positions != nil && format.seating().ManyTables() && (s.games() == "" || e.Games == 0) {
		e.Games = len(e.Positions)
	}
	if err := s.checkPrepared(e); err != nil {
		return e, err
	}
	err = s.planSeats(d, &e)
	return e, err
}

// gameOptions returns the options that are not the round's own.
func (s Start) gameOptions(book rules.Rulebook, f format, room *State) map[string]string {
	own := append(f.ownOptions(book), "format", "games", "due", optionSeats)
	options := maps.Clone(s.Options)
	maps.DeleteFunc(options, func(name, _ string) bool { return slices.Contains(own, name) })
	if s.FromDesk {
		return applying(book, options, f.company(room))
	}
	return options
}

func errNoSetter() error {
	return rules.BadInput.Refuse("bad_setter", "In a duel the players choose each other’s codes, so nobody else can set one.")
}

func checkRoomForRound(d *draft, e started, classIsPlaying bool) error {
	switch most := d.Limits.Rounds; {
	case d.setup.Closed:
		return errClosed()
	case e.Due == 0 && classIsPlaying:
		return errRoundLive()
	case e.Due != 0 && len(d.rounds.openHomework()) >= view.MostHomework:
		return rules.NotNow.Refuse("homework_open", "This room has five rounds of homework open already. Close one first.")
	case e.Round > fullLessons*most:
		return rules.TooMany.RefuseN("no_rounds", "A room holds %d round. Make a new room to play on.", "A room holds %d rounds. Make a new room to play on.", fullLessons*most)
	case e.Round-d.lesson.Before > most:
		return rules.TooMany.RefuseN("no_rounds", "A lesson holds %d round. Start a new lesson to play on.", "A lesson holds %d rounds. Start a new lesson to play on.", most)
	}
	return nil
}

func chooseSetter(d *draft, asked string) (rules.Seat, error) {
	switch asked {
	case "", setterComputer:
		return rules.Nobody, nil
	case setterHost:
		return view.Host, nil
	case setterNext:
		return nextSetter(d)
	}
	n, err := strconv.Atoi(asked)
	if err != nil || !slices.Contains(d.seats.people(), rules.Seat(n)) {
		return 0, rules.BadInput.Refuse("bad_setter", "The setter must be computer, host, next or the seat number of a person in this room.")
	}
	return rules.Seat(n), nil
}

// nextSetter goes round the players in order, past any who are away.
func nextSetter(d *draft) (rules.Seat, error) {
	people := d.seats.people()
	if len(people) == 0 {
		return 0, rules.NotNow.Refuse("no_players", "Nobody has joined yet, so there is no player to take a turn.")
	}
	after, _ := slices.BinarySearch(people, d.rounds.LastSetter+1)
	return d.hereFirst(slices.Concat(people[after:], people[:after]))[0], nil
}

func parseDue(text string, now time.Time) (time.Time, error) {
	due, err := time.Parse(time.RFC3339, text)
	switch left := due.Sub(now); {
	case err != nil:
		return due, rules.BadInput.Refuse("bad_due", "The due date (due) must be an instant with its zone, such as 2030-09-17T08:30:00+02:00.")
	case left <= 0:
		return due, rules.BadInput.Refuse("bad_due", "The due date is in the past. Choose one that is still to come.")
	case left > longestHomework:
		return due, rules.BadInput.Refuse("bad_due", "The due date is more than a year away. Choose an earlier one.")
	}
	return due, nil
}
