package handlers_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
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
		for path, f := range map[string]fields{"/rooms": nil, "/practice": {"game": "highlow"}} {
			looper := l.browser(len(path))
			for tries := 0; looper.Post(path, f).Status == 200; tries++ {
				if tries > 1000 {
					t.Fatalf("%s is never refused", path)
				}
			}
			looper.Post(path, f).Refused(l, 429, "too_many_rooms")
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
	s := serve(t)
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, webtest.Host(t, s.base).URL("watch"), nil)
	request.Header.Set("Accept", "application/json")
	s.app.ServeHTTP(brokenWriter{httptest.NewRecorder()}, request)
	if log := s.logged(); strings.Contains(log, "ERROR") {
		t.Errorf("it logged %s", log)
	}
}
