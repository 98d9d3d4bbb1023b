package main

import (
	"strconv"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

func TestEveryGameWithSocketsWithoutThemAndWithoutScripts(t *testing.T) {
	t.Parallel()
	for _, way := range []string{"sockets", "sockets blocked", "no scripts"} {
		t.Run(way, func(t *testing.T) {
			t.Parallel()
			browser := webtest.NewBrowser(t)
			network := webtest.NewProxy(t, start(t).base)
			network.RefuseSockets.Store(way == "sockets blocked")
			host, ada := browser.Device("host", webtest.Laptop), browser.Device("Ada", webtest.Phone)
			scripts := way != "no scripts"
			for _, tab := range []*webtest.Tab{host, ada} {
				tab.Tolerate("WebSocket connection to")
				if !scripts {
					tab.DisableScripts()
				}
				tab.Go(network.Base)
			}
			// sees is for news of another's move, which a page without scripts must ask for.
			sees := func(tab *webtest.Tab, selector, text string) {
				t.Helper()
				if !scripts {
					tab.Go(tab.Eval("location.href"))
				}
				tab.Sees(selector, text)
			}
			enter := func(tab *webtest.Tab, code string) {
				t.Helper()
				if scripts {
					tab.Press(code + "\r")
				} else {
					tab.Fill("#controls .digits", code+"\r")
				}
			}
			begin := func(game, prompt string) {
				t.Helper()
				sees(host, "#picker", "MasterMind")
				host.Click("#pick-" + game)
				host.Choose("#"+game+"-setter", "Me")
				if game == "mastermind" {
					host.Choose("#mastermind-codes", "The same for everybody")
				}
				host.Click("#start-" + game + " .primary")
				host.Sees("h1", prompt)
			}
			host.Click("#host")
			ada.Fill("#pin", host.Until(`document.querySelector(".pin")?.textContent`))
			ada.Fill("#name", "Ada\r")
			ada.Sees("h1", "You’re in, Ada")

			begin("mastermind", "Choose a secret code")
			enter(host, "2521")
			host.Sees("h1", "They’re after your code")
			sees(ada, "h1", "Crack the host’s code")
			enter(ada, "2521")
			ada.Sees("h1", "You cracked it in 1!")

			begin("bikelock", "Spin in a combination")
			enter(host, "0042")
			host.Sees("h1", "Show the first clue")
			host.Click("#controls button")
			host.Count("#clues li", 1)
			sees(ada, "h1", "Open the host’s lock")
			enter(ada, "0042")
			ada.Sees("h1", "Open, on clue 1!")

			begin("highlow", "Shuffle, cut and deal")
			host.Click("#flip-3 button")
			host.Sees("h1", "Turn the next card")
			sees(ada, "h1", "Call the next card")
			ada.Click("#call-higher")
			ada.Sees("h1", "You called higher")
			host.Click("#flip-3 button")
			host.Sees("#detail", "Call 2 of 10")
			sees(ada, ".split", "higher ×1")
		})
	}
}

func TestAMoveInFlightWhenTheServerIsKilledCountsOnce(t *testing.T) {
	t.Parallel()
	browser := webtest.NewBrowser(t)
	server := start(t)
	_, ada := race(t, server.base)
	phone := browser.Device("Ada", webtest.Phone)
	phone.Tolerate("WebSocket connection to", "Failed to load resource: net::ERR_")
	phone.As(ada, "")
	for n, stored := range []bool{false, true} {
		// The page's next message is lost on its way, or else its answer is.
		phone.Live().Eval(`{
			window.sent = false;
			const send = WebSocket.prototype.send, ask = fetch;
			WebSocket.prototype.send = function (message) {
				WebSocket.prototype.send = send;
				this.onmessage = null;
				if (` + strconv.FormatBool(stored) + `) this.send(message);
				window.sent = true;
				window.fetch = () => Promise.reject(new Error("offline"));
				window.WebSocket = class { close() {} };
			};
			const Real = WebSocket;
			window.online = () => { window.fetch = ask; window.WebSocket = Real; dispatchEvent(new Event("online")); };
		}; 0`)
		code := strings.Repeat(strconv.Itoa(n), 4)
		guess(phone, code)
		phone.Until("window.sent")
		if stored {
			eventually(t, &server.log, func() bool { return ada.View().Text("round.hand.guesses.#") == strconv.Itoa(n+2) })
		}
		server.kill()
		phone.Sees("#notice", "Still sending")
		server.start()
		phone.Eval("online(); 0")
		phone.Sees("#mine", code)
		phone.Count(".htmx-request, #notice:not(:empty)", 0)
		ada.View().Want(t, "round.hand.guesses.#", strconv.Itoa(n+2))
		phone.Go(ada.URL(""))
	}
}
