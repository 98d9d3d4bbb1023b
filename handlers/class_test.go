package handlers_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
)

const register = "7B register\nSurname\tFirst name\tEmail\nAdeyemi\tMia\tmia@school.example\nLaurent\tZoë\tzoe@school.example\nLaurent\tZoë\tzl@school.example"

func byCode(host *client, code string) (*client, webtest.Reply) {
	device := host.Stranger()
	reply := device.Post("/join", fields{"pin": code})
	device.Token = reply.Text("token")
	return device, reply
}

func TestAClassListIsSeenKeptAndPastedAgain(t *testing.T) {
	t.Parallel()
	s := webtest.Serve(t)
	host := webtest.Host(t, s.Base)
	early := host.Join("mia adeyemi")
	version := host.View().Text("version")
	host.Control("preview_class", register).Want(t, "names.#", "3", "names.0", "Mia Adeyemi", "names.2", "Zoë Laurent 2", "version", version, "codes", "")
	kept := host.Control("class_list", register)
	kept.Want(t, "codes.#", "3", "codes.0.seat", "2", "codes.1.name", "Zoë Laurent", "players.#", "1", "seats.1.state", "expected", "seats.0.listed", "true")
	early.View().Want(t, "you.code", kept.Text("codes.0.code"))
	reads(t, host.Page("").Body, "Not come yet", "2 expected")

	host.OK(host.Post("controls", fields{"action": "rename", "seat": 4, "value": "Zoë L"}))
	again := host.Control("class_list", "Zoë Laurent\nZoë Laurent\nTom")
	again.Want(t, "seats.#", "4", "codes.1.code", kept.Text("codes.2.code"), "codes.1.name", "Zoë L", "codes.2.seat", "5")

	if stored := s.Stored(t); !strings.Contains(stored, "Laurent") || strings.Contains(stored, "school.example") {
		t.Error("the data folder lacks the names, or has an address")
	}
	for _, c := range []*client{early, host.Stranger()} {
		for _, path := range []string{"", "watch", "class", "slips", "progress", "screen"} {
			if text := c.Page(path).Body + c.Get(path).Body; strings.Contains(text, "Laurent") || strings.Contains(text, kept.Text("codes.1.code")) {
				t.Errorf("%q shows a pupil who has not come, or their code", path)
			}
		}
	}
}

func TestAListThatDoesNotFitAddsNobodyAndOneThatDoesKeepsItsPlaces(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t, func(c *handlers.Config) { c.Limits.Players = 3 }).Base)
	host.Join("Ada")
	for list, message := range map[string]string{"Ben,Cem,Dev,Eli": "4 names, and this room takes 3", "Ben,Cem,Dev": "4 players, and it takes 3"} {
		if got := host.Post("controls", fields{"action": "class_list", "value": list}).Text("error.message"); !strings.Contains(got, message) {
			t.Errorf("%s: %s", list, got)
		}
	}
	host.Post("controls", fields{"action": "class_list", "value": "A\tAdeyemi\tMia\nB\tLaurent\tZoë"}).Refused(t, 422, "unclear_columns")
	host.View().Want(t, "seats.#", "1")
	host.OK(host.Post("controls", fields{"action": "class_list", "value": "A\tAdeyemi\tMia\nB\tLaurent\tZoë", "first_column": 3}))
	host.Stranger().Post("/join", fields{"pin": host.PIN, "name": "Eve"}).Refused(t, 429, "room_full")
	host.Stranger().Post("/join", fields{"pin": host.PIN, "name": "ZOË"}).Want(t, "you.seat", "4", "you.name", "Zoë", "players.1.kind", "program")
}

func TestANameTakesOnlyASeatThatIsNotInUseAndACodeAnyDevice(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		code := l.host.Control("class_list", "Ada\nBen").Text("codes.0.code")
		wrong := l.host.Join("Ada")
		l.host.Stranger().Post("/join", fields{"pin": l.host.PIN, "name": "Ada"}).Refused(l, 409, "name_in_use")
		l.host.Stranger().Post("/join", fields{"pin": l.host.PIN, "name": "Ada", "another": true}).Want(l, "you.name", "Ada 2")
		l.host.Post("controls", fields{"action": "free_seat", "seat": 4}).Refused(l, 422, "bad_seat")
		l.order("free_seat", 2, "")
		wrong.Get("").Refused(l, 403, "no_seat")
		l.host.View().Want(l, "seats.0.state", "expected", "players.#", "1")

		l.host.Control("lock", "")
		l.host.Stranger().Post("/join", fields{"pin": l.host.PIN, "name": "Ada"}).Refused(l, 403, "locked")
		phone, _ := byCode(l.host, code)
		l.race([]*client{phone}, 2)
		laptop, reply := byCode(l.host, code)
		reply.Want(l, "you.seat", "2", "players.0.points", "90", "players.0.kind", "program")
		phone.View().Want(l, "you.seat", "2")

		fresh := l.host.About("new_code", 2).Text("pass.code")
		laptop.Get("").Refused(l, 403, "no_seat")
		_, reply = byCode(l.host, code)
		reply.Refused(l, 404, "no_pass")
		code = fresh
		l.order("remove", 2, "")
		_, reply = byCode(l.host, code)
		reply.Refused(l, 404, "no_pass")
		l.order("readmit", 2, "")
		_, reply = byCode(l.host, code)
		reply.Want(l, "you.seat", "2")

		for n := 0; reply.Status != http.StatusTooManyRequests; n++ {
			_, reply = byCode(l.host, fmt.Sprintf("%012d", n))
			if n > 1000 {
				t.Fatal("wrong codes are never slowed")
			}
		}
	})
}

