package handlers_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
)

func TestAnAccountHasItsRoomsOnEveryDevice(t *testing.T) {
	t.Parallel()
	s := webtest.Serve(t)
	browser := webtest.Host(t, s.Base)
	spare := browser.About("transfer", "host").Text("pass.code")
	laptop := browser.SignUp(" Ms.Lee ")
	phone := browser.SignIn("ms.lee")
	if phone.Token == laptop.Token {
		t.Error("signing in gave no new token")
	}
	browser.Get("").Refused(t, 403, "no_seat")
	browser.Stranger().Post("/join", fields{"pin": spare}).Refused(t, 404, "no_pass")
	laptop.Control("title", "7B")
	phone.View().Want(t, "you.host", "true", "title", "7B")
	made := phone.OK(phone.Post("/rooms", fields{"title": "8C"}))
	laptop.Get("/classes").Want(t, "rooms.#", "2")
	laptop.OK(laptop.Get("/rooms/" + made.Text("room") + "/screen"))

	desk, wall := phone.Socket(""), phone.Socket("?view=screen")
	phone.OK(phone.Post("/sign-out", nil))
	desk.Closed()
	wall.Closed()
	phone.Get("").Refused(t, 403, "no_seat")
	phone.Get("/classes").Refused(t, 401, "signed_out")

	tablet := browser.SignIn("ms.lee")
	desk = tablet.Socket("")
	laptop.Post("/account", fields{"passphrase": "not the right one", "new_passphrase": "four new plain words"}).Refused(t, 403, "bad_sign_in")
	laptop.OK(laptop.Post("/account", fields{"passphrase": webtest.Passphrase, "new_passphrase": "four new plain words"}))
	desk.Closed()
	tablet.Get("").Refused(t, 403, "no_seat")
	laptop.View()
	if stored := s.Stored(t); strings.Contains(stored, "plain words") || strings.Contains(stored, laptop.Token) {
		t.Error("the data folder has a passphrase or a token")
	}
}

func TestMakingAnAccountSaysWhatIsWrongAndKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	base := webtest.Serve(t, func(c *handlers.Config) { c.HostPassword = "staff" }).Base
	c := &client{T: t, Base: base}
	good := func(change ...string) fields {
		f := fields{"username": "lee", "passphrase": webtest.Passphrase, "password": "staff"}
		if change != nil {
			f[change[0]] = change[1]
		}
		return f
	}
	c.Post("/teachers", good("password", "")).Refused(t, 403, "bad_password")
	c.Post("/teachers", good("passphrase", "ninechars")).Refused(t, 422, "short_passphrase")
	c.Post("/teachers", good("username", "lee@school.example")).Refused(t, 422, "bad_username")
	c.Token = c.OK(c.Post("/teachers", good())).Text("token")
	c.OK(c.Post("/rooms", nil)) // with no password
	c.Stranger().Post("/teachers", good("username", "LEE")).Refused(t, 409, "username_taken")

	c.Token = rand.Text()
	page := postForm(c, "/teachers", "username", "Lee", "passphrase", "my own long words", "password", "staff").Body
	if !strings.Contains(page, `value="Lee"`) || !strings.Contains(page, `value="my own long words"`) {
		t.Errorf("what was typed is lost: %s", page)
	}
	unknown, wrong := c.Post("/sign-in", good("username", "nobody")), c.Post("/sign-in", good("passphrase", "other plain words"))
	wrong.Refused(t, 403, "bad_sign_in")
	if unknown.Body != wrong.Body {
		t.Errorf("an unknown username gets %s", unknown.Body)
	}
}

func TestGuessingAPassphraseIsSlowedAndLocksNoTeacherOut(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.SignUp("lee")
		signIn := func(device, passphrase string) int {
			c := l.host.Stranger()
			c.Token = device
			return postForm(c, "/sign-in", "username", "lee", "passphrase", passphrase).Status
		}
		usual, pupil := rand.Text(), rand.Text()
		signIn(usual, webtest.Passphrase)
		for range 5 {
			signIn(pupil, "guess")
		}
		if signIn(pupil, webtest.Passphrase) != http.StatusTooManyRequests || signIn(rand.Text(), webtest.Passphrase) != http.StatusSeeOther {
			l.Error("one browser's guesses must stop that browser, and no other")
		}
		tries := 0
		for began := time.Now(); time.Since(began) < time.Minute; tries++ {
			signIn(rand.Text(), "guess")
		}
		if tries > 50 {
			l.Errorf("%d guesses were taken in a minute from ever new browsers", tries)
		}
		if signIn(usual, webtest.Passphrase) != http.StatusSeeOther || signIn(rand.Text(), webtest.Passphrase) != http.StatusSeeOther {
			l.Error("the teacher was refused, on their own computer or on a wiped one")
		}
	})
}

