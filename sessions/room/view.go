package room

import (
	"context"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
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
	PickedNames bool       // players cannot type their own
	Solo        bool       // it is for the host to practise in
	Reviewing   bool       // the projector shows the latest round's review
	ReviewStep  ReviewStep // or one board of it
	Explaining  string     // or the rules of this game
	WatchingOff bool       // the host has turned watching off
	NamesHidden bool       // the projector and spectators are not to be told who is who
	// DoorChanges counts changes in the way to join, and says nothing about it.
	DoorChanges  int
	Players      []Player // by seat; see Focus.TableOnly
	Teams        []Team   // by number; empty if the room has none
	NewTeams     bool     // they have not finished a round yet
	Lesson       int      // the present one, from 1
	RoundsPlayed int      // those of it that are over, and count
	Round        *Round   // the one in Focus; nil before the first
	Front        bool     // that is the one which a page shows unless it names another
	// Tables are that round's many, for the host and spectators.
	Tables   []*Round
	Homework *Homework // that is open, or nil
	InClass  int       // the number of the round that is live in class, or 0
	Choosing bool      // the players choose their teams
	Friends  string    // in a room for friends, the game that it was made for
}

// A Player is a line of the scoreboard, which counts the present lesson. In Results it
// counts them all.
type Player struct {
	Seat    rules.Seat
	Name    string
	Points  int
	Gained  int // as a guesser in the latest round
	Credit  int // the part of Points that is for having been the setter
	Set     int // how many rounds they are credited for
	Average int // as a guesser, which is the credit for each
	Rank    int
	// AllPoints and AllRank are over all lessons.
	AllPoints, AllRank int
	Climb              int // how many places the latest round has raised them, once it is over
	Team               int // or 0
	Kind               Kind
	Present            bool
	// Newcomer is set until they have guessed, or been there for a whole round.
	Newcomer bool
	Left     bool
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

// A Round is what anyone may know of one, and of the game at one of its tables.
type Round struct {
	Number int
	Game   string
	Setter rules.Seat
	Over   bool // the game is
	Board  any
	Teams  bool // its sides are the room's teams, by number
	Timer       // of the step that is everybody's
	// Lasted is how long the step before this one took, without pauses.
	Lasted     time.Duration
	TimedOut   bool // the host's timer ended it
	FalseStart bool // it ended before anybody had guessed

	Format   Format
	Ended    bool      // the whole round is over
	Games    int       // at each table, or 0 for until it ends
	Deadline time.Time // zero unless it is homework
	// Table is 0 in the WholeClass. In other formats, 0 is for somebody at no table:
	// its game is never played, and is Over when the round is.
	Table        int
	GameNumber   int // at that table, from 1
	*Party           // nil unless there are ManyTables
	AwaitsSetter bool
	Last         bool      // the table has no game after it
	Step         int       // counts the game's steps
	Audience     *Audience // nil unless spectators can call along
}

// A Party is who plays at one of many tables. A Round points to it, and so stays comparable.
type Party struct {
	Seats  []rules.Seat
	Earned map[rules.Seat]int // by its guessers in this game
}

// Overview reports whether the round has many tables, and this is none of them.
func (r *Round) Overview() bool { return r.Table == classTable && r.ManyTables() }

// ManyTables reports whether the round has tables that play game after game.
func (r *Round) ManyTables() bool { return r.Format == AtTables || r.Format == OwnPace }

// You is what only one seat may know.
type You struct {
	Seat rules.Seat
	Name string
	Code string // their personal one, if they are on the class list
	// Unproven is set, in place of the Code, if a name alone took a seat that has played before.
	Unproven bool
	Turn     string
	Side     int   // in the latest round, or 0
	Timer    Timer // the sooner of everybody's and their side's
	Hand     any   // of the latest round
	// Withheld is set while a picked name stands in for the one they typed.
	Withheld  bool
	Early     bool   // see rules.Move
	Next      *Next  // nil unless their table's game is over, and it has another
	MayChoose bool   // a team
	Homework  Effort // in the one that is open
	Nudge     *Nudge // since their last move, or nil
	Desk      *Desk  // nil for all but the host
}

// Player returns the seat's line of the scoreboard, if it has one.
func (p *Public) Player(s rules.Seat) (Player, bool) {
	i, ok := slices.BinarySearchFunc(p.Players, s, func(p Player, s rules.Seat) int { return int(p.Seat - s) })
	if !ok {
		return Player{}, false
	}
	return p.Players[i], true
}

// A Focus is which game a viewer asks to see. The zero Focus is their own, in the
// round that is open in class, or else in the homework.
type Focus struct {
	Round int // the latest in class or the latest homework, or 0
	Table int // of that round, or 0
	// Pupil is the guesser at that table whose board the host has opened, or 0.
	Pupil rules.Seat
	// Page keeps to a round in class that has just ended, though homework is open.
	Page bool
	// TableOnly leaves the other tables' players, and all ranks, out of Players while the viewer
	// plays at one of many. Their page shows neither.
	TableOnly bool
}

// A Viewer is somebody's look at a room. One who has no seat is a spectator.
type Viewer struct {
	Who sessions.ID
	Focus
}

// Watch returns a spectator's view.
func (r *Room) Watch() View { return r.Views("")[0] }

// View returns the caller's own view, if they have a seat.
func (r *Room) View(who sessions.ID) (View, error) { return r.ViewOf(who, Focus{}) }

// ViewOf is View with a Focus.
func (r *Room) ViewOf(who sessions.ID, f Focus) (View, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	seat, err := r.identify(who)
	if err != nil {
		return View{}, err
	}
	return r.newSnapshot().view(seat, f)
}

// WatchOf is Watch with a Focus, for a spectator whom the host may have shut out.
func (r *Room) WatchOf(f Focus) (View, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.checkWatch(); err != nil {
		return View{}, err
	}
	return r.newSnapshot().view(rules.Nobody, f)
}

// OpenRound returns the number of the round that the zero Focus is on, or 0.
func (r *Room) OpenRound() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	if rd := r.defaultRound(); rd != nil {
		return rd.Round
	}
	return 0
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
	view, err := r.newSnapshot().view(rules.Nobody, Focus{Page: true})
	return view, Door{PIN: r.entry.PIN, Key: r.entry.Key}, err
}

// Projects reports whether a device may show the projector's page.
func (r *Room) Projects(who sessions.ID) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.projects(who)
}

func (s *state) projects(who sessions.ID) bool {
	return s.holders[who] == Host || (who != "" && who == s.oldHost)
}

// Views returns several people's views, all of one moment, without counting as
// their request. Anybody who has no seat gets a spectator's.
func (r *Room) Views(people ...sessions.ID) []View {
	viewers := make([]Viewer, len(people))
	for i, who := range people {
		viewers[i].Who = who
	}
	return r.ViewsOf(viewers...)
}

// ViewsOf is Views with a Focus each. One whose round or table has gone gets the
// room's front page.
func (r *Room) ViewsOf(viewers ...Viewer) []View {
	r.mu.Lock()
	defer r.mu.Unlock()
	views, snapshot := make([]View, len(viewers)), r.newSnapshot()
	for i, v := range viewers {
		seat := r.holding(v.Who)
		view, err := snapshot.view(seat, v.Focus)
		if err != nil {
			view, _ = snapshot.view(seat, Focus{Page: true}) // which is always there
		}
		views[i] = view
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
