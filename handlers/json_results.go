package handlers

import (
	"guessroom/rules"
	"guessroom/sessions/room"
)

// The names in this file are a contract with programs: add, but never change.

type resultsJSON struct {
	Rounds []playedJSON `json:"rounds"`
}

type playedJSON struct {
	Number int         `json:"number"`
	Lesson int         `json:"lesson"`
	Game   string      `json:"game"`
	Format room.Format `json:"format"`
	Lines  []lineJSON  `json:"lines"`
}

type lineJSON struct {
	Seat         rules.Seat `json:"seat"`
	State        string     `json:"state"`
	Points       *int       `json:"points"`
	Games        int        `json:"games"`
	MeanGuesses  *float64   `json:"mean_guesses"`
	WorstGuesses *int       `json:"worst_guesses"`
	Failures     int        `json:"failures"`
}

func toResultsJSON(results room.Results) resultsJSON {
	out := resultsJSON{Rounds: []playedJSON{}}
	for _, round := range results.Counted() {
		played := playedJSON{Number: round.Number, Lesson: 1, Game: round.Game, Format: round.Format, Lines: []lineJSON{}}
		for _, p := range results.Players {
			played.Lines = append(played.Lines, toLineJSON(round, p))
		}
		out.Rounds = append(out.Rounds, played)
	}
	return out
}

func toLineJSON(round room.Played, p room.Player) lineJSON {
	effort, started := round.Efforts[p.Seat]
	if !started {
		return lineJSON{Seat: p.Seat, State: "missing"}
	}
	line := lineJSON{Seat: p.Seat, State: "started", Games: effort.Games, Failures: effort.Games - effort.Solved}
	if effort.Done {
		line.State = "done"
	}
	switch scored, has := round.Lines[p.Seat]; {
	case scored.Set:
		line.Points = new(p.Average)
	case has:
		line.Points = new(scored.Points)
	}
	if effort.Solved > 0 {
		line.MeanGuesses, line.WorstGuesses = new(float64(effort.Guesses)/float64(effort.Solved)), new(effort.WorstGuesses)
	}
	return line
}