func TestASignInOnASharedDeviceLastsTwelveHours(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		shared, own := l.host.SignUp("lee"), l.host.Stranger()
		own.Token = own.OK(own.Post("/sign-in", fields{"username": "lee", "passphrase": webtest.Passphrase, "own_device": true})).Text("token")
		cookie := postForm(l.host, "/sign-in", "username", "lee", "passphrase", webtest.Passphrase).Header.Get("Set-Cookie")
		if !strings.HasPrefix(cookie, "guessroom_teacher=") || strings.Contains(cookie, "Max-Age") || !strings.Contains(cookie, "HttpOnly") {
			l.Errorf("the cookie is %s", cookie)
		}
		l.restartAfter(12 * time.Hour)
		shared.Get("").Refused(l, 403, "no_seat")
		own.View()
	})
}

func TestTeachersShareAClassAndItsLastStays(t *testing.T) {
	t.Parallel()
	s := webtest.Serve(t)
	lee := webtest.Host(t, s.Base).SignUp("lee")
	khan := lee.Stranger().SignUp("khan")
	own := lee.OK(lee.Post("/rooms", nil)).Text("room")
	lee.Post("controls", fields{"action": "add_teacher", "value": "kahn"}).Refused(t, 422, "no_teacher")
	lee.Post("controls", fields{"action": "remove_teacher", "value": "lee"}).Refused(t, 409, "last_teacher")
	lee.Control("add_teacher", "Khan")
	desk := khan.Socket("")
	khansCover := lee.JoinByCode(khan.Control("cover", "").Text("pass.code"))
	lee.Control("remove_teacher", "khan")
	desk.Closed()
	khansCover.Get("").Refused(t, 403, "no_seat")
	lee.Control("add_teacher", "khan")

	lee.OK(lee.Post("/account", fields{"delete": true, "passphrase": webtest.Passphrase}))
	khan.View()
	khan.Get("/rooms/"+own+"/watch").Refused(t, 404, "no_room")
	lee.Stranger().Post("/sign-in", fields{"username": "lee", "passphrase": webtest.Passphrase}).Refused(t, 403, "bad_sign_in")
}

// hiddenFields returns those of a page's that carry a pending form, as names and values in turn.
func hiddenFields(page string) (pairs []string) {
	for _, field := range regexp.MustCompile(`name="(pending[^"]*)" value="([^"]*)"`).FindAllStringSubmatch(page, -1) {
		pairs = append(pairs, field[1], field[2])
	}
	return pairs
}

func TestAPageIsAskedForAnAccountBeforeItKeepsAnything(t *testing.T) {
	t.Parallel()
	due := time.Now().Add(time.Hour).Format(time.RFC3339)
	s := webtest.Serve(t)
	for i, kept := range []struct{ route, form, path, want string }{
		{"class", "keep=1&value=Mia+Adeyemi%0ATom", "seats.1.name", "Mia Adeyemi"},
		{"rounds", "game=highlow&format=own_pace&due=" + url.QueryEscape(due), "homework.round", "2"},
		{"controls", "action=new_lesson", "lesson", "2"},
	} {
		host := webtest.Host(t, s.Base)
		host.Join("Ada")
		host.Start("highlow", "")
		version := host.Control("end", "").Text("version")
		page := host.Stranger().Do(http.MethodPost, kept.route, kept.form, "Cookie", "guessroom="+host.Token).Body
		host.View().Want(t, "version", version)
		username := fmt.Sprint("teacher", i)
		page = postForm(host, "/teachers", append(hiddenFields(page), "username", username, "passphrase", "short")...).Body
		if reply := postForm(host, "/teachers", append(hiddenFields(page), "username", username, "passphrase", webtest.Passphrase)...); reply.Status != http.StatusSeeOther {
			t.Fatalf("%s: %d %s", kept.route, reply.Status, words(reply.Body))
		}
		host.SignIn(username).View().Want(t, kept.path, kept.want)
	}
}

func TestAClassThatOnlyABrowserHoldsAsksOnItsDeskAndGoesOn(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Control("class_list", "Mia")
	reads(t, host.Page("").Body, "Only this browser holds this room")
	if reply := postForm(host, "class", "keep", "1", "value", "Tom"); reply.Status != http.StatusSeeOther {
		t.Errorf("status %d", reply.Status)
	}
	reads(t, host.SignUp("lee").Page("").Body, "!Only this browser holds this room")
}

func TestAClassStartsFromAnothersListOnlyForItsTeacher(t *testing.T) {
	t.Parallel()
	lee := webtest.Host(t, webtest.Serve(t).Base).SignUp("lee")
	lee.Control("class_list", "Mia Adeyemi\nTom Li")
	lee.Join("Visitor")
	fresh := "/rooms/" + lee.OK(lee.Post("/rooms", nil)).Text("room") + "/class"
	reads(t, lee.Page(fresh).Body, "Or start from another class’s list")
	reads(t, lee.Page(fresh+"?from="+lee.Room).Body, "That gives 2 names", "Mia Adeyemi")
	khan := lee.Stranger().SignUp("khan")
	theirs := "/rooms/" + khan.OK(khan.Post("/rooms", nil)).Text("room") + "/class"
	khan.Get(theirs+"?from="+lee.Room).Refused(t, 403, "no_seat")
}
