package handlers_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
)

// A tour shows each state of a lesson on each kind of screen, and checks the
// layout and accessibility. With SHOTS set to a folder, it also saves the pictures.
type tour struct {
	*testing.T
	host  *client
	class []*client
	tabs  map[string]*webtest.Tab // by role
	stops int
	axe   string
}

func newTour(t *testing.T) *tour {
	t.Parallel()
	s := serve(t, func(c *handlers.Config) { c.LAN = "192.168.1.20:8080" })
	browser := webtest.NewBrowser(t)
	tr := &tour{T: t, host: webtest.Host(t, s.base), tabs: map[string]*webtest.Tab{}}
	t.Run("axe-core", func(t *testing.T) { tr.axe = webtest.Axe(t) }) // the layout is checked without it too
	for _, role := range []string{"host", "screen", "pupil", "setter", "watch"} {
		tr.tabs[role] = browser.Device(role, webtest.Projector)
	}
	tr.tabs["host"].As(tr.host, "")
	tr.tabs["screen"].As(tr.host, "screen")
	tr.tabs["watch"].Go(tr.host.URL("watch"))
	return tr
}

// seat fills the room. The first player is the pupil, and the last the setter.
func (tr *tour) seat(names []string) {
	tr.class = joinAll(tr.host, names...)
	tr.tabs["pupil"].As(tr.class[0], "")
	tr.tabs["setter"].As(tr.setter(), "")
	for _, player := range tr.class {
		player.Socket("")
	}
}

func (tr *tour) setter() *client { return tr.class[len(tr.class)-1] }

func (tr *tour) guessers() []*client { return tr.class[:len(tr.class)-1] }

func (tr *tour) start(game string, options ...string) {
	tr.host.Start(game, tr.setter().View().Text("you.seat"), options...)
}

// stop loads the current state in the given roles' tabs, and inspects them.
func (tr *tour) stop(state, roles string) {
	tr.Helper()
	for role := range strings.FieldsSeq(roles) {
		tab := tr.tabs[role]
		tab.Go(tab.Eval("location.href")).Live()
	}
	tr.look(state, roles)
}

// look inspects the given roles' tabs as they are.
func (tr *tour) look(state, roles string) {
	tr.Helper()
	tr.stops++
	for role := range strings.FieldsSeq(roles) {
		screens := []screen{{"phone", webtest.Phone, "light"}, {"laptop", webtest.Laptop, "dark"}}
		if tr.stops%2 == 0 { // so that the pictures show both themes on both devices
			screens[0].scheme, screens[1].scheme = "dark", "light"
		}
		screens = append(screens, screen{name: "narrow", size: webtest.Size{Width: 320, Height: 568}}, screen{name: "zoomed", size: webtest.Size{Width: 683, Height: 330}})
		if role == "screen" { // it has one theme
			screens = []screen{{"wall", webtest.Projector, "light"}}
		}
		for _, s := range screens {
			tr.inspect(tr.tabs[role], s, fmt.Sprintf("%s-%s-%02d-%s-%s", s.name, strings.TrimPrefix(tr.Name(), "TestScreens"), tr.stops, state, role))
		}
		tr.tabs[role].Resize(screens[0].size)
	}
}

// A screen without a scheme is checked for its layout alone. "zoomed" is a
// laptop at 200%.
type screen struct {
	name   string
	size   webtest.Size
	scheme string
}

func (tr *tour) inspect(tab *webtest.Tab, s screen, name string) {
	tr.Helper()
	tab.Resize(s.size)
	tab.Prefer("prefers-reduced-motion", "reduce", "prefers-color-scheme", s.scheme)
	if faults := tab.Eval(layoutFaults); faults != "" {
		tr.Errorf("%s: %s", name, faults)
	}
	tab.Shoot(name)
	if tr.axe != "" && s.scheme != "" {
		if violations := tab.Audit(tr.axe); violations != "" {
			tr.Errorf("%s: %s", name, violations)
		}
	}
}

