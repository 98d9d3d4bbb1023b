package views

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"guessroom/rules"
	"guessroom/sessions/room"
)

// A Scene is all that a room's page is drawn from.
type Scene struct {
	Site  Site
	Games Games
	room.View
	// Follow is the side whose board the viewer has opened, or 0.
	Follow int
	// Notice and Typed are a refusal and the form that caused it, for a page
	// without scripts.
	Notice string
	Typed  map[string]string
	// Pass is one that the host has just asked for.
	Pass *room.Pass
	// Replaying is set for a step of a finished round, which takes no moves.
	Replaying bool
}

func (s Scene) path(route ...string) string { return s.Site.Room(s.ID, route...) }

func (s Scene) game() Game { return s.Games.of(s.Public) }

func (s Scene) live() bool { return s.Round != nil && !s.Round.Over }

// playing reports whether the page shows a round, live or just over.
func (s Scene) playing() bool { return s.Round != nil && !s.Finished }

func (s Scene) answering() bool { return s.live() && !s.Replaying }

func (s Scene) hosting() bool { return s.You != nil && s.You.Desk != nil }

// me returns the viewer's line of the scoreboard, if they have one.
func (s Scene) me() (room.Player, bool) {
	if s.You == nil {
		return room.Player{}, false
	}
	return s.Player(s.You.Seat)
}

// setter returns the setter as the middle of a sentence names them.
func (s Scene) setter() string {
	if s.Round.Setter == rules.Computer {
		return "the computer"
	}
	if p, ok := s.Player(s.Round.Setter); ok {
		return isolate(p.Name)
	}
	if s.Round.Setter == room.Host {
		return "the host"
	}
	return "the setter"
}

// answered says "21 of 29", counting those who have answered or are present.
func (s Scene) answered(guessers []rules.Seat, done func(rules.Seat) bool) (count int, text string) {
	expected := 0
	for _, seat := range guessers {
		p, _ := s.Player(seat)
		if done(seat) {
			count++
		} else if p.Present {
			expected++
		}
	}
	return count, fmt.Sprintf("%d of %d", count, count+expected)
}

// standings returns the players, best first.
func standings(players []room.Player) []room.Player {
	return slices.SortedStableFunc(slices.Values(players), func(a, b room.Player) int { return cmp.Compare(a.Rank, b.Rank) })
}

// prompt is the game's while a round shows, and the room's own otherwise.
func (s Scene) prompt() Prompt {
	me, plays := s.me()
	switch {
	case s.Round == nil && s.Closed:
		return Prompt{Title: "This room is closed"}
	case s.Round == nil && s.hosting():
		return Prompt{Title: cmp.Or(s.Title, "Your room is open")}
	case s.Round == nil && plays:
		return Prompt{Title: "You’re in, " + isolate(me.Name), Detail: cmp.Or(when(me.Team != 0, "You are in "+teamName(me.Team)), "The host starts the game")}
	case s.Round == nil:
		return Prompt{Title: cmp.Or(s.Title, "Welcome to Guessroom")}
	case s.Finished && s.winningTeams() != "":
		return Prompt{Title: s.winningTeams(), Detail: when(plays, "You came "+ordinal(me.Rank))}
	case s.Finished && plays && me.Rank == 1 && me.Points > 0:
		return Prompt{Title: "You win!", Detail: count(me.Points, "point")}
	case s.Finished && plays:
		return Prompt{Title: "You came " + ordinal(me.Rank), Detail: count(me.Points, "point")}
	case s.Finished:
		return Prompt{Title: s.winners()}
	}
	p := s.game().Prompt(s)
	if s.Paused {
		return Prompt{Title: "Paused"}
	}
	switch {
	case !plays:
	case s.Round.Over && s.NewTeams && me.Team != 0:
		p.Detail = "You are in " + teamName(me.Team)
	case s.Round.Over && me.Points == 0:
		p.Detail = "No points yet"
	case s.Round.Over && len(s.Players) == 1:
		p.Detail = "+" + count(me.Gained, "point")
	case s.Round.Over:
		p.Detail = when(me.Seat != s.Round.Setter, fmt.Sprintf("+%d · ", me.Gained)) + ordinal(me.Rank) + " place"
	case s.You.Side == 0 && me.Seat != s.Round.Setter:
		p.Detail = "You play from the next round"
	}
	return p
}

func (s Scene) winningTeams() string {
	var numbers []string
	for _, t := range s.Teams {
		if t.Rank == 1 && t.Points > 0 {
			numbers = append(numbers, strconv.Itoa(t.Number))
		}
	}
	if len(numbers) == 1 {
		return "Team " + numbers[0] + " wins!"
	}
	return when(len(numbers) > 1, "Teams "+rules.List(numbers, "and")+" win!")
}

func (s Scene) winners() string {
	steps := s.podium()
	switch {
	case len(steps) == 0:
		return "Final scores"
	case len(steps[0]) == 1:
		return isolate(steps[0][0].Name) + " wins!"
	case len(steps[0]) == 2:
		return isolate(steps[0][0].Name) + " and " + isolate(steps[0][1].Name) + " win!"
	}
	return count(len(steps[0]), "winner") + "!"
}

// podium returns those who scored and rank in the first three, grouped by rank.
func (s Scene) podium() (steps [][]room.Player) {
	for _, p := range standings(s.Players) {
		switch last := len(steps) - 1; {
		case p.Rank > 3 || p.Points == 0:
		case last >= 0 && steps[last][0].Rank == p.Rank:
			steps[last] = append(steps[last], p)
		default:
			steps = append(steps, []room.Player{p})
		}
	}
	return steps
}

func (s Scene) progress() string {
	switch {
	case s.Round == nil && s.Closed:
		return ""
	case s.Round == nil && len(s.Players) == 0:
		return "Waiting for players"
	case s.Round == nil:
		away := len(slices.DeleteFunc(slices.Clone(s.Players), func(p room.Player) bool { return p.Present }))
		return count(len(s.Players), "player") + when(away > 0, fmt.Sprintf(", %d away", away))
	case s.Finished:
		return count(s.Round.Number, "round") + " played"
	}
	return s.game().Progress(s)
}
