package handlers_test

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
)

func TestAProgramPlaysMasterMind(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	if !regexp.MustCompile(`^\d{6}$`).MatchString(host.PIN) || len(host.Room) < 26 {
		t.Fatalf("PIN %q, room %q", host.PIN, host.Room)
	}
	host.View().Want(t, "players", "[]", "you.seat", "1", "version", "1")
	ada, noor := host.Join("Ada"), host.Join("Noor")
	host.Start("mastermind", "3").Want(t, "round.number", "1", "round.game", "mastermind", "round.over", "false")
	noor.Move("set", "0042").Want(t, "round.hand.code", "0042", "round.board.code", "")
	ada.View().Want(t, "round.hand.guesses", "[]", "round.hand.solved", "false", "pin", "", "token", "")
	ada.Move("guess", "0420").Want(t, "round.hand.guesses", `[{"code":"0420","complete":1,"partial":3}]`)

	ben := host.Join("Ben")
	ada.Move("guess", "0042").Want(t, "round.hand.solved", "true", "round.over", "false", "players.0.points", "90")
	ben.Move("guess", "0042").Want(t, "round.over", "true", "round.board.code", "0042", "players.2.rank", "1", "players.1.points", "0")
	host.Stranger().Get("watch").Want(t, "round.board.code", "0042", "players.#", "3", "you", "", "round.hand", "", "pin", "")
	host.Get("screen").Want(t, "pin", host.PIN, "you", "", "round.hand", "")
	host.Control("finish", "").Want(t, "finished", "true")
}

func TestTwoFriendsPlayHighLowWithoutAThirdDevice(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	friend := host.Join("Ben")
	host.Control("play", "Ada").Want(t, "players.0.name", "Ada", "players.0.seat", "1")
	host.Start("highlow", "2", "calls", "1").Want(t, "round.board.seen", "[]", "round.hand.right", "0")
	friend.Move("shuffle", "")
	friend.Move("cut", "")
	first := friend.Move("flip", "")
	first.Want(t, "round.board.seen.0.name", first.Text("round.board.card.name"))
	friend.Post("moves", fields{"move": "flip"}).Refused(t, 409, "too_early")
	host.Move("call", "Higher")
	last := friend.Move("flip", "")
	right, points := "0", "0"
	if last.Text("round.board.reveals.0.answer") == "higher" {
		right, points = "1", "100"
	}
	host.View().Want(t, "round.over", "true", "round.hand.right", right, "players.0.points", points)
}

func TestEveryRouteChecksWhoIsAsking(t *testing.T) {
	t.Parallel()
	base := webtest.Serve(t).Base
	host := webtest.Host(t, base)
	ada, _ := host.Join("Ada"), host.Join("Noor")
	host.Start("mastermind", "3")
	outsider := webtest.Host(t, base)
	outsider.Room = host.Room
	guessable := host.Stranger()
	guessable.Token = "secret"
	before := host.View().Text("version")

	for _, c := range []struct {
		who    *client
		status int
	}{{host.Stranger(), 401}, {guessable, 401}, {outsider, 403}} {
		for _, path := range []string{"", "?after=999", "screen", "qr.png"} {
			c.who.Get(path).Refused(t, c.status, "no_seat")
		}
		for _, path := range []string{"rounds", "moves", "controls"} {
			c.who.Post(path, fields{"game": "highlow", "move": "set", "value": "0123", "action": "end"}).Refused(t, c.status, "no_seat")
		}
	}
	ada.Get("screen").Refused(t, 403, "not_host")
	ada.Get("qr.png").Refused(t, 403, "not_host")
	ada.Post("rounds", fields{"game": "highlow"}).Refused(t, 403, "not_host")
	ada.Post("controls", fields{"action": "end"}).Refused(t, 403, "not_host")
	ada.Post("moves", fields{"move": "set", "value": "0123"}).Refused(t, 403, "not_setter")
	host.Post("moves", fields{"move": "set", "value": "0123"}).Refused(t, 403, "not_setter")
	ada.Post("moves", fields{"move": "end"}).Refused(t, 422, "bad_move")
	ada.Post("/join", fields{"pin": host.Room, "name": "Al"}).Refused(t, 422, "bad_pin")
	ada.Post("/join", fields{"key": host.Room, "name": "Al"}).Refused(t, 404, "no_room")
	host.View().Want(t, "version", before)
}

