package webtest

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"guessroom/handlers"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/store"
	"guessroom/views"
)

// A Server is the real one, on a real database and a port of its own.
type Server struct {
	Base, Folder string
	Store        *store.Store
	App          *handlers.Server

	mu  sync.Mutex
	log bytes.Buffer
}

// Write takes a line of the server's log.
func (s *Server) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(line)
}

// Logged returns the log so far, and forgets it.
func (s *Server) Logged() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.log.Reset()
	return s.log.String()
}

// Stored returns all that can be read from the data folder: its files, and each room's log unsealed.
func (s *Server) Stored(t *testing.T) string {
	var all strings.Builder
	files, err := filepath.Glob(filepath.Join(s.Folder, "*"))
	for _, file := range files {
		content, failure := os.ReadFile(file) //nolint:gosec // it is the test's own
		err = errors.Join(err, failure)
		all.Write(content)
	}
	rooms, failure := s.Store.Rooms(t.Context())
	err = errors.Join(err, failure)
	for _, room := range rooms {
		err = errors.Join(err, s.Store.Read(t.Context(), room.ID, store.Span{}, func(page []sessions.Entry) error {
			for _, e := range page {
				all.Write(e.Data)
			}
			return nil
		}))
	}
	if err != nil {
		t.Fatal(err)
	}
	return all.String()
}

// WithChance gives a server's rooms the same chance in every run, by the order in which they load. Serve starts from seed 1.
func WithChance(seed uint64) func(*handlers.Config) {
	return func(c *handlers.Config) {
		var rooms atomic.Uint64
		c.Chance = func() *rand.Rand { return rand.New(rand.NewPCG(seed, rooms.Add(1))) }
	}
}

// Serve starts a server. An error in its log that the test has not read fails it.
func Serve(t *testing.T, changes ...func(*handlers.Config)) *Server {
	t.Helper()
	folder := t.TempDir()
	db, err := store.Open(t.Context(), folder, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{Store: db, Folder: folder}
	listening := httptest.NewUnstartedServer(nil)
	config := handlers.Config{Store: db, LAN: listening.Listener.Addr().String(), Games: views.AllGames(), Log: slog.New(slog.NewTextHandler(s, nil))}
	WithChance(1)(&config)
	for _, change := range changes {
		change(&config)
	}
	app, err := handlers.New(config)
	if err != nil {
		t.Fatal(err)
	}
	listening.Config.Handler = app
	listening.Start()
	s.Base, s.App = listening.URL, app
	t.Cleanup(func() {
		app.Drain()
		listening.Close()
		app.Close()
		_ = db.Close()
		if log := s.Logged(); strings.Contains(log, "level=ERROR") {
			t.Errorf("the server logged:\n%s", log)
		}
	})
	return s
}

// seeded is a game whose chance is fixed.
type seeded struct {
	rules.Game
	seed uint64
}

func (g seeded) Decide(m rules.Move, _ *rand.Rand) ([]rules.Event, error) {
	return g.Game.Decide(m, rand.New(rand.NewPCG(g.seed, 0)))
}

// WithReviewsAfter keeps each review of a MasterMind game waiting until a channel is closed.
func WithReviewsAfter(released <-chan struct{}) func(*handlers.Config) {
	return func(c *handlers.Config) {
		book := &c.Games.Named("mastermind").Rulebook
		review := book.Review
		book.Review = func(ctx context.Context, board any, hands map[rules.Seat]any) (rules.Review, error) {
			select {
			case <-released:
				return review(ctx, board, hands)
			case <-ctx.Done():
				return rules.Review{}, ctx.Err()
			}
		}
	}
}

// WithSeed has every game of a server draw the same, whatever its room has drawn before.
func WithSeed(seed uint64) func(*handlers.Config) {
	return func(c *handlers.Config) {
		for _, g := range c.Games {
			newGame := g.Rulebook.New
			g.Rulebook.New = func(s rules.Seat, o rules.Settings) rules.Game { return seeded{newGame(s, o), seed} }
		}
	}
}
