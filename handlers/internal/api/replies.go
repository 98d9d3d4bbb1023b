// Package api shapes the replies that programs get. Each function returns a value to be
// encoded as JSON. The names in it are a contract with programs: add, but never change.
package api

import (
	"slices"

	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

// View returns a room as one viewer sees it.
func View(seen view.View) any { return toJSON(seen) }

// Admission returns the view of a seat that has just been taken, with its token.
func Admission(seen view.View, token sessions.Token) any {
	reply := toJSON(seen)
	reply.Token = token
	return reply
}

// Screen returns the projector's view, with the way into the room.
func Screen(seen view.View, door view.Door) any {
	reply := toJSON(seen)
	reply.joiningJSON = new(joiningJSON(door))
	return reply
}

// Outcome returns a seat's view after its action, with any pass, taps or class list that the action gave.
func Outcome(seen view.View, aim view.Focus, outcome room.Outcome, passLink func(code string) string) any {
	reply := toJSON(seen)
	if aim.Round != 0 && seen.Round != nil && seen.Round.IsContest() && seen.You.Desk == nil {
		// A program makes a thousand moves, and its rivals would be most of each reply.
		reply.Players = slices.DeleteFunc(reply.Players, func(p playerJSON) bool { return p.Seat != seen.You.Seat })
	}
	if pass := outcome.Pass; pass != nil {
		reply.Pass = &passJSON{Code: pass.Code, Link: passLink(pass.Code)}
	}
	if taps := outcome.Taps; taps != nil {
		for _, t := range taps.List {
			reply.Taps = append(reply.Taps, tapJSON{Tap: t.Number, At: t.At.UTC(), Rounds: t.Rounds, Dropped: t.Dropped})
		}
	}
	if pasted := outcome.Pasted; pasted != nil {
		reply.Names, reply.Codes = pasted.Names, pasted.Slips
		reply.LeftOut = new(pasted.LeftOut())
	}
	return reply
}

// Review returns the view of a finished game, with what its review found. The board has everybody's
// play, so it is only for a caller who may see that.
func Review(seen view.View, review view.Review) any {
	reply := toJSON(seen)
	if !review.Sight.All {
		reply.Round.Board = nil
	}
	return struct {
		viewJSON
		Review any `json:"review"`
	}{reply, review.OwnFindings}
}

// Replay returns the view of a finished game at one of its steps.
func Replay(seen view.View, step, steps int) any {
	reply := toJSON(seen)
	reply.You = nil // the hand is the followed seat's, not the caller's
	return struct {
		viewJSON
		Step  int `json:"step"`
		Steps int `json:"steps"`
	}{reply, step, steps}
}

// Calls returns a spectator's tally.
func Calls(calls view.Calls) any {
	return struct {
		Call  string `json:"call"`
		Made  int    `json:"made"`
		Right int    `json:"right"`
	}{calls.Open, calls.Made, calls.Right}
}

// Rooms returns the rooms that the home page lists.
func Rooms(listed []*view.Public) any {
	type listing struct {
		Room    string `json:"room"`
		Title   string `json:"title"`
		Players int    `json:"players"`
	}
	rooms := make([]listing, len(listed))
	for i, r := range listed {
		rooms[i] = listing{Room: r.ID, Title: r.Title, Players: len(r.Players)}
	}
	return map[string][]listing{"rooms": rooms}
}

// Error returns a refusal or a failure.
func Error(code, message string) any {
	return map[string]map[string]string{"error": {"code": code, "message": message}}
}
