package handlers_test

import (
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
	"guessroom/rules/puzzletest"
)

func TestASharedBoardIsDrawnWhenItsLastGuesserHasGone(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ada := l.host.Join("Ada")
		l.host.Start("mastermind", "host", "sides", "all")
		l.host.Move("set", "2521")
		ada.Move("guess", "0011")
		ada.OK(ada.Post("leave", nil))
		for _, page := range []string{"screen", "watch"} {
			l.host.OK(l.host.Page(page))
		}
	})
}

// The seed fixes what people do. The server's own chance, such as its codes, differs from run to run.
func TestRandomLessonsDrawEveryPage(t *testing.T) {
	t.Parallel()
	for seed := range 4 {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			playAtRandom(t, seed)
		})
	}
}

// playAtRandom plays a round in each mode of each game. Any four seeds in a row give
// each mode every way of playing.
func playAtRandom(t *testing.T, seed int) {
	modes := []string{
		"game=mastermind&length=3&colors=5&guesses=3&sides=each",
		"game=mastermind&length=3&colors=5&guesses=4&sides=all",
		"game=mastermind&length=3&colors=5&guesses=3&sides=teams&codes=scrambled",
		"game=mastermind&length=3&colors=5&guesses=2&codes=scrambled&open_boards=on",
		"game=highlow&calls=3&deal=chain&lives=2",
		"game=highlow&calls=2&deal=pairs&stakes=on",
		"game=bikelock&mode=clues&sides=each",
		"game=bikelock&mode=clues&sides=teams",
		"game=bikelock&mode=heist&known=2",
		"game=mastermind&level=1",
		"game=highlow&level=6",
	}
	ways := []string{"class", "tables", "own_pace", "homework"}
	l := &randomLesson{rng: rand.New(rand.NewPCG(uint64(seed), 0))}
	inLesson(t, func(plain *lesson) {
		l.lesson = plain
		l.arrive(seed)
		for _, i := range l.rng.Perm(len(modes)) {
			l.playRound(modes[i], ways[(seed+i)%len(ways)])
		}
		for _, mode := range []string{"game=mastermind&length=3&guesses=2&" + l.pick("codes=duel", "repeats=on", "sides=teams"), l.pick("game=highlow&calls=2&sides=teams", "game=bikelock")} {
			l.playRound(mode, "cup")
		}
		l.order(l.pick("finish", "close"))
		l.drawPresent()
		l.drawReports()
		l.practise(l.pick(modes[seed%len(modes)], "daily=on", "game=highlow&level=auto"))
	}, func(c *handlers.Config) {
		c.Log = slog.New(slog.NewTextHandler(failingLog{t}, &slog.HandlerOptions{Level: slog.LevelError}))
	})
}

// A failingLog fails its test with each line that is written to it.
type failingLog struct{ t *testing.T }

func (f failingLog) Write(line []byte) (int, error) {
	f.t.Errorf("the server logged: %s", line)
	return len(line), nil
}

// A randomLesson sends requests that may well be refused, and fails only on the server's own faults.
type randomLesson struct {
	*lesson
	rng     *rand.Rand
	devices []*client // the pupils' devices, which may have lost their seats
	tokens  int       // how many tokens have been made up
	game    string    // the game of the latest round
	round   int       // the number of the latest round
}

// The kinds of caller, as their headers.
const (
	asProgram = "Accept: application/json"
	asPage    = "Accept: text/html"
	asScript  = "HX-Request: true"
)

func (l *randomLesson) pick(from ...string) string { return from[l.rng.IntN(len(from))] }

func (l *randomLesson) oneIn(n int) bool { return l.rng.IntN(n) == 0 }

func (l *randomLesson) anyDevice() *client { return l.devices[l.rng.IntN(len(l.devices))] }

func (l *randomLesson) anySeat() string {
	seats, _ := strconv.Atoi(l.desk().Text("seats.#")) // a closed room may list none
	return strconv.Itoa(1 + seats - l.rng.IntN(min(seats, 6)+1))
}

func (l *randomLesson) newDevice() *client {
	l.tokens++
	device := l.host.Stranger()
	device.Token = fmt.Sprintf("%s%c%c", strings.Repeat("A", 24), 'A'+l.tokens/26, 'A'+l.tokens%26)
	return device
}

