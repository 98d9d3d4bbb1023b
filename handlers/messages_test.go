package handlers_test

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"guessroom/handlers/webtest"
	"guessroom/sessions/view"
)

// readUntil returns all the frames up to the first that holds the text.
func readUntil(t *testing.T, s *webtest.Socket, text string) (frames string) {
	t.Helper()
	for began := time.Now(); !strings.Contains(frames, text); {
		frame, err := s.Read()
		if err != nil || time.Since(began) > time.Minute { // Heartbeats would go on for ever.
			t.Fatalf("waiting for %q: %v", text, err)
		}
		frames += frame
	}
	return frames
}

var (
	statusInFrame = regexp.MustCompile(`data-status="(\d+)"`)
	noticeInFrame = regexp.MustCompile(`<p id="notice"[^>]*>([^<]*)`)
)

// told returns the status and any notice of the answer to a message.
func told(s *webtest.Socket, message string) string {
	s.Send(message)
	frame := s.Until("data-answer")
	return statusInFrame.FindStringSubmatch(frame)[1] + noticeOf(frame)
}

func noticeOf(frame string) string {
	if match := noticeInFrame.FindStringSubmatch(frame); match != nil {
		return " " + html.UnescapeString(match[1])
	}
	return ""
}

func TestAMessageIsRefusedExactlyAsAPostIs(t *testing.T) {
	t.Parallel()
	host, ada := webtest.RaceForTwo(t)
	version, socket := host.View().Text("version"), ada.Socket("")
	for _, c := range [][2]string{
		{"moves", "move=guess&value=01"},
		{"moves", "move=guess&value=0123&turn=9.9.9"},
		{"moves", "move=set&value=0123"},
		{"moves", ""},
		{"moves", "%zz"},
		{"moves", `{"move": {}}`},
		{"moves", "move=guess&value=" + strings.Repeat("1", 10_000)},
		{"moves", "move=guess&value=0123&padding=" + strings.Repeat("x", 70_000)},
		{"controls", "action=end"},
		{"rounds", "game=highlow"},
	} {
		post := ada.Do("POST", c[0], c[1], "HX-Request", "true")
		want := strconv.Itoa(post.Status) + noticeOf(post.Body)
		if got := told(socket, "k "+c[0]+"\n"+c[1]); got != want || post.Status < 400 || !strings.HasSuffix(want, ".") {
			t.Errorf("%.50s: the socket said %q, and the POST %q", c, got, want)
		}
	}
	host.View().Want(t, "version", version)
	if got := told(socket, `k moves`+"\n"+`{"move": "guess", "value": "０１２３"}`); got != "200" {
		t.Errorf("after the refusals: %s", got)
	}
	ada.View().Want(t, "round.hand.guesses.0.code", "0123")
}

func TestAMalformedMessageIsToldItsForm(t *testing.T) {
	t.Parallel()
	host, ada := webtest.RaceForTwo(t)
	version, socket := host.View().Text("version"), ada.Socket("")
	const guess = "move=guess&value=0123"
	for _, message := range []string{"", guess, "moves\n" + guess, "k leave\n", "k moves " + guess, `"><b> moves` + "\n" + guess, strings.Repeat("k", 200) + " moves\n" + guess} {
		if got := told(socket, message); !strings.HasPrefix(got, "422 A message starts with a line") {
			t.Errorf("%.30q: %s", message, got)
		}
	}
	host.View().Want(t, "version", version)
}

func TestMessagesThatComeTooFastAreRefusedInOrder(t *testing.T) {
	t.Parallel()
	host, _ := webtest.RaceForTwo(t)
	socket := host.Socket("")
	for n := 0; n < 10_000; n += 50 {
		for i := range 50 {
			socket.Send(fmt.Sprint(n+i, " controls\naction=unlock"))
		}
		var frame string
		for i := range 50 {
			frame = socket.Until("data-answer")
			if !strings.Contains(frame, fmt.Sprintf(`data-answer="%d"`, n+i)) {
				t.Fatalf("answer %d is %s", n+i, frame)
			}
			if strings.Contains(frame, `data-status="429"`) && strings.Contains(frame, "20 requests a second") {
				return
			}
		}
	}
	t.Error("none was refused")
}

