package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"

	"guessroom/handlers/webtest"
)

// onALaptop starts a game that the computer sets, and returns a pupil and her page.
func onALaptop(t *testing.T, game string) (*client, *webtest.Tab) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada := host.Join("Ada")
	host.Start(game, "computer")
	return ada, webtest.NewBrowser(t).Device("Ada", webtest.Laptop).As(ada, "").Live()
}

// typeInFrench presses keys of the digit row without Shift.
func typeInFrench(tab *webtest.Tab, digits string) {
	for _, digit := range digits {
		key := []rune(`à&é"'(-è_ç`)[digit-'0']
		tab.Eval(fmt.Sprintf(`document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: %q, code: "Digit%c", bubbles: true}))`, string(key), digit))
	}
}

// pressEnter sends one event, as a keyboard does. Press sends the character apart,
// and so past a script that prevents it.
func pressEnter(tab *webtest.Tab) {
	tab.Count("[data-cooling]", 0)
	webtest.Call(tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Code: "Enter", Text: "\r", WindowsVirtualKeyCode: 13})
}

func TestPegsTakeAFrenchKeyboardsDigits(t *testing.T) {
	_, tab := onALaptop(t, "mastermind")
	typeInFrench(tab, "0425")
	tab.Sees(".slots", "0425")
}

func TestWheelsTakeAFrenchKeyboardsDigits(t *testing.T) {
	_, tab := onALaptop(t, "bikelock")
	typeInFrench(tab, "7809")
	tab.Until(`document.querySelector(".dial input").value === "7809"`)
}

func TestEnterAfterClickingPegsGuessesAndAddsNone(t *testing.T) {
	ada, tab := onALaptop(t, "mastermind")
	tab.Tolerate("status of 422")
	tab.Pegs("123")
	pressEnter(tab)
	tab.Sees("#notice", "4")
	tab.Until(`document.querySelector("[data-draft]").value === "123"`)
	tab.Pegs("0")
	pressEnter(tab)
	tab.Sees("#mine-1-1", "1230")
	ada.View().Want(t, "round.hand.guesses.#", "1")
}

func TestPegsWorkOnATranslatedPage(t *testing.T) {
	_, tab := onALaptop(t, "mastermind")
	tab.Eval(`for (const button of document.querySelectorAll("[data-peg], [data-delete]")) button.innerHTML = "<font><font>" + button.innerHTML + "</font></font>"; 0`)
	for _, button := range []string{`[data-peg="1"]`, `[data-peg="2"]`, "[data-delete]", `[data-peg="3"]`} {
		tab.Click(button + " font font")
	}
	tab.Sees(".slots", "13")
}

func TestAGuessTypedAfterAnOrderIsAGuess(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Control("play", "")
	host.Start("mastermind", "computer")
	tab := webtest.NewBrowser(t).Device("host", webtest.Laptop).As(host, "").Live()
	tab.Under("#more", "#computers summary")
	tab.Eval(`document.querySelector("[value=easy]").focus()`)
	pressEnter(tab)
	tab.Sees("#progress", "0 of 2")
	tab.Press("0123")
	pressEnter(tab)
	tab.Sees("#mine-1-1", "0123")
	host.View().Want(t, "players.#", "2")
}

func TestTheSecondHalfOfADoubleTapMissesWhatHasJustAppeared(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Join("Ada")
	host.Start("highlow", "computer")
	host.Control("pause", "")
	tab := webtest.NewBrowser(t).Device("host", webtest.Phone).As(host, "").Live()
	// Both clicks are made first, so that they are a moment apart however slow the machine is.
	tab.Eval(`window.taps = [1, 2].map(detail => new MouseEvent("click", {detail, clientX: 60, clientY: 600, bubbles: true, cancelable: true}));
		document.querySelector("#do-resume button").dispatchEvent(taps[0])`)
	tab.Sees("#do-advance", "Turn the card")
	tab.Count("[data-cooling]", 0)
	if taken := tab.Eval(`document.querySelector("#do-advance button").dispatchEvent(taps[1])`); taken != "false" {
		t.Error("the second tap was taken")
	}
	host.View().Want(t, "paused", "false", "round.board.seen.#", "1")
	tab.Click("#do-advance button")
	tab.Sees("#detail", "Call 2")
}

func TestProposalsKeepTheirRowsAndOnesOwnIsInView(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll("Ada", "Ben", "Cem", "Dev")
	host.Start("mastermind", "computer", "sides", "all")
	class[1].Move("guess", "1111")
	class[2].Move("guess", "2222")
	tab := webtest.NewBrowser(t).Device("Ada", webtest.Phone).As(class[0], "").Live()
	const top = `document.querySelector("#back-2222").offsetTop - document.querySelector("#back").offsetTop`
	before := tab.Eval(top)
	class[1].Move("guess", "3333")
	tab.Count("#back-1111", 0)
	if after := tab.Eval(top); after != before || before == "0" {
		t.Errorf("the second row was at %s, and is at %s", before, after)
	}
	tab.Click("#back-3333")
	tab.Sees("h1", "Your vote: 3333")
	tab.Shoot("phone-proposal-gap")
}

func TestAHeistsWheelsGoBackToTheClaimedBlock(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada := host.Join("Ada")
	host.Start("bikelock", "host", "mode", "heist")
	host.Move("set", "0999")
	ada.Move("claim", "0")
	host.Control("advance", "")
	tab := webtest.NewBrowser(t).Device("Ada", webtest.Laptop).As(ada, "").Live()
	shows := func(code string) { tab.Until(`document.querySelector(".dial input").value === "` + code + `"`) }
	for _, button := range []string{"#pull", "#next"} {
		tab.Press("0555")
		shows("0555")
		tab.Click(button)
		shows("0000")
	}
}