const layoutFaults = `(() => {
	const faults = [], page = document.documentElement;
	const all = (selector) => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility());
	const outside = (e) => { const r = e.getBoundingClientRect(); return r.bottom > innerHeight + 1 || r.right > innerWidth + 1 || r.top < -1; };
	if (page.scrollWidth > innerWidth) faults.push("scrolls sideways");
	const ids = [...document.querySelectorAll("[id]")].map(e => e.id);
	ids.filter((id, i) => ids.indexOf(id) !== i).forEach(id => faults.push("two elements are #" + id));
	for (const e of all("#controls button")) {
		const r = e.getBoundingClientRect();
		if (Math.min(r.width, r.height) < 44) faults.push(e.innerText + " is under 44 px");
		if (outside(e) && innerHeight >= 480) faults.push(e.innerText + " is off the screen");
	}
	if (page.matches(".screen")) {
		if (page.scrollHeight > innerHeight) faults.push("scrolls");
		if (document.querySelector(".invitation") ? !all(".qr")[0].naturalWidth : !all(".finale").length) faults.push("does not show how to join");
		all("#tiles li, .pin, .qr, h1").filter(outside).forEach(e => faults.push(e.innerText + " is off the screen"));
		const smallest = Math.min(...all("#tiles bdi:not(.long)").map(e => parseFloat(getComputedStyle(e).fontSize)));
		if (all("#tiles .long").some(e => parseFloat(getComputedStyle(e).fontSize) < 13)) faults.push("a long name is tiny");
		if (smallest < (all("#tiles li").length > 36 ? 13 : 18)) faults.push("names are " + smallest + " px");
	}
	return faults.join("; ");
})()`

func TestScreensFront(t *testing.T) {
	tr := newTour(t)
	tr.stop("empty", "host screen watch")
	tr.seat(classNames())
	tr.host.Control("title", "7B Maths")
	tr.host.Control("list", "")
	tr.stop("lobby", "host screen pupil watch")
	tr.tabs["host"].Click("#mastermind-options summary")
	tr.tabs["host"].Click("#settings > summary")
	tr.look("unfolded", "host")

	visitor := tr.tabs["watch"]
	visitor.Tolerate("status of 404", "status of 403")
	visitor.Go(tr.host.URL("/"))
	tr.tabs["host"].Go(tr.host.URL("/"))
	tr.look("home", "watch host")
	visitor.Fill("#pin", "000 000")
	visitor.Fill("#name", "Mia\r")
	visitor.Sees("#problem", "No room has that PIN")
	tr.look("wrong-pin", "watch")
	visitor.Go(tr.host.URL("/join?key=" + tr.host.View().Text("key")))
	tr.look("link", "watch")
	visitor.Go(tr.host.URL(""))
	tr.look("no-seat", "watch")

	if tr.axe != "" {
		visitor.Eval(`document.querySelector("main").append(document.createElement("input"))`)
		if !strings.HasPrefix(visitor.Audit(tr.axe), "label") {
			t.Error("the audit overlooks a field without a label")
		}
	}
}

func (tr *tour) guessAtRandom(players []*client, length, colors, most int, code string) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, player := range players {
		for range 1 + rng.IntN(most) {
			guess := make([]byte, length)
			for i := range guess {
				guess[i] = byte('0' + rng.IntN(colors))
			}
			if string(guess) != code {
				player.Move("guess", string(guess))
			}
		}
		if rng.IntN(3) == 0 {
			player.Move("guess", code)
		}
	}
}

func TestScreensRace(t *testing.T) {
	tr := newTour(t)
	tr.seat(classNames())
	pupil := tr.tabs["pupil"]
	tr.start("mastermind")
	tr.stop("choosing", "setter pupil screen")
	tr.setter().Move("set", "2521")
	tr.stop("first-guess", "pupil")
	tr.guessAtRandom(tr.guessers()[1:], 4, 6, 5, "2521")
	for _, guess := range []string{"0011", "0233", "2415"} {
		tr.class[0].Move("guess", guess)
	}
	tr.stop("racing", "host screen setter watch")
	pupil.Count("#mine li", 4)
	pupil.Pegs("03")
	tr.look("draft", "pupil")
	pupil.Tolerate("status of 422")
	pupil.Click("[data-submit]")
	pupil.Sees("#notice", "A guess has 4 digits")
	tr.look("refused", "pupil")
	pupil.Click("#how summary")
	tr.look("rules", "pupil")
	tr.class[0].Move("guess", "2521")
	tr.tabs["setter"].Click("#t4 a")
	tr.tabs["setter"].Sees("#followed", "Chloé’s board")
	tr.stop("solved", "pupil setter")
	tr.host.Control("end", "")
	tr.stop("over", "host screen pupil watch")
	tr.host.Control("finish", "")
	tr.stop("final", "host screen pupil")

	tr.start("mastermind", "length", "8", "colors", "10", "guesses", "20", "seconds", "300")
	tr.setter().Move("set", "98765432")
	tr.guessAtRandom(tr.guessers()[1:], 8, 10, 2, "98765432")
	for i := range 12 {
		tr.class[0].Move("guess", fmt.Sprint(91827364+i*111))
	}
	tr.stop("largest", "screen pupil")
}

