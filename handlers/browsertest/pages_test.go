package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"guessroom/handlers/webtest"
)

func TestADraftSurvivesTheWholeClassMoving(t *testing.T) {
	t.Parallel()
	for _, sides := range []string{"each", "all"} {
		t.Run(sides, func(t *testing.T) {
			host := webtest.Host(t, webtest.Serve(t).Base)
			class := host.JoinAll(webtest.ClassNames()...)
			host.Start("mastermind", "host", "sides", sides, "guesses", "20")
			host.Move("set", "5555")
			for range 12 {
				class[0].Move("guess", "4444")
				if sides == "all" {
					host.Control("advance", "")
				}
			}
			tab := webtest.NewBrowser(t).Device("Ada", webtest.Phone).As(class[0], "").Live()
			tab.Pegs("01")
			tab.Eval(`document.body.style.minHeight = "200vh"; document.querySelector(".stage").scrollTop = 120; scrollTo(0, 40); window.held = document.activeElement`)
			const state = `JSON.stringify([document.querySelector("[data-draft]").value, document.querySelector(".slots").textContent,
				held === document.activeElement && held.dataset.peg, document.querySelector(".stage").scrollTop, scrollY, held.getBoundingClientRect().y])`
			before := tab.Eval(state)
			if !strings.HasPrefix(before, `["01","01","1",120,40,`) {
				t.Fatalf("before: %s", before)
			}
			for i, rival := range class[1:] {
				rival.Move("guess", []string{"0000", "1111", "5555"}[i%3])
			}
			host.Join("Late")
			tab.Sees("#progress", map[string]string{"each": "9 of 31 have it", "all": "29 of 31 have chosen"}[sides])
			if after := tab.Eval(state); after != before {
				t.Errorf("draft, focus and scroll were %s, and are now %s", before, after)
			}
			tab.Pegs("23")
			tab.Click("[data-submit]")
			tab.Sees("#hand", "0123")
			tab.Until(`document.querySelector(".slots").textContent === ""`)
		})
	}
}

func TestTheHostsHalfFilledFormSurvivesJoins(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada := host.Join("Ada")
	tab := webtest.NewBrowser(t).Device("host", webtest.Laptop).As(host, "").Live()
	tab.Choose("#mastermind-setter", "Ada")
	tab.Click("#mastermind-options summary")
	tab.Fill("#mastermind-length", "5")
	tab.Fill("#mastermind-guesses", "1")
	host.JoinAll(webtest.ClassNames()[1:]...)
	tab.Sees("#progress", "30 players")
	tab.Press("2\r")
	tab.Sees("h1", "Waiting for Ada")
	ada.View().Want(t, "round.board.length", "5", "round.board.limit", "12")
}

func TestAGuessIsEditedByKeyboardAndKeptWhenRefused(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada := host.Join("Ada")
	host.Start("mastermind", "host")
	host.Move("set", "5555")
	tab := webtest.NewBrowser(t).Device("Ada", webtest.Laptop).As(ada, "").Live()
	tab.Tolerate("status of 422")
	tab.Press("0169x2\r")
	tab.Sees("#notice", "A guess has 4 digits")
	tab.Sees(".slots", "012")
	tab.Press("4" + kb.Backspace + "3" + strings.Repeat(kb.ArrowLeft, 4) + "5\r")
	tab.Sees("#mine-1-1", "5123")
	tab.Until(`document.querySelector("#notice").textContent + document.querySelector(".slots").textContent === ""`)
	ada.View().Want(t, "round.hand.guesses.#", "1")

	host.Control("end", "")
	host.Join("Ben")
	host.Start("highlow", "computer")
	tab.Sees("h1", "Call the next card")
	tab.Press(kb.ArrowDown)
	tab.Sees("h1", "You called lower")
}

func TestAnOlderRegionNeverReplacesANewer(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada := host.Join("Ada")
	host.Join("Ben")
	host.Start("highlow", "host")
	host.Move("flip", "")
	proxy := webtest.NewProxy(t, host.Base)
	proxy.RefuseSockets.Store(true)
	ada.Base = proxy.Base
	tab := webtest.NewBrowser(t).Device("Ada", webtest.Phone)
	tab.Tolerate("WebSocket connection to")
	tab.As(ada, "").Live()
	// The reply to Ada's call is held back until the card has turned.
	tab.Eval(`const send = fetch; window.fetch = async (address, request) => {
		if (request.method !== "POST") return send(address, request);
		window.fetch = send;
		const reply = await send(address, request), text = await reply.text();
		await new Promise(release => window.release = release);
		return new Response(text, reply);
	}; 0`)
	tab.Click("#call-higher")
	tab.Until("!!window.release")
	host.Move("flip", "")
	tab.Sees("#detail", "Call 2 of 10")
	tab.Eval(`new Promise(done => { release(); setTimeout(() => done(0), 200); })`)
	if got := tab.Eval(`detail.textContent + document.querySelectorAll("[aria-pressed=true]").length`); got != "Call 2 of 100" {
		t.Errorf("after the late reply: %q", got)
	}
}

