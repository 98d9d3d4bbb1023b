package play

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// Results returns the scoreboard over all lessons, and every round behind it.
func (s *Snapshot) Results() view.Results {
	public := *s.Front()
	public.Players = slices.Clone(public.Players)
	for i := range public.Players {
		p := &public.Players[i]
		s.scores.All[p.Seat].show(p)
		p.Points, p.Rank = p.AllPoints, p.AllRank
	}
	results := view.Results{
		Public: &public, Rounds: slices.Clone(s.scores.History), LineUps: s.teams.lineUps(&s.seats), Expiry: s.Limits.Expiry(s.lastUse()),
	}
	for _, rd := range s.rounds.open() {
		results.Rounds = append(results.Rounds, s.played(rd))
	}
	slices.SortFunc(results.Rounds, func(a, b view.Played) int { return a.Number - b.Number })
	for _, l := range s.lessons {
		results.Lessons = append(results.Lessons, l.Lesson)
	}
	for _, n := range s.seats.where(func(s *seat) bool { return (s.scored() || s.expected()) && !s.isComputer() }) {
		if n != view.Host {
			results.Members = append(results.Members, view.Member{Seat: n, Name: s.seats.at(n).Name, Since: s.seats.at(n).Since})
		}
	}
	return results
}

// CheckProven refuses a seat that a name alone has taken, since what is kept of a pupil is theirs only.
func (s *State) CheckProven(n rules.Seat) error {
	if s.seats.at(n).Unproven {
		return rules.NotYours.Refuse("unproven", "Your progress is yours alone. To see it, type the code on your slip as the PIN.")
	}
	return nil
}

// Played returns a round as it was played, or has been so far.
func (s *Snapshot) Played(number int) (view.Played, error) {
	if rd := s.rounds.numbered(number); rd.live() {
		return s.played(rd), nil
	}
	if i := slices.IndexFunc(s.scores.History, func(p view.Played) bool { return p.Number == number }); i >= 0 {
		return s.scores.History[i], nil
	}
	return view.Played{}, rules.Missing.Refuse("no_round", "This room has no such round.")
}
