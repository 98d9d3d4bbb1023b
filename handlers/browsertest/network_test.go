package browsertest

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"

	"guessroom/handlers/webtest"
)

// A link is a pupil's phone in a race, on the far side of a school's network.
type link struct {
	*webtest.Server
	proxy     *webtest.Proxy
	host, ada *client
	phone     *webtest.Tab
}

// keepSocket makes the page's socket window.socket, once it has had a frame.
const keepSocket = `window.WebSocket = class extends WebSocket {
	constructor(address) { super(address); this.addEventListener("message", () => window.socket = this, {once: true}); }
};`

// newLink joins by the form, after trouble has set the network up. The script
// runs first in each of the phone's pages.
func newLink(t *testing.T, script string, trouble func(*webtest.Proxy)) link {
	t.Parallel()
	l := link{Server: webtest.Serve(t)}
	l.proxy = webtest.NewProxy(t, l.Base)
	trouble(l.proxy)
	l.host = webtest.Host(t, l.Base)
	l.host.Join("Ben")
	l.host.Start("mastermind", "host", "seconds", "300")
	l.host.Move("set", "5555")
	l.phone = webtest.NewBrowser(t).Device("Ada", webtest.Phone)
	l.phone.Tolerate("WebSocket connection to")
	webtest.Call(l.phone, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: keepSocket + script})
	l.phone.Go(l.proxy.Base)
	l.phone.Fill("#pin", l.host.PIN)
	l.phone.Fill("#name", "Ada\r")
	l.phone.Live()
	l.ada = l.phone.Client(l.host)
	return l
}

func calm(*webtest.Proxy) {}

// join adds a player, and returns what the phone says once it has heard.
func (l link) join() string {
	players, _ := strconv.Atoi(l.host.View().Text("players.#"))
	l.host.Join(webtest.ClassNames()[players+1])
	return "0 of " + strconv.Itoa(players+1)
}

// wantLive changes the room twice, and waits for the phone to show each change.
func (l link) wantLive() {
	for range 2 {
		l.phone.Sees("#progress", l.join())
	}
	l.phone.Count("#connection:empty", 1)
}

func (l link) guess(code string) {
	l.phone.Pegs(code)
	l.phone.Click("[data-submit]")
}

func TestAFirewallThatRefusesSockets(t *testing.T) {
	l := newLink(t, "", noSockets)
	l.phone.Pegs("01")
	l.wantLive()
	l.guess("23")
	l.phone.Sees("#mine", "0123")

	l.phone.Tolerate("status of 403")
	l.host.OK(l.host.Post("controls", fields{"action": "remove", "seat": 3}))
	l.phone.Sees("h1", "You’re out of this room")
}

func TestAProxyThatDropsUpgradeAndRewritesHost(t *testing.T) {
	l := newLink(t, "", func(p *webtest.Proxy) { p.DropUpgrade.Store(true); p.RewriteHost.Store(true) })
	l.wantLive()
	l.guess("0123")
	l.phone.Sees("#mine", "0123")
	log := l.Logged()
	for _, hint := range []string{"proxy_set_header Upgrade", "proxy_set_header Host"} {
		if strings.Count(log, hint) != 1 {
			t.Errorf("the log does not say %q once:\n%s", hint, log)
		}
	}
	l.phone.Go(l.proxy.Base).Click("#host")
	l.phone.Sees(".address", strings.TrimPrefix(l.proxy.Base, "http://"))
}

func TestASocketThatGoesSilent(t *testing.T) {
	l := newLink(t, "", calm)
	l.proxy.Silence()
	news := l.join()
	l.phone.Sees("#progress", news) // only the missing heartbeat can tell the page
	l.wantLive()
}

func TestAPhoneThatSleeps(t *testing.T) {
	// With the heartbeat's timer taken away, only waking can make it reconnect.
	l := newLink(t, `const wait = setTimeout; window.setTimeout = (f, ms) => ms > 10000 ? 0 : wait(f, ms)`, calm)
	l.phone.Pegs("01")
	l.phone.Eval(`window.states = []; new MutationObserver(() => states.push(live.dataset.connected)).observe(live, {attributeFilter: ["data-connected"]})`)
	webtest.Call(l.phone, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: "frozen"})
	l.proxy.Silence()
	news := l.join()
	time.Sleep(4500 * time.Millisecond)
	webtest.Call(l.phone, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: "active"})
	// A sleep stops the page's timers but not its clock. Headless Chromium has no
	// screen to turn off, and may have let them run.
	l.phone.Eval(`const now = Date.now; Date.now = () => now() + 60000; 0`)
	woke := time.Now()
	l.phone.Sees("#progress", news)
	t.Logf("current %v after waking", time.Since(woke).Round(10*time.Millisecond))
	l.phone.Until(`states.includes("false") && states.at(-1) === "true"`)
	l.phone.Sees(".slots", "01")
}