func TestEvenMessagesThatChangeNothingCanComeTooFast(t *testing.T) {
	t.Parallel()
	host, _ := webtest.RaceForTwo(t)
	for who, socket := range map[string]*webtest.Socket{"a repeated key": host.Socket(""), "a spectator": host.Stranger().Socket("")} {
		got := ""
		for n := 0; n < 10_000 && !strings.HasPrefix(got, "429"); n++ {
			got = told(socket, "k controls\naction=lock")
		}
		if !strings.HasPrefix(got, "429 This page is sending too much") {
			t.Errorf("%s was told %q", who, got)
		}
	}
}

func TestOnlyAPageThatStillHasItsSeatCanMove(t *testing.T) {
	t.Parallel()
	const guess = "k moves\nmove=guess&value=0123"
	host, ada := webtest.RaceForTwo(t)
	for _, socket := range []*webtest.Socket{host.Stranger().Socket(""), ada.Socket("?view=watch"), host.Socket("?view=screen")} {
		for _, message := range []string{guess, "k controls\naction=end"} {
			if got := told(socket, message); !strings.HasPrefix(got, "403 This page only watches") {
				t.Errorf("a public page: %s", got)
			}
		}
	}
	ada.View().Want(t, "round.over", "false", "round.hand.guesses", "[]")
}

// The hub closes the socket of a seat that is lost, but a message can come first.
func TestAnOpenSocketCannotMoveForASeatThatIsLost(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(host, ada *client){
		"removed": func(host, _ *client) { host.About("remove", "2") },
		"left":    func(_, ada *client) { ada.OK(ada.Post("leave", nil)) },
		"moved to another device": func(host, _ *client) {
			host.OK(host.Stranger().Post("/join", fields{"pin": host.About("transfer", "2").Text("pass.code")}))
		},
		"handed to the next pupil": func(host, ada *client) {
			ada.OK(ada.Post("/join", fields{"pin": host.PIN, "name": "Cem", "instead": 2}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := webtest.Serve(t)
			host := webtest.Host(t, s.Base)
			ada := host.Join("Ada")
			host.Join("Ben")
			host.Start("mastermind", "computer")
			listen := s.App.Listener(ada.Room, ada.Token, view.Host+1)
			lose(host, ada)
			version := host.View().Text("version")
			if answer := listen(strings.NewReader("k moves\nmove=guess&value=0123")); answer.Status != 403 {
				t.Errorf("status %d", answer.Status)
			}
			host.View().Want(t, "version", version)
		})
	}
}

func TestAKeyCountsOnceWhicheverWayItComes(t *testing.T) {
	t.Parallel()
	host, ada := webtest.RaceForTwo(t)
	body := "move=guess&value=0123&turn=" + ada.View().Text("you.turn")
	socket := ada.Socket("")
	for range 2 {
		if got := told(socket, "k moves\n"+body); got != "200" {
			t.Errorf("by socket: %s", got)
		}
		ada.OK(ada.Do("POST", "moves", body, "Idempotency-Key", "k", "Accept", "application/json"))
		host.OK(host.Do("POST", "controls", "action=add_computer", "Idempotency-Key", "k", "Accept", "application/json"))
	}
	ada.View().Want(t, "round.hand.guesses.#", "1", "players.#", "3")
}

func TestAPassGoesOnlyToThePageThatAskedForIt(t *testing.T) {
	t.Parallel()
	host, _ := webtest.RaceForTwo(t)
	asking, other := host.Socket(""), host.Socket("")
	asking.Send("k controls\naction=transfer&seat=2")
	asking.Until("pass-link")
	host.Control("pause", "")
	if frames := readUntil(t, other, "Paused"); strings.Contains(frames, "pass-link") {
		t.Errorf("the host's other page was sent the pass: %s", frames)
	}
}
