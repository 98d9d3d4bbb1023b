package handlers_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
	"guessroom/sessions"
	"guessroom/sessions/room"
)

// together runs n jobs on a few goroutines, and fails on any reply but a 200.
func together(t *testing.T, n int, job func(i int) (webtest.Reply, error)) {
	t.Helper()
	var wg sync.WaitGroup
	for worker := range 32 {
		wg.Go(func() {
			for i := worker; i < n; i += 32 {
				if reply, err := job(i); err != nil || reply.Status != 200 {
					t.Errorf("job %d: %v %d %s", i, err, reply.Status, reply.Body)
					return
				}
			}
		})
	}
	wg.Wait()
}

func post(c *client, path, form string) (webtest.Reply, error) {
	return c.Send("POST", path, form, "Accept", "application/json")
}

func TestALateJoinerMakesTheOpenCall(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Start("highlow", "host")
	for range 6 {
		host.Move("flip", "")
	}
	card := host.Move("flip", "").Text("round.board.card.name")
	host.Join("Late").Move("call", "lower").Want(t, "round.board.card.name", card, "round.board.called", "1")
}

func TestChangingACallIsNotAnotherCall(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll(webtest.ClassNames()...)
	host.Start("highlow", "computer")
	for _, call := range []string{"lower", "equal", "higher"} {
		together(t, 29, func(i int) (webtest.Reply, error) { return post(class[i], "moves", "move=call&value="+call) })
		class[29].View() // and so stays present
	}
	host.Stranger().Socket("").Until("29 of 30 have called")
	host.View().Want(t, "round.board.open", "true", "round.board.seen.#", "1")
}

func TestEveryScreenAgreesOnACrowdsTotals(t *testing.T) {
	t.Parallel()
	const players, cards = 130, 20
	host := webtest.Host(t, webtest.Serve(t).Base)
	var class []*client
	for i := range players {
		class = append(class, host.Join(fmt.Sprint("Player ", i)))
	}
	host.Start("highlow", "host", "calls", strconv.Itoa(cards))
	spectator := host.Socket("?view=watch")
	host.Move("flip", "")
	right := make([]int, players)
	for card := range cards {
		call := func(i int) string { return []string{"lower", "equal", "higher"}[(i*card+i/7)%3] }
		together(t, players, func(i int) (webtest.Reply, error) { return post(class[i], "moves", "move=call&value="+call(i)) })
		answer := host.Move("flip", "").Text(fmt.Sprintf("round.board.reveals.%d.answer", card))
		for i := range right {
			if call(i) == answer {
				right[i]++
			}
		}
	}
	scores, rows := spectator.Until(`class="scores"`), readCSV(t, host)
	for i, player := range class {
		want := strconv.Itoa(right[i] * 100 / cards)
		tile := regexp.MustCompile(fmt.Sprintf(`id="t%d".*?<b>(\d+)`, i+2)).FindStringSubmatch(scores)
		if phone := player.Socket("").Until("<data"); !strings.Contains(phone, "· "+want+" point") || tile[1] != want || rows[i+1][1] != want {
			t.Errorf("player %d earned %s: the watch page says %s, and the CSV %s", i, want, tile[1], rows[i+1][1])
		}
	}
}

func TestNames(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	for _, name := range []string{"Li", "李", "Zoë", "O'Neil", "Lee, Jo", "Nasser", "Ana Lopez", "Conrad306", "👩\u200d🚀", "علی\u200cرضا"} {
		host.Join(name).View().Want(t, "you.name", name)
	}
	sam, other := host.Join("Sam"), host.Join("sam ")
	other.View().Want(t, "you.name", "sam 2", "you.seat", "13")
	sam.View().Want(t, "you.name", "Sam", "you.seat", "12")

	wall := host.Socket("?view=screen")
	rude := host.Join("sh1t")
	standIn := rude.View().Text("you.name")
	for _, shown := range []string{wall.Until(standIn), host.Page("screen").Body, host.Get("screen").Body, sam.View().Body, host.Page("results.csv").Body} {
		if strings.Contains(shown, "sh1t") || !strings.Contains(shown, standIn) {
			t.Errorf("the rude name shows, or %q does not, in %s", standIn, shown)
		}
	}
	host.Start("mastermind", "11")
	sam.Socket("").Until("Waiting for \u2068علی\u200cرضا\u2069 to choose")
	host.View().Want(t, "seats.12.withheld", "sh1t")
	host.Post("controls", fields{"action": "rename", "seat": 14, "value": "sh1t"}).Want(t, "seats.12.name", "sh1t", "seats.12.withheld", "")

	host.Control("picked_names", "")
	if name := host.Join("Chosen").View().Text("you.name"); !regexp.MustCompile(`^[A-Z][a-z]+ [A-Z][a-z]+$`).MatchString(name) {
		t.Errorf("picked %q", name)
	}
}

