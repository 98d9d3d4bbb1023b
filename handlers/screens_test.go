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
// layout. With SHOTS set to a folder, it also saves the pictures.
type tour struct {
	*testing.T
	host  *client
	class []*client
	tabs  map[string]*webtest.Tab // by role
	stops int
}

func newTour(t *testing.T) *tour {
	s := serve(t, func(c *handlers.Config) { c.LAN = "192.168.1.20:8080" })
	browser := webtest.NewBrowser(t)
	tr := &tour{T: t, host: webtest.Host(t, s.base), tabs: map[string]*webtest.Tab{}}
	for _, role := range []string{"host", "screen", "pupil", "setter", "watch"} {
		tr.tabs[role] = browser.Device(role, webtest.Projector)
		tr.tabs[role].Prefer("prefers-reduced-motion", "reduce")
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
		go player.Socket("").Linger()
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
		sizes := map[string]webtest.Size{"phone": webtest.Phone, "laptop": webtest.Laptop}
		if role == "screen" {
			sizes = map[string]webtest.Size{"wall": webtest.Projector}
		}
		for device, size := range sizes {
			tab := tr.tabs[role]
			tab.Resize(size)
			name := fmt.Sprintf("%s-%s-%02d-%s-%s", device, strings.TrimPrefix(tr.Name(), "TestScreens"), tr.stops, state, role)
			if faults := tab.Eval(layoutFaults); faults != "" {
				tr.Errorf("%s: %s", name, faults)
			}
			tab.Shoot(name)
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
		if (outside(e)) faults.push(e.innerText + " is off the screen");
	}
	if (page.matches(".screen")) {
		if (page.scrollHeight > innerHeight) faults.push("scrolls");
		if (all(".pin, .qr").length !== 2 || !all(".qr")[0].naturalWidth) faults.push("does not show how to join");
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
	tr.tabs["host"].Click("#settings summary")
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
