package browsertest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
)

func TestASpectatorComesByPINCallsAlongAndIsShutOut(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Join("Ada").Socket("")
	tab := webtest.NewBrowser(t).Device("spectator", webtest.Phone).Go(host.URL("/"))
	tab.Fill("#pin", host.PIN)
	tab.Click("#watch")
	tab.Sees("#tiles", "Ada")
	tab.Live()
	host.Start("highlow", "host")
	host.Move("flip", "")

	right := 0
	for card := range 3 {
		tab.Sees("#detail", fmt.Sprint("Call ", card+1))
		tab.Click("#along-lower")
		tab.Count("#along-lower[aria-pressed=true]", 1)
		tab.Click("#along-higher")
		tab.Count("#along-higher[aria-pressed=true]", 1)
		view := host.Control("advance", "")
		view.Want(t, "round.audience.higher", "1", "round.audience.lower", "0")
		verdict := "Not that time."
		if view.Text(fmt.Sprint("round.board.reveals.", card, ".answer")) == "higher" {
			right, verdict = right+1, "You were right."
		}
		tab.Sees("#own-calls > :not([hidden])", fmt.Sprint(verdict, " You have ", right, " of ", card+1, " right."))
		tab.Count("#along [aria-pressed=true]", 0)
	}
	tab.Go(host.URL("watch")).Live()
	tab.Sees("#own-calls", fmt.Sprint("You have ", right, " of 3 right."))

	tab.Click("#along-lower")
	tab.Sees("#own-calls", "Your call is in")
	host.Control("end", "")
	tab.Until(`/^You have \d of 3 right.$/.test(document.querySelector("#own-calls").innerText.trim())`)

	tab.Tolerate("status of 403", "WebSocket connection to")
	host.Control("close_watch", "")
	tab.Sees("h1", "Closed to spectators")
}

// countNotes has a page count those that it plays. Its stopwatch stands still, so that a busy
// machine drops no tune for being late.
const countNotes = `window.notes = 0; performance.now = () => 0; const start = OscillatorNode.prototype.start;
	OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); }`

func TestEachMomentIsMarkedOnceAndSoundsWaitForTheHost(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll("Ada", "Ben", "Cem")
	wall := webtest.NewBrowser(t).Device("wall", webtest.Projector).Prepare(countNotes).As(host, "screen").Live()
	host.Start("mastermind", "host")
	host.Move("set", "2525")
	class[0].Move("guess", "0000")
	wall.Sees("#detail", "Ada leads")
	class[1].Move("guess", "0011")
	wall.Sees("#detail", "Ben leads")
	class[0].Move("guess", "1111") // which draws level
	class[0].Move("guess", "3333")
	wall.Sees("#detail", "Ada leads")
	if notes := wall.Eval("notes"); notes != "0" {
		t.Errorf("%s notes were played unasked", notes)
	}

	wall.Click("#sounds")
	wall.Until("notes === 2")
	class[2].Move("guess", "2525")
	wall.Sees("#banner", "Cem cracked it in 1!")
	wall.Until("notes === 5")

	host.Control("new_pin", "") // for which the page loads again
	wall.Until("notes === 0")
	wall.Live()
	wall.Count("#sounds[aria-pressed=true]", 1)
	wall.Count("#banner:empty", 1)
	host.Control("end", "")
	wall.Until(`document.querySelector(".secret").checkVisibility() && !document.querySelector("#tiles").checkVisibility()`)
	wall.Until("notes === 4")
	wall.Click("#ending")
	wall.Until(`!document.querySelector(".secret").checkVisibility() && document.querySelector("#leader-4").checkVisibility()`)
}

func TestAReviewOnTheProjectorFollowsAChangeOfName(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada := host.Join("Ada")
	host.Start("mastermind", "host")
	host.Move("set", "2525")
	ada.Move("guess", "2525")
	host.OK(host.Post("controls", fields{"action": "review", "seat": 2}))
	wall := webtest.NewBrowser(t).Device("wall", webtest.Projector).As(host, "screen").Live()
	wall.Sees(".so-far", "Ada’s board")
	host.OK(host.Post("controls", fields{"action": "rename", "seat": 2, "value": "Bea"}))
	wall.Sees(".so-far", "Bea’s board")
}

// schoolSite serves a page that is one frame of the address in its query.
func schoolSite(t *testing.T) (origin string) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><title>School</title><link rel="icon" href="data:,"><body style="margin: 0"><iframe src=%q style="width: 100vw; height: 100vh; border: 0"></iframe>`, r.URL.RawQuery)
	}))
	t.Cleanup(site.Close)
	return site.URL
}

func TestANamedSiteCanFrameTheWatchPageAndPlay(t *testing.T) {
	t.Parallel()
	school, other := bySchoolName(schoolSite(t)), bySchoolName(schoolSite(t))
	host := webtest.Host(t, webtest.Serve(t, func(c *handlers.Config) { c.EmbedOrigins = []string{school} }).Base)
	tab := webtest.NewBrowser(t).Device("pupil", webtest.Laptop)
	tab.Tolerate("Blocked autofocusing")

	frame := tab.Go(school + "/?" + host.URL("/join?key="+host.View().Text("key"))).Frame()
	frame.Count(".own-tab[hidden]", 1)
	frame.Fill("#name", "Ada\r")
	frame.Sees("h1", "You’re in, Ada")
	frame.Live()
	host.Start("mastermind", "host")
	host.Move("set", "2521")
	frame.Pegs("2521")
	frame.Click("[data-submit]")
	frame.Sees("#hand", "2521")

	frame = tab.Go(school + "/?" + host.URL("watch")).Frame().Live()
	host.Join("Ben")
	frame.Sees("#tiles", "Ben")

	tab.Tolerate("frame-ancestors")
	tab.Go(other + "/?" + host.URL("watch")).Frame().Until(`location.protocol === "chrome-error:"`)
}

// bySchoolName makes an address on loopback another site's, and no longer a secure one.
func bySchoolName(address string) string {
	return strings.Replace(address, "127.0.0.1", webtest.SchoolHost, 1)
}

func TestAFrameThatKeepsNoCookieOffersItsOwnTab(t *testing.T) {
	t.Parallel()
	school := schoolSite(t)
	host := webtest.Host(t, webtest.Serve(t, func(c *handlers.Config) { c.EmbedOrigins = []string{school} }).Base)
	link := bySchoolName(host.URL("/join?key=" + host.View().Text("key")))
	tab := webtest.NewBrowser(t).Device("pupil", webtest.Laptop)
	tab.Tolerate("status of 422", "Blocked autofocusing")
	frame := tab.Go(school + "/?" + link).Frame()
	frame.Sees(".own-tab", "Open Guessroom in its own tab")
	tab.Shoot("framed-no-cookie")
	frame.Fill("#name", "Ada\r")
	frame.Sees("#problem", "cookie")
	host.View().Want(t, "players.#", "0")

	tab.Go(frame.Eval(`document.querySelector(".own-tab[target=_blank]").href`))
	tab.Fill("#name", "Ada\r")
	tab.Sees("h1", "You’re in, Ada")
}
