package handlers_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"guessroom/handlers/webtest"
)

var (
	inputs  = regexp.MustCompile(`<input [^>]*name="([^"]+)"[^>]*value="([^"]*)"[^>]*>`)
	selects = regexp.MustCompile(`(?s)<select [^>]*name="([^"]+)">(.*?)</select>`)
	chosen  = regexp.MustCompile(`value="([^"]*)" selected`)
)

// deskForm returns what a browser would send from the desk's form for a game, untouched.
func deskForm(host *client, game string) (form url.Values, html string) {
	_, html, _ = strings.Cut(host.Page("").Body, `<form id="start-`+game+`"`)
	html, _, _ = strings.Cut(html, "</form>")
	form = url.Values{}
	for _, input := range inputs.FindAllStringSubmatch(html, -1) {
		form.Set(input[1], input[2])
	}
	for _, list := range selects.FindAllStringSubmatch(html, -1) {
		form.Set(list[1], chosen.FindStringSubmatch(list[2])[1])
	}
	return form, html
}

// startFromDesk changes some of the form's fields, given as a query, and sends it.
func (l *lesson) startFromDesk(game, changes string) webtest.Reply {
	l.Helper()
	form, _ := deskForm(l.host, game)
	changed, err := url.ParseQuery(changes)
	l.must(err)
	for name := range changed {
		form.Set(name, changed.Get(name))
	}
	form.Set("homework-due", time.Now().Add(time.Hour).Format("2006-01-02T15:04"))
	return l.host.Do(http.MethodPost, "rounds", form.Encode(), "Accept", "application/json")
}

func TestEveryWayOfPlayingCanFollowEveryOtherFromTheDesksOwnForm(t *testing.T) {
	t.Parallel()
	for game, kinds := range map[string][]string{
		"mastermind": {"class-sides=each&tables-sides=each", "class-sides=all&tables-sides=all", "class-sides=teams"},
		"bikelock":   {"mode=clues&sides=teams", "mode=heist"},
		"highlow":    {"lives=2&stakes=on"},
	} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			inLesson(t, func(l *lesson) {
				class := l.host.JoinAll("Ada", "Ben", "Cem", "Dan")
				ways := []string{"class", "tables", "own_pace", "wall", "homework"}
				if game != "bikelock" {
					ways = append(ways, "question")
				}
				play := func(way, changes string) {
					for _, pupil := range class {
						pupil.View()
					}
					l.host.OK(l.startFromDesk(game, "way="+way+"&"+changes))
					seen := class[0].View()
					alone := seen.Text("round.format") == "own_pace" || way == "wall"
					for path, wrong := range map[string]string{"shared": "true", "scrambled": "true", "mode": "heist", "lives": "2"} {
						if alone && seen.Text("round.board."+path) == wrong && way+path != "wallshared" {
							l.Errorf("%s has %s %s", way, path, wrong)
						}
					}
					l.host.Control("end", "")
				}
				for _, kind := range kinds {
					for _, first := range ways {
						for _, second := range ways {
							play(first, kind)
							play(second, "")
							time.Sleep(time.Second) // which is no real time here, and keeps within the host's allowance
						}
					}
					l.host.Control("new_lesson", "")
				}
			})
		})
	}
}

func TestTheDeskKeepsWhatAppliedAndSaysWhatItWillStart(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ada := l.host.Join("Ada")
		again := func(game, changes string) string {
			l.Helper()
			l.host.OK(l.startFromDesk(game, changes))
			l.host.Control("end", "")
			_, html := deskForm(l.host, game)
			return html
		}
		reads(l.T, again("bikelock", "mode=heist&sides=teams&hints=on"), "Whole class · Heist: the class against one lock Tables", "Own pace Cup · Everybody who is here No devices Homework · Games 3 Start")
		reads(l.T, again("mastermind", "way=own_pace&own_pace-games=20&seconds=9"), "Own pace · Games 20 · Timer in seconds 9")
		reads(l.T, again("mastermind", "way=homework&homework-seconds=60"), "Own pace · Games 20 · Timer in seconds 9", "Homework · Games 3 · Timer in seconds 60")
		l.host.OK(l.startFromDesk("mastermind", ""))
		ada.View().Want(l, "round.games", "20")
		reads(l.T, l.host.Page("").Body, "Programs can play too")
		l.host.Control("end", "")
		l.host.OK(l.startFromDesk("mastermind", "way=class")).Want(l, "round.board.scrambled", "true")
		l.host.Control("end", "")

		l.startFromDesk("highlow", "way=homework&homework-games=0").Refused(l, 422, "bad_games")
		l.host.OK(l.startFromDesk("highlow", "way=homework"))
		if form, _ := deskForm(l.host, "highlow"); form.Get("way") != "homework" {
			l.Errorf("a second click would start a round of %s", form.Get("way"))
		}
		reads(l.T, l.host.Page("").Body, "Homework is still open, and closes with the room")
	})
}

func TestAPageIsRefusedInItsOwnLabelsAndAProgramInItsNames(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Post("rounds", fields{"game": "highlow", "deal": "pairs", "calls": 30}).Want(t, "error.message", "When deal is pairs, calls can be at most 26.")
	host.Post("rounds", fields{"game": "highlow", "calls": 99}).Want(t, "error.message", "Calls (calls) must be a whole number from 1 to 51.")
	for _, form := range []string{"way=class&deal=pairs&calls=30", "way=class&calls=99", "way=tables&tables-games=999"} {
		page := host.Do(http.MethodPost, "rounds?lang=ar", "game=highlow&"+form).Body
		if notice := regexp.MustCompile(`id="notice"[^>]*>([^<]+)`).FindStringSubmatch(page)[1]; regexp.MustCompile(`[a-z]`).MatchString(notice) {
			t.Errorf("%s is refused with %s", form, notice)
		}
	}
}

func TestPracticeAloneIsNotScrambled(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.Room = l.host.OK(l.host.Post("/practice", fields{"game": "mastermind"})).Text("room")
		l.host.Control("end", "")
		if seen := l.host.OK(l.startFromDesk("mastermind", "")); seen.Text("round.board.scrambled") == "true" {
			l.Error("one player's code is scrambled")
		}
	})
}

func TestTheExampleClientsAreServed(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	_, html := deskForm(host, "mastermind")
	links := regexp.MustCompile(`href="([^"]*/clients/[^"]*)"`).FindAllStringSubmatch(html, -1)
	for _, link := range links {
		reads(t, host.OK(host.Page(link[1])).Body, "guess")
	}
	if len(links) != 2 {
		t.Errorf("the links are %s", links)
	}
}
