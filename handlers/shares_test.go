package handlers_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
	"guessroom/sessions"
)

// browser returns a visitor who has a token, as one who has opened the home page does.
func (l *lesson) browser(n int) *client {
	c := l.host.Stranger()
	c.Token = strings.Map(func(digit rune) rune { return digit - '0' + 'A' }, fmt.Sprintf("%026d", n))
	return c
}

func TestOneCallersLoopLeavesTheirNeighboursAlone(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		// A browser practises in the one room, so that loop meets the room's own limit.
		for path, code := range map[string]string{"/rooms": "too_many_rooms", "/practice": "too_fast"} {
			looper, f := l.browser(len(path)), fields{"game": "highlow"}
			for tries := 0; looper.Post(path, f).Status == 200; tries++ {
				if tries > 1000 {
					t.Fatalf("%s is never refused", path)
				}
			}
			looper.Post(path, f).Refused(l, 429, code)
			l.host.OK(l.browser(100).Post(path, f))
		}

		l.host.Control("lock", "")
		join := fields{"pin": l.host.PIN, "name": "Eve"}
		for range 6100 {
			l.host.Stranger().Post("/join", join).Refused(l, 403, "locked")
		}
		l.host.Control("unlock", "")
		l.host.OK(l.host.Stranger().Post("/join", join))
	})
}

func TestWrongPasswordsDoNotShutOutATeacherWhoHasARoom(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		for n := 0; l.browser(n).Post("/rooms", fields{"password": "guess"}).Status == 403; n++ {
			if n > 1000 {
				t.Fatal("guessing from ever new browsers is never slowed")
			}
		}
		right := fields{"password": "secret"}
		l.browser(2000).Post("/rooms", right).Refused(l, 429, "too_many_passwords")
		practising := l.browser(2001)
		practising.OK(practising.Post("/practice", fields{"game": "highlow"}))
		practising.Post("/rooms", right).Refused(l, 429, "too_many_passwords")
		l.host.OK(l.host.Post("/rooms", right))
	}, func(c *handlers.Config) { c.HostPassword = "secret" })
}

// A deafWriter is a connection whose caller reads nothing, until it is closed.
type deafWriter struct {
	http.ResponseWriter
	closed <-chan struct{}
}

func (w deafWriter) Write(body []byte) (int, error) {
	<-w.closed
	return len(body), nil
}

func TestUnreadResultsHoldUpOnlyTheirOwnRoomsResults(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		closed := make(chan struct{})
		var unread sync.WaitGroup
		for range 4 {
			request := httptest.NewRequestWithContext(l.Context(), http.MethodGet, l.host.URL("results"), nil)
			request.Header.Set("Authorization", "Bearer "+l.host.Token)
			unread.Go(func() { l.app.ServeHTTP(deafWriter{httptest.NewRecorder(), closed}, request) })
		}
		synctest.Wait()
		l.host.Get("results.csv").Refused(l, 429, "too_many_reports")
		l.host.Start("highlow", "host")
		other := l.host.Stranger().Open(nil)
		other.OK(other.Get("results"))

		close(closed)
		unread.Wait()
		l.host.OK(l.host.Get("results.csv"))
	})
}

// A brokenWriter is a connection whose caller has hung up.
type brokenWriter struct{ http.ResponseWriter }

func (brokenWriter) Write([]byte) (int, error) {
	return 0, &net.OpError{Op: "write", Err: io.ErrClosedPipe}
}

func TestACallerWhoHangsUpIsNoFaultOfTheServers(t *testing.T) {
	t.Parallel()
	s := webtest.Serve(t)
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, webtest.Host(t, s.Base).URL("watch"), nil)
	request.Header.Set("Accept", "application/json")
	s.App.ServeHTTP(brokenWriter{httptest.NewRecorder()}, request)
	if log := s.Logged(); strings.Contains(log, "ERROR") {
		t.Errorf("it logged %s", log)
	}
}

func TestOverloadTurnsAwayNewWorkAndLetsPlayersGoOn(t *testing.T) {
	t.Parallel()
	var overloaded atomic.Bool
	inLesson(t, func(l *lesson) {
		ada := l.host.Join("Ada")
		l.host.Start("mastermind", "computer")
		l.host.Control("end", "")
		l.host.OK(l.host.Post("rounds", fields{"game": "mastermind", "setter": "host", "guesses": 0}))
		l.host.OK(l.host.Post("moves", fields{"move": "set", "value": "5555"}))
		overloaded.Store(true)

		l.host.Stranger().Post("/rooms", nil).Refused(l, 503, "overloaded")
		l.host.Stranger().Post("/practice", fields{"game": "highlow"}).Refused(l, 503, "overloaded")
		l.host.Stranger().Get("watch").Refused(l, 503, "overloaded")
		ada.Get("rounds/1").Refused(l, 503, "overloaded")
		l.host.Stranger().Get("frames?view=watch").Refused(l, 503, "overloaded")
		if refresh := l.host.Stranger().Page("watch").Header.Get("Refresh"); refresh == "" {
			t.Error("a page that was turned away does not try again")
		}
		if watching := l.host.Stranger().Page("frames?view=watch&cursor=1"); watching.Status != 200 {
			t.Errorf("a spectator who was watching got %d", watching.Status)
		}
		late := l.host.Join("Ben")
		for range 30 {
			late.Page("frames")
		}
		guess := fields{"move": "guess", "value": "0011"}
		for range 20 {
			late.OK(late.Post("moves", guess))
		}
		late.Post("moves", guess).Refused(l, 503, "overloaded")
		for range 40 {
			ada.OK(ada.Post("moves", guess))
			l.wait(1)
		}

		overloaded.Store(false)
		ada.OK(ada.Get("rounds/1"))
	}, func(c *handlers.Config) { c.Overloaded = overloaded.Load })
}

