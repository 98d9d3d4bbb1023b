package browsertest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
	"guessroom/views"
)

// A clicker is a Tab in Chromium, or a Window of another browser.
type clicker interface {
	Click(selector string)
	Until(expression string) string
	Shoot(name string)
}

func shows(d clicker, selector, text string) {
	d.Until(fmt.Sprintf(`document.querySelector(%q).innerText.includes(%q)`, selector, text))
}

// inView waits until the elements are whole on the screen together, with nothing over them.
func inView(d clicker, selectors string) {
	d.Until(fmt.Sprintf(`%q.split(", ").every(selector => {
		const all = [...document.querySelectorAll(selector)];
		return all.length > 0 && all.every(e => {
			const r = e.getBoundingClientRect();
			return [r.top + 2, r.bottom - 2].every(y => e.contains(document.elementFromPoint(r.x + r.width / 2, y)));
		});
	})`, selectors))
}

// shortRounds has a round of each game, for a pupil who plays alone and by clicks.
// Each calls look when the screen is at its fullest, with what must be in view.
var shortRounds = map[string]func(host *client, pupil clicker, look func(selectors string)){
	"mastermind": func(host *client, pupil clicker, look func(string)) {
		host.Start("mastermind", "host", "length", "3")
		host.Move("set", "555")
		for i, guess := range []string{"000", "111", "222", "333", "444", "555"} {
			shows(pupil, "#detail", fmt.Sprint("Guess ", i+1))
			for _, peg := range guess {
				pupil.Click(fmt.Sprintf(`[data-peg="%c"]`, peg))
			}
			if i == 5 {
				look(".slots button, [data-peg], [data-submit]")
			}
			pupil.Click("[data-submit]")
		}
		shows(pupil, "h1", "You cracked it in 6!")
	},
	"highlow": func(host *client, pupil clicker, look func(string)) {
		host.Start("highlow", "computer", "calls", "2")
		pupil.Click("#call-higher")
		shows(pupil, "#detail", "Call 2 of 2")
		look(".cards, .call")
		pupil.Click("#call-lower")
		shows(pupil, "h1", "of 2 right")
	},
	"bikelock": func(host *client, pupil clicker, look func(string)) {
		host.Start("bikelock", "host")
		host.Move("set", "9099") // the wheels start at 9999
		for range 4 {
			host.Control("advance", "")
		}
		pupil.Until(`document.querySelectorAll("#clues li").length >= 4`)
		pupil.Click("[data-wheels] .wheel:nth-child(2)")
		look("#clues li:last-child, [data-wheels] .wheel, [data-submit]")
		pupil.Click("[data-submit]")
		shows(pupil, ".scores", "Ada")
		host.View().Want(host.T, "round.board.sides.0.opened_on", "4")
	},
}

// clickThroughEveryGame needs the pupil's page to be open, in a room with no other player.
func clickThroughEveryGame(t *testing.T, name string, host *client, pupil clicker) {
	t.Helper()
	pupil.Until(`!!document.querySelector(".scripted #live[data-connected=true]")`)
	for _, book := range views.AllGames().Rulebooks() {
		play, ok := shortRounds[book.Name]
		if !ok {
			t.Fatalf("add a round of %s to shortRounds", book.Name)
		}
		play(host, pupil, func(selectors string) {
			pupil.Shoot(name + "-" + book.Name)
			inView(pupil, selectors)
		})
	}
}

func TestScreensInOtherBrowsers(t *testing.T) {
	t.Parallel()
	for name, open := range map[string]func(testing.TB) *webtest.Window{"Firefox": webtest.NewFirefox, "WebKit": webtest.NewWebKit} {
		t.Run(name, func(t *testing.T) {
			host := webtest.Host(t, webtest.Serve(t).Base)
			ada := host.Join("Ada")
			window := open(t)
			window.As(host, "screen")
			window.Resize(webtest.Projector)
			window.Shoot("wall-" + name + "-lobby")
			window.Until(`document.querySelector(".qr").width >= 400`)
			inView(window, ".qr, .pin")

			window.As(ada, "")
			window.Resize(webtest.Size{Width: webtest.Phone.Width, Height: 500}) // six guesses do not fit
			clickThroughEveryGame(t, "phone-"+name, host, window)
		})
	}
}