func TestAPassesHashIsNoJoinKey(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Join("Ada")
	code := host.OK(host.Post("controls", fields{"action": "transfer", "seat": 2})).Text("pass.code")
	host.Stranger().Post("/join", fields{"key": room.CodeHandle(code), "name": "Eve"}).Refused(t, 404, "no_room")
	host.View().Want(t, "players.#", "1")
}

func TestASchoolArrivesFromOneAddress(t *testing.T) {
	t.Parallel()
	visitor := &client{T: t, Base: webtest.Serve(t).Base}
	pins := make([]string, 100)
	together(t, len(pins), func(i int) (webtest.Reply, error) {
		reply, err := post(visitor, "/rooms", "")
		pins[i] = reply.Text("pin")
		return reply, err
	})
	together(t, 3000, func(i int) (webtest.Reply, error) {
		browser := &client{T: t, Base: visitor.Base, Token: string(sessions.NewToken())}
		if i%7 == 0 { // five in every 35
			if reply, err := post(browser, "/join", "pin=000000&name=Sam"); err != nil || reply.Status != 404 {
				return reply, fmt.Errorf("a mistyped PIN: %w", err)
			}
		}
		return post(browser, "/join", "name=Sam&pin="+pins[i%len(pins)])
	})
}

func TestALimitIsRefusedAlikeToAProgramAndToAForm(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t, func(c *handlers.Config) { c.Limits.Players = 1 }).Base)
	host.Join("Ada")
	for _, accept := range []string{"application/json", "text/html"} {
		sent := time.Now()
		reply := host.Stranger().Do(http.MethodPost, "/join", "name=Ben&pin="+host.PIN, "Accept", accept, "Content-Type", "application/x-www-form-urlencoded")
		if reply.Status != 429 || reply.Header.Get("Retry-After") != "5" || !strings.HasPrefix(reply.Header.Get("Content-Type"), accept) {
			t.Errorf("asking for %s got %d with %v", accept, reply.Status, reply.Header)
		}
		if time.Since(sent) < 20*time.Millisecond { // A slow machine can only make this longer.
			t.Errorf("the refusal in %s was not held back", accept)
		}
	}
}

func TestTryingPINsInALoopSlowsOnlyTheLoop(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	seated := host.Join("Ada")
	browser := func() *client { return &client{T: t, Base: host.Base, Token: string(sessions.NewToken())} }
	pupil, script := browser(), host.Stranger()
	for name, loop := range map[string]struct {
		next func() *client
		most int
	}{"a browser": {func() *client { return pupil }, 30}, "a script": {func() *client { return script }, 200}} {
		tries := 0
		for ; tries < loop.most && loop.next().Post("/join", fields{"pin": fmt.Sprintf("%06d", tries), "name": "Loop"}).Status == 404; tries++ {
			continue
		}
		// The allowance refills as the test runs, and a right PIN spends none of it.
		var reply webtest.Reply
		for range 5 {
			loop.next().Post("/join", fields{"pin": "000000"})
			reply = loop.next().Post("/join", fields{"pin": host.PIN, "name": " "})
			if reply.Status == 429 {
				break
			}
		}
		reply.Refused(t, 429, "too_many_pins")
		if tries == loop.most || reply.Header.Get("Retry-After") == "" {
			t.Errorf("%s was slowed after %d tries, with %v", name, tries, reply.Header)
		}
	}
	host.OK(browser().Post("/join", fields{"pin": host.PIN, "name": "Ben"}))

	for tries := 0; browser().Post("/join", fields{"pin": "000000"}).Status != 429; tries++ {
		if tries > 1000 {
			t.Fatal("a new token for each try is never slowed")
		}
	}
	seated.Post("/join", fields{"pin": host.PIN}).Want(t, "you.name", "Ada")
	script.Post("/join", fields{"key": host.View().Text("key"), "name": "Cem"}).Want(t, "you.name", "Cem")
}

