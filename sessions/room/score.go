package room

import (
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
)

// Played is how everybody did in one round, or has done so far.
type Played struct {
	Number int
	Game   string
	Over   bool
	Lines  map[rules.Seat]Line
	lasted time.Duration
	// The round's events are those of the log after first, up to last.
	first, last int
}

// A Line is one seat's part in a round.
type Line struct {
	// Set is for a seat that the setter's role kept from guessing. It has no
	// other figure.
	Set     bool
	Points  int
	Guesses int
	Time    time.Duration
}

func (rd *round) played() Played {
	p := Played{Number: rd.number, Game: rd.name, Over: rd.status.Over, Lines: map[rules.Seat]Line{}, first: rd.first, lasted: rd.times.lasted}
	for _, r := range rd.status.Results {
		p.Lines[r.Seat] = Line{Points: r.Points, Guesses: r.Spent, Time: rd.times.seats[r.Seat].thought}
	}
	for _, s := range append(rd.status.Retired, rd.status.Setter) {
		// One who took over after solving the code keeps what they earned.
		if s != rules.Computer && p.Lines[s].Points == 0 {
			p.Lines[s] = Line{Set: true}
		}
	}
	return p
}

// A tally is a seat's part in the finished rounds.
type tally struct {
	earned  int  // points as a guesser
	guessed int  // rounds as a guesser
	set     int  // rounds as the setter
	played  bool // it has made a guess, or been there for a whole round
}

// credit is the player's own average as a guesser for each round as the setter,
// so that setting costs no place.
func (t tally) credit() int {
	if t.guessed == 0 {
		return 0
	}
	return (t.set*t.earned + t.guessed/2) / t.guessed
}

func (t tally) points() int { return t.earned + t.credit() }

// count adds a finished round to the tallies. One that ended before anybody
// had guessed was a false start, and must not pull averages down.
func (s *state) count(p Played) {
	p.last = s.version + 1
	s.history = append(s.history, p)
	if !slices.ContainsFunc(s.round.status.Results, func(r rules.Result) bool { return r.Spent > 0 }) {
		return
	}
	s.countTeams(p)
	for seat, line := range p.Lines {
		t := &s.seat(seat).tally
		t.played = t.played || s.seat(seat).standing == inPlay
		if line.Set {
			t.set++
		} else {
			t.earned += line.Points
			t.guessed++
		}
	}
}

// rank gives each line its place. Equal points share one.
func rank[T any](lines []T, fields func(*T) (points int, place *int)) {
	sorted := make([]int, len(lines))
	for i := range lines {
		points, _ := fields(&lines[i])
		sorted[i] = -points
	}
	slices.Sort(sorted)
	for i := range lines {
		points, place := fields(&lines[i])
		ahead, _ := slices.BinarySearch(sorted, -points)
		*place = ahead + 1
	}
}

// Results are the scoreboard and every round behind it.
type Results struct {
	*Public
	Rounds []Played
	Expiry time.Time // as in the Desk
}

// Results returns them to the host.
func (r *Room) Results(who sessions.ID) (Results, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.identifyHost(who); err != nil {
		return Results{}, err
	}
	results := Results{Public: r.public(time.Now()), Rounds: slices.Clip(r.history), Expiry: r.registry.limits.Expiry(r.updated)}
	if r.live() {
		results.Rounds = append(results.Rounds, r.round.played())
	}
	return results, nil
}
