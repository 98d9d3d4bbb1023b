package browsertest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"

	"guessroom/handlers/webtest"
)

func TestScreensClassList(t *testing.T) { onTour(t, tourClassList) }

func tourClassList(tr *tour) {
	desk, pupil := tr.tabs["host"], tr.tabs["pupil"]
	desk.Tolerate("status of 422")
	desk.Live().Under("#more", "#class-list")
	desk.Count("#pasted", 1)
	tr.look("empty", "host")
	var pasted []string
	for i, name := range webtest.ClassNames() {
		pasted = append(pasted, fmt.Sprint(1040+i, "\t", []string{"Featherstonehaugh", "Li", "Adeyemi"}[i%3], "\t", name))
	}
	tr.typed = pasted
	desk.Eval(fmt.Sprintf(`pasted.value = %q`, strings.Join(pasted, "\n")))
	desk.Click("#preview")
	desk.Count("#problem", 1)
	tr.look("unclear", "host")
	desk.Choose("#first-column", "Ada · Ben · Chloé")
	desk.Choose("#last-column", "Featherstonehaugh · Li · Adeyemi")
	desk.Click("#preview")
	desk.Until(`document.getElementById("name-1")?.value === "Ben Li"`)
	desk.Click("#tick-1")
	desk.Sees("#found-title", "29")
	tr.look("preview", "host")
	desk.Click("#tick-1")
	desk.Fill("#class-title", "7B")
	tr.tabs["screen"].Go("about:blank") // only the account may project from now on
	desk.Click("#keep")
	fillAccount(desk)
	desk.Count("#kept li", 30)
	tr.host = tr.host.SignIn("lee")
	desk.Click("#slips")
	desk.Sees(".slips li", "7B")
	desk.Until(`document.images.length === 30 && [...document.images].every(image => image.naturalWidth)`)
	tr.look("slips", "host")
	code := desk.Eval(`document.querySelectorAll(".slips .code")[1].textContent`)
	desk.Resize(webtest.Size{Width: 718, Height: 1047}) // A4, within its margins
	webtest.Call(desk, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	desk.Shoot("print-" + tr.name)

	pupil.Go(tr.host.URL("/"))
	pupil.Fill("#pin", tr.host.PIN+"\r")
	pupil.Count("#class-names button", 30)
	tr.look("tap", "pupil")
	pupil.Click(`[value="Ben"]`)
	pupil.Live().Click("#me summary")
	pupil.Count("#me .code", 0)
	tr.look("tapped", "pupil")

	other := tr.tabs["setter"].Go(tr.host.URL("/join?key=" + tr.host.View().Text("key")))
	other.Click(`[value="Ben"]`)
	other.Count("#claim", 1)
	other.Go(tr.host.URL("/")).Fill("#pin", code+"\r")
	other.Live().Click("#me summary")
	other.Sees("#me", code)
	tr.look("code", "setter")

	desk.Go(tr.host.URL("")).Resize(webtest.Laptop)
	desk.Live().Click("#headcount")
	desk.Click("#p3-chosen")
	desk.Click("[value=show_taps]")
	desk.Choose("#really", "Chloé Adeyemi")
	tr.look("wrong-tap", "host")
	pupil.Tolerate("status of 403", "WebSocket connection to")
	desk.Click("[value=free_seat]")
	pupil.Sees("#me", "Chloé")
	other.Sees("#me", "Ben")

	visitor := tr.host.Join("Dev from 7C")
	tr.host.Join("Eli from 7C")
	desk.Go(tr.host.URL("class"))
	tr.look("visitors", "host")
	desk.Click("#same-pupils summary")
	desk.Choose("#same-pupils li:first-child select", "Ada Featherstonehaugh")
	desk.Choose("#same-pupils li:last-child select", "Ada Featherstonehaugh")
	desk.Tolerate("status of 409")
	desk.Click("#same-pupils button")
	desk.Count("#same-pupils .problem", 2)
	tr.look("same-pupils", "host")
	desk.Choose("#same-pupils li:last-child select", "Eli Li")
	desk.Click("#same-pupils button")
	desk.Count("#same-pupils", 0)
	visitor.View().Want(tr.T, "you.name", "Ada")
}

func TestScreensTerm(t *testing.T) { onTour(t, tourTerm) }

func tourTerm(tr *tour) {
	code := tr.host.Control("class_list", strings.Join(webtest.ClassNames()[:9], "\n")).Text("codes.0.code")
	tr.seat(webtest.ClassNames()[:8])
	tr.class[0].Do("POST", "/join", "pin="+code)
	desk, pupil := tr.tabs["host"], tr.tabs["pupil"]
	for lesson := range 4 {
		for round := range 3 {
			tr.start("mastermind")
			tr.setter().Move("set", "2521")
			for i, player := range tr.guessers() {
				for _, guess := range []string{"0000", "0011", "0123", "3344", "2245", "2511"}[(i+lesson+round)%4:][:3] {
					player.Move("guess", guess)
				}
				player.Move("guess", "2521")
			}
		}
		if lesson == 2 {
			tr.host.Start("highlow", "", "format", "own_pace", "games", "1", "calls", "1", "due", time.Now().Add(time.Hour).Format(time.RFC3339))
			tr.class[0].Move("call", "higher")
		}
		tr.host.Control("new_lesson", "")
	}
	tr.stop("new-lesson", "host pupil screen")
	desk.Under("#more", "#to-progress")
	desk.Count("#grid .trend", 8)
	pupil.Click("#me summary")
	pupil.Click("#own-progress")
	pupil.Count("#own-trend .trend", 1)
	tr.look("progress", "host pupil")
	desk.Click("#pupil-3 th a")
	desk.Click(".reviews a")
	desk.Count(".reasoning", 1)

	desk.Go(tr.host.URL(""))
	pupil.Go(tr.host.URL(""))
	tr.start("mastermind")
	tr.setter().Move("set", "2525")
	for _, guess := range []string{"0011", "0222", "1555"} {
		tr.class[0].Move("guess", guess)
	}
	desk.Live().Click("#help summary")
	desk.Click("#help-2 button")
	pupil.Live().Count("#nudge b", 1)
	pupil.Click(".pencil summary")
	pupil.Click(`[data-cross="1"]`)
	pupil.Click(`[data-cross="0"]`)
	pupil.Click(`[data-cross="3"]`)
	pupil.Click(`[data-cross="3"]`)
	tr.look("nudged", "pupil host")
	pupil.Go(tr.host.URL("")).Live()
	tr.class[0].Move("guess", "4444")
	pupil.Count("#mine li", 5)
	pupil.Until(`[...document.querySelectorAll("[data-peg].crossed")].map(key => key.textContent).join("") === "01"`)
	tr.class[0].Move("guess", "0000")
	tr.class[0].Move("guess", "1111")
	desk.Click("#help-2 a")
	desk.Count("#opened-board", 1)
	tr.class[0].Move("guess", "3333")
	desk.Sees("#mine", "3333")
	tr.look("opened", "host")

	tr.host.Control("end", "")
	tr.start("bikelock")
	tr.setter().Move("set", "0429")
	tr.host.Control("advance", "")
	desk.Count("#opened-board", 0)
	pupil.Count("#clues li", 1)
	pupil.Count(".crossed", 0)
	pupil.Click(".pencil summary")
	pupil.Click(`[data-cross="7"]`)
	tr.look("digits", "pupil")
	tr.host.Control("end", "")

	tr.host.Start("highlow", "", "format", "own_pace", "games", "10", "calls", "1")
	for i, player := range tr.class[:3] {
		for game := range 10 - i {
			if game > 0 {
				player.Move("next", "")
			}
			player.Move("call", []string{"higher", "lower", "equal"}[i])
		}
	}
	tr.host.Control("end", "")
	desk.Under("#more", "#to-standings")
	desk.Count("#standings tbody tr", 4)
	tr.look("standings", "host")
}
