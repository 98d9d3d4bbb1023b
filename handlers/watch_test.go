package handlers_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
)

func TestAnybodyWithThePINCanWatch(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t, func(c *handlers.Config) { c.Limits.Players = 1 }).Base)
	visitor, pin := host.Stranger(), host.PIN
	for _, f := range []fields{{"pin": pin[:3] + " " + pin[3:]}, {"key": host.View().Text("key")}} {
		visitor.OK(visitor.Post("/watch", f)).Want(t, "room", host.Room, "watching", "true", "pin", "", "you", "")
	}
	if to := postForm(visitor, "/watch", "pin", pin, "name", "").Header.Get("Location"); to != "/rooms/"+host.Room+"/watch" {
		t.Errorf("the form leads to %q", to)
	}
	visitor.Post("/watch", fields{"pin": "123456789012"}).Refused(t, 422, "bad_pin")

	join := func() string { return postForm(visitor, "/join", "pin", pin, "name", "Late").Body }
	host.Control("lock", "")
	reads(t, join(), "Watch instead")
	host.Control("unlock", "")
	host.Join("Ada")
	reads(t, join(), "Watch instead")
	host.Control("close_watch", "")
	reads(t, join(), "!Watch instead")
	visitor.Post("/watch", fields{"pin": pin}).Refused(t, 403, "no_watching")
}

func TestWatchingIsNoFasterWayToGuessAPIN(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		wrong := fields{"pin": fmt.Sprint((l.host.PIN[0]-'0'+1)%10, l.host.PIN[1:]), "name": "Eve"}
		for tries := 0; l.host.Stranger().Post("/watch", wrong).Status == http.StatusNotFound; tries++ {
			if tries > 1000 {
				t.Fatal("wrong PINs are never slowed")
			}
		}
		if status := l.host.Stranger().Post("/join", wrong).Status; status != http.StatusTooManyRequests {
			t.Errorf("joining then answers %d", status)
		}
	})
}

func TestClosingTheWatchShutsOutSpectatorsAlone(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada, visitor := host.Join("Ada"), host.Stranger()
	host.Control("list", "")
	host.Start("mastermind", "host")
	host.Move("set", "2521")
	ada.Move("guess", "2521")
	spectator, wall, own := visitor.Socket("?view=watch"), host.Socket("?view=screen"), ada.Socket("")
	spectator.Until("Ada")

	host.Control("close_watch", "").Want(t, "watching", "false")
	spectator.Closed()
	for _, path := range []string{"watch", "frames?view=watch", "frames?view=screen", "frames", "rounds/1", "rounds/1/replay"} {
		visitor.Get(path).Refused(t, 403, "no_watching")
	}
	for _, query := range []string{"", "?view=watch", "?view=screen"} {
		if _, status := visitor.Dial(query); status != http.StatusForbidden {
			t.Errorf("the socket %q answers %d", query, status)
		}
	}
	if strings.Contains(visitor.Page("/live").Body, host.Room) {
		t.Error("the room is still listed")
	}
	for _, c := range []*client{ada, host} {
		c.OK(c.Get("rounds/1"))
		c.OK(c.Get("rounds/1/replay"))
	}
	host.Start("highlow", "host")
	wall.Until("52 cards")
	own.Until("52 cards")

	host.Control("open_watch", "")
	visitor.OK(visitor.Get("watch"))
	visitor.OK(visitor.Get("rounds/1"))
}

func TestSpectatorsSeeWhoIsAheadAndOpenBoards(t *testing.T) {
	t.Parallel()
	for open, guess := range map[string]string{"on": "0011", "off": ""} {
		inLesson(t, func(l *lesson) {
			class, visitor := l.host.JoinAll("Ada", "Ben", "Cem"), l.host.Stranger()
			l.host.Start("mastermind", "host", "open_boards", open)
			l.host.Move("set", "2525")
			class[0].Move("guess", "0011") // no pin leaves four colours
			class[1].Move("guess", "0000") // and here five
			visitor.Get("watch").Want(l, "round.board.sides.0.guesses.0.code", guess)
			class[0].View().Want(l, "round.hand.hint", "")

			page := visitor.Page("watch").Body
			reads(l.T, page, "256 codes left", "625 codes left", "1,296 codes left", "Ada 256 codes left Stay here")
			reads(l.T, visitor.Page("watch?board=3").Body, "Ben 625 codes left Follow the closest", "!Stay here")
			reads(l.T, page, map[string]string{"on": "0011", "off": "!0011"}[open])
			reads(l.T, class[2].Page("").Body, "!codes left", "!0011")
		})
	}
}