func (l *randomLesson) send(c *client, as, method, path, body string) webtest.Reply {
	l.Helper()
	name, value, _ := strings.Cut(as, ": ")
	reply := c.Stranger().Do(method, path, body, name, value, "Cookie", "guessroom="+c.Token)
	synctest.Wait()
	if reply.Status >= http.StatusInternalServerError {
		l.Fatalf("%s %q with %q, in a round of %s: status %d", method, path, body, l.game, reply.Status)
	}
	return reply
}

func (l *randomLesson) get(c *client, as, path string) webtest.Reply {
	l.Helper()
	return l.send(c, as, http.MethodGet, path, "")
}

// post sends a form as a program, a page without scripts or a page's script does.
func (l *randomLesson) post(c *client, path, form string) {
	l.Helper()
	l.send(c, l.pick(asProgram, asPage, asScript), http.MethodPost, path, form)
}

func (l *randomLesson) order(form string) webtest.Reply {
	l.Helper()
	return l.send(l.host, asProgram, http.MethodPost, "controls", "action="+form)
}

func (l *randomLesson) desk() webtest.Reply { return l.get(l.host, asProgram, "") }

func (l *randomLesson) join(c *client, as, form string) {
	l.send(c, as, http.MethodPost, "/join", form+"&pin="+l.desk().Text("pin"))
}

// arrive fills the room, which for some seeds is one of friends or has a class list.
func (l *randomLesson) arrive(seed int) {
	if seed%5 == 3 {
		l.host = l.newDevice()
		l.host.Room = l.send(l.host, asProgram, http.MethodPost, "/friends", "name=Jo&game=highlow").Text("room")
	}
	if seed%2 == 1 && seed%5 != 3 || seed%5 == 2 {
		l.send(l.host, asPage, http.MethodPost, "class", "value=Ada%0ABen%0AMia")
		l.order("class_list&value=Ada%0ABen%0AMia")
	}
	l.devices = make([]*client, 3+seed%4)
	for i := range l.devices {
		l.seatAfresh(i)
	}
}

func (l *randomLesson) seatAfresh(i int) {
	l.devices[i] = l.newDevice()
	name := strings.Fields("Ada Ben Chloé 李 سارة sh1t")[i]
	l.join(l.devices[i], l.pick(asPage, asPage, asProgram), "another=1&unlisted=1&name="+url.QueryEscape(name))
}

func (l *randomLesson) playRound(mode, way string) {
	l.start(mode, way)
	l.moveMost()
	for range 16 {
		l.step()
		l.drawSome()
	}
	l.drawPresent()
	if l.oneIn(2) {
		l.empty()
	}
	if way != "homework" || l.oneIn(2) { // or else it stays open beside the next round
		l.order("end&round=" + strconv.Itoa(l.round))
	}
	l.order(l.pick("review", "review&value=1&seat="+l.anySeat(), "scores", "finish", "rules&value="+l.game))
	l.drawPresent()
	l.drawPast()
	if l.send(l.host, asProgram, http.MethodPost, "rounds", "catch_up="+strconv.Itoa(l.round)).Status == http.StatusOK {
		l.round++
		l.moveMost()
	}
	if l.oneIn(3) {
		l.drawReports()
		l.order("new_lesson")
	}
}

func (l *randomLesson) start(mode, way string) {
	l.order("unlock")
	if l.desk().Text("in_lesson") == "false" {
		l.order("new_lesson")
	}
	for i, device := range l.devices {
		if l.get(device, asProgram, "").Status != http.StatusOK {
			l.seatAfresh(i)
		}
	}
	form, err := url.ParseQuery(mode + "&hints=" + l.pick("on", "off") + "&seconds=" + l.pick("0", "0", "20"))
	l.must(err)
	if form.Has("level") && way == "homework" {
		form.Set("level", "auto")
	}
	if form.Has("level") && way == "own_pace" {
		way = "ladder"
	}
	if way == "cup" { // which has fields of its own
		for name, values := range maps.Clone(form) {
			form["cup-"+name] = values
		}
		form.Del("cup-game")
	}
	form.Set("way", way)
	form.Set("class-setter", l.pick("computer", "host", "next"))
	form.Set("tables-setter", l.pick("computer", "next"))
	if way != "class" && way != "cup" {
		form.Set(way+"-games", l.pick("0", "1", "2", "10")) // ten make a contest
	}
	if way == "homework" {
		l.order("end&round=" + l.desk().Text("homework.round"))
		form.Set("homework-due", time.Now().UTC().Add(10*time.Minute).Format("2006-01-02T15:04"))
	}
	reply := l.send(l.host, asProgram, http.MethodPost, "rounds", form.Encode())
	if reply.Status == http.StatusOK {
		l.round++
	}
	l.game = form.Get("game")
}

