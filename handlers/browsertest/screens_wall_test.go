package browsertest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

// wallFaults names whatever spills out of the window or its own part of it.
const wallFaults = `(() => {
	const faults = new Set(), walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = document.createRange();
	const check = (what, r, parent, slack) => {
		if (!r.width || !parent.checkVisibility({visibilityProperty: true}) || parent.closest(".unseen, .confetti")) return;
		for (let box = parent; box; box = box.parentElement) {
			const style = getComputedStyle(box), b = box.getBoundingClientRect();
			if (style.display === "contents" || style.overflowX !== "hidden" && !box.matches(".panel, .roll, #aside, #tiles, #tiles li, #arena, .corner, #middle, .branch li, .branch p > span")) continue;
			if (r.left < b.left - 1 || r.right > b.right + 1 || r.top < b.top - slack || r.bottom > b.bottom + slack) {
				faults.add(what.trim().slice(0, 30) + " by " + box.localName + "#" + box.id + "." + box.className);
			}
		}
	};
	while (walker.nextNode()) {
		const text = walker.currentNode, parent = text.parentElement;
		range.selectNodeContents(text);
		check(text.data, range.getBoundingClientRect(), parent, parseFloat(getComputedStyle(parent).fontSize) / 4);
	}
	for (const e of document.querySelectorAll("bdi, li, svg, .card, .lock, .marks, .lights i")) check(e.localName + " " + e.textContent, e.getBoundingClientRect(), e.parentElement, 3);
	return [...faults].slice(0, 5).join("; ");
})()`

// A showing is a tour of the projector alone, at the smallest and largest size that schools have.
type showing struct {
	*tour
	wall *webtest.Tab
}

func (sh showing) stop(state string) {
	sh.Helper()
	sh.wall.Go(sh.host.URL("screen"))
	sh.look(state)
	if sh.wall.Eval(`document.getElementById("ending").checkVisibility()`) == "true" {
		sh.wall.Click("#ending")
		sh.look(state + "-ending")
	}
	sh.wall.Go(sh.host.Base) // or the page would reload itself under the next stop
}

func (sh showing) look(state string) {
	sh.Helper()
	sh.stops++
	for _, size := range []webtest.Size{{Width: 1024, Height: 768}, {Width: 1920, Height: 1080}} {
		sh.wall.Resize(size)
		name := fmt.Sprintf("wall%d-%s-%02d-%s", size.Width, sh.name, sh.stops, state)
		if faults := sh.wall.Eval(layoutFaults) + sh.wall.Eval(wallFaults); faults != "" {
			sh.Errorf("%s: %s", name, faults)
		}
		sh.wall.Shoot(name)
	}
}

func TestScreensOfTheProjectorNeverScrollOrClip(t *testing.T) {
	t.Parallel()
	for _, size := range []int{4, 30, 200} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			t.Parallel()
			tr := &tour{T: t, name: fmt.Sprintf("%03d", size), host: webtest.Host(t, webtest.Serve(t).Base)}
			sh := showing{tr, webtest.NewBrowser(t).Device("wall", webtest.Projector)}
			sh.wall.Prefer("prefers-reduced-motion", "reduce")
			sh.wall.As(tr.host, "screen")
			sh.wall.Eval(`document.querySelector(".roll").innerHTML = "<p>" + "Too long ".repeat(900)`)
			if sh.wall.Eval(wallFaults) == "" {
				t.Fatal("the check overlooks text that is cut off")
			}
			for n := range size {
				name := strings.TrimSuffix(fmt.Sprint(webtest.ClassNames()[n%30], " ", 1+n/30), " 1")
				tr.class = append(tr.class, tr.host.Join(name))
				tr.class[n].Socket("")
			}
			sh.stop("lobby")
			sh.showRules()
			sh.showRaces()
			sh.showCards()
			sh.showLocks()
			sh.showFormats()
			tr.host.Control("finish", "")
			sh.stop("final")
		})
	}
}

func (sh showing) showRules() {
	for _, game := range []string{"mastermind", "highlow", "bikelock"} {
		sh.host.Control("rules", game)
		sh.stop("rules-" + game)
	}
}

// few are enough guessers to fill any list that the projector has.
func (sh showing) few() []*client { return sh.guessers()[:min(len(sh.guessers()), 70)] }