func TestScreensOfAPhoneOnItsSide(t *testing.T) {
	t.Parallel()
	browser := webtest.NewBrowser(t)
	for _, size := range []webtest.Size{webtest.Sideways, {Width: 844, Height: 340}} {
		host := webtest.Host(t, webtest.Serve(t).Base)
		tab := browser.Device("Ada", size).As(host.Join("Ada"), "")
		tab.Prefer("prefers-reduced-motion", "reduce")
		clickThroughEveryGame(t, fmt.Sprint("sideways-", size.Width), host, tab)
		tab.Close()
	}
}

func TestScreensOfLesserBrowsersStillPlay(t *testing.T) {
	t.Parallel()
	for name, lack := range map[string]string{
		"older-Safari": `delete HTMLFormElement.prototype.requestSubmit;
			window.WebSocket = function () { throw new DOMException("The operation is insecure.", "SecurityError"); }`,
		"no-storage": `Object.defineProperty(window, "sessionStorage", {get() { throw new DOMException("Access is denied.", "SecurityError"); }})`,
	} {
		t.Run(name, func(t *testing.T) {
			host := webtest.Host(t, webtest.Serve(t).Base)
			tab := webtest.NewBrowser(t).Device("Ada", webtest.Phone).Prepare(lack).As(host.Join("Ada"), "")
			clickThroughEveryGame(t, "phone-"+name, host, tab)

			t.Log("scripts send forms too: for Enter, and for a tap on the heist's map")
			host.Start("mastermind", "host")
			host.Move("set", "0123")
			tab.Sees("#detail", "Guess 1")
			tab.Press("0123\r")
			tab.Sees("h1", "You cracked it in 1!")
			host.Join("Ben")
			host.Start("bikelock", "host", "mode", "heist")
			host.Move("set", "4827")
			tab.Sees("#claims", "Tap up to")
			tab.Count("[data-cooling]", 0) // or it would count as a double tap
			tab.Click("#b3")
			tab.Count("#b3[data-mine]", 1)
		})
	}
}

// spoiling returns the address of a proxy that changes the files whose paths end in
// a suffix. It refuses those that come out empty.
func spoiling(t *testing.T, base, suffix string, spoil func(string) string) string {
	t.Helper()
	target, err := url.Parse(base)
	if err != nil {
		t.Fatal(err)
	}
	forward := httputil.NewSingleHostReverseProxy(target)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, suffix) {
			forward.ServeHTTP(w, r)
			return
		}
		file := httptest.NewRecorder()
		r.Header.Del("Accept-Encoding")
		forward.ServeHTTP(file, r)
		body := spoil(file.Body.String())
		w.Header().Set("Content-Type", "text/javascript")
		if body == "" {
			w.WriteHeader(http.StatusForbidden)
		}
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(func() { proxy.CloseClientConnections(); proxy.Close() })
	return proxy.URL
}

func TestScreensWhoseScriptsFailAreTheForms(t *testing.T) {
	t.Parallel()
	blocked := func(string) string { return "" }
	garbled := func(script string) string { return script + "\n)" }
	tooOld := func(script string) string { return "CSS.supports = () => false;" + script }
	failures := []struct {
		name, suffix string
		spoil        func(string) string
	}{
		{"all-blocked", ".js", blocked},
		{"app-blocked", "app.js", blocked},
		{"app-garbled", "app.js", garbled},
		{"htmx-blocked", "htmx.min.js", blocked},
		{"htmx-garbled", "htmx.min.js", garbled},
		{"mirror-blocked", "mirror.js", blocked},
		{"too-old", "app.js", tooOld},
	}
	host := webtest.Host(t, webtest.Serve(t).Base)
	browser := webtest.NewBrowser(t)
	var tabs []*webtest.Tab
	for _, failure := range failures {
		pupil := host.Join(failure.name)
		pupil.Base = spoiling(t, host.Base, failure.suffix, failure.spoil)
		tab := browser.Device(failure.name, webtest.Phone)
		tab.Tolerate("status of 403", "SyntaxError")
		tab.As(pupil, "").Sees("p.unscripted", "Check for news")
		tabs = append(tabs, tab)
	}
	host.Start("mastermind", "host")
	host.Move("set", "5555")
	for i, tab := range tabs {
		tab.Fill("[data-draft]", "0512\r") // the page has refreshed itself
		tab.Sees("#mine", "1 exact · 0 near")
		tab.Sees(".unscripted", "Check for news")
		tab.Shoot("phone-" + failures[i].name)
	}
}

