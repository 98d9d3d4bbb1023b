package browsertest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"guessroom/handlers/webtest"
	"guessroom/rules/highlow"
)

func wheel(n int) string { return fmt.Sprintf("[data-wheels] .wheel:nth-child(%d)", n) }

func wantWheels(tab *webtest.Tab, digits string) {
	tab.Until(fmt.Sprintf(`[...document.querySelectorAll("[role=spinbutton]")].map(w => w.ariaValueNow).join("") === %q`, digits))
}

func TestOpeningALockFromItsClues(t *testing.T) {
	t.Parallel()
	host, browser := webtest.Host(t, webtest.Serve(t).Base), webtest.NewBrowser(t)
	class := host.JoinAll("Noor", "Ada", "Ben")
	owner := browser.Device("owner", webtest.Phone).As(class[0], "").Live()
	ada := browser.Device("Ada", webtest.Phone).As(class[1], "").Live()
	ben := browser.Device("Ben", webtest.Phone).DisableScripts()
	wall := browser.Device("wall", webtest.Projector).As(host, "screen").Live()
	host.Start("bikelock", "2")

	owner.Sees(".warning", "Never use a real PIN")
	wantWheels(owner, "9999")
	owner.Press("0042\r")
	owner.Sees("h1", "Show the first clue")
	owner.Click("#controls button")
	wall.Count("#clues li", 1)

	ada.Sees("h1", "Open Noor’s lock")
	ada.Click(wheel(1))
	ada.Drag(wheel(2), -32)
	ada.Roll(wheel(3), -100)
	wantWheels(ada, "0089")
	ada.Eval(`document.querySelector("` + wheel(4) + `").focus()`)
	ada.Press(kb.ArrowUp + kb.ArrowUp + kb.ArrowLeft + kb.ArrowDown)
	wantWheels(ada, "0071")
	ada.Eval(`window.rattles = 0; document.querySelector("[data-wheels]").animate = () => rattles++`)
	ada.Click("[data-submit]")
	ada.Sees("h1", "Still shut")
	ada.Until(`rattles === 1 && document.getElementById("said").textContent.includes("0 0 7 1: still shut")`)
	ada.Press("0042") // thinking ahead, while others move

	ben.As(class[2], "").Click("[data-pass]")
	owner.Sees("h1", "Show the next clue")
	owner.Click("#controls button")
	ada.Count("#clues li", 2)
	wantWheels(ada, "0042")
	ada.Click("[data-submit]")
	ada.Sees("h1", "Open, on clue 2!")
	ada.Count("#opened.open", 1)
	wall.Sees("#praised", "Ada")

	ben.As(class[2], "").Fill(".dial input", "00 42\r")
	wall.Sees("#revealed", "0042")
	host.View().Want(t, "round.over", "true", "round.board.combination", "0042")
}

func TestAHeist(t *testing.T) {
	t.Parallel()
	host, browser := webtest.Host(t, webtest.Serve(t).Base), webtest.NewBrowser(t)
	class := host.JoinAll("Ada", "Ben", "Cem", "Dev")
	ada := browser.Device("Ada", webtest.Phone).As(class[0], "").Live()
	desk := browser.Device("host", webtest.Laptop).As(host, "").Live()
	wall := desk.Sibling("wall", webtest.Projector).Go(host.URL("screen")).Live()
	host.Start("bikelock", "host", "mode", "heist")
	host.Move("set", "4120")

	ada.Click("#b30")
	ada.Click("#b12")
	ada.Sees("#claims", "4120–4129 and 4300–4309")
	ada.Click("#b30[data-mine]")
	wall.Sees("#b12", "Ada")
	wall.Count("#map .claimed", 1)
	class[1].Post("moves", fields{"move": "claim", "value": 12}).Refused(t, 409, "block_taken")
	class[1].Post("moves", fields{"move": "unlock", "value": "4000"}).Refused(t, 409, "planning")
	desk.Click("#do-advance button")

	socket := host.Stranger().Socket("")
	socket.Until("Open the host’s lock")
	class[1].Move("unlock", "4555")
	if frame := socket.Until(`id="b55"`); strings.Count(frame, `<li id="b`) != 1 || len(frame) > 700 {
		t.Errorf("a pull sent more than what it changed: %s", frame)
	}
	class[2].Move("unlock", "4555")
	class[3].Move("unlock", "4556")
	wall.Count("#b55.wasted.f2", 1)
	ada.Count("#b12[data-mine]", 1)
	wantWheels(ada, "4120")
	ada.Press("4567")
	wantWheels(ada, "4567")
	ada.Go(class[0].URL("")).Live()
	wantWheels(ada, "4567")
	ada.Press("120\r")
	ada.Sees("h1", "You opened it!")
	wall.Sees(".ending", "Your class 4 1")
	wall.Sees(".ending", "One alone* 500 0 8:20 Perfect split* 500 0 2:05")
	host.View().Want(t, "players.0.points", "75", "players.3.points", "75")
}

