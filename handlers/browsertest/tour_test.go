package browsertest

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
)

// A tour shows each state of a lesson on each kind of screen, and checks the
// layout, text and accessibility. With SHOTS set to a folder, it also saves the pictures.
type tour struct {
	*testing.T
	name    string
	pseudo  bool
	foreign string // the tag of a language other than English
	host    *client
	class   []*client
	tabs    map[string]*webtest.Tab // by role
	stops   int
	edition string // the projector's, at its last stop
	axe     string
	typed   []string // besides the names in the room
}

// onTour makes a visit in English, in the pseudo-locale and in any other languages. With
// LANGUAGES set, as to "de hi", it is made in those alone.
func onTour(t *testing.T, visit func(*tour), others ...string) {
	t.Parallel()
	name := strings.TrimPrefix(t.Name(), "TestScreens")
	if chosen := strings.Fields(os.Getenv("LANGUAGES")); len(chosen) > 0 {
		others = chosen
	} else {
		t.Run("English", func(t *testing.T) { visit(newTour(t, name, "")) })
		t.Run("pseudo", func(t *testing.T) { visit(newTour(t, "pseudo-"+name, webtest.PseudoTag)) })
	}
	for _, tag := range others {
		t.Run(tag, func(t *testing.T) { visit(newTour(t, tag+"-"+name, tag)) })
	}
}

func newTour(t *testing.T, name, foreign string) *tour {
	t.Parallel()
	browser := webtest.NewBrowser(t, webtest.LayoutOnly())
	s := webtest.Serve(t, webtest.WithPseudoLocale(t), func(c *handlers.Config) { c.LAN = "192.168.1.20:8080" })
	tr := &tour{T: t, name: name, pseudo: foreign == webtest.PseudoTag, foreign: foreign, host: webtest.Host(t, s.Base), tabs: map[string]*webtest.Tab{}}
	if foreign == "" {
		t.Run("axe-core", func(t *testing.T) { tr.axe = webtest.Axe(t) }) // the layout is checked without it too
	}
	for _, role := range []string{"host", "screen", "pupil", "setter", "watch"} {
		tr.tabs[role] = browser.Device(role, webtest.Projector)
		tr.tabs[role].Prefer("prefers-reduced-motion", "reduce")
		tr.tabs[role].Tolerate("closed before the connection is established") // a page that connects afresh gives up its last try
		if foreign != "" {
			prefer(tr.tabs[role], foreign)
		}
	}
	tr.tabs["host"].As(tr.host, "")
	tr.tabs["screen"].As(tr.host, "screen")
	tr.tabs["watch"].Go(tr.host.URL("watch"))
	return tr
}

// seat fills the room. The first player is the pupil, and the last the setter.
func (tr *tour) seat(names []string) {
	tr.class = tr.host.JoinAll(names...)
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

// stop brings the given roles' tabs up to date, as if they had just been loaded,
// and inspects them. Loading each again would be most of the tour's time.
func (tr *tour) stop(state, roles string) {
	tr.Helper()
	for role := range strings.FieldsSeq(roles) {
		tab := tr.tabs[role]
		if role == "screen" && tr.screenReloads() {
			tab.Go(tr.host.URL("screen"))
		} else {
			tab.Live().Eval(startAfresh)
		}
		tab.Live()
	}
	tr.look(state, roles)
}

// startAfresh undoes what taps have done to a page, and has it connect again, for
// a whole frame.
const startAfresh = `{
	for (const fold of document.querySelectorAll("details")) fold.open = false;
	for (const form of document.forms) form.reset();
	for (const answer of document.querySelectorAll("#notice, #pass")) answer.replaceChildren();
	scrollTo(0, 0);
	dispatchEvent(new Event("online"));
}; 0`

var edition = regexp.MustCompile(`data-edition="[^"]*"`)

// screenReloads reports whether the projector has changed, since it was last asked,
// in a way for which its page loads again.
func (tr *tour) screenReloads() bool {
	before := tr.edition
	tr.edition = edition.FindString(tr.host.Page("screen").Body)
	return tr.edition != before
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
			tr.inspect(tr.tabs[role], s, fmt.Sprintf("%s-%s-%02d-%s-%s", s.name, tr.name, tr.stops, state, role))
		}
		tr.tabs[role].Resize(screens[0].size)
		if tr.pseudo {
			tr.tabs[role].Eval(`document.querySelector("script:not([src])")?.remove(); 0`) // it has run, and nobody reads it
			if bare := tr.bareEnglish(tr.tabs[role]); bare != "" {
				tr.Errorf("%s, %s: bare English: %s", state, role, bare)
			}
		}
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
	tab.Until(fmt.Sprintf("matchMedia('(width: %dpx) and (height: %dpx)').matches", s.size.Width, s.size.Height))
	if faults := tab.Eval(layoutFaults); faults != "" {
		tr.Errorf("%s: %s", name, faults)
	}
	if tr.foreign != "" {
		if clipped := tab.Eval(clippedText); clipped != "" {
			tr.Errorf("%s: clipped: %s", name, clipped)
		}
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
	if (page.scrollWidth > innerWidth) faults.push("scrolls sideways, for " + all("body *").filter(e => e.getBoundingClientRect().x + e.scrollWidth > innerWidth + 1).pop()?.outerHTML.slice(0, 80));
	const ids = [...document.querySelectorAll("[id]")].map(e => e.id);
	ids.filter((id, i) => ids.indexOf(id) !== i).forEach(id => faults.push("two elements are #" + id));
	for (const e of all("#controls button")) {
		const r = e.getBoundingClientRect();
		if (Math.min(r.width, r.height) < 44) faults.push(e.innerText + " is under 44 px");
		if (outside(e)) faults.push(e.innerText + " is off the screen");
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