// end stops a round, unless a small class has played it out.
func (sh showing) end() {
	if sh.host.View().Text("round.ended") != "true" {
		sh.host.Control("end", "")
	}
}

func (sh showing) review(state string) {
	sh.Helper()
	sh.host.Control("review", "")
	// On a busy machine the longest codes outlast one request, and the projector says "Nearly there" meanwhile.
	for range 10 {
		if sh.host.Page("screen").Status != http.StatusServiceUnavailable {
			break
		}
	}
	sh.stop(state + "-review")
}

func (sh showing) showRaces() {
	for _, code := range []string{"2521", "25210", "98765432"} {
		colors := map[int]int{4: 6, 5: 8, 8: 10}[len(code)]
		sh.start("mastermind", "length", fmt.Sprint(len(code)), "colors", fmt.Sprint(colors), "guesses", "20")
		sh.setter().Move("set", code)
		if len(code) == 4 {
			sh.stop("race-start")
		}
		others := sh.few()[1:]
		if len(code) == 8 { // whose codes are slow to count
			others = others[:min(len(others), 9)]
		}
		sh.guessAtRandom(others, len(code), colors, 3, code)
		for i := range 10 {
			sh.class[0].Move("guess", strings.Repeat(fmt.Sprint(i%6), len(code)-1)+fmt.Sprint(i/6))
		}
		sh.class[0].Move("guess", code)
		state := fmt.Sprint("race-", len(code))
		sh.stop(state)
		sh.end()
		sh.stop(state + "-leaders")
		sh.review(state)
		sh.host.OK(sh.host.Post("controls", fields{"action": "review", "seat": sh.class[0].View().Text("you.seat"), "value": 9}))
		sh.stop(state + "-step")
	}

	sh.start("mastermind", "sides", "all")
	sh.setter().Move("set", "2521")
	for i := range 9 {
		sh.class[1].Move("guess", fmt.Sprint("00", i/3, i%3))
		sh.host.Control("advance", "")
	}
	for i, player := range sh.few()[1:] {
		player.Move("guess", fmt.Sprint("25", i%4, i%3))
	}
	sh.stop("shared")
	sh.host.Control("pause", "")
	sh.stop("paused")
	sh.host.Control("resume", "")
	sh.end()
	sh.stop("shared-leaders")
	sh.review("shared")
}

func (sh showing) showCards() {
	sh.start("highlow", "calls", "20", "seconds", "300")
	sh.stop("deck")
	sh.setter().Move("flip", "")
	for range 15 {
		sh.call(sh.class[:2], 1)
		sh.host.Control("advance", "")
	}
	sh.call(sh.guessers(), 1)
	sh.call(sh.few()[1:], 1)
	sh.stop("calling")
	sh.end()
	sh.stop("cards-leaders")
	sh.review("cards")
}

func (sh showing) showLocks() {
	sh.start("bikelock")
	sh.setter().Move("set", "0429")
	for range 5 {
		sh.host.Control("advance", "")
	}
	for _, player := range sh.few()[1:] {
		player.Move("unlock", "0429")
	}
	sh.stop("clues")
	sh.end()
	sh.stop("clues-leaders")
	sh.review("clues")

	sh.start("bikelock", "mode", "heist")
	sh.setter().Move("set", "4827")
	sh.host.Control("advance", "")
	for i, player := range sh.few()[1:] {
		player.Move("unlock", fmt.Sprint(4000+i*i%90))
	}
	sh.stop("heist")
	sh.class[0].Move("unlock", "4827")
	sh.stop("heist-leaders")
	sh.review("heist")
}

func (sh showing) showFormats() {
	sh.host.Start("mastermind", "", "format", "own_pace")
	for _, player := range sh.few() {
		player.Move("guess", "0012")
	}
	sh.stop("own-pace")
	sh.end()

	sh.host.Control("teams", fmt.Sprint(min(max(2, len(sh.class)/4), 100)))
	sh.stop("teams")
	sh.host.Start("mastermind", "computer", "format", "tables")
	for _, player := range sh.few() {
		player.Move("guess", "0012")
	}
	sh.stop("tables")
	sh.end()
	sh.stop("tables-leaders")
}
