package main

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"

	"guessroom/handlers/webtest"
)

func TestALessonAtTablesOutlivesAKill(t *testing.T) {
	t.Parallel()
	l := gather(t)
	l.host.Pick("#mastermind-way", "tables")
	l.host.Click("#mastermind-options summary")
	l.host.Choose("#mastermind-codes", "The same for everybody")
	l.host.Click("#start-mastermind .primary")
	l.wall.Sees("#tiles", "Table 1 Game 1")
	guess(l.noor, "0042")
	guess(l.ada, "0042")
	l.ben.Pegs("00")
	l.crash()
	l.ben.Pegs("42")
	l.ben.Click("[data-submit]")
	l.wall.Sees("#tiles", "between games")
	l.ada.Sees("#controls", "you are the setter")
	l.ada.Click("#next-game")
	l.noor.Sees("h1", "Waiting for Ada")
	l.host.Click("#t1 a")
	l.host.Live().Click("#do-advance button")
	l.noor.Sees("h1", "Crack the computer’s code")
	l.host.Click("#ask-end summary")
	l.host.Click("#do-end button")
	l.ben.Sees("#detail", "+100 · 1st place")
	l.wall.Sees("#tiles", "Ada")
}

func TestOwnPaceOutlivesAKill(t *testing.T) {
	t.Parallel()
	l := gather(t)
	l.host.Click("#pick-highlow")
	l.host.Pick("#highlow-way", "own_pace")
	l.host.Click("#highlow-options summary")
	l.host.Fill("#highlow-calls", "2")
	l.host.Click("#start-highlow .primary")
	l.ada.Click("#call-higher")
	l.ada.Sees("#detail", "Call 2 of 2")
	l.crash()
	l.ada.Click("#call-lower")
	l.ada.Click("#review")
	l.ada.Sees("h1", "Your reasoning")
	l.ada.Click("#return")
	l.ada.Live().Click("#next-game")
	l.ada.Sees("#progress", "Game 2")
	l.wall.Sees("#progress", "1 game played")
	l.watcher.Sees("#tiles", "Ada Game 2")
	l.ben.Sees("#detail", "Call 1 of 2")
}

func TestHomeworkIsSetInOneZoneAndDoneInAnotherAcrossAKill(t *testing.T) {
	t.Parallel()
	l := gather(t)
	for tab, zone := range map[*webtest.Tab]string{l.host: "Asia/Tokyo", l.ada: "Asia/Kolkata"} {
		webtest.Call(tab, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: zone})
		tab.Go(tab.Eval("location.href")).Live()
	}
	l.host.Click("#pick-bikelock")
	l.host.Pick("#bikelock-way", "homework")
	l.host.Eval(`document.querySelector("#bikelock-due").value = "` + time.Now().AddDate(0, 0, 7).Format(time.DateOnly) + `T18:00"`)
	l.host.Click("#start-bikelock .primary")
	l.host.Fill("#username", "lee")
	l.host.Fill("#passphrase", webtest.Passphrase+"\r")
	l.host.Sees("#just-set", "18:00")
	l.ada.Sees("#due", "14:30")
	l.ada.Click("[data-pass]")
	l.ada.Sees("#detail", "Clue 2")
	l.crash()
	l.ada.Click("[data-pass]")
	l.ada.Sees("#detail", "Clue 3")
	l.host.Click("#more > summary")
	l.host.Sees("#homework", "0 done · 1 started · 2 not started")

	l.host.Click("#pick-highlow")
	l.host.Pick("#highlow-way", "class") // the desk still offers homework, which was the last thing set
	l.host.Click("#start-highlow .primary")
	l.ada.Click("#to-homework")
	l.ada.Sees("#detail", "Clue 3")
	l.ada.Click("#to-class")
	l.ada.Sees("h1", "Call the next card")
}

func TestFriendsPlayAgainAfterAKill(t *testing.T) {
	t.Parallel()
	server, browser := start(t), webtest.NewBrowser(t)
	ada := browser.Device("Ada", webtest.Phone).Go(strings.Replace(server.base, "127.0.0.1", webtest.SchoolHost, 1))
	ada.Click("#with-friends")
	ada.Fill("#friend-name", "Ada")
	ada.Shoot("phone-friends-form")
	ada.Click("#friends [value=mastermind]")
	ben := browser.Device("Ben", webtest.Phone).Go(ada.Until(`document.querySelector("#join-link")?.value`))
	ben.Fill("#name", "Ben\r")
	ada.Live().Sees("#tiles", "Ben")
	ada.Shoot("phone-friends-lobby")
	ada.Click("#start-friends .primary")
	guess(ada, "0042")
	ben.Sees("h1", "Crack Ada’s code")
	for _, tab := range []*webtest.Tab{ada, ben} {
		tab.Tolerate("WebSocket connection to", "Failed to load resource: net::ERR_")
	}
	server.kill()
	ben.Sees("#connection", "Reconnecting")
	server.start()
	guess(ben.Live(), "0042")
	ben.Sees("h1", "You cracked it in 1!")
	ben.Shoot("phone-friends-again")
	ben.Click("#next-game")
	ada.Sees("h1", "Waiting for Ben")
}