func TestATappedNameShowsNoPastAndAWrongTapLeavesNone(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		code := l.host.Control("class_list", "Ada,Ben,Cem").Text("codes.0.code")
		class := l.host.JoinAll("Ada", "Ben", "Cem")
		l.host.Start("highlow", "", "format", "own_pace", "games", "1", "calls", "1")
		class[0].Move("call", "higher")
		l.order("free_seat", 3, "")
		l.host.Control("end", "")
		if grid := words(l.host.Page("progress").Body); strings.Count(grid, "absent") != 1 || !strings.Contains(grid, "Ben absent") {
			t.Errorf("only Ben was not there: %s", grid)
		}

		l.restartAfter(7 * 24 * time.Hour)
		l.host.Control("new_lesson", "")
		if page := l.host.Page("?round=1&pupil=2"); page.Status != http.StatusSeeOther {
			t.Errorf("the last lesson's round still shows: %s", words(page.Body))
		}
		l.restartAfter(24 * time.Hour)
		l.host.Control("new_lesson", "")
		class[0].OK(class[0].Post("leave", nil))
		tapped := l.host.Join("Ada")
		l.race([]*client{tapped}, 2)
		reads(l.T, l.host.Page("progress").Body, "Lesson 2 9 January 2000")
		tapped.View().Want(l, "you.seat", "2", "you.code", "")
		tapped.Get("progress").Refused(l, 403, "unproven")
		tapped.OK(tapped.Post("/join", fields{"pin": code})).Want(l, "you.code", code)
		reads(l.T, tapped.Page("progress").Body, "Lesson 1")

		l.order("remove", 4, "")
		l.host.Control("class_list", "Ada,Cem").Want(l, "codes.#", "1", "seats.2.state", "removed")
	})
}

func TestThePreviewIsWhereAListIsSettled(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base).SignUp("lee")
	const long = "عبدالرحمن محمد عبدالله الريحاني"
	const pasted = "Öğrenci\tRol\nZoe Lee - EAL\tstudent\nJo Hart\tteacher\nÁlvaro Gil\tstudent\n" + long + "\tstudent"
	host.Control("preview_class", pasted).Want(t, "names.#", "3", "names.2", long, "left_out.#", "2", "left_out.1", "Jo Hart\tteacher")
	reads(t, postForm(host, "class", "value", pasted).Body, "That gives 3 names", "2 lines are left out", "Not kept: EAL", "Not a pupil")
	if page := postForm(host, "class", "value", "First name;Surname\nCal;Wu\nDi;Fox", "columns-of", "1", "first_column", "2", "last_column", "1").Body; !strings.Contains(page, `value="Cal Wu"`) {
		t.Errorf("another list's columns give %s", words(page))
	}
	settled := []string{"keep", "1", "previewed", "1", "value", pasted, "tick-10", "on", "name-10", long, "tick-1", "on", "name-1", "Zoe Lee", "tick-3", "on", "name-3", "Álvaro Gil", "tick-2", "on"}
	if page := postForm(host, "class", append(settled, "name-2", strings.Repeat("x", 81))...).Body; !strings.Contains(page, "up to 80 characters") || !strings.Contains(page, strings.Repeat("x", 81)) {
		t.Errorf("a long name gives %s", words(page))
	}
	postForm(host, "class", append(settled, "name-2", "Ben Hart")...)
	host.View().Want(t, "seats.#", "4", "seats.1.name", "Ben Hart", "seats.3.name", long, "seats.3.short_name", "عبدالرحمن")
	reads(t, host.Stranger().Page("/join?key="+host.View().Text("key")).Body, "Álvaro Ben Zoe")
	host.Join(long).View().Want(t, "you.seat", "5")
}