func TestTheHomePageListsRoomsAsTheyGoLive(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	tab := webtest.NewBrowser(t).Device("visitor", webtest.Phone).Go(host.URL("/"))
	tab.Fill("#pin", "48")
	host.Join("<b>Al</b>")
	host.Control("title", "Maths club")
	host.Control("list", "")
	tab.Sees("#listed", "Maths club 1 playing")
	if got := tab.Eval("document.activeElement.value"); got != "48" {
		t.Errorf("the PIN field holds %q", got)
	}
	tab.Click("#listed a")
	tab.Sees("#tiles", "<b>Al</b>")
}

func TestALessonWithoutJavaScript(t *testing.T) {
	t.Parallel()
	base := strings.Replace(webtest.Serve(t).Base, "127.0.0.1", webtest.SchoolHost, 1)
	browser := webtest.NewBrowser(t)
	host := browser.Device("host", webtest.Laptop).DisableScripts().Go(base)
	ada := browser.Device("Ada", webtest.Phone).DisableScripts().Go(base)
	ada.Tolerate("status of 422")
	host.Tolerate("status of 422")
	host.Click("#host")
	ada.Fill("#pin", host.Until(`document.querySelector(".pin")?.textContent`))
	ada.Fill("#name", "Ada\r")
	ada.Sees("h1", "You’re in, Ada")

	host.Choose("#mastermind-setter", "Me")
	host.Click("#mastermind-options summary")
	host.Choose("#mastermind-codes", "The same for everybody")
	host.Fill("#mastermind-length", "9\r")
	host.Sees("#notice", "from 3 to 8")
	host.Fill("#mastermind-length", "3\r")
	host.Fill("[data-draft]", "0 4 2\r")
	host.Sees("h1", "They’re after your code")

	ada.Sees("h1", "Crack the host’s code") // her waiting page reloads itself
	ada.Fill("[data-draft]", "06\r")
	ada.Sees("#notice", "A guess has 3 digits")
	ada.Until(`document.querySelector("[data-draft]").value === "06" && !document.querySelector(".scripted")`)
	ada.Shoot("phone-unscripted-refused")
	ada.Fill("[data-draft]", "024\r")
	ada.Sees("#mine", "1 exact · 2 near")
	ada.Shoot("phone-unscripted")
	ada.Fill("[data-draft]", "042\r")
	ada.Sees("h1", "You cracked it in 2!")

	host.Click(".unscripted a")
	host.Click("#pick-highlow")
	host.Click("#highlow-options summary")
	host.Fill("#highlow-calls", "2\r")
	host.Sees("h1", "Higher, lower or equal?")
	ada.Click(".unscripted a")
	for call := range 2 {
		ada.Sees("#detail", fmt.Sprintf("Call %d of 2", call+1))
		ada.Click("#call-higher")
	}
	ada.Sees("h1", "of 2 right")
	host.Click(".unscripted a")
	host.Under("#more", "#do-finish button")
	host.Sees("h1", "Ada wins!")
}

func TestADoubleTapCountsOnceHoweverFastTheReply(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada := host.Join("Ada")
	host.Start("highlow", "computer")
	browser := webtest.NewBrowser(t)
	// The second tap lands just after the reply, with the page's timers held so
	// that a slow machine does not stretch the gap.
	doubleTap := func(tab *webtest.Tab, selector string) {
		t.Helper()
		if sent := tab.Eval(fmt.Sprintf(`new Promise(done => {
			const wait = setTimeout, held = [];
			let sent = 0;
			window.setTimeout = (f, ms) => ms === 500 ? held.push(f) && 0 : wait(f, ms);
			document.addEventListener("htmx:before:request", () => sent++);
			document.addEventListener("htmx:finally:request", () => wait(() => {
				document.querySelector(%[1]q).click();
				wait(() => { window.setTimeout = wait; held.forEach(f => f()); done(sent); }, 100);
			}), {once: true});
			document.querySelector(%[1]q).click();
		})`, selector)); sent != "1" {
			t.Errorf("%s sent %s requests", selector, sent)
		}
	}
	pupil, desk := browser.Device("Ada", webtest.Phone).As(ada, "").Live(), browser.Device("host", webtest.Phone).As(host, "").Live()
	doubleTap(pupil, "#call-higher")
	doubleTap(desk, "#do-advance button")
	ada.View().Want(t, "round.hand.calls", `["higher",""]`, "round.hand.call", "")

	host.Control("end", "")
	host.Control("play", "")
	desk.Sees("#desk", "Next round")
	desk.Click("#pick-mastermind")
	desk.Choose("#mastermind-setter", "Me")
	desk.Click("#start-mastermind .primary")
	desk.Until(`headline.innerText === "Choose a secret code" && scrollY === 0`)
	host.Move("set", "5555")
	pupil.Pegs("0011")
	doubleTap(pupil, "[data-submit]")
	pupil.Count("#notice:empty", 1)
	pupil.Press("0011\r")
	pupil.Sees("#notice", "already on the board")
	ada.View().Want(t, "round.hand.guesses.#", "1")
	pupil.Press("\r")
	pupil.Sees("#detail", "Guess 3")

	t.Log("a whole guess that is typed in that moment is meant")
	pupil.Eval(`document.querySelector("#live").dataset.cooling = "true";
		for (const key of [..."0123", "Enter"]) document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}))`)
	pupil.Sees("#detail", "Guess 4")
}
