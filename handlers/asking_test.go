package handlers_test

import (
	"crypto/rand"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"guessroom/handlers/webtest"
)

// device returns a browser that has been to the home page, and has no seat.
func device(host *client) *client {
	c := host.Stranger()
	c.Token = rand.Text()
	return c
}

// withCookies asks for a page as a browser that has last been in the client's room.
func withCookies(c *client, path string) webtest.Reply {
	return c.Stranger().Do(http.MethodGet, path, "", "Cookie", "guessroom="+c.Token+"; guessroom_room="+c.Room)
}

func TestADeviceThatHasForgottenAsksForItsSeatBack(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		host := l.host
		old := host.Join("Ines")
		host.Start("mastermind", "host")
		host.Move("set", "5555")
		old.Move("guess", "5555")
		host.Control("lock", "")

		ines, prankster := device(host), device(host)
		reads(l.T, postForm(ines, "/join", "pin", host.PIN, "name", "ines").Body, "Have you been here as ines?")
		for _, c := range []*client{prankster, ines, ines} {
			postForm(c, "/join", "pin", host.PIN, "claim", "2")
			c.Get("").Refused(l, 403, "asked")
		}
		old.View()
		desk := host.View()
		desk.Want(l, "asks.#", "2", "players.#", "1")
		host.Control("turn_away", desk.Text("asks.0.number"))
		prankster.Get("").Refused(l, 403, "declined")
		host.Control("let_in", desk.Text("asks.1.number")).Want(l, "asks.#", "0")
		ines.View().Want(l, "you.name", "Ines", "players.0.points", "100")
		old.Get("").Refused(l, 403, "no_seat")
		host.Post("controls", fields{"action": "let_in", "value": desk.Text("asks.0.number")}).Refused(l, 409, "no_ask")

		t.Log("another Ines has a seat of her own")
		host.Control("unlock", "")
		another := device(host)
		postForm(another, "/join", "pin", host.PIN, "name", "Ines", "another", "1")
		another.View().Want(l, "you.name", "Ines 2")

		t.Log("a program with no cookie is not asked")
		host.Stranger().Do(http.MethodPost, "/join", "name=Ines&pin="+host.PIN)
		host.View().Want(l, "players.2.name", "Ines 3")

		t.Log("a device that claims a seat gives up the one that it has")
		postForm(another, "/join", "pin", host.PIN, "claim", "2")
		another.Get("").Refused(l, 403, "asked")
		host.Control("turn_away", host.View().Text("asks.0.number"))

		t.Log("nobody can ask to be the host")
		postForm(prankster, "/join", "pin", host.PIN, "claim", "1")
		host.View().Want(l, "asks.#", "0")
	})
}

func TestJoiningAsksBeforeItTakesASeatForGranted(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		host := l.host
		ada := host.Join("Ada")
		reads(l.T, postForm(ada, "/join", "pin", host.PIN).Body, "Carry on as Ada", "Somebody else?")
		reads(l.T, postForm(host, "/join", "pin", host.PIN, "name", "Test").Body, "This browser is the room’s host")
		host.View().Want(l, "players.#", "1")
		postForm(host, "/join", "pin", host.PIN, "name", "Ms Okoro", "play", "1")
		host.View().Want(l, "players.0.name", "Ms Okoro")

		t.Log("a pupil who leaves a locked room before playing can be given the seat back")
		host.Control("lock", "")
		ada.OK(ada.Post("leave", nil))
		host.View().Want(l, "seats.1.name", "Ada", "seats.1.state", "left")
		reads(l.T, postForm(ada, "/join", "pin", host.PIN, "name", "Ada").Body, "Have you been here as Ada?")
		postForm(ada, "/join", "pin", host.PIN, "claim", "2")
		host.Control("let_in", host.View().Text("asks.0.number"))
		ada.View().Want(l, "you.seat", "2")
	})
}

func TestTheHostIsToldWhatAMoveKeepsAndWhatASecondLinkEnds(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		host := l.host
		reads(l.T, host.Page("").Body, "keeps the projector", "!You have an unused link")
		reads(l.T, postForm(host, "controls", "action", "transfer", "seat", "host").Body, "!no longer work")
		reads(l.T, postForm(host, "controls", "action", "transfer", "seat", "host").Body, "You have an unused link", "The earlier code and link no longer work")
		postForm(device(host), "/join", "pin", host.Post("controls", fields{"action": "transfer", "seat": "host"}).Text("pass.code"))
		if home := withCookies(host, "/").Body; !strings.Contains(home, `href="/rooms/`+host.Room+`/screen"`) {
			t.Errorf("the laptop's home page does not lead to the projector: %s", words(home))
		}
	})
}

func TestOpeningARoomRenewsItAndTheCookie(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		for _, path := range []string{"", "results", "results.csv", "screen"} {
			l.restartAfter(23 * time.Hour)
			reply := withCookies(l.host, path)
			if cookie := reply.Header.Get("Set-Cookie"); !strings.Contains(cookie, l.host.Token) || !strings.Contains(cookie, "Max-Age=31536000") {
				t.Errorf("%q sets %q", path, cookie)
			}
			rooms, err := l.store.Rooms(l.Context())
			l.must(err)
			if age := time.Since(rooms[0].Changed); age != 0 {
				t.Errorf("after %q the room is %v old", path, age)
			}
		}
	})
}

func TestAFormThatIsSentTwiceCountsOnce(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		host := l.host
		drawn := func(path string) string {
			return regexp.MustCompile(`name="drawn" value="(\w+)"`).FindStringSubmatch(host.Page(path).Body)[1]
		}
		home := drawn("/")
		first, second := postForm(host, "/rooms", "drawn", home), postForm(host, "/rooms", "drawn", home)
		other := postForm(device(host), "/rooms", "drawn", home)
		if room := first.Header.Get("Location"); room != second.Header.Get("Location") || room == other.Header.Get("Location") {
			t.Errorf("the rooms are %v, %v and %v", first.Header, second.Header, other.Header)
		}
		for _, want := range []string{"1", "2"} {
			desk := drawn("")
			for range 2 {
				postForm(host, "controls", "action", "add_computer", "drawn", desk)
			}
			host.View().Want(l, "players.#", want)
		}

		host.Start("mastermind", "host")
		host.Control("end", "")
		host.Start("highlow", "host")
		host.Post("controls", fields{"action": "end", "round": 1}).Refused(l, 409, "stale_turn")
		host.Post("controls", fields{"action": "end", "round": "x"}).Refused(l, 422, "bad_round")
		host.Post("controls", fields{"action": "end", "round": 2}).Want(l, "round.over", "true")
	})
}

func TestAPageWithoutScriptsIsWaitedForAndGoesOnAfterARefusal(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ada, ben := l.host.Join("Ada"), l.host.Join("Ben")
		l.host.Start("bikelock", "computer")
		ada.Page("")
		ben.Move("pass", "")
		l.wait(120)
		ben.View().Want(l, "round.board.clues.#", "1", "players.0.present", "true")
		refused := postForm(ben, "moves", "move", "pass")
		if refused.Status != http.StatusConflict || !strings.Contains(refused.Body, "5; url=/rooms/") {
			t.Errorf("%d %s", refused.Status, refused.Body)
		}
	})
}

func TestBlockedCookiesAreNoDeadEnd(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	for _, path := range []string{"/join", "/rooms", "/practice"} {
		reads(t, postForm(host.Stranger(), path, "drawn", "x", "pin", host.PIN, "name", "Ada", "game", "highlow").Body, "Allow cookies for this site")
	}
	host.View().Want(t, "players.#", "0")
}
