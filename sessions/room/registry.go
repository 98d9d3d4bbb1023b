package room

import (
	"cmp"
	"context"
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/base32"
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
	laboured           *analysis.Pool // for contests, and reviews that have proved slow
	reviews            *analysis.Cache[reviewKey, Review]
	contests           *analysis.Cache[reviewKey, merits]

	audience      atomic.Int64 // spectators connected to any room
	frozen        atomic.Bool
	databaseBytes atomic.Int64 // at the last sweep
	memory        memory

	stopSweeping  func()
	rareLogs      sync.Map // a *rate.Sometimes for each message
	warnOfStorage rate.Sometimes

	mu    sync.Mutex // taken inside a room's lock, never around one
	rooms map[string]*Room
}

// NewRegistry returns a registry of rooms that can play the given games. notify
// is called under a room's lock, so it must not block or call the room.
func NewRegistry(s *store.Store, books []rules.Rulebook, limits Limits, notify func(Change), log *slog.Logger) *Registry {
	g := &Registry{store: s, books: books, limits: limits.orDefaults(), notify: notify, log: log, rooms: map[string]*Room{}}
	g.warnOfStorage.Interval = time.Hour
	g.memory.barred = map[string]time.Time{}
	workers := max(1, runtime.GOMAXPROCS(0)/2)
	g.thinking, g.studying = analysis.NewPool(workers), analysis.NewPool(workers)
	g.laboured = analysis.NewPool(1)
	g.reviews = analysis.NewCache[reviewKey, Review](g.studying, reviewedEvents).WithSlowLane(g.laboured).InTurns(reviewKey.owner)
	g.contests = analysis.NewCache[reviewKey, merits](g.laboured, contestedGames).InTurns(reviewKey.owner)

	ctx, cancel := context.WithCancel(context.Background())
	var sweeping sync.WaitGroup
	sweeping.Go(func() { g.sweep(ctx) })
	g.stopSweeping = func() { cancel(); sweeping.Wait() }
	return g
}

// logRarely logs a fault that every request may meet, such as a full disk, at
// most once in a while.
func (g *Registry) logRarely(message string, args ...any) {
	sometimes, _ := g.rareLogs.LoadOrStore(message, &rate.Sometimes{Interval: 10 * time.Second})
	sometimes.(*rate.Sometimes).Do(func() { g.log.Error(message, args...) })
}

func (g *Registry) newRoom(id string) *Room {
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // documented never to fail
	r := &Room{
		id: id, registry: g, state: state{books: g.books},
		rng:        rand.New(rand.NewChaCha8(seed)),
		presence:   newPresence(),
		allowances: map[rules.Seat]*rate.Limiter{},
		changed:    make(chan struct{}),
		used:       time.Now(),
	}
	r.alarm.timer = time.AfterFunc(idleTime, r.wake)
	return r
}

// Create is Create for a request that may come twice. With a key that the caller
// has given before, it returns the same room.
func (g *Registry) Create(ctx context.Context, host sessions.ID, title, key string) (*Room, error) {
	title, err := names.CleanTitle(title)
	if err != nil {
		return nil, err
	}
	return g.create(ctx, roomID(host, key), false, func(r *Room, d *draft) { d.setEntry(entrySet{Title: title, Host: host}.withNewPIN(r.rng)) })
}

// Practise is Practise, with the player's name picked in a language.
func (g *Registry) Practise(ctx context.Context, l names.Language, who sessions.ID, game string, options map[string]string) (*Room, error) {
	if _, _, err := chooseGame(g.books, game, options); err != nil {
		return nil, err
	}
	hosted, err := g.store.Hosted(ctx, who)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(hosted, func(s store.Summary) bool { return s.Solo }); i >= 0 {
		if r, err := g.Get(ctx, hosted[i].ID); err == nil {
			_ = r.Request(who, "").asHost(func(d *draft) error { return r.endRound(d, r.round) }) // if this fails, so does Start
			if r.Request(who, "").Start(game, "", options) == nil {
				return r, nil
			}
		}
	}
	r, err := g.create(ctx, roomID(who, ""), true, func(r *Room, d *draft) {
		d.setEntry(entrySet{Title: PracticeTitle, Host: who, Solo: true})
		d.room(kindRenamed, renamed{Seat: Host, Name: names.Pick(l, r.rng, r.taken(Host))})
		d.room(kindSeated, someSeats{[]rules.Seat{Host}})
	})
	if err != nil {
		return nil, err
	}
	return r, r.Request(who, "").Start(game, "", options)
}

