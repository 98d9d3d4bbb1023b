package play

import "guessroom/sessions/view"

// Results returns the whole scoreboard over all lessons, with whole names and those on the list who have never come, the open rounds and the
// present teams. The rounds and teams before those are in the room's past.
func (s *Snapshot) Results() view.Results {
	public := *s.Front()
	public.Players = s.withPresence(s.scoreboard(s.seats.where(func(s *seat) bool { return s.scored() || s.expected() }), s.front()))
	for i := range public.Players {
		p := &public.Players[i]
		s.scores.All[p.Seat].totalOf(s.scores.All[p.Seat]).show(p)
		p.Name, p.Points, p.Rank = s.seats.at(p.Seat).Name, p.AllPoints, p.AllRank
	}
	results := view.Results{Public: &public, LineUps: s.teams.lineUp(), Expiry: s.Limits.Expiry(s.lastUse(), s.seats.Class)}
	for _, rd := range s.rounds.open() {
		results.Rounds = append(results.Rounds, s.played(rd))
	}
	for _, n := range s.seats.pupils() {
		results.Members = append(results.Members, view.Member{Seat: n, Name: s.seats.at(n).Name, Rungs: s.seats.at(n).Rungs})
	}
	return results
}

// SoFar returns how a round has been played so far, if it is open.
func (s *Snapshot) SoFar(number int) (view.Played, bool) {
	if rd := s.rounds.numbered(number); rd.live() {
		return s.played(rd), true
	}
	return view.Played{}, false
}