func TestBackThenForward(t *testing.T) {
	l := newLink(t, "", calm)
	l.phone.Eval("setTimeout(() => history.back()); 0")
	l.phone.Sees("h1", "Guessroom")
	news := l.join()
	l.phone.Eval("setTimeout(() => history.forward()); 0")
	l.phone.Sees("#progress", news)
	l.wantLive()
}

func noSockets(p *webtest.Proxy) { p.RefuseSockets.Store(true) }

// withTimer is a script that changes the page's timers of one length. With 0 they
// never fire.
func withTimer(from, to int) string {
	return fmt.Sprintf(`{const wait = setTimeout; window.setTimeout = (f, ms, ...rest) => ms !== %d ? wait(f, ms, ...rest) : %d && wait(f, %[2]d, ...rest)}`, from, to)
}

// The page's waits before it sends a request again, and before it gives one up.
const overdue, hopeless = 2500, 60_000

func TestAGuessFromALivePageMakesNoRequest(t *testing.T) {
	l := newLink(t, withTimer(overdue, 0), calm)
	l.phone.Until(`!!window.socket`)
	l.phone.Eval(`window.requests = 0; const send = fetch; window.fetch = (...request) => (requests++, send(...request)); 0`)
	l.proxy.LosePosts.Store(true)
	l.guess("0123")
	l.phone.Sees("#mine-1-1", "0123")
	if got := l.phone.Eval("requests"); got != "0" {
		t.Errorf("%s requests", got)
	}
}

func TestAMoveInFlightWhenItsSocketDropsCountsOnce(t *testing.T) {
	l := newLink(t, withTimer(overdue, 0), calm)
	for n, drop := range []string{
		`socket.send = () => socket.close()`,                                            // before it arrives
		`socket.onmessage = ({data}) => data.includes("data-answer") && socket.close()`, // after
	} {
		l.phone.Until(`window.socket?.readyState === 1`)
		l.phone.Eval(drop + "; 0")
		l.guess("012" + strconv.Itoa(n))
		l.phone.Sees("#detail", fmt.Sprint("Guess ", n+2))
		l.phone.Count(".htmx-request, #notice:not(:empty)", 0)
		l.ada.View().Want(t, "round.hand.guesses.#", strconv.Itoa(n+1))
	}
}

func TestAMoveOnASilentSocketFindsAnotherWay(t *testing.T) {
	l := newLink(t, "", calm)
	l.phone.Until(`!!window.socket`)
	l.phone.Eval(`socket.send = () => {}; 0`)
	l.guess("0123")
	l.phone.Sees("#mine-1-1", "0123")
	l.phone.Count("#notice:empty", 1)
}

func TestAPupilIsToldOfAMoveThatCameTooLate(t *testing.T) {
	l := newLink(t, withTimer(overdue, 0), calm)
	l.phone.Tolerate("status of 409")
	l.phone.Until(`!!window.socket`)
	l.phone.Eval(`socket.send = () => window.swallowed = true; 0`)
	l.guess("0123")
	l.phone.Until("window.swallowed")
	l.host.Control("end", "")
	l.phone.Sees("h1", "The game was stopped")
	l.phone.Eval("socket.close()")
	l.phone.Sees("#notice", "This round is over")
}

func TestAMoveThatGetsNoAnswerWaitsAndCannotBeEdited(t *testing.T) {
	l := newLink(t, withTimer(hopeless, 1), noSockets)
	l.phone.Tolerate("status of 502")
	l.proxy.LosePosts.Store(true)
	l.guess("0123")
	l.phone.Sees("#notice", "Still sending")
	l.phone.Eval(`document.dispatchEvent(new Event("pointerdown")); document.querySelector("[data-delete]").click(); 0`)
	l.phone.Sees(".slots", "0123")
	l.phone.Sees("#notice", "Still sending")
	l.phone.Shoot("still-sending")
	l.proxy.LosePosts.Store(false)
	l.phone.Sees("#mine-1-1", "0123")
	l.phone.Count("#notice:empty", 1)
	l.guess("4444")
	l.phone.Sees("#mine-1-2", "4444")
}