func TestAFloodOfJoinsIsClearedAtOnce(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll(webtest.ClassNames()...)
	host.Start("mastermind", "computer")
	key := host.View().Text("key")
	var last *client
	for range 170 {
		last = host.Join("Spam")
	}
	for range 30 {
		host.Stranger().Post("/join", fields{"pin": host.PIN, "name": "Spam"}).Refused(t, 429, "room_full")
	}
	socket := last.Socket("")
	socket.Until("Crack")

	host.Control("lock", "")
	pin := host.Control("new_pin", "").Text("pin")
	host.About("remove_after", 31).Want(t, "players.#", "30", "round.board.sides.#", "30")
	if err := socket.Closed(); !strings.Contains(err, "1008") {
		t.Errorf("a removed player's socket: %s", err)
	}
	last.Get("").Refused(t, 403, "removed")
	last.Post("/join", fields{"pin": pin, "name": "Again"}).Refused(t, 403, "removed")
	host.Stranger().Post("/join", fields{"pin": host.PIN, "name": "Spam"}).Refused(t, 404, "no_room")
	host.Stranger().Post("/join", fields{"key": key, "name": "Spam"}).Refused(t, 404, "no_room")
	host.Stranger().Post("/join", fields{"pin": pin, "name": "Spam"}).Refused(t, 403, "locked")
	class[0].Move("guess", "0123")

	host.About("remove", []int{2, 3}).Want(t, "players.#", "28")
	host.About("readmit", "2").Want(t, "players.#", "29")
	class[0].View().Want(t, "round.hand.guesses.#", "1")
	host.Post("controls", fields{"action": "remove", "seat": "4,999"}).Refused(t, 422, "bad_seat")
	host.Post("controls", fields{"action": "remove", "seat": 1}).Refused(t, 422, "bad_seat")
	if rows := readCSV(t, host); len(rows) != 30 {
		t.Errorf("the CSV has %d rows", len(rows))
	}
}

func TestPassesMoveASeatOnce(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada := host.Join("Ada")
	host.Control("lock", "")
	ada.Post("controls", fields{"action": "transfer", "seat": 2}).Refused(t, 403, "not_host")
	replaced, code := host.About("transfer", 2).Text("pass.code"), host.About("transfer", 2).Text("pass.code")
	redeem := func(c *client, code string) webtest.Reply { return c.Post("/join", fields{"pin": code}) }
	redeem(host.Stranger(), replaced).Refused(t, 404, "no_pass")
	redeem(host, code).Refused(t, 409, "host_stays")
	socket := ada.Socket("")
	socket.Until("Ada")
	redeem(host.Stranger(), code).Want(t, "you.seat", "2", "players.#", "1")
	redeem(host.Stranger(), code).Refused(t, 404, "no_pass")
	ada.Get("").Refused(t, 403, "no_seat")
	if _, status := ada.Dial("?seat=2"); status != 403 || !strings.Contains(socket.Closed(), "1008") {
		t.Errorf("the old device's socket is still welcome: %d", status)
	}

	laptop := host.Stranger()
	laptop.Token = redeem(laptop, host.About("transfer", "host").Text("pass.code")).Text("token")
	laptop.Control("unlock", "")
	host.Post("controls", fields{"action": "lock"}).Refused(t, 403, "no_seat")
	host.Get("screen").Want(t, "pin", host.PIN, "seats", "")
	if to := host.Page("").Header.Get("Location"); !strings.HasSuffix(to, "/screen") {
		t.Errorf("the host's old device is sent to %q", to)
	}
	if !strings.Contains(laptop.Page("/").Body, host.Room) || strings.Contains(host.Page("/").Body, host.Room) {
		t.Error("the room is not on the new host's home page alone")
	}
}

func TestClosingKeepsResultsAndDeletingKeepsNothing(t *testing.T) {
	t.Parallel()
	s := webtest.Serve(t)
	host := webtest.Host(t, s.Base)
	ada := host.Join("Adalberta")
	host.Start("mastermind", "host")
	host.Move("set", "0123")
	host.Join("Ben")
	ada.Move("guess", "0123")
	host.Control("close", "").Want(t, "closed", "true", "round.over", "true", "players.0.points", "100", "pin", "")
	ada.Post("moves", fields{"move": "guess", "value": "0000"}).Refused(t, 409, "closed")
	host.Post("rounds", fields{"game": "highlow"}).Refused(t, 409, "closed")
	host.Stranger().Post("/join", fields{"pin": host.PIN, "name": "Cem"}).Refused(t, 404, "no_room")
	if strings.Contains(s.Stored(t), ada.Token) {
		t.Error("the data folder holds a token")
	}
	onDisk := func() bool { return strings.Contains(s.Stored(t), "Adalberta") }
	if len(readCSV(t, host)) != 3 || !onDisk() {
		t.Fatal("closing lost the results")
	}
	socket := ada.Socket("")
	host.Control("delete", "").Want(t, "deleted", "true")
	socket.Closed()
	host.Get("").Refused(t, 404, "no_room")
	if onDisk() || strings.Contains(host.Page("/").Body, host.Room) {
		t.Error("the deleted room has left traces")
	}
}

