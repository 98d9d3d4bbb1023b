package room

import (
	"context"
	"maps"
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

// Public is what anyone may know of a room.
type Public struct {
	ID       string
	Version  int // how many events the room has stored
	Title    string
	Finished bool
	Players  []Player // by seat
	Round    *Round   // the latest; nil before the first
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
	Present bool
}

// A Round is what anyone may know of one.
type Round struct {
	Number int
	Game   string
	Setter rules.Seat
	Over   bool
	Board  any
	// Due is when the room will advance the step, or zero. Span is how long
	// that wait is in all.
	Due  time.Time
	Span time.Duration
}

// You is what only one seat may know.
type You struct {
	Seat  rules.Seat
	Name  string
	Turn  string
	Hand  any   // of the latest round
	Early bool  // see rules.Move
	Desk  *Desk // nil for all but the host
}

// A Desk is what only the host may know.
type Desk struct {
	PIN, Key string
	Listed   bool
	Chosen   map[string]Chosen // by game
}

// Chosen is how the host last started a game.
type Chosen struct {
	Setter   string
	Settings rules.Settings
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
func (r *Room) Watch() View { return r.Views(rules.Computer)[0] }

// View returns the caller's own view, if they have a seat.
func (r *Room) View(who sessions.ID) (View, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	seat, err := r.identify(who)
	if err != nil {
		return View{}, err
	}
	now := time.Now()
	return View{Public: r.public(now), You: r.you(seat, now)}, nil
}

// HostView is View for what only the host may see.
func (r *Room) HostView(who sessions.ID) (View, error) {
	view, err := r.View(who)
	if err == nil && view.You.Seat != Host {
		return View{}, errNotHost()
	}
	return view, err
}

// Views returns the views of seats that Connect has named, all of one moment.
func (r *Room) Views(seats ...rules.Seat) []View {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	public := r.public(now)
	views := make([]View, len(seats))
	for i, seat := range seats {
		views[i].Public = public
		if seat != rules.Computer {
			views[i].You = r.you(seat, now)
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
	p := &Public{ID: r.id, Version: r.version, Title: r.entry.Title, Finished: r.finished}
	gained := make([]int, r.nextSeat())
	if rd := r.round; rd != nil {
		p.Round = &Round{Number: rd.number, Game: rd.name, Setter: rd.status.Setter, Over: rd.status.Over, Board: rd.game.Public()}
		p.Round.Due, p.Round.Span = r.due()
		for _, result := range rd.status.Results {
			gained[result.Seat] = result.Points
		}
	}
	p.Players = make([]Player, 0, len(r.seats))
	for _, n := range r.players() {
		s := r.seat(n)
		player := Player{Seat: n, Name: s.name, Points: s.tally.points(), Gained: gained[n], Present: r.presence.has(n, now)}
		player.Credit, player.Set = player.Points-s.tally.earned, s.tally.set
		if r.live() {
			player.Points += player.Gained
		}
		p.Players = append(p.Players, player)
	}
	rank(p.Players)
	return p
}

func (r *Room) you(s rules.Seat, now time.Time) *You {
	you := &You{Seat: s, Name: r.seat(s).name, Turn: "0.0.0"}
	if r.round != nil {
		you.Turn, you.Hand = r.round.turn(s), r.round.game.Private(s)
		you.Early = s == r.round.status.Setter && r.early(s, now)
	}
	if s == Host {
		you.Desk = &Desk{PIN: r.entry.PIN, Key: r.entry.Key, Listed: r.listed, Chosen: maps.Clone(r.settings)}
	}
	return you
}
