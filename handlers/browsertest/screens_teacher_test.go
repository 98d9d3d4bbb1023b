package browsertest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"guessroom/handlers/webtest"
)

// fillAccount sends the form for signing in, or for making an account.
func fillAccount(tab *webtest.Tab) {
	tab.Fill("#username", "lee")
	tab.Fill("#passphrase", webtest.Passphrase)
	tab.Click("#enter")
}

func TestATeacherWhoLosesTheirBrowserIsTeachingAgainInThreeClicks(t *testing.T) {
	t.Parallel()
	browser, base := webtest.NewBrowser(t, webtest.LayoutOnly()), webtest.Serve(t).Base
	school := browser.Device("school", webtest.Laptop)
	for class := range 4 {
		school.Go(base).Click("#host")
		school.Live().Under("#more", "#class-list")
		school.Fill("#pasted", fmt.Sprintf("Ada Okafor, Ben Costa, Cem %c", 'W'+class))
		school.Click("#preview")
		school.Click("#keep")
		if class == 0 {
			fillAccount(school)
		}
		school.Count("#kept li", 3)
		school.Click("#back")
		school.Live().Under("#more", "#ask-end_lesson summary")
		school.Click("#do-end_lesson button")
		school.Count("#lesson-start", 1)
	}
	school.Close()

	wiped := browser.Device("wiped", webtest.Laptop).Go(base)
	wiped.Click("#sign-in")
	fillAccount(wiped)
	wiped.Count("#classes [value=new_lesson]", 4)
	wiped.Click("#classes [value=new_lesson]")
	pin := wiped.Live().Until(`document.querySelector(".invitation .pin")?.textContent`)
	pupil := browser.Device("pupil", webtest.Phone).Go(base)
	pupil.Fill("#pin", pin+"\r")
	pupil.Click(`[value="Ben"]`)

	wiped.Click("#settings > summary")
	wiped.Click("#ask-cover summary")
	wiped.Click("#do-cover button")
	cover := browser.Device("cover", webtest.Laptop).Go(wiped.Until(`document.getElementById("pass-link")?.value`))
	cover.Click("#join")
	cover.Live().Click("#start-mastermind .start button")
	pupil.Live().Pegs("0011")
	pupil.Press("\r")
	wiped.Count("#ask-end", 1)
	cover.Count("#results, #class-list, #ask-delete", 0)
	cover.Click("#ask-end summary")
	cover.Click("#do-end button")
	cover.Count("#ask-end", 0)
	cover.Under("#more", "#ask-end_lesson summary")
	cover.Click("#do-end_lesson button")
	wiped.Count("#lesson-start", 1)
	cover.Tolerate("status of 403", "WebSocket connection to")
	wiped.Click("#do-end_cover button")
	cover.Sees("h1", "Not from this device")
}

func TestHomeworkSetOnALivePageWaitsForTheAccount(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	desk := webtest.NewBrowser(t, webtest.LayoutOnly()).Device("desk", webtest.Laptop).As(host, "")
	desk.Live().Pick("#mastermind-way", "homework")
	desk.Eval(fmt.Sprintf(`document.getElementById("mastermind-due").value = %q`, time.Now().AddDate(0, 0, 3).Format("2006-01-02T15:04")))
	desk.Click("#start-mastermind .start button")
	fillAccount(desk)
	desk.Sees("#just-set", "Homework: MasterMind")
}

func TestScreensTeacher(t *testing.T) { onTour(t, tourTeacher) }

func tourTeacher(tr *tour) {
	desk, pupil := tr.tabs["host"], tr.tabs["pupil"]
	tr.typed = []string{"lee", "khan"}
	var list []string
	for i, name := range webtest.ClassNames()[:12] {
		list = append(list, name+" "+[]string{"Featherston", "Li", "Adeyemi"}[i%3])
	}
	tr.typed = append(append(tr.typed, list...), "7B")
	tr.host.Control("title", "7B")
	code := tr.host.Control("class_list", strings.Join(list, "\n")).Text("codes.11.code")
	tr.seat(webtest.ClassNames()[:9])
	tr.start("mastermind")
	tr.setter().Move("set", "2521")
	for i, player := range tr.guessers() {
		for range i {
			player.Move("guess", "0011")
		}
		player.Move("guess", "2521")
	}
	tr.stop("leaders", "host pupil screen watch")
	for _, role := range []string{"screen", "watch"} {
		tr.tabs[role].Go("about:blank")
	}

	desk.Go(tr.host.URL("")).Click("#keep-safe button")
	desk.Count("#username", 1)
	tr.look("sign-up", "host")
	fillAccount(desk)
	desk.Live()
	tr.host = tr.host.SignIn("lee")
	for _, game := range []string{"highlow", "mastermind"} {
		tr.host.Start(game, "", "format", "own_pace", "due", time.Now().Add(time.Hour).Format(time.RFC3339))
	}
	tr.host.OK(tr.host.Post("controls", webtest.Fields{"action": "end", "round": 2}))
	tr.host.Control("end_lesson", "")
	tr.stop("class-page", "host pupil")
	desk.Click("#missed summary")
	desk.Click("#set-homework > summary")
	desk.Click("#mastermind-for summary")
	tr.look("set-homework", "host")
	desk.Click("#catch-up-2 button")
	desk.Count("#homework-4", 1)
	desk.Go(tr.host.URL("")).Live().Click("#ask-cover summary")
	desk.Click("#do-cover button")
	desk.Count("#pass-link", 1)
	tr.look("cover", "host")

	tr.host.Stranger().SignUp("khan")
	desk.Go(tr.host.URL("teachers")).Fill("#colleague", "khan\r")
	desk.Count("#teachers li", 2)
	tr.look("teachers", "host")
	desk.Go(tr.host.URL("class"))
	tr.look("short-names", "host")
	desk.Go(tr.host.URL("/"))
	tr.look("my-classes", "host")
	desk.Click("#account")
	desk.Count("#new-passphrase", 1)
	tr.look("account", "host")

	pupil.Go(tr.host.URL("/sign-in"))
	tr.look("sign-in", "pupil")
	evening := tr.tabs["watch"]
	evening.Tolerate("status of 403")
	evening.Go(tr.host.URL("?round=3")).Count("#by-code", 1)
	tr.look("homework-link", "watch")
	evening.Fill("#pin", code+"\r")
	evening.Live().Count("#due", 1)
}
