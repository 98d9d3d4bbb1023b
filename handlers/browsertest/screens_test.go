package browsertest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

func TestScreensFront(t *testing.T) { onTour(t, tourFront) }

func tourFront(tr *tour) {
	tr.stop("empty", "host screen watch")
	tr.seat(webtest.ClassNames())
	tr.host.Control("title", "7B Maths")
	tr.host.Control("list", "")
	tr.stop("lobby", "host screen pupil watch")
	tr.tabs["host"].Click("#mastermind-options summary")
	tr.tabs["host"].Click("#settings > summary")
	tr.look("unfolded", "host")

	visitor := tr.tabs["watch"]
	visitor.Tolerate("status of 404", "status of 403")
	visitor.Go(tr.host.URL("/"))
	tr.tabs["host"].Go(tr.host.URL("/"))
	tr.look("home", "watch host")
	visitor.Fill("#pin", "000 000")
	visitor.Fill("#name", "Mia\r")
	tr.sees(visitor, "#problem", "No room has that PIN")
	tr.look("wrong-pin", "watch")
	visitor.Go(tr.host.URL("/join?key=" + tr.host.View().Text("key")))
	tr.look("link", "watch")
	visitor.Go(tr.host.URL(""))
	tr.look("no-seat", "watch")

	if tr.pseudo {
		visitor.Eval(`document.querySelector("main").insertAdjacentHTML("beforeend", '<p aria-label="Missed label">Missed text</p><button>' + "áá".repeat(200))`)
		if bare, clipped := tr.bareEnglish(visitor), visitor.Eval(clippedText); bare != "Missed label; Missed text" || !strings.Contains(clipped, "by button") {
			tr.Errorf("the checks found only %q to be bare, and %q to be clipped", bare, clipped)
		}
	}
	if tr.axe != "" {
		visitor.Eval(`document.querySelector("main").append(document.createElement("input"))`)
		if !strings.HasPrefix(visitor.Audit(tr.axe), "label") {
			tr.Error("the audit overlooks a field without a label")
		}
	}
}

func (tr *tour) guessAtRandom(players []*client, length, colors, most int, code string) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, player := range players {
		for range 1 + rng.IntN(most) {
			guess := make([]byte, length)
			for i := range guess {
				guess[i] = byte('0' + rng.IntN(colors))
			}
			if string(guess) != code {
				player.Move("guess", string(guess))
			}
		}
		if rng.IntN(3) == 0 && code != "" {
			player.Move("guess", code)
		}
	}
}

func TestScreensRace(t *testing.T) { onTour(t, tourRace, "ar") }

func tourRace(tr *tour) {
	tr.seat(webtest.ClassNames())
	pupil := tr.tabs["pupil"]
	tr.start("mastermind")
	tr.stop("choosing", "setter pupil screen")
	tr.setter().Move("set", "2521")
	tr.stop("first-guess", "pupil")
	tr.guessAtRandom(tr.guessers()[1:], 4, 6, 5, "2521")
	for _, guess := range []string{"0011", "0233", "2415"} {
		tr.class[0].Move("guess", guess)
	}
	tr.stop("racing", "host screen setter watch")
	pupil.Count("#mine li", 4)
	pupil.Pegs("03")
	tr.look("draft", "pupil")
	pupil.Tolerate("status of 422")
	pupil.Click("[data-submit]")
	tr.sees(pupil, "#notice", "A guess has 4 digits")
	tr.look("refused", "pupil")
	pupil.Click("#how summary")
	tr.look("rules", "pupil")
	tr.class[0].Move("guess", "2521")
	tr.tabs["setter"].Click("#t4 a")
	tr.sees(tr.tabs["setter"], "#followed", "Chloé’s board")
	tr.stop("solved", "pupil setter")
	tr.host.Control("end", "")
	tr.stop("over", "host screen pupil watch")
	tr.host.Control("finish", "")
	tr.stop("final", "host screen pupil")

	tr.start("mastermind", "length", "8", "colors", "10", "guesses", "20", "seconds", "300")
	tr.setter().Move("set", "98765432")
	tr.guessAtRandom(tr.guessers()[1:], 8, 10, 2, "98765432")
	for i := range 12 {
		tr.class[0].Move("guess", fmt.Sprint(91827364+i*111))
	}
	tr.stop("largest", "screen pupil")
}

func TestScreensSharedBoard(t *testing.T) { onTour(t, tourSharedBoard) }

func tourSharedBoard(tr *tour) {
	tr.seat(webtest.ClassNames())
	tr.start("mastermind", "sides", "all")
	tr.setter().Move("set", "2521")
	tr.stop("no-proposal", "screen pupil")
	for _, guess := range []string{"0011", "0233", "2415"} {
		tr.class[1].Move("guess", guess)
		tr.host.Control("advance", "")
	}
	for i, player := range tr.guessers()[:21] {
		player.Move("guess", []string{"0351", "2521", "0351", "2541", "0351", "2521", "5412"}[i%7])
	}
	tr.stop("vote", "host screen pupil setter")
	for _, player := range tr.guessers() {
		player.Move("guess", "2521")
	}
	tr.stop("over", "screen pupil")
}

