package handlers_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"guessroom/handlers/webtest"
)

func TestEveryGamePlaysInEveryFormat(t *testing.T) {
	t.Parallel()
	for game, move := range map[string][]string{"mastermind": {"guess", "0123"}, "highlow": {"call", "lower"}, "bikelock": {"unlock", "1234"}} {
		for _, format := range []string{"tables", "own_pace"} {
			inLesson(t, func(l *lesson) {
				class := l.host.JoinAll("Ada", "Ben")
				l.host.Start(game, "computer", "format", format, "games", "2")
				for turn := 0; l.host.View().Text("round.ended") == "false"; turn++ {
					if turn == 99 {
						l.Fatalf("%s at %s never ends", game, format)
					}
					for _, p := range class {
						p.Post("moves", fields{"move": move[0], "value": move[1]})
						p.Post("moves", fields{"move": "next"})
					}
					l.wait(4)
				}
				l.host.Get("results").Want(l, "rounds.0.format", format, "rounds.0.lines.0.state", "done", "rounds.0.lines.1.games", "2")
				table := class[1].View().Text("round.table")
				for _, path := range []string{"rounds/1?game=1&table=", "rounds/1/replay?seat=3&game=2&table=", "rounds/1?table="} {
					l.host.OK(l.host.Page(path + table))
				}
				l.host.Get("rounds/1?game=1&table="+table).Want(l, "round.game_number", "1", "round.table", table, "round.over", "true")
				l.host.Get("rounds/1?game=3&table="+table).Refused(l, 404, "no_round")
				reads(l.T, l.host.Page("results.csv").Body, "round_1_games", ","+format+",2,done")
			})
		}
	}
}

func TestATablesPagesFollowOnlyTheirOwnTableAndComeBackToTheClass(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll("Ada", "Ben", "Cem", "Dev")
	host.Control("choose_teams", "2")
	for i, p := range class {
		p.OK(p.Post("team", fields{"value": 1 + i/2}))
	}
	ben, wall, second := class[1].Socket(""), host.Stranger().Socket("?view=watch"), host.Stranger()
	host.Start("mastermind", "", "format", "tables").Want(t, "tables.1.seats", "[4,5]", "tables.1.setter", "4", "round.table", "0")
	ben.Until("Waiting for Ada")
	following := second.Socket("?view=watch&table=2")
	class[2].Move("set", "0000")
	class[3].Move("guess", "0000")
	following.Until("Cem’s code")
	wall.Until("between games")
	class[0].Move("set", "5555")
	if seen := ben.Until("Crack Ada’s code"); strings.Contains(seen, "Cem") {
		t.Errorf("Ben was sent the other table: %s", seen)
	}
	host.Control("end", "")
	host.Start("highlow", "host")
	ben.Until("52 cards")
}

func TestAHostsLocalDateIsReadInTheirZone(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) { // whose clock starts on 1 January 2000
		l.host = l.host.SignUp("lee")
		set := func(typed, zone string) webtest.Reply {
			return postForm(l.host, "rounds", "game", "mastermind", "way", "homework", "homework-games", "4", "homework-due", typed, "zone", zone)
		}
		for message, typed := range map[string][]string{
			"The clocks go forward": {"2000-03-26T02:30", "Europe/Berlin"},
			"no time zone":          {"2000-03-26T08:30", "Europe/Nowhere"},
			"is in the past":        {"1999-12-31T08:30", "UTC"},
			"the date and the time": {"", "UTC"},
		} {
			refused := set(typed[0], typed[1])
			reads(l.T, refused.Body, message)
			if refused.Status != http.StatusUnprocessableEntity || !strings.Contains(refused.Body, `value="`+typed[0]+`"`) || !strings.Contains(refused.Body, `value="homework" selected`) {
				t.Errorf("%v: status %d, or the form has lost what was typed", typed, refused.Status)
			}
		}
		set("2000-03-27T08:30", "Europe/Berlin")
		l.host.View().Want(l, "round.due", "2000-03-27T06:30:00Z", "round.games", "4", "expires", "2000-06-25T06:30:00Z")
		postForm(l.host, "controls", "action", "set_due", "homework-due", "2000-03-25T08:30", "zone", "Europe/Berlin")
		l.host.View().Want(l, "homework.due", "2000-03-25T07:30:00Z")
	})
}