func (l *randomLesson) step() {
	switch roll := l.rng.IntN(24); {
	case roll < 11:
		l.moveMost()
	case roll < 13:
		l.wait([]int{1, 3, 11, 16, 35, 130}[l.rng.IntN(6)])
	case roll < 15:
		l.order(l.pick("advance", "advance&table=1"))
	case roll < 19:
		l.post(l.host, "controls", "action="+l.anyOrder())
	case roll < 23:
		l.changeSeats()
	default:
		l.restartAfter(time.Duration(l.rng.IntN(3)) * 20 * time.Second)
	}
}

func (l *randomLesson) moveMost() {
	l.order("resume")
	l.move(l.host)
	for _, device := range l.devices {
		if !l.oneIn(4) {
			l.move(device)
		}
	}
}

// move makes one that the device's role is likely to allow. There are few codes, so some guesses are right.
func (l *randomLesson) move(device *client) {
	view := l.get(device, asProgram, "")
	var setting, guessing string
	switch view.Text("round.game") {
	case "mastermind":
		setting, guessing = "set&value="+l.pick("001", "012"), "guess&value="+l.pick("001", "012", "012", "334", "9")
	case "highlow":
		setting, guessing = l.pick("shuffle", "cut", "flip", "flip", "flip"), l.pick("call", "call", "sure")+"&value="+l.pick("lower", "higher", "equal")
	default:
		setting, guessing = l.pick("set&value=0042", "clue"), l.pick("unlock&value=0042", "unlock&value=0043", "unlock", "spin&value=1234", "pass", "claim", "release&value=0")
	}
	if view.At("round.board.given") != nil {
		guessing = "guess&value=" + l.pick(puzzletest.Right(view.Body), "00", "000")
	}
	switch {
	case l.oneIn(8):
		l.post(device, "moves", "move="+l.pick("hint", "hint", "ladder", "ladder", "race"))
	case view.Text("round.next") == "true" && !l.oneIn(4):
		l.post(device, "moves", "move=next")
	case view.Text("round.hand.role") == "setter":
		l.post(device, "moves", "move="+setting)
	case view.Text("round.hand.role") == "guesser" || l.oneIn(5):
		l.post(device, "moves", "move="+guessing)
	}
}

func (l *randomLesson) anyOrder() string {
	seat := "&seat=" + l.anySeat()
	return l.pick(
		"pause", "add_time", "hand_over"+seat, "hand_over&seat="+l.pick("computer", "host", "next"), "nudge"+seat,
		"set_level&game=mastermind&value="+l.pick("2", "3")+seat, "set_due&value="+time.Now().UTC().Add(time.Minute).Format(time.RFC3339),
		"teams&value="+l.pick("0", "2", "3"), "choose_teams&value=2", "team&value="+l.pick("1", "2")+seat,
		"add_computer&value="+l.pick("easy", "medium", "hard"), l.pick("play&value=Teacher", "sit_out"),
		l.pick("rename&value=Zoë", "pick_name", "keep_name", "new_code", "free_seat", "transfer", "show_code", "show_taps", "short_name&value=Bo")+seat,
		l.pick("free_seat", "free_seat", "merge")+seat+"&value="+l.anySeat(), l.pick("cover", "end_cover", "end_lesson"),
		l.pick("hide_names", "show_names"), l.pick("close_watch", "open_watch", "open_watch"),
		l.pick("lock", "new_pin", "picked_names", "typed_names", "list", "title&value=7B", "keep", "new_lesson"),
	)
}

func (l *randomLesson) changeSeats() {
	i, device := l.rng.IntN(len(l.devices)), l.newDevice()
	switch l.rng.IntN(9) {
	case 8:
		l.join(device, asPage, "name=Mia")
		l.devices[i] = device
	case 0:
		l.post(l.devices[i], "leave", "")
	case 1:
		l.order(l.pick("remove", "remove", "readmit", "remove_after") + "&seat=" + l.anySeat())
	case 2:
		l.join(l.devices[i], asPage, l.pick("name=Ada", "name=Eve&unlisted=1", "pick=1", "name=Kim&instead="+l.anySeat()))
	case 3:
		l.order("remove&seat=" + l.get(l.devices[i], asProgram, "").Text("you.seat"))
		l.post(l.devices[i], "ask", "name=Sam")
		l.answerAsk()
	case 4:
		l.join(device, asPage, "name=Ada")
		l.join(device, asPage, "name=Ada&claim="+l.anySeat())
		l.devices[i] = device
		l.answerAsk()
	case 5:
		seat := l.anySeat()
		l.send(device, asPage, http.MethodPost, "/join", "pin="+l.order("transfer&seat="+seat).Text("pass.code"))
		if l.get(device, asProgram, "").Text("you.host") == "true" {
			l.devices[i], l.host = l.host, device
		} else {
			l.devices[i] = device
		}
	case 6:
		l.post(l.devices[i], "team", "value="+l.pick("1", "2"))
	default:
		l.send(device, l.pick(asProgram, asPage, asScript), http.MethodPost, "calls?view=watch", "value=higher")
		l.seatAfresh(i)
	}
}