func TestSpectatorsSeeTheGamesAtManyTables(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.JoinAll(webtest.ClassNames()...)
		for game, drawn := range map[string]string{"highlow": `-rows" class="last-cards"`, "bikelock": `-rows" class="clues"`} {
			l.host.Start(game, "computer", "format", "tables")
			if page := l.host.Stranger().Page("watch").Body; strings.Count(page, drawn) != 4 {
				t.Errorf("%s: %s", game, page)
			}
			l.host.Control("end", "")
		}
		l.host.Start("highlow", "host")
		if to := l.host.Stranger().Page("watch?table=2").Header.Get("Location"); to != "/rooms/"+l.host.Room+"/watch" {
			t.Errorf("the old table's address leads to %q", to)
		}
	})
}

func TestSpectatorsCallAlongForATallyThatIsNotStored(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.JoinAll("Ada", "Ben")
		eve, mia := l.host.Stranger(), l.host.Stranger()
		call := func(c *client, value string) webtest.Reply { return c.Post("calls", fields{"value": value}) }
		call(eve, "higher").Refused(l, 401, "no_token")
		eve.Token, mia.Token = strings.Repeat("E", 26), strings.Repeat("M", 26)
		call(eve, "higher").Refused(l, 409, "no_call")
		l.host.Start("highlow", "host", "calls", "2")
		call(eve, "higher").Refused(l, 409, "no_call")
		version := l.host.Move("flip", "").Text("version")

		right, wrong := l.call(true), l.call(false)
		call(eve, "sideways").Refused(l, 422, "bad_call")
		call(eve, wrong).Want(l, "call", wrong, "made", "0")
		call(eve, right).Want(l, "call", right, "made", "0")
		call(mia, wrong)
		eve.Get("watch").Want(l, "version", version, "round.audience", "", "round.board.called", "0")

		l.host.Control("advance", "").Want(l, "round.audience."+right, "1", "round.audience."+wrong, "1")
		reads(l.T, eve.Page("watch").Body, "You have 1 of 1 right", "Audience:")
		reads(l.T, mia.Page("watch").Body, "You have 0 of 1 right")
		eve.Post("calls", fields{"value": right, "turn": "1.1.0"}).Refused(l, 409, "stale_turn")
		call(eve, "lower").Want(l, "made", "1", "right", "1")

		l.host.Control("advance", "").Want(l, "round.over", "true", "players.#", "2")
		call(eve, "lower").Refused(l, 409, "no_call")
		l.host.Start("highlow", "host")
		l.host.Move("flip", "")
		call(eve, "lower").Want(l, "made", "0")
		l.host.Control("close_watch", "")
		call(eve, "lower").Refused(l, 403, "no_watching")
	})
}

func TestOnlyNamedSitesMayFrameThePages(t *testing.T) {
	t.Parallel()
	for want, origins := range map[string][]string{"'none'": nil, "https://a.test http://b.test:81": {"https://a.test", "http://b.test:81"}} {
		host := webtest.Host(t, webtest.Serve(t, func(c *handlers.Config) { c.EmbedOrigins = origins }).Base)
		if policy := host.Page("watch").Header.Get("Content-Security-Policy"); !strings.HasSuffix(policy, "frame-ancestors "+want) {
			t.Errorf("%v gives %s", origins, policy)
		}
		if status := host.Do("POST", "controls", "action=lock", "Origin", "https://a.test", "Sec-Fetch-Site", "cross-site").Status; status != http.StatusForbidden {
			t.Errorf("with %v, the framing site's own form gets %d", origins, status)
		}
	}
}
