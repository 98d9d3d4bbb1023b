package main

import (
	"fmt"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

// A lesson is five people in five browser profiles, who only click and type.
type lesson struct {
	server                              *process
	host, wall, noor, ada, ben, watcher *webtest.Tab
}

func (l lesson) all() []*webtest.Tab {
	return []*webtest.Tab{l.host, l.wall, l.noor, l.ada, l.ben, l.watcher}
}

func (l lesson) allSee(selector, text string) {
	for _, tab := range l.all() {
		tab.Sees(selector, text)
	}
}

// allSeeScore is about Ada's. The projector has it only among the leaders.
func (l lesson) allSeeScore(points string) {
	for _, tab := range l.all() {
		if tab != l.wall {
			tab.Sees("#t3 b", points)
		}
	}
	l.wall.Until(`document.querySelector("#leader-3 b")?.firstChild.data === "` + points + `"`)
}

func gather(t *testing.T) lesson {
	browser := webtest.NewBrowser(t)
	l := lesson{server: start(t)}
	home := strings.Replace(l.server.base, "127.0.0.1", webtest.SchoolHost, 1)
	l.host = browser.Device("host", webtest.Laptop).Go(home)
	l.host.Click("#host")
	pin := l.host.Until(`document.querySelector(".pin")?.textContent`)
	field := func(id string) string { return l.host.Eval(fmt.Sprintf("document.getElementById(%q).value", id)) }
	l.wall = l.host.Sibling("projector", webtest.Projector).Go(l.host.Eval("projector.href"))
	l.watcher = browser.Device("spectator", webtest.Laptop).Go(field("watch-link"))

	join := func(name, address string) *webtest.Tab {
		tab := browser.Device(name, webtest.Phone).Go(address)
		if address == home {
			tab.Fill("#pin", pin)
		}
		tab.Fill("#name", name)
		tab.Click("#join")
		tab.Sees("h1", "You’re in, "+name)
		return tab
	}
	l.noor, l.ada, l.ben = join("Noor", home), join("Ada", home), join("Ben", field("join-link"))
	l.allSee("#tiles", "Noor Ada Ben")
	for _, tab := range l.all() {
		tab.Live().Eval("window.neverReloaded = true")
	}
	return l
}

// crash kills the server and starts it again, with every page left open.
func (l lesson) crash() {
	for _, tab := range l.all() {
		tab.Tolerate("WebSocket connection to", "Failed to load resource: net::ERR_") // Chromium's own report of each attempt
	}
	l.server.kill()
	l.allSee("#connection", "Reconnecting")
	l.ada.Shoot("phone-offline")
	l.server.start()
	for _, tab := range l.all() {
		tab.Live().Count("#connection:empty", 1)
	}
}

func guess(tab *webtest.Tab, code string) {
	tab.Pegs(code)
	tab.Click("[data-submit]")
}

func (l lesson) playMasterMind(interrupt func()) {
	l.host.Choose("#mastermind-setter", "Noor")
	l.host.Choose("#mastermind-codes", "The same for everybody")
	l.host.Click("#start-mastermind .primary")
	l.ada.Sees("h1", "Waiting for Noor to choose")
	guess(l.noor, "2521")
	l.watcher.Sees("h1", "Crack Noor’s code")

	guess(l.ada, "2415")
	l.ada.Sees("#mine", "2415 1 exact · 2 near")
	for _, tab := range []*webtest.Tab{l.host, l.noor, l.watcher} {
		tab.Sees("#t3", "guess 2")
	}
	l.wall.Sees("#detail", "Ada leads")
	l.ben.Pegs("25")
	interrupt()
	guess(l.ben, "21")
	l.ben.Sees("h1", "You cracked it in 1!")
	l.allSee("#progress", "1 of 2 has it")

	l.noor.Click(".peek summary")
	l.noor.Sees(".peek", "2521")
	guess(l.ada, "2521")
	l.allSee("#revealed", "The code was 2521")
	l.allSeeScore("90")
}

func (l lesson) playHighLow(interrupt func()) {
	l.host.Click("#pick-highlow")
	l.host.Choose("#highlow-setter", "Noor")
	l.host.Click("#highlow-options summary")
	l.host.Fill("#highlow-calls", "3")
	l.host.Click("#start-highlow .primary")
	l.noor.Click("#shuffle-2 button")
	l.allSee(".caption", "1 shuffle")
	l.noor.Click("#cut-2 button")
	l.allSee(".caption", "1 cut")
	l.noor.Click("#flip-2 button")

	right := 0
	for call := 1; call <= 3; call++ {
		l.allSee("#detail", fmt.Sprintf("Call %d of 3", call))
		l.allSee(".caption", l.noor.Eval(`document.querySelector(".caption").innerText`))
		l.ada.Click("#call-higher")
		l.allSee("#progress", "1 of 2 has called")
		if call == 2 {
			interrupt()
		}
		l.ben.Click("#call-lower")
		l.allSee("#progress", "2 of 2 have called")
		l.noor.Click("#flip-2 button")
		l.watcher.Count(".seen .card", call+1)
		if strings.Contains(l.watcher.Eval(`document.querySelector(".answer").innerText`), "higher") {
			right++
		}
	}
	l.ada.Sees("h1", fmt.Sprintf("You got %d of 3 right", right))
	l.allSeeScore(fmt.Sprint(90 + []int{0, 33, 67, 100}[right]))
}

func TestALessonInFiveBrowsers(t *testing.T) {
	t.Parallel()
	for _, crashes := range []bool{false, true} {
		t.Run(fmt.Sprint("crashes=", crashes), func(t *testing.T) {
			t.Parallel()
			l, interrupt := gather(t), func() {}
			if crashes {
				interrupt = l.crash
			}
			l.playMasterMind(interrupt)
			l.playHighLow(interrupt)
			l.host.Under("#more", "#do-finish button")
			l.allSee(".podium", "1st")
			for _, tab := range l.all() {
				tab.Until("window.neverReloaded && !isSecureContext")
			}
		})
	}
}
