package room

import (
	"cmp"
	"context"
	cryptorand "crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/analysis"
	"guessroom/sessions/names"
	"guessroom/sessions/store"
)

// A Registry holds the rooms that are in use. It loads each from the store on
// first use, and lets it go when it is idle.
type Registry struct {
	store  *store.Store
	books  []rules.Rulebook
	notify func(Change)
	log    *slog.Logger
	limits Limits

	// Computer players have workers of their own, so that no review delays a move.
	thinking, studying *analysis.Pool
	reviews            *analysis.Cache[reviewKey, Review]

	audience atomic.Int64 // spectators connected to any room

	mu    sync.Mutex // taken inside a room's lock, never around one
	rooms map[string]*Room
}

// NewRegistry returns a registry of rooms that can play the given games. notify
// is called under a room's lock, so it must not block or call the room.
func NewRegistry(s *store.Store, books []rules.Rulebook, limits Limits, notify func(Change), log *slog.Logger) *Registry {
	g := &Registry{store: s, books: books, limits: limits.orDefaults(), notify: notify, log: log, rooms: map[string]*Room{}}
	workers := max(1, runtime.GOMAXPROCS(0)/2)
	g.thinking, g.studying = analysis.NewPool(workers), analysis.NewPool(workers)
	g.reviews = analysis.NewCache[reviewKey, Review](g.studying, reviewedEvents)
	return g
}

func (g *Registry) newRoom(id string) *Room {
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // documented never to fail
	r := &Room{
		id: id, registry: g, state: state{books: g.books},
		rng:        rand.New(rand.NewChaCha8(seed)),
		presence:   presence{sockets: map[rules.Seat]int{}, until: map[rules.Seat]time.Time{}},
		allowances: map[rules.Seat]*rate.Limiter{},
		thinkers:   thinkers{due: map[rules.Seat]time.Time{}},
		changed:    make(chan struct{}),
		used:       time.Now(),
	}
	r.timer = time.AfterFunc(idleTime, r.tick)
	return r
}

// Create makes a room whose host is the caller.
func (g *Registry) Create(ctx context.Context, host sessions.ID, title string) (*Room, error) {
	title, err := names.CleanTitle(title)
	if err != nil {
		return nil, err
	}
	return g.create(ctx, func(r *Room, d *draft) { d.file(r.withNewPIN(filed{Title: title, Host: host})) })
}

// Practise starts a round against the computer in the caller's own room for
// that, which nobody else can join. It makes one if they have none to go on with.
func (g *Registry) Practise(ctx context.Context, who sessions.ID, game string, options map[string]string) (*Room, error) {
	if _, _, err := settle(g.books, game, options); err != nil {
		return nil, err
	}
	hosted, err := g.store.Hosted(ctx, who)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(hosted, func(s store.Summary) bool { return s.Solo }); i >= 0 {
		if r, err := g.Get(ctx, hosted[i].ID); err == nil {
			_ = r.command(who, func(d *draft) error { return r.tell(d, rules.End) }) // if this fails, so does Start
			if r.Start(who, game, "", options) == nil {
				return r, nil
			}
		}
	}
	r, err := g.create(ctx, func(r *Room, d *draft) {
		d.file(filed{Title: "Practice", Host: who, Solo: true})
		d.room(kindRenamed, renamed{Seat: Host, Name: names.Pick(r.rng, r.taken(Host))})
		d.room(kindSeated, someSeats{[]rules.Seat{Host}})
	})
	if err != nil {
		return nil, err
	}
	return r, r.Start(who, game, "", options)
}

func (g *Registry) create(ctx context.Context, open func(*Room, *draft)) (*Room, error) {
	// Rooms made at the same instant can pass the limit by a few, which is harmless.
	if stored, err := g.store.Count(ctx); err != nil {
		return nil, err
	} else if stored >= g.limits.Rooms {
		return nil, rules.TooMany.Refuse("no_rooms", "This server holds all the %d rooms that it takes. Delete an old one first.", g.limits.Rooms)
	}
	r := g.slot(strings.ToLower(cryptorand.Text()))
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.enact(Host, func(d *draft) error { open(r, d); return nil }); err != nil {
		r.unload()
		return nil, err
	}
	return r, nil
}

// PINLength is the number of digits in a PIN.
const PINLength = 6

// withNewPIN draws a PIN and a join key. No PIN starts with 0, which a
// spreadsheet or a JSON number would lose.
func (r *Room) withNewPIN(e filed) filed {
	for old := e.PIN; e.PIN == old; {
		e.PIN = strconv.Itoa(100_000 + r.rng.IntN(900_000))
	}
	e.Key = cryptorand.Text()
	return e
}

// Get returns the room with the given id.
func (g *Registry) Get(ctx context.Context, id string) (*Room, error) {
	for {
		r := g.slot(id)
		if ok, err := r.use(ctx); err != nil {
			return nil, err
		} else if ok {
			return r, nil
		}
	}
}

// slot returns the one Room that stands for an id, which may not be loaded yet.
func (g *Registry) slot(id string) *Room {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.rooms[id] == nil {
		g.rooms[id] = g.newRoom(id)
	}
	return g.rooms[id]
}

// use loads the room if need be. It reports false if the room has left memory
// since it was looked up.
func (r *Room) use(ctx context.Context) (bool, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.gone {
		return false, nil
	}
	r.used = time.Now()
	if r.version > 0 {
		return true, nil
	}
	return true, r.load(ctx)
}

func (r *Room) load(ctx context.Context) error {
	loaded := false
	defer func() {
		if !loaded {
			r.unload()
		}
	}()
	err := r.registry.store.Replay(ctx, r.id, r.apply)
	if errors.Is(err, store.ErrNoRoom) {
		return errNoRoom()
	}
	if err != nil {
		return fmt.Errorf("load room %s, event %d: %w", r.id, r.version+1, err)
	}
	// Everybody gets time to come back before a step goes on without them.
	for _, s := range r.players() {
		r.presence.keep(s, requestPresence)
	}
	r.settle()
	loaded = true
	return nil
}

// Find returns the room that has the given PIN, join key or PassHandle, or
// else store.ErrNoRoom.
func (g *Registry) Find(ctx context.Context, handle string) (*Room, error) {
	id, err := g.store.Find(ctx, handle)
	if err != nil {
		return nil, err
	}
	return g.Get(ctx, id)
}

// Listed returns the rooms whose hosts chose to list them and that have a
// player present, the fullest first.
func (g *Registry) Listed() []*Public {
	var rooms []*Public
	for _, r := range g.open() {
		if p := r.listing(); p != nil && slices.ContainsFunc(p.Players, func(p Player) bool { return p.Present && p.Kind != Computer }) {
			rooms = append(rooms, p)
		}
	}
	slices.SortFunc(rooms, func(a, b *Public) int {
		return cmp.Or(len(b.Players)-len(a.Players), strings.Compare(a.ID, b.ID))
	})
	return rooms
}

func (r *Room) listing() *Public {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.switches.Listed || r.entry.Solo || r.closed || r.gone {
		return nil
	}
	return r.public(time.Now())
}

// Close takes every room out of memory, which stops its timer.
func (g *Registry) Close() {
	for _, r := range g.open() {
		r.mu.Lock()
		r.unload()
		r.mu.Unlock()
	}
	g.thinking.Close()
	g.studying.Close()
}

func (g *Registry) open() []*Room {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Collect(maps.Values(g.rooms))
}

func (g *Registry) forget(r *Room) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.rooms[r.id] == r {
		delete(g.rooms, r.id)
	}
}
