package room

import (
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
)

// All scoring is in this file: a round's points, the setter's credit, and the
// totals of players and teams.

// Played is how everybody did in one round, or has done so far.
type Played struct {
	Number   int
	Game     string
	Over     bool
	Lines    map[rules.Seat]Line
	lastStep time.Duration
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

// A sum is a seat's parts in the games of a round.
type sum struct {
	Line
	guessed int // games
}

// with adds a game. Being the setter earns nothing, and does not count as having
// guessed. One who took the role over after they had earned points keeps those.
func (s sum) with(part table.Part) sum {
	if part.Guessed && (!part.Set || part.Points > 0) {
		s.guessed++
		s.Points += part.Points
		s.Guesses += part.Spent
		s.Time += part.Thought
	}
	return s
}

// line gives the average over the games that were guessed in. A seat that only
// set has the setter's credit instead.
func (s sum) line() Line {
	return Line{Set: s.guessed == 0, Points: average(s.Points, s.guessed), Guesses: s.Guesses, Time: s.Time}
}

// A scoreSheet has a sum for each seat that has had a part in a round.
type scoreSheet map[rules.Seat]sum

func (sheet scoreSheet) add(game table.Summary) {
	for _, part := range game {
		sheet[part.Seat] = sheet[part.Seat].with(part)
	}
}

func linesOf(games []table.Summary) map[rules.Seat]Line {
	sheet, lines := scoreSheet{}, map[rules.Seat]Line{}
	for _, game := range games {
		sheet.add(game)
	}
	for seat, sum := range sheet {
		lines[seat] = sum.line()
	}
	return lines
}

// gained returns a seat's points in the round, with its game so far.
func (rd *round) gained(seat rules.Seat) int {
	sum := rd.sheet[seat]
	if t := rd.tableOf(seat); !t.Over() {
		sum = sum.with(t.Part(seat))
	}
	return sum.line().Points
}

// average rounds to the nearest, and is 0 of nothing.
func average(sum, count int) int {
	if count == 0 {
		return 0
	}
	return (sum + count/2) / count
}

func (rd *round) played() Played {
	return Played{
		Number: rd.number, Game: rd.book.Name, Over: rd.playing == 0, Lines: linesOf(rd.games()),
		first: rd.first, lastStep: rd.tableOf(rules.Nobody).LastStep(),
	}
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
func (t tally) credit() int { return average(t.set*t.earned, t.guessed) }

func (t tally) points() int { return t.earned + t.credit() }

// scoreRound adds the round that has just ended to the tallies. One that ended
// before anybody had guessed was a false start, and must not pull averages down.
func (s *state) scoreRound() {
	p := s.round.played()
	p.last = s.version
	s.history = append(s.history, p)
	parts := slices.Concat(s.round.finished...)
	if !slices.ContainsFunc(parts, func(part table.Part) bool { return part.Spent > 0 }) {
		return
	}
	s.scoreTeams(p.Lines, parts)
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

// scoreTeams gives each team its guessers' average, so that a smaller team is at
// no loss, and later moves and arrivals change nothing.
func (s *state) scoreTeams(lines map[rules.Seat]Line, parts []table.Part) {
	if s.round.redealt || s.teams == 0 {
		return
	}
	teamOf := map[rules.Seat]int{}
	for _, part := range parts {
		teamOf[part.Seat] = s.seat(part.Seat).team
		if s.round.settings.Teams() {
			teamOf[part.Seat] = part.Side
		}
	}
	sums, sizes := map[int]int{}, map[int]int{}
	for seat, line := range lines {
		if !line.Set && s.seat(seat).standing == inPlay {
			sums[teamOf[seat]] += line.Points
			sizes[teamOf[seat]]++
		}
	}
	if s.teamPoints == nil {
		s.teamPoints = make([]int, s.teams)
	}
	for i := range s.teamPoints {
		s.teamPoints[i] += average(sums[i+1], sizes[i+1])
	}
}

// scoreboard returns each player's line but for their presence. What they have
// earned so far in a live round counts.
func (s *state) scoreboard() []Player {
	players := make([]Player, 0, len(s.seats))
	for _, n := range s.where((*seat).scored) {
		seat := s.seat(n)
		p := Player{
			Seat: n, Name: seat.name, Kind: seat.kind(), Team: seat.team, Left: seat.standing == departed,
			Points: seat.tally.points(), Credit: seat.tally.credit(), Set: seat.tally.set,
		}
		if s.round != nil {
			p.Gained = s.round.gained(n)
		}
		if s.live() {
			p.Points += p.Gained
		}
		players = append(players, p)
	}
	rank(players, func(p *Player) (int, *int) { return p.Points, &p.Rank })
	return players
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