func TestScreensSharedBoard(t *testing.T) {
	tr := newTour(t)
	tr.seat(classNames())
	tr.start("mastermind", "sides", "all")
	tr.setter().Move("set", "2521")
	tr.stop("no-proposal", "screen pupil")
	for _, guess := range []string{"0011", "0233", "2415"} {
		tr.class[1].Move("guess", guess)
		tr.host.Control("advance", "")
	}
	for i, player := range tr.guessers()[:21] {
		player.Move("guess", []string{"0351", "2521", "0351", "2541", "0351", "2521", "5412"}[i%7])
	}
	tr.stop("vote", "host screen pupil setter")
	for _, player := range tr.guessers() {
		player.Move("guess", "2521")
	}
	tr.stop("over", "screen pupil")
}

func (tr *tour) call(players []*client, cards int) {
	for card := range cards {
		for i, player := range players {
			player.Move("call", []string{"higher", "lower", "higher", "higher", "lower", "equal", "lower"}[(i*i+card*(i+1))%7])
		}
		if len(players) == len(tr.guessers()) {
			tr.host.Control("advance", "")
		}
	}
}

func TestScreensHighLow(t *testing.T) {
	tr := newTour(t)
	tr.seat(classNames())
	tr.start("highlow", "calls", "5", "seconds", "90")
	tr.setter().Move("shuffle", "")
	tr.stop("deck", "screen setter pupil")
	tr.setter().Move("flip", "")
	tr.call(tr.guessers(), 3)
	tr.call(tr.guessers()[:21], 1)
	tr.stop("calling", "host screen pupil setter watch")
	tr.call(tr.guessers(), 2)
	tr.stop("over", "screen pupil")

	tr.start("highlow", "deal", "pairs", "calls", "26")
	for range 41 {
		tr.host.Control("advance", "")
	}
	tr.call(tr.guessers(), 1)
	tr.stop("pair", "screen pupil")
}

func TestScreensAnyClassFitsTheProjector(t *testing.T) {
	tr := newTour(t)
	tr.seat([]string{"Maximiliana Wolkenberger", "علی رضا", "李"})
	for _, size := range []int{3, 12, 50, 200} {
		for n := len(tr.class); n < size; n++ {
			tr.class = append([]*client{tr.host.Join(classNames()[n%30])}, tr.class...)
		}
		tr.start("mastermind")
		tr.setter().Move("set", "2521")
		tr.class[size-3].Move("guess", "2521")
		tr.guessAtRandom(tr.class[:min(size-3, 40)], 4, 6, 1, "2521")
		tr.stop(fmt.Sprint("race-", size), "screen")
		tr.host.Control("end", "")
		tr.stop(fmt.Sprint("scores-", size), "screen")
		tr.start("highlow")
		tr.setter().Move("flip", "")
		tr.stop(fmt.Sprint("calls-", size), "screen")
		tr.host.Control("end", "")
		tr.host.Control("finish", "")
		tr.stop(fmt.Sprint("final-", size), "screen")
	}
}

func TestScreensDesk(t *testing.T) {
	tr := newTour(t)
	tr.seat(classNames()[:29])
	desk, pupil, visitor := tr.tabs["host"], tr.tabs["pupil"], tr.tabs["watch"]
	tr.tabs["setter"].As(tr.host.Join("sh1t"), "")
	tr.host.Control("lock", "")
	tr.stop("withheld", "setter screen")
	tr.start("mastermind", "seconds", "300")
	tr.setter().Move("set", "2521")
	tr.guessAtRandom(tr.guessers(), 4, 6, 3, "2521")
	about(tr.host, "remove", "5,6")
	tr.stop("race", "host")
	desk.Click("#withheld summary")
	desk.Click("#ask-hand_over summary")
	desk.Click("#ask-end summary")
	tr.look("asking", "host")
	desk.Go(tr.host.URL("")).Click("#headcount")
	desk.Click("#p4-chosen")
	tr.look("players", "host")
	desk.Click(".with-chosen [value=transfer]")
	link := desk.Until(`document.querySelector("#pass-link")?.value`)
	tr.look("pass", "host")
	visitor.Go(strings.Replace(link, "http://192.168.1.20:8080", tr.host.Base, 1))
	tr.look("carry-on", "watch")
	tr.host.Control("pause", "")
	tr.stop("paused", "host screen pupil")

	pupil.Click("#me summary")
	tr.look("leaving", "pupil")
	pupil.Go(tr.host.URL("/join?key=" + tr.host.View().Text("key")))
	tr.look("next-pupil", "pupil")
	visitor.Tolerate("status of 403")
	visitor.As(tr.class[3], "")
	tr.look("removed", "watch")
	visitor.Go("about:blank")

	tr.host.Control("end", "")
	tr.start("highlow", "calls", "3")
	tr.setter().Move("flip", "")
	tr.call(tr.class[5:25], 1)
	tr.host.Control("close", "")
	tr.stop("closed", "host screen")
	desk.Click("#results")
	desk.Sees("h1", "Results")
	tr.look("results", "host")
}