func TestBadInputNamesItsCauseAndChangesNothing(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada := host.Join("Ada")
	ada.Post("moves", fields{"move": "guess", "value": "0123"}).Refused(t, 409, "no_round")
	host.Post("controls", fields{"action": "advance"}).Refused(t, 409, "no_round")
	before := host.Start("mastermind", "computer").Text("version")
	for _, c := range []struct {
		who        *client
		path       string
		f          fields
		status     int
		code, says string
	}{
		{ada, "moves", fields{"move": "guess", "value": "012"}, 422, "bad_guess", "A guess has 4 digits, each from 0 to 5."},
		{ada, "moves", fields{"move": "guess", "value": "0126"}, 422, "bad_guess", "from 0 to 5"},
		{ada, "moves", fields{"move": "guess", "value": -1234}, 422, "bad_guess", "4 digits"},
		{ada, "moves", fields{"move": "guess", "value": nil}, 422, "bad_guess", "4 digits"},
		{ada, "moves", fields{"move": "guess", "value": []int{0, 1, 2, 3}}, 422, "bad_body", `"value" must be a string`},
		{ada, "moves", fields{"move": "guess", "value": "0123", "turn": "1.0.0"}, 409, "stale_turn", "moved on"},
		{ada, "moves", fields{"move": "guess", "value": strings.Repeat("0", 65<<10)}, 413, "too_large", "64 KiB"},
		{ada, "moves", nil, 422, "bad_move", "set and guess"},
		{host, "rounds", fields{"game": "chess"}, 422, "bad_game", "mastermind"},
		{host, "rounds", fields{"game": "mastermind", "length": 9}, 422, "bad_option", "from 3 to 8"},
		{host, "rounds", fields{"game": "mastermind", "colours": 8}, 422, "bad_option", `no option "colours"`},
		{host, "rounds", fields{"game": "highlow", "deal": "pairs", "calls": 27}, 422, "bad_option", "at most 26"},
		{host, "rounds", fields{"game": "highlow", "setter": 99}, 422, "bad_setter", "seat number"},
		{host, "rounds", fields{"game": "highlow"}, 409, "round_live", "End it first"},
		{host, "controls", fields{"action": "explode"}, 422, "bad_action", "advance"},
		{host, "controls", fields{"action": "finish"}, 409, "round_live", "End it first"},
		{host, "/rooms", fields{"title": strings.Repeat("x", 41)}, 422, "bad_title", "up to 40"},
		{host.Stranger(), "/join", fields{"pin": "12345", "name": "Al"}, 422, "bad_pin", "6 digits"},
		{host.Stranger(), "/join", fields{"pin": "000000", "name": "Al"}, 404, "no_room", "No room has that PIN"},
		{host.Stranger(), "/join", fields{"pin": host.PIN, "name": " "}, 422, "bad_name", "Type a name"},
		{host, "/rooms/nowhere/moves", nil, 404, "no_room", "no room"},
		{host, "/nowhere", nil, 404, "not_found", "no page"},
	} {
		reply := c.who.Post(c.path, c.f)
		reply.Refused(t, c.status, c.code)
		if !strings.Contains(reply.Text("error.message"), c.says) {
			t.Errorf("%s: %s does not say %q", c.path, reply.Body, c.says)
		}
	}
	for _, body := range []string{`{"move":`, `[1]`, `"x"`} {
		ada.Do("POST", "moves", body, "Accept", "application/json", "Content-Type", "application/json").Refused(t, 422, "bad_body")
	}
	ada.Do("POST", "moves", "move=%zz", "Accept", "application/json").Refused(t, 422, "bad_body")
	ada.Get("?after=soon").Refused(t, 422, "bad_query")
	host.View().Want(t, "version", before)
}

func TestTypedInputIsTidied(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	inScript := func(zero rune) string { return strings.Map(func(r rune) rune { return r - '0' + zero }, host.PIN) }
	for _, pin := range []string{
		host.PIN[:3] + " " + host.PIN[3:], host.PIN[:3] + "-" + host.PIN[3:], host.PIN[:3] + "\u00a0– " + host.PIN[3:],
		host.PIN + " ", "\u200e" + host.PIN + "\r\n", inScript('０'), inScript('٠'), inScript('۰'), inScript('०'),
	} {
		host.Stranger().Post("/join", fields{"pin": pin, "name": "Sam"}).Want(t, "room", host.Room)
	}
	ada := host.Join("Ada")
	host.OK(host.Post("rounds", fields{"game": " MasterMind", "setter": "Host", "guesses": "２０", "length": ""}))
	host.Move("SET", "5 5 5 5")
	for _, guess := range []string{"0 1 2 3", "0,1,2,3", "０１２３", "0-1-2-3", "٠،١،٢،٣", "0、1、2，3", "𝟎𝟏𝟐𝟑"} {
		reply := ada.Move("guess", guess)
		if rows := reply.At("round.hand.guesses").([]any); rows[len(rows)-1].(map[string]any)["code"] != "0123" {
			t.Errorf("%q was read as %v", guess, rows[len(rows)-1])
		}
	}
	form := url.Values{"move": {"guess"}, "value": {"1234"}, "turn": {""}}.Encode()
	ada.Do("POST", "moves", form, "Accept", "application/json").Want(t, "round.hand.guesses.7.code", "1234")
	ada.Do("POST", "moves", `{"move": "guess", "value": 4321}`, "Accept", "application/json").Want(t, "round.hand.guesses.8.code", "4321")
	multipart := "--b\r\nContent-Disposition: form-data; name=move\r\n\r\nguess\r\n--b\r\nContent-Disposition: form-data; name=value\r\n\r\n0000\r\n--b--\r\n"
	ada.Do("POST", "moves", multipart, "Accept", "application/json", "Content-Type", "multipart/form-data; boundary=b").Want(t, "round.hand.guesses.9.code", "0000")
}

