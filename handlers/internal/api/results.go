package api

import (
	"guessroom/rules"
	"guessroom/sessions/view"
)

type resultsJSON struct {
	Rounds []playedJSON `json:"rounds"`
}

type playedJSON struct {
	Number int         `json:"number"`
	Lesson int         `json:"lesson"`
	Game   string      `json:"game"`
	Format view.Format `json:"format"`
	Lines  []lineJSON  `json:"lines"`
	*cupJSON
}

type lineJSON struct {
	Seat         rules.Seat  `json:"seat"`
	State        view.Handed `json:"state"`
	Points       *int        `json:"points"`
	Games        int         `json:"games"`
	MeanGuesses  *float64    `json:"mean_guesses"`
	WorstGuesses *int        `json:"worst_guesses"`
	Failures     int         `json:"failures"`
}

// Results returns each player's line in each round that counts.
func Results(results view.Results) any {
	out := resultsJSON{Rounds: []playedJSON{}}
	players := results.Attending()
	for _, round := range results.Counted() {
		played := playedJSON{Number: round.Number, Lesson: round.Lesson, Game: round.Game, Format: round.Format, Lines: []lineJSON{}, cupJSON: toCupJSON(round.Cup, 0)}
		for _, p := range players {
			if round.IsFor(p.Seat) {
				played.Lines = append(played.Lines, toLineJSON(round, p))
			}
		}
		out.Rounds = append(out.Rounds, played)
	}
	return out
}

func toLineJSON(round view.Played, p view.Player) lineJSON {
	effort := round.Efforts[p.Seat]
	line := lineJSON{Seat: p.Seat, State: round.Handed(p.Seat), Games: effort.Games, Failures: effort.Games - effort.Solved}
	if scored, has := round.Lines[p.Seat]; has {
		line.Points = new(scored.Worth())
	}
	if effort.Solved > 0 {
		line.MeanGuesses, line.WorstGuesses = new(float64(effort.Guesses)/float64(effort.Solved)), new(effort.WorstGuesses)
	}
	return line
}

type standingsJSON struct {
	RankedBy string         `json:"ranked_by"`
	Lines    []standingJSON `json:"lines"`
}

type standingJSON struct {
	Seat     rules.Seat `json:"seat"`
	Rank     int        `json:"rank"`
	Games    int        `json:"games"`
	Mean     float64    `json:"mean"`
	Margin   float64    `json:"margin"`
	Worst    float64    `json:"worst"`
	Failures int        `json:"failures"`
	Unplayed int        `json:"unplayed"`
	Close    bool       `json:"too_close"`
}

// Standings returns the ranking of a contest.
func Standings(standings view.Standings) any {
	out := standingsJSON{RankedBy: "points", Lines: []standingJSON{}}
	if standings.BySkill {
		out.RankedBy = "skill"
	}
	for _, line := range standings.Lines {
		out.Lines = append(out.Lines, standingJSON(line))
	}
	return out
}