func TestAMoveOutlastsAReloadAndCountsOnce(t *testing.T) {
	l := newLink(t, withTimer(overdue, 0), calm)
	for n, lose := range []string{
		`socket.send = () => window.lost = true`,                                 // the move
		`socket.onmessage = ({data}) => window.lost ||= data.includes("answer")`, // its answer
	} {
		l.phone.Until(`window.socket?.readyState === 1`)
		l.phone.Eval(lose + "; 0")
		l.guess("012" + strconv.Itoa(n))
		l.phone.Until("window.lost")
		l.phone.Go(l.phone.Eval("location.href")).Live()
		l.phone.Until(`Object.values({...sessionStorage, tapped: ""}).join("") === "[]"`)
		l.phone.Sees("#detail", fmt.Sprint("Guess ", n+2))
		l.phone.Count("#notice:empty", 1)
		l.ada.View().Want(t, "round.hand.guesses.#", strconv.Itoa(n+1))
	}
}

func TestAnOrderThatGetsNoAnswerIsGivenUp(t *testing.T) {
	l := newLink(t, "", noSockets)
	viaProxy := *l.host
	viaProxy.Base = l.proxy.Base
	desk := webtest.NewBrowser(t).Device("host", webtest.Laptop)
	desk.Tolerate("WebSocket connection to", "status of 502")
	webtest.Call(desk, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: withTimer(hopeless, 1000)})
	desk.As(&viaProxy, "").Live()
	l.proxy.LosePosts.Store(true)
	desk.Click("#do-pause button")
	desk.Sees("#notice", "No answer from the server")
	l.proxy.LosePosts.Store(false)
	desk.Click("#do-add_time button")
	l.phone.Until(`Number(live.dataset.span) > 300000`)
	l.host.View().Want(t, "paused", "false")
}

func TestAMoveWhoseReplyIsLostShowsAnyway(t *testing.T) {
	l := newLink(t, "", noSockets)
	l.phone.Tolerate("status of 502")
	l.proxy.LoseReplies.Store(true)
	l.guess("0123")
	l.phone.Sees("#mine-1-1", "0123")
	l.phone.Sees("#notice", "Still sending")
	l.proxy.LoseReplies.Store(false)
	l.phone.Count("#notice:empty", 1)
	l.ada.View().Want(t, "round.hand.guesses.#", "1")
}

func TestAReplyThatNeverComesHoldsUpNeitherTheBoardNorTheNextMove(t *testing.T) {
	l := newLink(t, "", noSockets)
	l.phone.Eval(`const send = fetch; window.fetch = (address, request) => {
		if (request.method !== "POST") return send(address, request);
		window.fetch = send;
		return send(address, request).then(() => new Promise((_, fail) => request.signal.onabort = () => fail(request.signal.reason)));
	}; 0`)
	l.guess("0123")
	l.phone.Sees("#mine-1-1", "0123")
	l.phone.Count("#notice:empty", 1)
	l.guess("4444")
	l.phone.Sees("#mine-1-2", "4444")
}

func TestReloadingAndTwoTabsKeepOneSeat(t *testing.T) {
	l := newLink(t, "", calm)
	l.guess("0000")
	l.phone.Count("#mine li", 2)
	l.guess("1111")
	l.phone.Count("#mine li", 3)
	room := l.phone.Eval("location.href")
	l.phone.Go(room).Live()
	second := l.phone.Sibling("second tab", webtest.Phone).Go(room).Live()
	l.phone.Pegs("2222")
	l.phone.Eval(`const b = document.querySelector("[data-submit]"); b.click(); b.click()`)
	second.Sees("#mine-1-3", "2222")
	l.phone.Sees("#mine-1-3", "2222")
	second.Close()
	l.wantLive()
	l.host.View().Want(t, "players.#", "4", "players.1.name", "Ada", "players.1.present", "true", "round.board.sides.1.feedback.#", "3")
}

func TestADeviceWhoseClockIsWrong(t *testing.T) {
	l := newLink(t, `const Real = Date; window.Date = class extends Real { constructor() { super(Date.now()); } static now() { return Real.now() + 300000; } }`, calm)
	left := func() int { n, _ := strconv.Atoi(l.host.View().Text("round.seconds_left")); return n }
	l.host.Control("add_time", "100")
	most := left()
	l.phone.Go(l.phone.Eval("location.href"))
	shown, _ := strconv.Atoi(l.phone.Until(`(([m, s]) => s && m * 60 + +s)(clock.textContent.split(":"))`))
	if least := left(); most <= 300 || shown > most || shown < least {
		t.Errorf("the page shows %d s, and the server has from %d to %d", shown, least, most)
	}
}
