package browsertest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp/kb"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
)

const summary = `[...document.querySelectorAll("#picker .summary")].filter(e => e.checkVisibility()).map(e => e.textContent).join("|")`

func TestStartSaysWhatItStartsAsTheFormChanges(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Control("class_list", "Ada")
	desk := webtest.NewBrowser(t).Device("desk", webtest.Laptop)
	webtest.Call(desk, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "America/Vancouver"})
	says := func(want string) {
		t.Helper()
		desk.Until(fmt.Sprintf("%s === %q", summary, want))
	}
	shows := func(id string, want bool) {
		t.Helper()
		desk.Until(fmt.Sprintf("document.getElementById(%q).checkVisibility() === %v", id, want))
	}
	desk.As(host, "").Live().Click("#pick-bikelock")
	says("Whole class · Clues: reason it out")
	desk.Click("#bikelock-options summary")
	shows("bikelock-known", false)
	desk.Choose("#bikelock-mode", "Heist: the class against one lock")
	desk.Choose("#bikelock-setter", "Me")
	shows("bikelock-known", true)
	shows("bikelock-sides", false)
	host.Join("Ada") // which draws the desk again
	desk.Count("#tiles li", 1)
	says("Whole class · Whose lock? Me · Heist: the class against one lock")
	desk.Shoot("desk-options")

	desk.Pick("#bikelock-way", "homework")
	says("Homework · Games 3")
	shows("bikelock-mode", false)
	shows("bikelock-hints", true)
	due := time.Now().AddDate(0, 0, 7).Format(time.DateOnly) + "T08:30"
	desk.Eval(fmt.Sprintf(`document.getElementById("bikelock-due").value = %q`, due))
	desk.Click("#start-bikelock .primary")
	desk.Sees(".just-set", "8:30")
	says("Homework · Games 3")
	desk.Shoot("desk-homework-set")
	host.View().Want(t, "round.board.mode", "clues")
	desk.Until(fmt.Sprintf(`document.getElementById("new-due").value === %q && !document.getElementById("bikelock-due").value`, due))
}

func TestWithoutScriptsAFoldStaysOpen(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada := host.Join("Ada")
	host.Start("highlow", "host")
	browser := webtest.NewBrowser(t, webtest.LayoutOnly())
	const reloads = `!!document.querySelector("meta[http-equiv=refresh]")`
	for fold, c := range map[string]*client{"players": host, "how": ada} {
		tab := browser.Device(fold, webtest.Laptop).DisableScripts().As(c, "")
		tab.Until(reloads)
		tab.Click("#" + fold + " > summary")
		tab.Until(fmt.Sprintf("document.getElementById(%q)?.open && !%s", fold, reloads))
		tab.Click("#" + fold + " > summary")
		tab.Until(fmt.Sprintf("!document.getElementById(%q)?.open && %s", fold, reloads))
	}
}

func TestKeysPlayAfterTheRulesAndASkippedCardHasNoVerdict(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	browser := webtest.NewBrowser(t, webtest.LayoutOnly())
	const lock = `navigator.wakeLock.request = async () => void (window.awake = true)`
	pupil := browser.Device("pupil", webtest.Laptop).Prepare(lock).As(host.Join("Ada"), "")
	watcher, wall := browser.Device("watcher", webtest.Laptop).Go(host.URL("watch")), browser.Device("wall", webtest.Projector).Prepare(lock)
	wall.As(host, "screen").Until("window.awake")
	host.Start("highlow", "host")
	host.Move("flip", "")
	pupil.Live().Count("#call-higher", 1)
	pupil.Click("#how summary")
	pupil.Until("how.open && window.awake")
	pupil.Eval(`how.querySelector("summary").click(); 0`)
	pupil.Press(kb.ArrowUp)
	pupil.Sees("h1", "You called higher")

	const verdicts = `[...document.querySelectorAll("#own-calls :is(b, i)")].filter(e => e.checkVisibility()).length`
	watcher.Live().Click("#along-higher")
	watcher.Sees("#own-calls", "Your call is in")
	host.Move("flip", "")
	watcher.Until(verdicts + " === 1")
	host.Move("flip", "")
	watcher.Until(verdicts + " === 0")
	watcher.Sees("#own-calls", "of 1 right")
}

func TestUsingThePageAtATableIsHeard(t *testing.T) {
	t.Parallel()
	stirs := make(chan int, 9)
	host := webtest.Host(t, webtest.Serve(t, func(c *handlers.Config) {
		c.Observe = func(route string, status int, _ time.Duration) {
			if strings.HasSuffix(route, "/stir") {
				stirs <- status
			}
		}
	}).Base)
	pupil := webtest.NewBrowser(t, webtest.LayoutOnly()).Device("pupil", webtest.Phone).As(host.Join("Ada"), "")
	host.Start("mastermind", "computer", "format", "tables")
	pupil.Live().Count("[data-stir]", 1)
	pupil.Eval(`{ const later = performance.now() + 21000; performance.now = () => later }; 0`)
	pupil.Pegs("01")
	if status := <-stirs; status != http.StatusNoContent || len(stirs) > 0 {
		t.Errorf("status %d, and %d more requests", status, len(stirs))
	}
}

func TestChangingLanguageKeepsThePINAndTheName(t *testing.T) {
	t.Parallel()
	tab := webtest.NewBrowser(t, webtest.LayoutOnly()).Device("pupil", webtest.Phone).Go(webtest.Serve(t).Base)
	tab.Fill("#pin", "123 4")
	tab.Fill("#name", "Zoë & Jo")
	tab.Click("#languages summary")
	tab.Click("#languages [lang=de]")
	tab.Until(`document.documentElement.lang === "de" && pin.value === "123 4" && document.getElementById("name").value === "Zoë & Jo"`)
}
