package mastermind

import (
	"slices"
	"time"

	"guessroom/rules"
)

// splitGrace is how long a side without a majority has to agree.
const splitGrace = 10 * time.Second

// A Proposal is a guess that a side may play next.
type Proposal struct {
	Code    string       `json:"code"`
	Backers []rules.Seat `json:"backers"`
}

// A vote is the proposals that have a backer, earliest first.
type vote []Proposal

// back returns the vote with the seat behind this code and no other.
func (v vote) back(s rules.Seat, code string) vote {
	next := v.without(func(backer rules.Seat) bool { return backer == s })
	i := slices.IndexFunc(next, func(p Proposal) bool { return p.Code == code })
	if i < 0 {
		return append(next, Proposal{Code: code, Backers: []rules.Seat{s}})
	}
	next[i].Backers = append(next[i].Backers, s)
	return next
}

// without returns a copy of the vote that lacks some backers.
func (v vote) without(drop func(rules.Seat) bool) vote {
	kept := make(vote, 0, len(v)+1)
	for _, p := range v {
		if backers := slices.DeleteFunc(slices.Clone(p.Backers), drop); len(backers) > 0 {
			kept = append(kept, Proposal{Code: p.Code, Backers: backers})
		}
	}
	return kept
}

// choice returns the code that the seat backs, or "".
func (v vote) choice(s rules.Seat) string {
	for _, p := range v {
		if slices.Contains(p.Backers, s) {
			return p.Code
		}
	}
	return ""
}

// leading returns the most backed proposal, the earliest on a tie.
func leading(v vote) (leader Proposal, ok bool) {
	for _, p := range v {
		if len(p.Backers) > len(leader.Backers) {
			leader = p
		}
	}
	return leader, len(v) > 0
}

// proposals returns a board's vote, counting only those who still guess.
func (r *round) proposals(b board) vote {
	return b.vote.without(func(s rules.Seat) bool { return r.roster.Role(s) != rules.Guesser })
}

func (r *round) voteStep(b board) rules.Step {
	step := rules.Step{Number: 1 + len(b.guesses)}
	if r.done(b) {
		step.Auto = true
		return step
	}
	v, cast := r.proposals(b), 0
	for _, s := range r.roster.Guessers() {
		if v.choice(s) == "" {
			step.Awaited = append(step.Awaited, s)
		} else {
			cast++
		}
	}
	leader, ok := leading(v)
	step.Auto = ok
	if 2*len(leader.Backers) <= cast {
		step.Grace = splitGrace
	}
	return step
}