func TestScreensOutliveAFileThatThrows(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada := host.Join("Ada")
	ada.Base = spoiling(t, host.Base, "app.js", func(script string) string {
		return strings.Replace(script, "scripts.push(", `scripts.push(() => { throw new Error("spoilt"); }, `, 1)
	})
	host.Start("mastermind", "host")
	host.Move("set", "5555")
	tab := webtest.NewBrowser(t).Device("Ada", webtest.Phone)
	tab.Tolerate("spoilt")
	tab.As(ada, "").Live()
	host.Join("Ben")
	tab.Sees("#progress", "0 of 2") // a page with a field does not refresh, so the later files have run
	tab.Fill("[data-draft]", "0512\r")
	tab.Sees("#mine", "1 exact · 0 near")
}

func TestScreensShowTheNotesOfLongNames(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Join("Maximiliana Wolkenberger").Socket("") // a card turns by itself when nobody is present
	otter := host.Join("Brave Otter")
	host.OK(host.Stranger().Post("/join", fields{"pin": host.PIN, "name": "Bot"}))
	watch := webtest.NewBrowser(t).Device("spectator", webtest.Size{Width: 1366, Height: 2000})
	watch.Prefer("prefers-reduced-motion", "reduce")
	watch.As(host, "watch")
	players := 3
	for _, size := range []int{3, 20, 30} {
		for ; players < size; players++ {
			host.Join(webtest.ClassNames()[players] + " Featherstone")
		}
		host.Start("highlow", "host", "lives", "2")
		host.Move("flip", "")
		watch.Count(".felt .turned", 1)
		watch.Count("#tiles:not(.scores) .long ~ p small", size)
		watch.Shoot(fmt.Sprint("watch-long-names-", size))
		inView(watch, "#tiles small")
		otter.Move("call", "higher") // or the round would not count
		host.Control("advance", "")
		host.Control("end", "")
		watch.Count(".scores .long ~ small", size)
		watch.Shoot(fmt.Sprint("watch-long-names-scores-", size))
		inView(watch, "#tiles small")
	}
}

func TestScreensOfAProjectorWithoutScripts(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll(webtest.ClassNames()...)
	class[1].Socket("") // so that the vote stays open
	wall := webtest.NewBrowser(t).Device("screen", webtest.Projector).DisableScripts()
	wall.Prefer("prefers-reduced-motion", "reduce")
	look := func(state, selectors string) {
		wall.As(host, "screen").Shoot("wall-unscripted-" + state)
		inView(wall, ".qr, .pin"+selectors)
	}
	look("lobby", ", #tiles bdi")
	wall.Until(`!document.querySelector(".primer").checkVisibility()`)
	for _, round := range [][2]string{{"all", "#crowd"}, {"each", "#tiles bdi"}} {
		host.Start("mastermind", "host", "sides", round[0])
		host.Move("set", "5555")
		class[0].Move("guess", "0011")
		look(round[0], ", .covered, "+round[1])
		class[0].Move("guess", "5555")
		host.Control("end", "")
	}
	look("scores", ", #revealed, #tiles bdi")
}

func TestScreensChangingLanguageMidRoundLosesNothing(t *testing.T) {
	t.Parallel()
	host, ada := webtest.RaceForTwo(t)
	tab := webtest.NewBrowser(t).Device("ada", webtest.Phone).As(ada, "").Live()
	tab.Press("12")
	tab.Click("#languages summary")
	tab.Shoot("phone-languages")
	tab.Click(`#languages [lang="ar"]`)
	tab.Sees(`[dir="rtl"] .slots`, "2")
	tab.Until(`location.search === ""`)
	tab.Live().Press("34\r")
	tab.Sees("#mine", "4")
	host.Control("end", "")
	ada.View().Want(t, "round.hand.guesses.0.code", "1234")
}