// A stalledWriter is a connection whose caller reads nothing, until its deadline.
type stalledWriter struct {
	http.ResponseWriter
	cutOff chan struct{}
}

func (w stalledWriter) Write([]byte) (int, error) {
	<-w.cutOff
	return 0, &net.OpError{Op: "write", Err: os.ErrDeadlineExceeded}
}

func (w stalledWriter) SetWriteDeadline(time.Time) error {
	close(w.cutOff)
	return nil
}

func TestTheOldestUnreadRepliesAreCutOff(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		var stalled []stalledWriter
		var ended atomic.Int32
		for range 1100 {
			w := stalledWriter{httptest.NewRecorder(), make(chan struct{})}
			stalled = append(stalled, w)
			go func() {
				l.app.ServeHTTP(w, httptest.NewRequestWithContext(l.Context(), http.MethodGet, "/live", nil))
				ended.Add(1)
			}()
			synctest.Wait()
		}
		cut := int(ended.Load())
		if cut < 76 || cut > 100 { // 32 MiB hold some 1,020 of them
			t.Errorf("%d were cut off", cut)
		}
		for _, w := range stalled[cut:] {
			close(w.cutOff) // which panics unless it was the oldest that went
		}
		synctest.Wait()
		l.host.OK(l.host.Get("results"))
	})
}

func TestSpectatorsCanFollowOnlySoManyDifferentBoards(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ctx, leave := context.WithCancel(l.Context())
		wait := func(board int) {
			address := l.host.URL(fmt.Sprintf("frames?view=watch&board=%d", board))
			first := httptest.NewRecorder()
			l.app.ServeHTTP(first, httptest.NewRequestWithContext(ctx, http.MethodGet, address, nil))
			go l.app.ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, http.MethodGet, address+"&cursor="+first.Header().Get("Guessroom-Cursor"), nil))
			synctest.Wait()
		}
		for board := range 250 {
			wait(board + 1)
		}
		visitor := l.host.Stranger()
		visitor.Get("frames?view=watch&board=251").Refused(l, 429, "too_many_boards")
		for _, query := range []string{"", "&board=7"} {
			if r := visitor.Get("frames?view=watch" + query); r.Status != 200 {
				t.Errorf("%q got %d", query, r.Status)
			}
		}
		leave()
		synctest.Wait()
		if r := visitor.Get("frames?view=watch&board=251"); r.Status != 200 {
			t.Errorf("once they have left: %d", r.Status)
		}
	})
}

func TestAVoterIsShownTheFirstProposalsTheLeadersAndTheirOwn(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		var class []*client
		for i := range 31 {
			class = append(class, l.host.Join(fmt.Sprint("Pupil ", i)))
		}
		l.host.Start("mastermind", "computer", "sides", "all")
		for i, pupil := range class[:28] {
			pupil.Move("guess", fmt.Sprintf("00%d%d", i/6, i%6))
		}
		class[28].Move("guess", "0043")
		page := class[20].Page("").Body
		for code, shown := range map[string]bool{"0000": true, "0013": true, "0014": false, "0032": true, "0043": true} {
			if strings.Contains(page, `id="back-`+code) != shown {
				t.Errorf("%s is shown: %t", code, !shown)
			}
		}
		if buttons := strings.Count(page, `id="back-`); buttons != 12 {
			t.Errorf("there are %d buttons", buttons)
		}
	})
}

func TestAHostWhoChangesTokensGuessesPasswordsNoFaster(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		host, judged := l.host, 0
		for range 5 {
			code := host.OK(host.Post("controls", fields{"action": "transfer", "seat": "host"})).Text("pass.code")
			host = host.Stranger()
			host.Token = host.OK(host.Post("/join", fields{"pin": code})).Text("token")
			for host.Post("/rooms", fields{"password": "guess"}).Status == 403 {
				judged++
			}
		}
		if judged != 5 {
			t.Errorf("%d wrong passwords were judged", judged)
		}
	}, func(c *handlers.Config) { c.HostPassword = "secret" })
}

func TestPracticeRoomsGiveWayInMemoryBeforeAClass(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll(webtest.ClassNames()...)
		for range 10 {
			l.host.Start("mastermind", "computer")
			l.host.Control("end", "")
		}
		for range 80 {
			visitor := l.host.Stranger()
			visitor.OK(visitor.Post("/practice", fields{"game": "mastermind"}))
		}
		for range 10 {
			l.wait(1)
			class[0].OK(class[0].Get(""))
		}
		if rooms := l.app.Census().Rooms; rooms > 70 {
			t.Errorf("all %d rooms have stayed in memory", rooms)
		}
	}, func(c *handlers.Config) { c.Limits.Memory = 1 })
}

func TestThoseWhoCallAlongAreCountedOverAllTables(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.JoinAll("Ada", "Ben")
		l.host.Start("highlow", "computer", "format", "own_pace")
		call := func(table int) webtest.Reply {
			visitor := l.host.Stranger()
			visitor.Token = string(sessions.NewToken())
			return visitor.Post(fmt.Sprint("calls?table=", table), fields{"value": "higher", "table": table})
		}
		l.host.OK(call(2))
		l.host.OK(call(3))
		call(3).Refused(l, 429, "no_room_to_call")
	}, func(c *handlers.Config) { c.Limits.Spectators = 2 })
}
