package browsertest

import (
	"fmt"
	"testing"

	"guessroom/handlers/webtest"
	"guessroom/rules/puzzletest"
)

func TestScreensLadder(t *testing.T) { onTour(t, tourLadder) }

func (tr *tour) setLevel(game string, level int) {
	tr.host.OK(tr.host.Post("controls", fields{"action": "set_level", "seat": 2, "game": game, "value": level}))
}

func tourLadder(tr *tour) {
	tr.seat(webtest.ClassNames()[:8])
	ada, phone := tr.class[0], tr.tabs["pupil"]
	phone.Click("#first-game > summary")
	phone.Click(".guided details summary")
	tr.look("first-game", "pupil")

	tr.host.Start("mastermind", "", "level", "auto", "games", "0")
	tr.stop("first", "pupil host screen")
	ada.Answer(puzzletest.Right)
	ada.Move("next", "")
	ada.Answer(puzzletest.Right)
	tr.stop("climbed", "pupil")
	tr.setLevel("mastermind", 12)
	ada.Move("next", "")
	ada.Move("hint", "")
	ada.Move("hint", "")
	tr.stop("hinted", "pupil")
	ada.Answer(puzzletest.Wrong)
	tr.stop("slipped", "pupil")
	tr.host.Control("end", "")

	tr.setLevel("highlow", 5)
	tr.host.Start("highlow", "", "level", "auto")
	tr.stop("cards", "pupil")
	ada.Answer(puzzletest.Wrong)
	tr.stop("counted", "pupil")
	tr.host.Control("end", "")
	tr.tabs["host"].Go(tr.host.URL("levels"))
	tr.look("levels", "host")
}

func TestScreensPuzzles(t *testing.T) { onTour(t, tourPuzzles) }

func tourPuzzles(tr *tour) {
	tr.seat(webtest.ClassNames()[:8])
	for _, puzzle := range [][2]string{{"highlow", "3"}, {"mastermind", "11"}} {
		tr.host.Start(puzzle[0], "", "level", puzzle[1])
		for i, pupil := range tr.guessers() {
			pupil.Answer(puzzletest.RightIf(i%3 == 0))
		}
		tr.stop("asked", "screen setter")
		tr.host.Control("end", "")
		tr.host.Control("review", "")
		tr.stop("reviewed", "screen")
	}
	tr.tabs["setter"].As(tr.class[1], "rounds/2")
	tr.look("review", "setter")

	tr.host.Start("mastermind", "", "puzzle", "2415")
	tr.class[0].Move("guess", "2415")
	tr.tabs["pupil"].Click("#to-ladder")
	tr.tabs["pupil"].Count("#to-race", 1)
	tr.look("beside-race", "pupil")

	alone := tr.tabs["watch"].Go(tr.host.URL("/"))
	alone.Click("#daily")
	alone.Live().Pegs(alone.Eval(`document.querySelector("#given .pegs").textContent`))
	alone.Click("[data-submit]")
	alone.Count("#daily-result", 1)
	tr.look("daily", "watch")
}

func TestScreensOfAQuestionAtEverySize(t *testing.T) {
	onTour(t, func(tr *tour) {
		tr.seat(webtest.ClassNames()[:8])
		for _, rows := range []int{1, 3, 5, 7, 12, 20} {
			puzzle, colours, repeats := "22", "3", "on"
			if rows > 1 {
				puzzle, colours, repeats = "987", "10", "off"
			}
			if rows > 3 {
				puzzle = "98765432"
			}
			length := len(puzzle)
			for row := range rows {
				puzzle += fmt.Sprintf(" %0*d", length, row+1)
			}
			tr.host.Start("mastermind", "", "puzzle", puzzle, "colors", colours, "repeats", repeats)
			tr.tabs["screen"].Count("#given li", rows)
			tr.tabs["screen"].Sees("#colours .pegs", "2")
			if repeats == "off" {
				tr.tabs["screen"].Count("#no-repeats", 1)
			}
			showing{tr, tr.tabs["screen"]}.look(fmt.Sprint(rows, "-rows"))
			if rows == 3 {
				tr.stop("watching", "watch")
			}
			tr.host.Control("end", "")
		}
	})
}

func TestALadderIsClimbedByKeyboardAndWithoutScripts(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada, ben, browser := host.Join("Ada"), host.Join("Ben"), webtest.NewBrowser(t)
	keys, plain := browser.Device("Ada", webtest.Laptop).As(ada, "").Live(), browser.Device("Ben", webtest.Phone).DisableScripts()
	desk := browser.Device("host", webtest.Laptop).As(host, "").Live()
	ben.View()
	desk.Pick("#mastermind-way", "ladder")
	desk.Click("#start-mastermind .primary")
	for _, level := range []string{"2", "3"} {
		keys.Sees("h1", "Which code fits every row?")
		keys.Press(puzzletest.Right(ada.View().Body) + "\r")
		keys.Sees("h1", "Up to level "+level)
		keys.Press("\r")
	}
	keys.Sees("#path", "Level 3")

	plain.As(ben, "")
	plain.Fill("[data-draft]", puzzletest.Wrong(ben.View().Body)+"\r")
	plain.Sees("#reason", "row 1 would have 2 exact")
	plain.Click("#take-hint")
	plain.Count("#hint li", 2)
	plain.Click("#next-game")
	plain.Sees("#progress", "Puzzle 2")
}
