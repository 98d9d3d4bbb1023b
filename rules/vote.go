package rules

import (
	"slices"
	"time"
)

// splitGrace is how long a side without a majority has to agree.
const splitGrace = 10 * time.Second

// A Proposal is a move that a side of several players may make next.
type Proposal struct {
	Code    string `json:"code"`
	Backers []Seat `json:"backers"`
}

// A Vote is a side's proposals that have a backer, earliest first. Its methods
// leave it unchanged.
type Vote []Proposal

// Back returns the vote with the seat behind this code and no other.
func (v Vote) Back(s Seat, code string) Vote {
	next := v.without(func(backer Seat) bool { return backer == s })
	i := slices.IndexFunc(next, func(p Proposal) bool { return p.Code == code })
	if i < 0 {
		return append(next, Proposal{Code: code, Backers: []Seat{s}})
	}
	next[i].Backers = append(next[i].Backers, s)
	return next
}

// Among returns the vote without the backers who no longer guess.
func (v Vote) Among(r *Roster) Vote {
	return v.without(func(s Seat) bool { return r.Role(s) != Guesser })
}

func (v Vote) without(drop func(Seat) bool) Vote {
	kept := make(Vote, 0, len(v))
	for _, p := range v {
		if backers := slices.DeleteFunc(slices.Clone(p.Backers), drop); len(backers) > 0 {
			kept = append(kept, Proposal{Code: p.Code, Backers: backers})
		}
	}
	return kept
}

// Choice returns the code that the seat backs, or "".
func (v Vote) Choice(s Seat) string {
	for _, p := range v {
		if slices.Contains(p.Backers, s) {
			return p.Code
		}
	}
	return ""
}

// Leading returns the most backed proposal, the earliest on a tie.
func (v Vote) Leading() (leader Proposal, ok bool) {
	for _, p := range v {
		if len(p.Backers) > len(leader.Backers) {
			leader = p
		}
	}
	return leader, len(v) > 0
}

// Step returns the wait for the voters. Once all present have chosen, it ends at
// once for a majority, and otherwise after a while.
func (v Vote) Step(voters []Seat) Step {
	step := Step{Awaited: slices.DeleteFunc(slices.Clone(voters), func(s Seat) bool { return v.Choice(s) != "" })}
	leader, ok := v.Leading()
	step.Auto = ok
	if 2*len(leader.Backers) <= len(voters)-len(step.Awaited) {
		step.Grace = splitGrace
	}
	return step
}
