package room

import (
	"context"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
)

// A View is what one viewer may know of a room at one moment. Nothing in it
// changes afterwards, and pages, frames and JSON are made from nothing else.
type View struct {
	*Public
	You *You // nil for a spectator
}

// Spectator returns the view without what only its seat may know.
func (v View) Spectator() View { return View{Public: v.Public} }

// Timer returns the one that this viewer should see.
func (v View) Timer() Timer {
	switch {
	case v.You != nil:
		return v.You.Timer
	case v.Round != nil:
		return v.Round.Timer
	}
	return Timer{}
}

// Public is what anyone may know of a room.
type Public struct {
	ID          string
	Version     int // how many events the room has stored
	Title       string
	Finished    bool
	Closed      bool
	Paused      bool
	Locked      bool
	PickedNames bool // players cannot type their own
	Solo        bool // it is for the host to practise in
	Reviewing   bool // the projector shows the latest round's review
	// DoorChanges counts changes in the way to join, and says nothing about it.
	DoorChanges  int
	Players      []Player // by seat
	Teams        []Team   // by number; empty if the room has none
	NewTeams     bool     // they have not finished a round yet
	RoundsPlayed int      // those that are over, and count
	Round        *Round   // the latest; nil before the first
}

// A Player is a line of the scoreboard.
type Player struct {
	Seat    rules.Seat
	Name    string
	Points  int
	Gained  int // as a guesser in the latest round
	Credit  int // the part of Points that is for having been the setter
	Set     int // how many rounds they are credited for
	Rank    int
	Team    int // or 0
	Kind    Kind
	Present bool
	Left    bool
	// Guessed and WasSetter are their roles in the latest round. Somebody who was
	// not there has neither, and nobody has any in a round that does not count.
	Guessed, WasSetter bool
}

// A Kind is who makes a seat's moves.
type Kind string

// The kinds.
const (
	Person   Kind = "person"
	Program  Kind = "program" // somebody's own, over the JSON routes
	Computer Kind = "computer"
)

func (s *seat) kind() Kind {
	switch {
	case s.strength != "":
		return Computer
	case s.program:
		return Program
	}
	return Person
}

// A Round is what anyone may know of one.
type Round struct {
	Number int
	Game   string
	Setter rules.Seat
	Over   bool
	Board  any
	Teams  bool // its sides are the room's teams, by number
	Timer       // of the step that is everybody's
	// Lasted is how long the step before this one took, without pauses.
	Lasted     time.Duration
	TimedOut   bool // the host's timer ended it
	FalseStart bool // it ended before anybody had guessed
}

// You is what only one seat may know.
type You struct {
	Seat  rules.Seat
	Name  string
	Turn  string
	Side  int   // in the latest round, or 0
	Timer Timer // the sooner of everybody's and their side's
	Hand  any   // of the latest round
	// Withheld is set while a picked name stands in for the one they typed.
	Withheld bool
	Early    bool  // see rules.Move
	Desk     *Desk // nil for all but the host
}

// Player returns the seat's line of the scoreboard, if it has one.
func (p *Public) Player(s rules.Seat) (Player, bool) {
	i, ok := slices.BinarySearchFunc(p.Players, s, func(p Player, s rules.Seat) int { return int(p.Seat - s) })
	if !ok {
		return Player{}, false
	}
	return p.Players[i], true
}

// Watch returns a spectator's view.
func (r *Room) Watch() View { return r.Views("")[0] }

// View returns the caller's own view, if they have a seat.
func (r *Room) View(who sessions.ID) (View, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	seat, err := r.identify(who)
	if err != nil {
		return View{}, err
	}
	now := time.Now()
	return View{Public: r.publicFor(seat, r.public(now)), You: r.you(seat, now)}, nil
}

// Seat returns the seat that somebody may use, or else rules.Nobody.
func (r *Room) Seat(who sessions.ID) rules.Seat {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.holding(who)
}

// A Door is how to join a room. Both parts are empty once it is closed.
type Door struct {
	PIN, Key string
}

// Screen returns what the projector shows, to the host or the device that they
// first moved from.
func (r *Room) Screen(who sessions.ID) (View, Door, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.projects(who) {
		return View{}, Door{}, r.identifyHost(who)
	}
	return View{Public: r.public(time.Now())}, Door{PIN: r.entry.PIN, Key: r.entry.Key}, nil
}

// projects reports whether a device may show the projector's page.
func (s *state) projects(who sessions.ID) bool {
	return s.holders[who] == Host || (who != "" && who == s.oldHost)
}

// Views returns several people's views, all of one moment, without counting as
// their request. Anybody who has no seat gets a spectator's.
func (r *Room) Views(people ...sessions.ID) []View {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	public := r.public(now)
	views := make([]View, len(people))
	for i, who := range people {
		views[i].Public = public
		if seat := r.holding(who); seat != rules.Nobody {
			views[i] = View{Public: r.publicFor(seat, public), You: r.you(seat, now)}
		}
	}
	return views
}

// Wait returns when the room's version is past the given one, the room has left
// memory or the context ends.
func (r *Room) Wait(ctx context.Context, version int) {
	for {
		r.mu.Lock()
		done, changed := r.version > version || r.gone, r.changed
		r.mu.Unlock()
		if done {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

func (r *Room) public(now time.Time) *Public {
	p := &Public{
		ID: r.id, Version: r.version, Title: r.entry.Title, Finished: r.finished,
		Closed: r.closed, Paused: r.stopwatch.paused(), Locked: r.switches.Locked, PickedNames: r.switches.PickedNames, DoorChanges: r.joinChanges,
		Solo: r.entry.Solo, Reviewing: r.switches.Reviewing, Teams: r.teamScores(), NewTeams: r.teams > 0 && r.teamScore == nil,
		RoundsPlayed: len(r.history) - r.falseStarts,
	}
	if r.round != nil {
		p.Round = r.round.show(r.round.tableOf(rules.Nobody))
	}
	p.Players = r.scoreboard()
	for i := range p.Players {
		player := &p.Players[i]
		player.Present = !player.Left && r.present(player.Seat, now)
	}
	return p
}

// publicFor returns a spectator's Public with the game at a seat's own table.
func (s *state) publicFor(seat rules.Seat, spectators *Public) *Public {
	if s.round == nil || s.round.tableOf(seat) == s.round.tableOf(rules.Nobody) {
		return spectators
	}
	own := *spectators
	own.Round = s.round.show(s.round.tableOf(seat))
	return &own
}

func (r *Room) you(s rules.Seat, now time.Time) *You {
	you := &You{Seat: s, Name: r.seat(s).name, Turn: "0.0.0", Withheld: r.seat(s).withheld != ""}
	if r.round != nil {
		t := r.round.tableOf(s)
		you.Turn, you.Hand, you.Side = t.Turn(s), t.Hand(s), t.Part(s).Side
		you.Timer = Timer(t.Timer(you.Side))
		you.Early = s == t.Setter() && t.Early(s, r.moment(now))
	}
	if s == Host {
		you.Desk = r.desk(now)
	}
	return you
}

// show returns what anyone may know of the game at one of the round's tables.
func (rd *round) show(t *table.Table) *Round {
	return &Round{
		Number: rd.number, Game: rd.book.Name, Setter: t.Setter(), Over: t.Over(), Board: t.Board(),
		Teams: rd.settings.Teams(), Timer: Timer(t.Timer(0)), Lasted: t.LastStep(), TimedOut: t.TimedOut(), FalseStart: rd.falseStart,
	}
}
