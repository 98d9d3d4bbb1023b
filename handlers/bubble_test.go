package handlers_test

import (
	"html"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"guessroom/handlers"
	"guessroom/rules"
	"guessroom/rules/highlow"
	"guessroom/sessions"
	"guessroom/sessions/store"
	"guessroom/views"
)

// A lesson is a room on the real server and store, in a bubble whose clock is fake.
// Requests go straight to the handler, since a bubble cannot wait on a network.
type lesson struct {
	*testing.T
	host   *client
	store  *store.Store
	app    *handlers.Server
	config handlers.Config
}

func (l *lesson) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	l.app.ServeHTTP(w, r)
	return w.Result(), nil
}

func inLesson(t *testing.T, test func(*lesson), changes ...func(*handlers.Config)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		l := &lesson{T: t}
		var err error
		l.store, err = store.Open(t.Context(), t.TempDir(), slog.New(slog.DiscardHandler))
		l.must(err)
		l.config = handlers.Config{Store: l.store, Games: views.AllGames(), Log: slog.New(slog.DiscardHandler)}
		l.config.Limits.Retain = 90 * 24 * time.Hour
		for _, change := range changes {
			change(&l.config)
		}
		l.app, err = handlers.New(l.config)
		l.must(err)
		defer func() {
			l.app.Close()
			l.must(l.store.Close())
		}()
		transport := &http.Transport{}
		transport.RegisterProtocol("http", l)
		l.host = (&client{T: t, Base: "http://school.test", Transport: transport}).Open(fields{"password": l.config.HostPassword})
		test(l)
	})
}

func (l *lesson) must(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

func (l *lesson) wait(seconds int) {
	time.Sleep(time.Duration(seconds) * time.Second)
	synctest.Wait()
}

// restartAfter keeps the server down for a while. That is the quick way through days,
// since a running server sweeps its store every few seconds.
func (l *lesson) restartAfter(down time.Duration) {
	l.app.Close()
	time.Sleep(down)
	var err error
	l.app, err = handlers.New(l.config)
	l.must(err)
	synctest.Wait()
}

func (l *lesson) order(action string, seat any, value string) {
	l.Helper()
	l.host.OK(l.host.Post("controls", fields{"action": action, "seat": seat, "value": value}))
}

// call returns the right call on the card that is showing, or a wrong one. It reads
// the deck from the log.
func (l *lesson) call(right bool) string {
	var deck []int
	turned := 0
	l.must(l.store.Read(l.Context(), l.host.Room, store.Span{}, func(page []sessions.Entry) error {
		for _, e := range page {
			switch e.Kind {
			case "turned":
				turned++
			case "stacked":
				l.must(rules.Decode(e.Event, func(e struct{ Cards []int }) error { deck, turned = e.Cards, 0; return nil }))
			}
		}
		return nil
	}))
	call := highlow.RightCall(highlow.Card{Value: deck[turned-1] % 13}, highlow.Card{Value: deck[turned] % 13})
	switch {
	case right:
		return string(call)
	case call == highlow.Equal:
		return "lower"
	}
	return "equal"
}

var tags = regexp.MustCompile(`<[^>]*>`)

// words returns a page's text, with single spaces.
func words(page string) string {
	return strings.Join(strings.Fields(html.UnescapeString(tags.ReplaceAllString(page, " "))), " ")
}

// reads checks that a page has each text, or with a "!" before it that it does not.
func reads(t *testing.T, page string, texts ...string) {
	t.Helper()
	squeeze := strings.NewReplacer(" ", "").Replace
	for _, text := range texts {
		text, unwanted := strings.CutPrefix(text, "!")
		if strings.Contains(squeeze(words(page)), squeeze(text)) == unwanted {
			t.Errorf("%q should be there: %v, in: %s", text, !unwanted, words(page))
		}
	}
}
