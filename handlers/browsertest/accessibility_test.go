package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"guessroom/handlers/webtest"
)

// use presses Tab until an element has the focus, visibly, and then some keys.
func use(t *testing.T, tab *webtest.Tab, selector, keys string) {
	t.Helper()
	tab.Until(fmt.Sprintf("!!document.querySelector(%q)", selector))
	for range 60 {
		if tab.Eval(fmt.Sprintf(`(e => e.matches(%q) && getComputedStyle(e).outlineStyle !== "none")(document.activeElement)`, selector)) == "true" {
			tab.Press(keys)
			return
		}
		tab.Press("\t")
	}
	t.Fatalf("Tab never reaches %s", selector)
}

func TestTheWholeGameByKeyboard(t *testing.T) {
	t.Parallel()
	base := webtest.Serve(t).Base
	browser := webtest.NewBrowser(t)
	host, ada := browser.Device("host", webtest.Laptop).Go(base), browser.Device("Ada", webtest.Laptop).Go(base)
	use(t, host, "#host", "\r")
	use(t, ada, "#pin", host.Until(`document.querySelector(".pin")?.textContent`)+"\tAda\r")
	host.Sees("#tiles", "Ada")
	use(t, host, "#mastermind-options summary", "\r")
	use(t, host, "#mastermind-setter", "M")
	use(t, host, "#mastermind-codes", "T")
	use(t, host, "#start-mastermind .primary", "\r")
	host.Sees("h1", "Choose a secret code")
	host.Press("0001\r")
	use(t, ada, `[data-peg="0"]`, "   ")
	use(t, ada, `[data-peg="1"]`, "\r")
	ada.Sees(".slots", "0001")
	use(t, ada, "[data-submit]", "\r")
	ada.Until(`document.activeElement.innerText === "You cracked it in 1!"`)

	use(t, host, "#game-mastermind", kb.ArrowRight)
	use(t, host, "#start-highlow .primary", "\r")
	use(t, ada, "#call-equal", " ")
	ada.Sees("#detail", "Call 2 of 10")
	ada.Until(`document.activeElement.id === "call-equal"`)
	use(t, host, "#ask-end summary", "\r\t\r")
	ada.Sees("h1", "of 1 right")
}

func TestAScreenReaderHearsItsOwnFeedbackAndEachPhaseOnly(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll(webtest.ClassNames()...)
	ada := webtest.NewBrowser(t).Device("Ada", webtest.Phone).As(class[0], "").Live()
	ada.Eval(`window.heard = []; new MutationObserver(changes => {
		const regions = changes.map(c => (c.target.closest ? c.target : c.target.parentElement)?.closest("[role=status], [role=alert], [aria-live]"));
		new Set(regions).forEach(r => r?.textContent.trim() && heard.push(r.textContent.trim()));
	}).observe(document.body, {subtree: true, childList: true, characterData: true})`)
	host.Start("mastermind", "host")
	ada.Sees("h1", "Waiting")
	host.Move("set", "5555")
	ada.Pegs("05")
	for _, rival := range class[1:] {
		rival.Move("guess", "5555")
	}
	ada.Sees("#progress", "29 of 30")
	class[0].Move("guess", "0512")
	ada.Sees("#detail", "Guess 2")
	host.Control("end", "")
	ada.Sees("h1", "The game was stopped")
	want := []string{
		"Waiting for the host to choose",
		"Crack the host’s code",
		"0, empty, empty, empty",
		"0, 5, empty, empty",
		"Guess 1, 0 5 1 2: 1 exact, 0 near. Crack the host’s code",
		"The code was 5 5 5 5. The game was stopped",
	}
	if got := ada.Eval(`heard.join("\n")`); got != strings.Join(want, "\n") {
		t.Errorf("heard:\n%s", got)
	}
}

func TestNothingRestsOnColourAlone(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada, ben := host.Join("Ada"), host.Join("Ben")
	phone := webtest.NewBrowser(t).Device("Ada", webtest.Phone).As(ada, "").Live()
	look := func(name string) {
		phone.Prefer("prefers-reduced-motion", "reduce", "forced-colors", "active")
		phone.Shoot("phone-forced-" + name)
		phone.Prefer("prefers-reduced-motion", "reduce")
		phone.Eval(`document.documentElement.style.filter = "grayscale(1)"`)
		phone.Shoot("phone-grey-" + name)
		phone.Eval(`document.documentElement.style.filter = ""`)
	}
	host.Start("mastermind", "host")
	host.Move("set", "2521")
	ada.Move("guess", "2415")
	ben.Move("guess", "2521")
	phone.Sees("#mine", "2415 1 exact · 2 near")
	phone.Sees(".keys", "012345")
	phone.Sees("#progress", "1 of 2 has it")
	phone.Prefer("forced-colors", "active")
	phone.Until(`new Set([...document.querySelectorAll("#mine .marks > *")].map(e => getComputedStyle(e).background)).size === 3`)
	look("pegs")

	host.Control("end", "")
	host.Start("highlow", "host")
	host.Move("flip", "")
	ada.Move("call", "lower")
	turned := host.Move("flip", "")
	ada.Move("call", "higher")
	phone.Sees(".caption", turned.Text("round.board.card.name"))
	phone.Sees("#call-higher", "✓")
	phone.Sees(".streak", map[bool]string{true: "✓", false: "✕"}[turned.Text("round.board.reveals.0.answer") == "lower"])
	look("cards")
}
