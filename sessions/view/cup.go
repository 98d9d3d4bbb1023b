package view

import (
	"slices"

	"guessroom/rules"
)

// MostInCup is the most sides that a cup has. It has one table fewer.
const MostInCup = 128

// These are a cup's own options: how many of the best it takes, and whether teams play.
const (
	OptionTop   = "top"
	OptionSides = "sides"
)

// Tops returns the values that OptionTop can have, besides 0 for everybody.
func Tops() []int { return []int{8, 4, 2} }

// A Bracket is a cup's draw, as far as it has been played. It is stored as it is. A change makes
// a new Bracket, so views share one.
type Bracket struct {
	Teams bool      `json:"teams,omitempty"` // the sides are teams, and otherwise players
	Sides []CupSide `json:"sides"`           // in the order of their IDs
	// Matches have every pairing of the draw, byes too, stage by stage. The last is the final.
	Matches []Match `json:"matches"`
}

// A CupSide is a player or a team in a cup.
type CupSide struct {
	ID    int          `json:"id"` // the player's seat, or the team's number
	Seats []rules.Seat `json:"seats"`
	Name  string       `json:"name,omitempty"` // a team's, if it has been given one
}

// A Match is two sides at one table, or else a bye, which has one side and no table.
type Match struct {
	Stage int    `json:"stage"` // from 1
	Table int    `json:"table,omitempty"`
	Sides [2]int `json:"sides"` // 0 for a side that is not known yet

	Games   int     `json:"games,omitempty"` // how many its table has started
	Playing bool    `json:"playing,omitempty"`
	Ready   [2]bool `json:"ready,omitzero"` // each side has asked for the next game
	Ties    int     `json:"ties,omitempty"` // how many games have ended level

	Verdict
}

// A Verdict is what has come of a match's latest game.
type Verdict struct {
	Winner    int      `json:"winner,omitempty"` // 0 until there is one
	DecidedBy Deciding `json:"by,omitempty"`
	Points    [2]int   `json:"points,omitzero"`
	Skills    [2]int   `json:"skills,omitzero"` // only if the Points were level
}

// Deciding is how a match was won, as programs and the log write it.
type Deciding string

// The ways to win a match. The first four are tried in this order.
const (
	ByPoints      Deciding = "points"
	BySkill       Deciding = "skill"
	ByAnotherGame Deciding = "another_game"
	ByLot         Deciding = "lot"
	ByHost        Deciding = "host"
	ByWalkover    Deciding = "walkover" // the other side had gone, or made no move
)

// IsBye reports whether the one side goes through without playing.
func (m Match) IsBye() bool { return m.Table == 0 }

// Paired reports whether both sides are known.
func (m Match) Paired() bool { return m.Sides[0] != 0 && m.Sides[1] != 0 }

// Waiting reports whether the match needs a game, and could start it.
func (m Match) Waiting() bool { return m.Paired() && m.Winner == 0 && !m.Playing }

// IndexOf returns 0 or 1 for one of the Sides, and -1 for any other.
func (m Match) IndexOf(side int) int {
	if side == 0 {
		return -1
	}
	return slices.Index(m.Sides[:], side)
}

// Final returns the last match.
func (b *Bracket) Final() Match { return b.Matches[len(b.Matches)-1] }

// Stages returns how many stages the cup has. That is the final's stage.
func (b *Bracket) Stages() int { return b.Final().Stage }

// Champion returns the side that has won the final, or 0.
func (b *Bracket) Champion() int { return b.Final().Winner }

// WaitsForHost reports whether a match is a final that has not begun. A cup of two has had the host's word already.
func (b *Bracket) WaitsForHost(m Match) bool {
	return m.Stage == b.Stages() && m.Stage > 1 && m.Games == 0
}

// Next returns the index of the match that the winner of another goes on to. After the final it is past the last.
func (b *Bracket) Next(i int) int { return (len(b.Matches)+1)/2 + i/2 }

// IndexAt returns the index of the match at a table, or -1.
func (b *Bracket) IndexAt(table int) int {
	return slices.IndexFunc(b.Matches, func(m Match) bool { return m.Table == table && !m.IsBye() })
}

// At returns the match at a table, if there is one.
func (b *Bracket) At(table int) (Match, bool) {
	if i := b.IndexAt(table); i >= 0 {
		return b.Matches[i], true
	}
	return Match{}, false
}

// MayUndo reports whether a match's result can still change, since the next has not begun.
func (b *Bracket) MayUndo(table int) bool {
	i := b.IndexAt(table)
	if i < 0 || !b.Matches[i].Paired() {
		return false
	}
	next := b.Next(i)
	return next >= len(b.Matches) || b.Matches[next].Games == 0 && b.Matches[next].Winner == 0
}

// Side returns the zero CupSide for an ID that no side has.
func (b *Bracket) Side(id int) CupSide {
	if i, found := slices.BinarySearchFunc(b.Sides, id, func(s CupSide, id int) int { return s.ID - id }); found {
		return b.Sides[i]
	}
	return CupSide{}
}

// SideOf returns the side that a seat plays for, or 0.
func (b *Bracket) SideOf(seat rules.Seat) int {
	if !b.Teams {
		return b.Side(int(seat)).ID
	}
	for _, side := range b.Sides {
		if slices.Contains(side.Seats, seat) {
			return side.ID
		}
	}
	return 0
}

// Furthest returns the latest match that a side has reached, if it is in the cup.
func (b *Bracket) Furthest(side int) (Match, bool) {
	for _, m := range slices.Backward(b.Matches) {
		if m.IndexOf(side) >= 0 {
			return m, true
		}
	}
	return Match{}, false
}

// Ahead returns the match that a side is playing or has yet to play, if it has one.
func (b *Bracket) Ahead(side int) (Match, bool) {
	m, reached := b.Furthest(side)
	return m, reached && m.Winner == 0
}

// Points returns what a side has earned: 100 for the champion, and otherwise an equal step for each stage that it has reached.
func (b *Bracket) Points(side int) int {
	m, _ := b.Furthest(side)
	if side != 0 && side == b.Champion() {
		return 100
	}
	return 100 * m.Stage / (b.Stages() + 1)
}

// Pairings returns the matches whose sides are both known.
func (b *Bracket) Pairings() []Match {
	return slices.DeleteFunc(slices.Clone(b.Matches), func(m Match) bool { return !m.Paired() })
}

// Clone returns a copy whose Sides and Matches can be replaced.
func (b *Bracket) Clone() *Bracket {
	return &Bracket{Teams: b.Teams, Sides: slices.Clone(b.Sides), Matches: slices.Clone(b.Matches)}
}

// Swapped returns the bracket with two seats' places exchanged. It is nil for nil.
func (b *Bracket) Swapped(swap rules.Swap) *Bracket {
	if b == nil {
		return nil
	}
	b = b.Clone()
	swapped := func(side int) int {
		if b.Teams || side == 0 {
			return side
		}
		return int(swap.Of(rules.Seat(side)))
	}
	for i, side := range b.Sides {
		b.Sides[i].ID, b.Sides[i].Seats = swapped(side.ID), swap.OfEach(side.Seats)
	}
	slices.SortFunc(b.Sides, func(a, b CupSide) int { return a.ID - b.ID })
	for i, m := range b.Matches {
		b.Matches[i].Sides, b.Matches[i].Winner = [2]int{swapped(m.Sides[0]), swapped(m.Sides[1])}, swapped(m.Winner)
	}
	return b
}
