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
	// Computers are the computer players among the Backers. Their votes count only
	// while no person has one.
	Computers []Seat `json:"computers"`
	// Place is the proposal's row, from 0, which stays the same while other proposals come and go.
	Place int `json:"-"`
}

func (p Proposal) people() int { return len(p.Backers) - len(p.Computers) }

// A Vote is a side's proposals that have a backer, earliest first. Its methods
// leave it unchanged.
type Vote []Proposal

// Back returns the vote with the seat behind this code and no other.
func (v Vote) Back(s Seat, code string) Vote {
	next := v.without(func(backer Seat) bool { return backer == s })
	i := next.index(code)
	if i < 0 {
		return append(next, Proposal{Code: code, Backers: []Seat{s}, Computers: []Seat{}, Place: v.freePlace()})
	}
	next[i].Backers = append(next[i].Backers, s)
	return next
}

func (v Vote) index(code string) int {
	return slices.IndexFunc(v, func(p Proposal) bool { return p.Code == code })
}

func (v Vote) freePlace() int {
	taken := map[int]bool{}
	for _, p := range v {
		taken[p.Place] = true
	}
	place := 0
	for taken[place] {
		place++
	}
	return place
}

// Among returns the vote without the backers who no longer guess.
func (v Vote) Among(r *Roster) Vote {
	return v.without(func(s Seat) bool { return r.Role(s) != Guesser })
}

func (v Vote) without(drop func(Seat) bool) Vote {
	kept := make(Vote, 0, len(v))
	for _, p := range v {
		p.Backers = slices.DeleteFunc(slices.Clone(p.Backers), drop)
		p.Computers = slices.DeleteFunc(slices.Clone(p.Computers), drop)
		if len(p.Backers) > 0 {
			kept = append(kept, p)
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

// Counted returns the votes that count for each proposal, in order.
func (v Vote) Counted() []int {
	peopleVote := slices.ContainsFunc(v, func(p Proposal) bool { return p.people() > 0 })
	counts := make([]int, len(v))
	for i, p := range v {
		counts[i] = len(p.Backers)
		if peopleVote {
			counts[i] = p.people()
		}
	}
	return counts
}

// Leading returns the proposal with the most votes that count, the earliest on a tie.
func (v Vote) Leading() (leader Proposal, ok bool) {
	if len(v) == 0 {
		return leader, false
	}
	counts := v.Counted()
	return v[slices.Index(counts, slices.Max(counts))], true
}

// Step returns the wait for the voters. Once all present have chosen, it ends at
// once for a majority, and otherwise after a while.
func (v Vote) Step(voters []Seat) Step {
	step := Step{Awaited: slices.DeleteFunc(slices.Clone(voters), func(s Seat) bool { return v.Choice(s) != "" }), Auto: len(v) > 0}
	most, all := 0, 0
	for _, count := range v.Counted() {
		most, all = max(most, count), all+count
	}
	if 2*most <= all {
		step.Grace = splitGrace
	}
	return step
}

// Backing is the stored fact of a vote.
type Backing struct {
	Seat       Seat   `json:"seat"`
	Code       string `json:"code"`
	ByComputer bool   `json:"computer,omitempty"`
}

// With returns the vote after a Backing.
func (v Vote) With(b Backing) Vote {
	next := v.Back(b.Seat, b.Code)
	if b.ByComputer {
		p := &next[next.index(b.Code)]
		p.Computers = append(p.Computers, b.Seat)
	}
	return next
}