func (l *randomLesson) answerAsk() {
	l.drawPresent()
	l.order(l.pick("let_in", "let_in", "turn_away") + "&value=" + l.desk().Text("asks.0.number"))
}

// empty has every player go, which leaves boards, teams and tables with nobody.
func (l *randomLesson) empty() {
	l.order("sit_out")
	for _, device := range l.devices {
		l.post(device, "leave", "")
		l.drawSome()
	}
	for l.desk().Text("players.0.seat") != "" && l.order("remove&seat="+l.desk().Text("players.0.seat")).Status == http.StatusOK {
		l.drawSome()
	}
	l.drawPresent()
}

func (l *randomLesson) practise(mode string) {
	l.host = l.newDevice()
	l.host.Room = l.send(l.host, asProgram, http.MethodPost, "/practice", mode).Text("room")
	l.devices, l.round = []*client{l.host}, 1
	for range 6 {
		l.move(l.host)
		l.wait(3)
		l.drawSome()
	}
	l.order("end")
	l.drawPresent()
	l.drawPast()
	l.drawReports()
}

// drawSome draws the room for one viewer of each sort.
func (l *randomLesson) drawSome() {
	l.get(l.host, asPage, "")
	l.get(l.host, asPage, "screen")
	l.get(l.anyDevice(), asPage, "")
	l.get(l.host.Stranger(), asPage, l.pick("watch", "watch?table=1", "watch?board=1", "watch?board=3"))
}

// drawPresent draws every page of the room as it is, and the first frame of each live one.
func (l *randomLesson) drawPresent() {
	round := "round=" + strconv.Itoa(l.round)
	language := "lang=" + l.pick("en", "en", "en", "de", "ar")
	for _, device := range l.devices {
		l.get(device, asPage, "?"+language)
		l.get(device, asScript, "frames?"+l.pick(round, "board=2", ""))
	}
	for _, query := range []string{language, round + "&table=" + l.pick("1", "2"), round + "&pupil=" + l.anySeat()} {
		l.get(l.host, asPage, "?"+query)
		l.get(l.host, asScript, "frames?"+query)
	}
	for _, query := range []string{language, round + "&table=1", "board=" + l.anySeat()} {
		l.get(l.host.Stranger(), l.pick(asPage, asPage, asProgram), "watch?"+query)
		l.get(l.host.Stranger(), asScript, "frames?view=watch&"+query)
	}
	l.get(l.host, asPage, "screen?"+language)
	l.get(l.host, asProgram, "screen")
	l.get(l.host, asScript, "frames?view=screen")
	l.get(l.anyDevice(), asPage, l.pick("/", "/live", "/join?key="+l.desk().Text("key")))
}

// drawPast draws the reviews, replays and standings of the latest round, and of an earlier one.
func (l *randomLesson) drawPast() {
	for _, number := range []int{l.round, 1 + l.rng.IntN(max(1, l.round))} {
		round := "rounds/" + strconv.Itoa(number)
		for _, viewer := range []*client{l.host, l.anyDevice(), l.host.Stranger()} {
			game := "?seat=" + l.anySeat() + l.pick("", "&game=1", "&table=1&game=1", "&table=2")
			for _, path := range []string{"", game, "/replay", "/replay" + game + "&step=" + l.pick("1", "2", "4", "999"), "/standings"} {
				l.get(viewer, l.pick(asPage, asPage, asProgram), round+path)
			}
		}
	}
}

func (l *randomLesson) drawReports() {
	for _, path := range []string{"results", "results.csv", "results.xlsx", "progress", "levels", "class", "slips", "/"} {
		l.get(l.host, asPage, path)
		l.get(l.anyDevice(), asPage, path)
	}
	l.get(l.host, asProgram, "results")
}
