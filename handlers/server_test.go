package handlers_test

import (
	"bytes"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
	"guessroom/sessions/store"
	"guessroom/views"
)

type (
	fields = webtest.Fields
	client = webtest.Client
)

// A server is the real one, on a real database and a port of its own.
type server struct {
	base, folder string
	store        *store.Store
	app          *handlers.Server

	mu  sync.Mutex
	log bytes.Buffer
}

func (s *server) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(line)
}

// logged returns the log so far, and forgets it.
func (s *server) logged() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.log.Reset()
	return s.log.String()
}

// serve starts a server. An error in its log that the test has not read fails it.
func serve(t *testing.T, changes ...func(*handlers.Config)) *server {
	t.Helper()
	folder := t.TempDir()
	db, err := store.Open(t.Context(), folder)
	if err != nil {
		t.Fatal(err)
	}
	s := &server{store: db, folder: folder}
	listening := httptest.NewUnstartedServer(nil)
	config := handlers.Config{Store: db, LAN: listening.Listener.Addr().String(), Games: views.AllGames(), Log: slog.New(slog.NewTextHandler(s, nil))}
	for _, change := range changes {
		change(&config)
	}
	app, err := handlers.New(config)
	if err != nil {
		t.Fatal(err)
	}
	listening.Config.Handler = app
	listening.Start()
	s.base, s.app = listening.URL, app
	t.Cleanup(func() {
		app.Drain()
		listening.Close()
		app.Close()
		_ = db.Close()
		if log := s.logged(); strings.Contains(log, "level=ERROR") {
			t.Errorf("the server logged:\n%s", log)
		}
	})
	return s
}

func gameNamed(name string) views.Game {
	games := views.AllGames()
	return games[slices.IndexFunc(games, func(g views.Game) bool { return g.Rulebook().Name == name })]
}

func classNames() []string {
	return strings.Fields(`Ada Ben Chloé Dev Eli Farah Gus Hana Ivo Jade Kofi Lena Mateo Nia Omar
		Pia Quinn Ravi Sofia Tom Uma Vik Wen Xavi Yara Zoë Arjun Bea Cem Noor`)
}

func joinAll(host *client, names ...string) []*client {
	host.T.Helper()
	players := make([]*client, len(names))
	for i, name := range names {
		players[i] = host.Join(name)
	}
	return players
}

// postForm posts as a browser without scripts does. The fields are names and values in turn.
func postForm(c *client, path string, fields ...string) webtest.Reply {
	c.T.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	return c.Stranger().Do(http.MethodPost, path, form.Encode(), "Cookie", "guessroom="+c.Token)
}
