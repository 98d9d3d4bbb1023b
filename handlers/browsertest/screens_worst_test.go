package browsertest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
	"guessroom/views/locale"
)

// phoneFaults finds a name that is cut, and any of a game's parts that stands over another.
const phoneFaults = `(() => {
	const all = (selector) => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility());
	const faults = all("#tiles bdi, #who bdi").filter(e => e.clientWidth && (e.scrollWidth > e.clientWidth + 1 || e.offsetHeight > e.parentElement.offsetHeight)).map(e => e.textContent + " is cut");
	for (const e of all(".cards .card, #do-pause button")) {
		if (e.matches("button")) e.scrollIntoView({block: "center"});
		const r = e.getBoundingClientRect();
		if ([r.top + 3, r.bottom - 3].some(y => !e.contains(document.elementFromPoint(r.x + r.width / 2, y)))) faults.push((e.ariaLabel || e.textContent) + " is covered");
	}
	scrollTo(0, 0);
	return faults.slice(0, 4).join("; ");
})()`

// longNames are as long as a name can be, and differ only at their ends.
func longNames(first string) (names []string) {
	for i := range 30 {
		names = append(names, fmt.Sprintf("%s %c%c", first, 'A'+i/26, 'a'+i%26))
	}
	return names
}

// lengthenClues has each of a lock's clues read as one of the longest does.
func (tr *tour) lengthenClues(tab *webtest.Tab) {
	const longest = "Four digits right, all in the wrong place"
	languages, err := locale.Load()
	if err != nil {
		tr.Fatal(err)
	}
	words := languages.Choose(tr.foreign).Label(longest)
	if tr.foreign != "" && words == longest {
		tr.Fatal("the catalogue no longer has that clue")
	}
	tab.Eval(fmt.Sprintf(`document.querySelectorAll(".clues li > span").forEach(clue => clue.textContent = %q); 0`, words))
}

// worst checks the projector at both its shapes, and some roles on the narrowest phone.
func (tr *tour) worst(state, roles string) {
	tr.Helper()
	for role := range strings.FieldsSeq(roles) {
		tab, sizes, faults := tr.tabs[role], []webtest.Size{{Width: 320, Height: 568}}, phoneFaults
		if role == "screen" {
			sizes, faults = []webtest.Size{{Width: 1024, Height: 768}, {Width: 1920, Height: 1080}}, wallFaults
		}
		if role == "screen" && tr.screenReloads() {
			tab.Go(tr.host.URL("screen"))
		}
		tab.Live().Eval(startAfresh)
		tab.Live().Until(fmt.Sprintf(`live.dataset.version === %q`, tr.host.View().Text("version")))
		if strings.HasSuffix(state, "ending") {
			tab.Eval(`document.documentElement.classList.add("revealing"); 0`)
		}
		tab.Eval(`document.getElementById("banner")?.remove(); 0`)
		if state == "clues" || state == "lock-ending" {
			tr.lengthenClues(tab)
		}
		for _, size := range sizes {
			name := fmt.Sprintf("worst%d-%s-%s-%s", size.Width, tr.name, state, role)
			tab.Resize(size)
			tab.Until(fmt.Sprintf("innerWidth === %d", size.Width))
			if found := tab.Eval(faults); found != "" {
				tr.Errorf("%s: %s", name, found)
			}
			tab.Shoot(name)
		}
	}
}

func TestScreensAtTheirWorst(t *testing.T) {
	t.Parallel()
	t.Run("English", func(t *testing.T) { tourWorst(newTour(t, "en", ""), longNames("Christopher Alexander")) })
	t.Run("uk", func(t *testing.T) { tourWorst(newTour(t, "uk", "uk"), longNames("Добриня-Володимир")) })
}

func tourWorst(tr *tour, names []string) {
	tr.seat(names)
	tr.worst("lobby", "screen pupil")
	tr.start("mastermind", "guesses", "12")
	tr.setter().Move("set", "2521")
	// The third guess leaves few enough codes to list, and the ninth is ruled out by the first.
	talk := strings.Fields("0011 3344 2550 0000 1111 3333 4444 5555 0000 2522 2521")
	for _, player := range tr.guessers()[1:] {
		player.Move("guess", "2521")
	}
	tr.worst("last-racer", "screen")
	for _, guess := range talk {
		tr.class[0].Move("guess", guess)
	}
	tr.worst("race-ending", "screen")
	for _, step := range []string{"3", "4", "9"} {
		tr.host.OK(tr.host.Post("controls", webtest.Fields{"action": "review", "seat": 2, "value": step}))
		tr.worst("talk-"+step, "screen")
	}
	tr.host.Control("teams", "7")
	tr.worst("teams", "screen pupil")

	for tr.start("bikelock"); ; tr.start("bikelock") { // until a lock has the most clues
		tr.setter().Move("set", "0429")
		if tr.host.Control("advance", "").Text("round.board.last_clue") == "8" {
			break
		}
		tr.host.Control("end", "")
	}
	for range 7 {
		tr.host.Control("advance", "")
	}
	tr.worst("clues", "screen")
	for _, player := range tr.guessers() {
		player.Move("unlock", "0429")
	}
	tr.worst("lock-ending", "screen")

	tr.host.Start("highlow", "computer", "calls", "51", "stakes", "on", "lives", "9", "hints", "on")
	tr.worst("first-card", "pupil")
	for card := range 50 {
		tr.class[0].Move("call", "higher")
		tr.host.Control("advance", "")
		if slices.Contains([]int{1, 30, 49}, card) {
			tr.worst(fmt.Sprint("card-", card), "screen pupil")
			tr.tabs["screen"].Until(fmt.Sprintf(`[...document.querySelectorAll(".seen .card")].filter(e => e.checkVisibility()).length === %d`, card+2))
		}
	}
	tr.worst("desk", "host")
	desk := tr.tabs["host"]
	desk.Click("#headcount")
	desk.Click("#p3-chosen")
	if faults := desk.Eval(strings.Replace(phoneFaults, ".cards .card, ", "", 1)); faults != "" {
		tr.Errorf("with a player ticked: %s", faults)
	}
	desk.Shoot("worst320-" + tr.name + "-ticked-host")
}
