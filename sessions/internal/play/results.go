package play

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// Results returns the scoreboard over all lessons, with the open rounds and the present teams. The
// rounds and teams before those are in the room's past.
func (s *Snapshot) Results() view.Results {
	public := *s.Front()
	public.Players = slices.Clone(public.Players)
	for i := range public.Players {
		p := &public.Players[i]
		s.scores.All[p.Seat].show(p)
		p.Points, p.Rank = p.AllPoints, p.AllRank
	}
	results := view.Results{Public: &public, LineUps: s.teams.lineUp(&s.seats), Expiry: s.Limits.Expiry(s.lastUse())}
	for _, rd := range s.rounds.open() {
		results.Rounds = append(results.Rounds, s.played(rd))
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

// SoFar returns how a round has been played so far, if it is open.
func (s *Snapshot) SoFar(number int) (view.Played, bool) {
	if rd := s.rounds.numbered(number); rd.live() {
		return s.played(rd), true
	}
	return view.Played{}, false
}
