package browsertest

import (
	"strconv"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
	"guessroom/rules/puzzletest"
)

// controlsOnShow names all that can be pressed or typed in on the host's page, but for the lines of its scoreboard.
const controlsOnShow = `[...document.querySelectorAll("a, button, summary, select, textarea, input:not(.unseen), .card-choice")]
	.filter(e => e.checkVisibility() && !e.closest("#tiles")).map(e => e.id || e.innerText || e.localName).join(" | ")`

// calm is stop for a desk between rounds.
func (tr *tour) calm(state, roles string) {
	tr.Helper()
	tr.stop(state, "host "+roles)
	if controls := tr.tabs["host"].Eval(controlsOnShow); strings.Count(controls, " | ")+1 > 14 {
		tr.Errorf("%s: the desk has more than 14 controls: %s", state, controls)
	}
}

// playWithSlips has the first few pupils crack 2521 well, and the rest guess what a row has ruled out.
func (tr *tour) playWithSlips() {
	for i, pupil := range tr.class {
		guesses := []string{"0011", "2233", "2415", "2521"}
		if i > 1 {
			guesses = []string{"0123", "0000", "4455", "2415", "2521"}[i%2:]
		}
		for _, guess := range guesses {
			pupil.Move("guess", guess)
		}
	}
}

func TestScreensOfAPlannedLesson(t *testing.T) {
	onTour(t, func(tr *tour) {
		tr.seat(webtest.ClassNames()[:12])
		tr.calm("no-plan", "")
		desk := tr.tabs["host"]
		desk.Click("#plans")
		desk.Count("#built-in-plans li", 10)
		tr.look("plans", "host")
		desk.Click("#plan-mastermind-deeper button")
		desk.Count("#plan", 1)
		tr.calm("taken-up", "")

		tr.host.Control("next_step", "")
		tr.stop("question", "host screen")
		for i, pupil := range tr.class {
			pupil.Answer(puzzletest.RightIf(i%3 != 0))
		}
		tr.calm("answers", "screen")
		tr.host.Control("review", "2")
		tr.calm("reasoning", "screen")

		tr.host.Start("mastermind", "", "puzzle", "2521")
		tr.class[0].Move("guess", "0011")
		tr.stop("playing", "host pupil")
		tr.tabs["pupil"].Until(`!document.getElementById("tiles").checkVisibility()`)
		tr.host.Control("end", "")
		tr.host.Start("mastermind", "", "puzzle", "2521")
		tr.playWithSlips()
		tr.host.Control("go_to_step", "3")
		tr.calm("plenary", "screen")
		tr.host.Control("next_step", "")
		tr.calm("talk", "screen pupil")
		desk.Click("#steps summary")
		tr.look("steps", "host")

		tr.host.Control("leave_plan", "")
		tr.host.Control("scores", "")
		tr.calm("between", "")
		desk.Click("#more > summary")
		tr.look("more", "host")
		tr.host.Control("review", "")
		tr.calm("review", "")
		tr.host.About("review", 2)
		tr.calm("one-board", "")
	})
}

func TestScreensOfPlenariesAndOfAClassWithoutDevices(t *testing.T) {
	onTour(t, func(tr *tour) {
		tr.seat(webtest.ClassNames()[:8])
		plenary := func(state string) {
			if tr.host.View().Text("round.ended") != "true" {
				tr.host.Control("end", "")
			}
			tr.host.Control("plenary", "")
			tr.stop(state, "screen")
			showing{tr, tr.tabs["screen"]}.look(state)
		}
		tr.host.Start("highlow", "", "format", "own_pace", "games", "1", "calls", "8")
		for i, pupil := range tr.class {
			for call := range 8 {
				pupil.Move("call", []string{"higher", "lower"}[(i+call)%2])
			}
		}
		plenary("cards")
		tr.host.Start("bikelock", "host")
		tr.host.Move("set", "0042")
		for clue := range 3 {
			tr.host.Move("clue", "")
			for i, pupil := range tr.class[1:] {
				pupil.Move("unlock", "77"+strconv.Itoa(i)+strconv.Itoa(clue))
			}
		}
		plenary("lock")
		for game, level := range map[string]string{"mastermind": "11", "highlow": "5"} {
			tr.host.Start(game, "", "format", "own_pace", "games", "1", "level", level)
			for i, pupil := range tr.class {
				pupil.Answer(puzzletest.RightIf(i%2 == 0))
			}
			plenary(game + "-puzzles")
		}
		tr.host.Start("mastermind", "", "length", "8", "guesses", "12", "puzzle", "55443322")
		for guess := range 12 {
			for i, pupil := range tr.class[:4] {
				pupil.Move("guess", strings.Repeat(strconv.Itoa(guess%6), 6)+strconv.Itoa(i)+strconv.Itoa(guess/6))
			}
		}
		plenary("long-codes")

		onTheWall := func(state string) {
			tr.stop(state, "host screen")
			showing{tr, tr.tabs["screen"]}.look(state)
		}
		tr.host.Start("mastermind", "", "format", "wall", "puzzle", "2521")
		for guess := range 9 {
			tr.host.Move("guess", "01"+strconv.Itoa(guess/3)+strconv.Itoa(guess%3))
		}
		onTheWall("no-devices")
		tr.host.Move("guess", "2521")
		onTheWall("no-devices-cracked")
		tr.host.Start("highlow", "", "format", "wall")
		tr.host.Move("call", "higher")
		onTheWall("no-devices-cards")
		tr.host.Control("end", "")
		tr.host.Start("bikelock", "", "format", "wall", "puzzle", "0042")
		tr.host.Move("unlock", "7777")
		tr.host.Move("pass", "")
		onTheWall("no-devices-lock")
	})
}

func TestScreensOfWritingAPlan(t *testing.T) {
	onTour(t, func(tr *tour) {
		tr.typed = append(tr.typed, "Fridays", "Ask why", "lee")
		// The room is about to leave its cookie, and a page that was open on it would be refused.
		tr.tabs["screen"].Go(tr.host.Base)
		tr.tabs["host"].Go(tr.host.Base)
		tr.host = tr.host.SignUp("lee")
		tab := tr.tabs["host"].As(tr.host, "plans")
		tab.Fill("#new-plan [name=title]", "Fridays")
		tab.Click("#new-plan button")
		tab.Pick("#mastermind-way", "tables")
		tab.Click("#start-mastermind .primary")
		tab.Fill("#step-1 textarea", "Ask why")
		tab.Click("#step-1 .primary")
		tab.Sees("#step-1 .note", "Ask why")
		tab.Click("#write-mastermind")
		tab.Count(".scripted #editor", 1)
		// All of these are tapped before the first is answered.
		tab.Eval(`for (const key of "241500112233") document.getElementById("key-" + key).click()`)
		tab.Count("#editor .given li:not(.blanks)", 2)
		tab.Click("#key-5")
		tab.Count("#tapped b", 13)
		tab.Click("#rub-out")
		tab.Count("#tapped b", 12)
		tr.look("editor", "host")
		tab.Click("#keep")
		tab.Sees("#step-2", "2415 0011 2233")
		tr.look("plan", "host")
		tab.Click("#write-highlow")
		for i, key := range []string{"K", "10", "Q", "8"} {
			tab.Click("#key-" + key)
			tab.Count("#tapped b", i+1)
		}
		tr.look("editor-cards", "host")
		tab.Go(tr.host.Base + "/worksheet?sheet=mastermind-4")
		tr.look("worksheet", "host")
	})
}