func TestHomeworkAndTheClassLeadToEachOther(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ada := l.host.Join("Ada")
		l.host.Start("highlow", "", "format", "own_pace", "games", "1", "calls", "1", "due", time.Now().Add(time.Hour).Format(time.RFC3339))
		l.host.Start("mastermind", "host")
		l.host.Move("set", "0000")
		reads(l.T, ada.Page("").Body, "Crack the host’s code", "Homework: High-Low")
		reads(l.T, ada.Page("?round=1").Body, "The class is playing", "Call the next card")
		if to := postForm(ada, "moves", "move", "call", "value", "lower", "round", "1").Header.Get("Location"); !strings.HasSuffix(to, "?round=1") {
			t.Errorf("a move in the homework leads to %s", to)
		}
		ada.Move("guess", "0000").Want(l, "round.number", "2", "round.ended", "true")
		reads(l.T, ada.Page("").Body, "You cracked it", "Homework: done")
		reads(l.T, l.host.Page("").Body, "1 done · 0 started · 0 not started")
		ada.View().Want(l, "round.number", "1")
		ada.Get("?round=7").Refused(l, 404, "no_round")
	})
}

func TestWhatWasChosenForOneWayToPlayDoesNotSpoilAnother(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ada := l.host.JoinAll("Ada", "Ben")[0]
		l.host = l.host.SignUp("lee")
		start := func(way string) webtest.Reply {
			postForm(l.host, "rounds", "game", "mastermind", "way", way, way+"-setter", "computer", "sides", "teams", "seconds", "30", "homework-due", "2000-03-27T08:30", "zone", "UTC")
			return ada.View()
		}
		start("tables").Want(l.T, "round.format", "tables", "round.board.scrambled", "true")
		l.host.Control("end", "")
		start("homework").Want(l.T, "round.format", "own_pace", "round.board.scrambled", "false")
		ada.Move("guess", "0011")
		time.Sleep(time.Minute)
		if view := ada.View(); view.Text("round.over") == "true" && view.Text("round.hand.solved") != "true" {
			t.Error("the lesson's timer has gone home")
		}
	})
}

func TestHomeworkIsNotInTheWayOfTheLessonOrTheNextHomework(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ada := l.host.Join("Ada")
		l.host.Start("mastermind", "host")
		l.host.Move("set", "2521")
		ada.Move("guess", "2521")
		homework := []string{"format", "own_pace", "due", "2000-03-27T08:30:00Z"}
		l.host.Start("highlow", "", homework...)
		reads(l.T, l.host.Page("").Body, "Show final scores")
		l.host.Control("finish", "")
		reads(l.T, l.host.Page("screen").Body, "Ada wins")
		reads(l.T, ada.Page("").Body, "Homework: High-Low")

		if results := l.host.Page("results").Body; strings.Contains(results, ">missing<") || !strings.Contains(results, ">not started<") {
			t.Errorf("nobody has missed homework that is still open: %s", results)
		}

		l.host.OK(l.host.Post("controls", fields{"action": "end", "round": 2}))
		l.host.Join("Late")
		if results := l.host.Page("results").Body; strings.Count(results, ">missing<") != 1 {
			t.Errorf("only Ada has missed it: %s", results)
		}
		l.host.Start("bikelock", "", homework...)
		if to := ada.Do("GET", "/rooms/"+ada.Room+"?round=2", "").Header.Get("Location"); to != "/rooms/"+ada.Room {
			t.Errorf("the old homework's address leads to %q", to)
		}
	})
}