// roomID returns one that nobody can guess. It is new, unless the key is not.
func roomID(host sessions.ID, key string) string {
	const length = 26
	hash := sha256.Sum256([]byte(string(host) + " " + cmp.Or(key, cryptorand.Text())))
	return strings.ToLower(base32.StdEncoding.EncodeToString(hash[:])[:length])
}

func (g *Registry) create(ctx context.Context, id string, solo bool, open func(*Room, *draft)) (*Room, error) {
	r := g.slot(id)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.gone {
		return nil, errReloading()
	}
	if r.version > 0 {
		return r, nil
	}
	if err := r.open(ctx, solo, open); err != nil {
		r.unload()
		return nil, err
	}
	r.ready.Store(true)
	return r, nil
}

// open stores a new room's first facts, or loads the room if it has been made before.
func (r *Room) open(ctx context.Context, solo bool, first func(*Room, *draft)) error {
	missing, err := r.registry.store.Missing(ctx, r.id)
	switch {
	case err != nil:
		return err
	case missing == nil:
		return r.load(ctx)
	}
	if err := r.registry.makeRoomFor(ctx, solo); err != nil {
		return err
	}
	return r.enact(Host, func(d *draft) error { first(r, d); return nil })
}

// PINLength is the number of digits in a PIN.
const PINLength = 6

// withNewPIN draws a PIN and a join key. No PIN starts with 0, which a
// spreadsheet or a JSON number would lose.
func (e entrySet) withNewPIN(rng *rand.Rand) entrySet {
	for old := e.PIN; e.PIN == old; {
		e.PIN = strconv.Itoa(100_000 + rng.IntN(900_000))
	}
	e.Key = cryptorand.Text()
	return e
}

// Get returns the room with the given id.
func (g *Registry) Get(ctx context.Context, id string) (*Room, error) {
	for {
		r := g.slot(id)
		fresh := !r.ready.Load()
		ok, err := r.use(ctx)
		if err != nil {
			return nil, err
		}
		if !ok {
			continue
		}
		if fresh {
			g.shed(r)
		}
		return r, nil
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

// Find returns the room that has a PIN, join key or PassHandle, or else
// store.ErrNoRoom.
func (g *Registry) Find(ctx context.Context, kind store.HandleKind, handle string) (*Room, error) {
	id, err := g.store.Find(ctx, kind, handle)
	if err != nil {
		return nil, err
	}
	return g.Get(ctx, id)
}

// Listed returns the rooms whose hosts chose to list them and that have a
// player present, the fullest first.
func (g *Registry) Listed() []*Public {
	var rooms []*Public
	for _, r := range g.ready() {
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
	if !r.switches.Listed || r.switches.WatchingOff || r.entry.Solo || r.closed || r.gone {
		return nil
	}
	return r.public(r.front, time.Now())
}

// A Census counts what is in memory.
type Census struct {
	Rooms      int
	Players    int // seats with a page open, hosts' too
	Spectators int
}

// Census returns the counts now.
func (g *Registry) Census() Census {
	c := Census{Spectators: int(g.audience.Load())}
	for _, r := range g.ready() {
		r.mu.Lock()
		for seat := range r.presence.sockets {
			if seat >= Host {
				c.Players++
			}
		}
		r.mu.Unlock()
		c.Rooms++
	}
	return c
}

// Freeze keeps every room from going on by itself. It is for a server that is
// stopping: its pages have been told to leave, and must lose no turn by that.
func (g *Registry) Freeze() { g.frozen.Store(true) }

// Close takes every room out of memory, which stops its timer.
func (g *Registry) Close() {
	g.stopSweeping()
	for _, r := range g.open() {
		r.evict()
	}
	g.thinking.Close()
	g.studying.Close()
	g.laboured.Close()
}

func (g *Registry) open() []*Room {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Collect(maps.Values(g.rooms))
}

// ready leaves out the rooms that are still loading.
func (g *Registry) ready() []*Room {
	return slices.DeleteFunc(g.open(), func(r *Room) bool { return !r.ready.Load() })
}

func (g *Registry) forget(r *Room) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.rooms[r.id] == r {
		delete(g.rooms, r.id)
	}
}
