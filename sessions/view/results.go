package view

import (
	"cmp"
	"slices"
	"time"

	"guessroom/rules"
)

// Results are the scoreboard over all lessons, and every round behind it.
type Results struct {
	*Public
	Rounds  []Played // in the order of their numbers
	LineUps []LineUp
	Members []Member
	Expiry  time.Time // as in the Desk
}

// Counted returns the Rounds without the false starts.
func (r Results) Counted() []Played {
	return slices.DeleteFunc(slices.Clone(r.Rounds), func(p Played) bool { return p.FalseStart })
}

// Attending returns the Players without those on the class list who have never played, whom programs are not told of.
func (r Results) Attending() []Player {
	return slices.DeleteFunc(slices.Clone(r.Players), Player.NeverPlayed)
}

// A Past is some of what a room has finished with. A room does not keep its past in memory, but
// hands it to the store.
type Past struct {
	Rounds  []Played
	Games   []PlayedGame // in the order in which they ended
	LineUps []LineUp
}

// A Lesson is a run of rounds, over which the scoreboard counts from zero.
type Lesson struct {
	Number int
	Began  time.Time // when its first round started
}

// A Member is a pupil whose progress is kept.
type Member struct {
	Seat  rules.Seat
	Name  string
	Rungs map[string]rules.Rung // as in a Pupil
}

// Played is how everybody did in one round, or has done so far.
type Played struct {
	Terms
	Lesson  int
	Started time.Time
	Over    bool
	// FalseStart is set if the round ended before anybody had guessed, or at many tables
	// had finished a game, and so does not count.
	FalseStart bool
	Lines      map[rules.Seat]Line   // of those who have a score in the round
	Efforts    map[rules.Seat]Effort // of those who have started it
	Idle       []rules.Seat          // who were at a round of many tables, and did not start
	// LastSeat is the latest seat that the room had by the round's end. No later one could have played.
	LastSeat rules.Seat
	// After is the room's version before the event that started the round.
	After int

	// SetFor has the seats that homework was set for, or is nil if it was for all.
	SetFor []rules.Seat
	// CatchesUp is the round that this homework gave again, or 0. A report has no such rounds: it
	// gives their lines to that round, and notes them in its CaughtUp.
	CatchesUp int
	CaughtUp  map[rules.Seat]int // the round in which each has played it

	Cup *Bracket // nil unless the round is a cup
}

// IsFor reports whether a seat has played the round, or was meant to. One that came after its end was not.
func (p Played) IsFor(seat rules.Seat) bool {
	_, started := p.Efforts[seat]
	return started || seat <= p.LastSeat && (p.SetFor == nil || slices.Contains(p.SetFor, seat)) && !p.WatchedBy(seat)
}

// WatchedBy reports whether a seat was there for a cup, and not in it.
func (p Played) WatchedBy(seat rules.Seat) bool {
	return p.Cup != nil && p.Cup.SideOf(seat) == 0 && slices.Contains(p.Idle, seat)
}

// Swapped returns the round with some seats' play exchanged.
func (p Played) Swapped(swaps ...rules.Swap) Played {
	for _, swap := range swaps {
		p.Lines, p.Efforts = rules.SwapKeys(swap, p.Lines), rules.SwapKeys(swap, p.Efforts)
		p.Idle, p.Cup = swap.OfEach(p.Idle), p.Cup.Swapped(swap)
		slices.Sort(p.Idle)
	}
	return p
}

// A Line is one seat's score in a round or a game.
type Line struct {
	// Set is for a seat that the setter's role kept from guessing. Its line has no other figure.
	Set bool
	// AlsoSet is for a seat that had the role for a part of the time. It gets the better of
	// its Points and the setter's credit.
	AlsoSet bool
	Points  int
	Guesses int
	Time    time.Duration
	// Credit is what the setter's role adds to the Points. It follows the player's average, so only a report has it.
	Credit int
}

// Worth returns what the line adds to its player's total.
func (l Line) Worth() int { return l.Points + l.Credit }

// WasSetter reports whether the seat had the setter's role at all.
func (l Line) WasSetter() bool { return l.Set || l.AlsoSet }

// An Effort is how far a player has got in a round.
type Effort struct {
	Done  bool // the player has nothing more to play in it
	Games int  // how many they have finished as a guesser
	// Solved counts the Games that earned points, and the guesses are over those.
	Solved, Guesses, WorstGuesses int
}

// Handed is how far somebody has got with a round, in a word.
type Handed string

// The states of being Handed in, from the least.
const (
	HandedMissing Handed = "missing"
	HandedStarted Handed = "started"
	HandedDone    Handed = "done"
)

// Handed returns how far a seat has got with the round.
func (p Played) Handed(seat rules.Seat) Handed {
	switch effort, started := p.Efforts[seat]; {
	case !started:
		return HandedMissing
	case effort.Done:
		return HandedDone
	}
	return HandedStarted
}

// A GameID names one game of a round. In a request, a Table or Number of 0 means the latest.
type GameID struct{ Table, Number int }

// A PlayedGame is all that is kept of a finished game, and where its events are in the room's log.
type PlayedGame struct {
	Round int
	GameID
	Parts  []GamePart // the guessers in the order of joining, and then those who only set
	Setter rules.Seat // at the game's start
	Lasted time.Duration
	Nudges []Nudge
	// The game's events are among those that took the room from the version After to Last.
	After, Last int
}

// A GamePart is what one seat did in a finished game.
type GamePart struct {
	Seat rules.Seat
	Line
	Counts bool // the game counts towards the seat's score
}

// Swapped returns a game of a round that has a seating, with some seats' play exchanged.
func (g PlayedGame) Swapped(seating Seating, swaps ...rules.Swap) PlayedGame {
	for _, swap := range swaps {
		g.Table, g.Setter = seating.TableAfter(swap, g.Table), swap.Of(g.Setter)
		g.Parts, g.Nudges = slices.Clone(g.Parts), slices.Clone(g.Nudges)
		for i := range g.Parts {
			g.Parts[i].Seat = swap.Of(g.Parts[i].Seat)
		}
		for i := range g.Nudges {
			g.Nudges[i].Seat = swap.Of(g.Nudges[i].Seat)
		}
	}
	return g
}

// Part returns a seat's part in the game, if it had one.
func (g PlayedGame) Part(seat rules.Seat) (GamePart, bool) {
	i := slices.IndexFunc(g.Parts, func(p GamePart) bool { return p.Seat == seat })
	if i < 0 {
		return GamePart{}, false
	}
	return g.Parts[i], true
}

// Scored returns the Parts that count, in the order of their seats.
func (g PlayedGame) Scored() []GamePart {
	parts := slices.DeleteFunc(slices.Clone(g.Parts), func(p GamePart) bool { return !p.Counts })
	slices.SortFunc(parts, func(a, b GamePart) int { return int(a.Seat - b.Seat) })
	return parts
}

// ByTable returns a round's games by table, and each table's in turn.
func ByTable(games []PlayedGame) []PlayedGame {
	return slices.SortedFunc(slices.Values(games), func(a, b PlayedGame) int { return cmp.Or(a.Table-b.Table, a.Number-b.Number) })
}