func TestARoundOfTeams(t *testing.T) {
	t.Parallel()
	host, browser := webtest.Host(t, webtest.Serve(t).Base), webtest.NewBrowser(t)
	class := host.JoinAll("Ada", "Ben", "Cem", "Dev")
	desk := browser.Device("host", webtest.Laptop).As(host, "").Live()
	desk.Under("#more", "#ask-teams summary")
	desk.Click("#do-teams button")
	desk.Count("#tiles .badge", 4)
	host.OK(host.Post("controls", fields{"action": "team", "seat": []int{4, 5}, "value": 2}))
	desk.Click("#headcount")
	desk.Click("#p2-chosen")
	desk.Click("#p3-chosen")
	desk.Click("[value=team]")
	desk.Count("#p2 .p1, #p3 .p1, #p4 .p2, #p5 .p2", 4)

	var tabs []*webtest.Tab
	for i, pupil := range class[:3] {
		tabs = append(tabs, browser.Device(fmt.Sprint("pupil ", i), webtest.Phone).As(pupil, "").Live())
	}
	ada, ben, rival := tabs[0], tabs[1], tabs[2]
	host.Start("mastermind", "host", "sides", "teams")
	host.Move("set", "2521")
	ada.Pegs("0011")
	ada.Click("[data-submit]")
	ben.Click("#back-0011")
	ada.Sees("#mine", "1 exact · 0 near")
	desk.Sees("#t1", "guess 2")
	rival.Go(host.URL("")).Live()
	if page := rival.Eval("document.body.innerHTML"); strings.Contains(page, "0011") {
		t.Errorf("another team sees the guess: %s", page)
	}

	// A split vote has a clock that only its team sees.
	class[0].Move("guess", "2521")
	class[1].Move("guess", "2222")
	ben.Sees("#clock", "s")
	class[2].View().Want(t, "round.seconds_left", "")
	host.Control("advance", "")
	ben.Sees("h1", "Your team cracked it in 2!")
	host.Join("Eli").View().Want(t, "you.side", "2", "teams.1.seats.#", "3")
	host.Control("end", "")
	rival.Sees("#teams", "Team 1 90")
}

func TestStakesAndLives(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t, webtest.WithSeed(1)).Base)
	ada, ben := host.Join("Ada"), host.Join("Ben")
	tab := webtest.NewBrowser(t).Device("Ada", webtest.Phone).As(ada, "").Live()
	host.Start("highlow", "host", "stakes", "on", "lives", "1", "calls", "2")
	host.Move("flip", "")
	tab.Click("#sure-equal[aria-disabled=false]")
	tab.Sees("h1", "You called equal, for sure")
	deck := highlow.NewDeck()
	deck.Shuffle(rand.New(rand.NewPCG(1, 0)))
	shown, _ := deck.Draw()
	next, _ := deck.Draw()
	ben.Move("call", string(highlow.RightCall(shown, next)))
	host.Move("flip", "")
	tab.Sees("h1", "You’re out. Call for fun")
	tab.Sees(".stakes", "♡ Score −3")
	host.Move("flip", "").Want(t, "round.board.reveals.1.spared", "true")
	tab.Sees("#progress", "Last standing: Ben")
}
