package room

import (
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
)

// Scoring: a round's points, the setter's credit and the players' totals.

// A round is scored by the rules that it was started under, so that a stored one
// keeps its scores.
const (
	// Under firstScoring a change of role gets no credit, a team counts only its
	// guessers who stayed to the end, and a false start has lines.
	firstScoring = iota
	currentScoring
)

// Played is how everybody did in one round, or has done so far.
type Played struct {
	Number int
	Game   string
	Over   bool
	// FalseStart is set if it ended before anybody had guessed, and so does not count.
	FalseStart bool
	Lines      map[rules.Seat]Line // of those who took part
	lastStep   time.Duration
	// The round's events are those of the log after first, up to last.
	first, last int
}

// A Line is one seat's part in a round.
type Line struct {
	// Set is for a seat that the setter's role kept from guessing. It has no
	// other figure.
	Set bool
	// AlsoSet is for one that had the role for a part of the round. It gets the
	// better of its Points and the setter's credit.
	AlsoSet bool
	Points  int
	Guesses int
	Time    time.Duration
}

// A sum is a seat's parts in the games of a round.
type sum struct {
	games   tally
	guessed bool
	guesses int
	time    time.Duration
}

// roles returns what a part counts as: neither, one or both.
func (rd *round) roles(part table.Part) (guessed, set bool) {
	switch {
	case rd.absent[part.Seat]:
		return false, false
	case rd.scoring == firstScoring:
		guessed = part.Guessed && (!part.Set || part.Points > 0)
		return guessed, part.Set && !guessed
	}
	return part.Guessed && (!part.EverSet || part.Spent > 0), part.EverSet
}

func (rd *round) sumWith(s sum, part table.Part) sum {
	guessed, set := rd.roles(part)
	if !guessed {
		part = table.Part{}
	}
	if guessed || set {
		s = sum{s.games.with(part.Points, set), s.guessed || guessed, s.guesses + part.Spent, s.time + part.Thought}
	}
	return s
}

// line gives the average over the games that were guessed in, if the seat took part.
func (s sum) line() (line Line, tookPart bool) {
	line = Line{Set: !s.guessed, AlsoSet: s.guessed && s.games.guessed == 0, Points: s.games.average(), Guesses: s.guesses, Time: s.time}
	return line, s.guessed || len(s.games.short) > 0
}

// A scoreSheet has each seat's sum.
type scoreSheet map[rules.Seat]sum

// addGame puts a game that has ended on the round's sheet.
func (rd *round) addGame(game table.Summary) {
	for _, part := range game {
		rd.sheet[part.Seat] = rd.sumWith(rd.sheet[part.Seat], part)
	}
}

// lineOf returns a seat's line in the round, with its game so far.
func (rd *round) lineOf(seat rules.Seat) (line Line, tookPart bool) {
	if rd.falseStart && rd.scoring != firstScoring {
		return Line{}, false
	}
	sum := rd.sheet[seat]
	if t := rd.tableOf(seat); !t.Over() {
		sum = rd.sumWith(sum, t.Part(seat))
	}
	return sum.line()
}

func (rd *round) played() Played {
	p := Played{
		Number: rd.number, Game: rd.book.Name, Over: rd.playing == 0, FalseStart: rd.falseStart, Lines: map[rules.Seat]Line{},
		first: rd.first, lastStep: rd.tableOf(rules.Nobody).LastStep(),
	}
	for _, part := range slices.Concat(rd.games()...) {
		if line, tookPart := rd.lineOf(part.Seat); tookPart {
			p.Lines[part.Seat] = line
		}
	}
	return p
}

// scoreRound adds the round that has just ended to the tallies.
func (s *state) scoreRound() {
	parts := slices.Concat(s.round.finished...)
	s.round.falseStart = !slices.ContainsFunc(parts, func(part table.Part) bool { return part.Spent > 0 })
	p := s.round.played()
	p.last = s.version
	s.history = append(s.history, p)
	if p.FalseStart {
		s.falseStarts++
		return
	}
	s.scoreTeams(p.Lines, parts)
	for n, line := range p.Lines {
		seat := s.seat(n)
		seat.played = seat.played || seat.standing == inPlay
		seat.tally = seat.tally.with(line.Points, line.Set || line.AlsoSet)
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
			Points: seat.tally.points(), Credit: seat.tally.credit(), Set: len(seat.tally.best().short),
		}
		if s.round != nil {
			line, tookPart := s.round.lineOf(n)
			p.Gained, p.Guessed, p.WasSetter = line.Points, tookPart && !line.Set, tookPart && (line.Set || line.AlsoSet)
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
	Rounds  []Played
	LineUps []LineUp
	Expiry  time.Time // as in the Desk
}

// Counted returns the Rounds without the false starts.
func (r Results) Counted() []Played {
	return slices.DeleteFunc(slices.Clone(r.Rounds), func(p Played) bool { return p.FalseStart })
}

// Results returns them to the host.
func (r *Room) Results(who sessions.ID) (Results, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.identifyHost(who); err != nil {
		return Results{}, err
	}
	results := Results{Public: r.public(time.Now()), Rounds: slices.Clip(r.history), LineUps: r.lineUps(), Expiry: r.registry.limits.Expiry(r.updated)}
	if r.live() {
		results.Rounds = append(results.Rounds, r.round.played())
	}
	return results, nil
}