func TestAfterWaitsForANewerVersion(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Get("?after=0").Want(t, "version", "1")
	replies := make(chan webtest.Reply, 2)
	for _, path := range []string{"?after=2", "watch?after=2"} {
		go func() {
			reply, _ := host.Send("GET", path, "", "Accept", "application/json")
			replies <- reply
		}()
	}
	host.JoinAll("Ada", "Ben")
	(<-replies).Want(t, "version", "3", "players.#", "2")
	(<-replies).Want(t, "version", "3", "players.#", "2")
}

func TestAFailingStoreRefusesMovesAndShowsInTheHealthCheck(t *testing.T) {
	t.Parallel()
	s := webtest.Serve(t)
	host := webtest.Host(t, s.Base)
	ada := host.Join("Ada")
	host.Start("mastermind", "computer")
	host.OK(host.Page("/healthz"))
	if err := s.Store.Close(); err != nil {
		t.Fatal(err)
	}
	ada.Post("moves", fields{"move": "guess", "value": "0123"}).Refused(t, 503, "not_stored")
	ada.View().Want(t, "round.hand.guesses", "[]")
	if status, log := host.Page("/healthz").Status, s.Logged(); status != 503 || !strings.Contains(log, "not stored") {
		t.Errorf("health %d, log %q", status, log)
	}
}

func TestOnlyRoomsThatAskAreListed(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Join("Ada")
	host.Control("title", "<b>7B</b>")
	visitor := host.Stranger()
	visitor.Get("/").Want(t, "rooms", "[]")
	host.Control("list", "")
	visitor.Get("/").Want(t, "rooms.0.room", host.Room, "rooms.0.players", "1")
	if page := visitor.Page("/").Body; !strings.Contains(page, "&lt;b&gt;7B") || strings.Contains(page, host.PIN) {
		t.Errorf("home page: %s", page)
	}
	host.Control("unlist", "")
	visitor.Get("/").Want(t, "rooms", "[]")
}

func TestOtherSitesCannotPostOrListen(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	for _, header := range [][]string{{"Origin", "http://other.test"}, {"Origin", "null"}, {"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}} {
		host.Do("POST", "controls", "action=list", append(header, "Accept", "application/json")...).Refused(t, 403, "cross_site")
		if _, status := host.Dial("", header...); status != 403 {
			t.Errorf("socket with %v: %d", header, status)
		}
	}
	host.View().Want(t, "listed", "false")
	if _, status := host.Dial("", "Origin", host.Base); status != http.StatusSwitchingProtocols {
		t.Errorf("our own socket: %d", status)
	}
}

func TestPagesAreGuardedByTheirHeaders(t *testing.T) {
	t.Parallel()
	visitor := &client{T: t, Base: webtest.Serve(t).Base}
	made := visitor.Do("POST", "/rooms", "")
	if cookie := made.Header.Get("Set-Cookie"); made.Status != 303 || !strings.Contains(cookie, "HttpOnly; SameSite=Lax") || strings.Contains(cookie, "Secure") {
		t.Errorf("status %d, cookie %q", made.Status, cookie)
	}
	for _, path := range []string{"/", "/nowhere", made.Header.Get("Location")} {
		h := visitor.Page(path).Header
		if policy := h.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || h.Get("Cache-Control") != "no-store" {
			t.Errorf("%s: %v", path, h)
		}
	}
}

func TestABaseURLIsInEveryAddress(t *testing.T) {
	t.Parallel()
	s := webtest.Serve(t, func(c *handlers.Config) {
		c.BaseURL = &url.URL{Scheme: "https", Host: "school.example", Path: "/games/"}
	})
	host := webtest.Host(t, s.Base+"/games")
	host.Start("highlow", "host")
	for _, path := range []string{"/", "", "screen", "watch", "/nowhere"} {
		page := host.Page(path).Body
		for _, m := range regexp.MustCompile(`(?:href|src|action|hx-post|hx-get|data-socket)="([^"]*)"`).FindAllStringSubmatch(page, -1) {
			if !strings.HasPrefix(m[1], "/games/") {
				t.Errorf("%q leads to %s", path, m[1])
			} else if strings.Contains(m[1], "/static/") {
				host.OK(host.Page(strings.TrimPrefix(m[1], "/games")))
			}
		}
	}
	if !strings.Contains(host.Page("").Body, "https://school.example/games/join?key=") {
		t.Error("the join link is not the public address")
	}
	made := host.Do("POST", "/rooms", "", "Origin", "https://school.example")
	if cookie := made.Header.Get("Set-Cookie"); !strings.HasPrefix(made.Header.Get("Location"), "/games/rooms/") || !strings.Contains(cookie, "Path=/games;") || !strings.Contains(cookie, "Secure") {
		t.Errorf("headers: %v", made.Header)
	}
}