func TestPastALimitComesARefusalAndPlayGoesOn(t *testing.T) {
	t.Parallel()
	base := webtest.Serve(t, func(c *handlers.Config) {
		c.Limits = sessions.Limits{Rooms: 2, Players: 1, Spectators: 2, Audience: 3, Rounds: 1}
	}).Base
	host, other := webtest.Host(t, base), webtest.Host(t, base)
	ada := host.Join("Ada")
	host.Post("/rooms", nil).Refused(t, 429, "no_rooms")
	host.Stranger().Post("/join", fields{"pin": host.PIN, "name": "Ben"}).Refused(t, 429, "room_full")
	host.Post("controls", fields{"action": "play"}).Refused(t, 429, "room_full")

	host.Stranger().Socket("")
	ada.Socket("?view=watch")
	other.Stranger().Socket("")
	for _, c := range []*client{host.Stranger(), other.Stranger()} {
		c.Get("frames").Refused(t, 429, "no_room_to_watch")
		c.Get("watch?after=99").Refused(t, 429, "no_room_to_watch")
		if _, status := c.Dial(""); status != 429 {
			t.Errorf("a spectator too many got %d", status)
		}
	}
	wall, phone := host.Socket("?view=screen"), ada.Socket("")
	for range 15 {
		ada.Socket("")
	}
	ada.Get("frames").Refused(t, 429, "too_many_pages")

	host.Start("highlow", "computer", "calls", "1")
	ada.Move("call", "lower")
	wall.Until("That was the last card")
	phone.Until("of 1 right")
	host.Post("rounds", fields{"game": "highlow"}).Refused(t, 429, "no_rounds")
}

func TestWaitingRequestsGetOnlyWhatChanged(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada, ben := host.Join("Ada"), host.Join("Ben")
	host.Start("mastermind", "host")
	host.Move("set", "5555")
	ada.Move("guess", "5555") // and so she has the tiles
	whole := ada.OK(ada.Page("frames?cursor=99999999999999999"))
	ben.Move("guess", "0123")
	next := ada.OK(ada.Page("frames?" + url.Values{"cursor": {whole.Header.Get("Guessroom-Cursor")}}.Encode()))
	if !strings.Contains(whole.Body, `id="controls"`) || strings.Count(next.Body, " id=") != 1 || !strings.Contains(next.Body, "guess 2") {
		t.Errorf("first: %s\nnext: %s", whole.Body, next.Body)
	}
}

func TestLeavingAndJoiningAgainIsNoWayToCheat(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	setter := host.JoinAll("Noor", "Ada")[0]
	host.Start("mastermind", "2")
	setter.Move("set", "2521")
	setter.OK(setter.Post("leave", nil))
	setter.Post("/join", fields{"pin": host.PIN, "name": "Not Noor"}).Want(t, "round.hand.role", "onlooker")
	setter.Post("moves", fields{"move": "guess", "value": "2521"}).Refused(t, 403, "not_guesser")
	host.Control("end", "")
	host.Start("mastermind", "computer")
	setter.Move("guess", "0000")
	reply := setter.Post("/join", fields{"pin": host.PIN, "name": "Again", "instead": 4})
	reply.Want(t, "you.seat", "5", "round.hand.role", "onlooker")

	for swaps := 0; reply.Status == 200 && swaps < 40; swaps++ {
		reply = setter.Post("/join", fields{"pin": host.PIN, "name": "Again", "instead": reply.Text("you.seat")})
	}
	reply.Refused(t, 429, "too_many_joins")
}

func TestASeatWithoutADeviceIsNeverWaitedFor(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll("Ada", "Ben", "Cem")
	host.Start("mastermind", "computer")
	class[1].Move("guess", "0000")
	class[1].OK(class[1].Post("leave", nil))
	host.About("remove_after", 2).Want(t, "players.#", "1")
	host.About("readmit", 3).Want(t, "seats.1.state", "left", "round.board.sides.#", "1")

	// A removed device can take over another seat, and its own stays removed.
	class[2].Post("/join", fields{"pin": host.About("transfer", 2).Text("pass.code")}).Want(t, "you.name", "Ada")
	host.View().Want(t, "seats.2.state", "removed")
	host.About("readmit", 4)
	class[2].View().Want(t, "you.name", "Ada")
}
