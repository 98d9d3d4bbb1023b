package handlers_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"

	"guessroom/handlers/webtest"
)

// onALaptop starts a game that the computer sets, and returns a pupil and her page.
func onALaptop(t *testing.T, game string) (*client, *webtest.Tab) {
	t.Parallel()
	host := webtest.Host(t, serve(t).base)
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