func (tr *tour) call(players []*client, cards int) {
	for card := range cards {
		for i, player := range players {
			player.Move("call", []string{"higher", "lower", "higher", "higher", "lower", "equal", "lower"}[(i*i+card*(i+1))%7])
		}
		if len(players) == len(tr.guessers()) {
			tr.host.Control("advance", "")
		}
	}
}

func TestScreensHighLow(t *testing.T) { onTour(t, tourHighLow) }

func tourHighLow(tr *tour) {
	tr.seat(webtest.ClassNames())
	tr.start("highlow", "calls", "5", "seconds", "90")
	tr.setter().Move("shuffle", "")
	tr.stop("deck", "screen setter pupil")
	tr.setter().Move("flip", "")
	tr.call(tr.guessers(), 3)
	tr.call(tr.guessers()[:21], 1)
	tr.stop("calling", "host screen pupil setter watch")
	tr.call(tr.guessers(), 2)
	tr.stop("over", "screen pupil")

	tr.start("highlow", "deal", "pairs", "calls", "26")
	for range 41 {
		tr.host.Control("advance", "")
	}
	tr.call(tr.guessers(), 1)
	tr.stop("pair", "screen pupil")
}

func TestScreensAnyClassFitsTheProjector(t *testing.T) { onTour(t, tourAnyClassFitsTheProjector) }

func tourAnyClassFitsTheProjector(tr *tour) {
	tr.seat([]string{"Maximiliana Wolkenberger", "علی رضا", "李"})
	for _, size := range []int{3, 12, 50, 200} {
		for n := len(tr.class); n < size; n++ {
			name := strings.TrimSuffix(fmt.Sprint(webtest.ClassNames()[n%30], " ", 1+n/30), " 1") // a namesake would be asked who they are
			tr.class = append([]*client{tr.host.Join(name)}, tr.class...)
		}
		tr.start("mastermind")
		tr.setter().Move("set", "2521")
		tr.class[size-3].Move("guess", "2521")
		tr.guessAtRandom(tr.class[:min(size-3, 40)], 4, 6, 1, "2521")
		tr.stop(fmt.Sprint("race-", size), "screen")
		tr.host.Control("end", "")
		tr.stop(fmt.Sprint("scores-", size), "screen")
		tr.start("highlow")
		tr.setter().Move("flip", "")
		tr.stop(fmt.Sprint("calls-", size), "screen")
		tr.host.Control("end", "")
		tr.host.Control("finish", "")
		tr.stop(fmt.Sprint("final-", size), "screen")
	}
}

func TestScreensDesk(t *testing.T) { onTour(t, tourDesk) }

func tourDesk(tr *tour) {
	tr.seat(webtest.ClassNames()[:29])
	desk, pupil, visitor := tr.tabs["host"], tr.tabs["pupil"], tr.tabs["watch"]
	tr.tabs["setter"].As(tr.host.Join("sh1t"), "")
	tr.host.Control("lock", "")
	tr.stop("withheld", "setter screen")
	tr.start("mastermind", "seconds", "300")
	tr.setter().Move("set", "2521")
	tr.guessAtRandom(tr.guessers(), 4, 6, 3, "2521")
	tr.host.About("remove", "5,6")
	tr.stop("race", "host")
	desk.Click("#withheld summary")
	desk.Click("#ask-hand_over summary")
	desk.Click("#ask-end summary")
	tr.look("asking", "host")
	desk.Go(tr.host.URL("")).Click("#headcount")
	desk.Click("#p4-chosen")
	tr.look("players", "host")
	desk.Click(".with-chosen [value=show_code]")
	link := desk.Until(`document.querySelector("#pass-link")?.value`)
	tr.look("pass", "host")
	visitor.Go(strings.Replace(link, "http://192.168.1.20:8080", tr.host.Base, 1))
	tr.look("carry-on", "watch")
	tr.host.Control("pause", "")
	tr.stop("paused", "host screen pupil")

	pupil.Click("#me summary")
	tr.look("leaving", "pupil")
	pupil.Go(tr.host.URL("/join?key=" + tr.host.View().Text("key")))
	tr.look("next-pupil", "pupil")
	visitor.Tolerate("status of 403")
	visitor.As(tr.class[3], "")
	tr.look("removed", "watch")
	visitor.Go("about:blank")

	tr.host.Control("end", "")
	tr.start("highlow", "calls", "3")
	tr.setter().Move("flip", "")
	tr.call(tr.class[5:25], 1)
	tr.host.Control("close", "")
	tr.stop("closed", "host screen")
	desk.Click("#results")
	tr.sees(desk, "h1", "Results")
	tr.look("results", "host")
}
