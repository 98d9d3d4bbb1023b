package room

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/analysis"
	"guessroom/sessions/internal/keeper"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

// A Registry holds the rooms that are in use. It loads each from the store on first use, and
// lets it go when it is idle.
type Registry struct {
	store  *store.Store
	books  play.Books
	limits sessions.Limits
	notify func(Change)
	chance func() *rand.Rand
	log    *slog.Logger
	keeper *keeper.Keeper
	stock  *stock
	// thinking has the computer players' own workers, so that no review delays a move.
	thinking *analysis.Pool
	// replaying has one worker for the rooms that must read a long log, so that they keep nobody else waiting.
	replaying *analysis.Pool
	// loading has a turn for each core. A request that comes while many rooms open then shares the core with only one of them.
	loading *semaphore.Weighted

	audience   atomic.Int64 // how many spectators are connected to any room
	frozen     atomic.Bool
	shedding   sync.Mutex
	stopChores func()
	rareLogs   sync.Map // has a *rate.Sometimes for each message

	mu    sync.Mutex // taken inside a room's lock, never around one
	rooms map[string]*Room
}

// Config is what a Registry is made from.
type Config struct {
	Store  *store.Store
	Books  []rules.Rulebook // the games that rooms can play
	Limits sessions.Limits
	Log    *slog.Logger
	// Notify is called under a room's lock, so it must not block or call the room.
	Notify func(Change)
	// Chance returns the chance of a room that comes into memory. If it is nil, nobody can foresee a room's chance.
	// Made puzzles belong to no room, and never use it.
	Chance func() *rand.Rand
}

// NewRegistry returns a registry that has no room in memory yet. The caller closes it.
func NewRegistry(c Config) *Registry {
	limits := c.Limits.OrDefaults()
	g := &Registry{
		store: c.Store, books: c.Books, limits: limits, notify: c.Notify, chance: c.Chance, log: c.Log,
		keeper: keeper.New(c.Store, limits, c.Log), thinking: analysis.NewPool(analysis.HalfTheCores()),
		replaying: analysis.NewPool(1), loading: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))),
		rooms: map[string]*Room{}, stock: newStock(c.Books),
	}
	if g.chance == nil {
		g.chance = newChance
	}
	ctx, cancel := context.WithCancel(context.Background())
	var chores sync.WaitGroup
	chores.Go(func() { g.sweep(ctx) })
	chores.Go(func() { g.prepareRooms(ctx) })
	chores.Go(func() { g.stock.refill(ctx) })
	g.stopChores = func() { cancel(); chores.Wait() }
	return g
}

// logRarely logs a fault that every request may meet, such as a full disk, at most once in a while.
func (g *Registry) logRarely(message string, args ...any) {
	sometimes, _ := g.rareLogs.LoadOrStore(message, &rate.Sometimes{Interval: 10 * time.Second})
	sometimes.(*rate.Sometimes).Do(func() { g.log.Error(message, args...) })
}

func (g *Registry) notStored(err error) error {
	g.logRarely("a change was not stored; check that the disk has room", "error", err)
	return rules.NotStored.Refuse("not_stored", "The server could not save that, so nothing changed. Try again.")
}

// Full reports whether the server has no storage to spare.
func (g *Registry) Full() bool { return g.keeper.Full() }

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
		g.rooms[id] = newRoom(g, id)
	}
	return g.rooms[id]
}

// use loads the room if need be. It reports false if the room has left memory since it was looked up.
func (r *Room) use(ctx context.Context) (bool, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.gone {
		return false, nil
	}
	r.used = time.Now()
	if r.state.Version() > 0 {
		return true, nil
	}
	return true, r.load(ctx)
}

// Find returns the room that has a PIN, a join key or a CodeHandle, or else store.ErrNoRoom.
func (g *Registry) Find(ctx context.Context, kind store.HandleKind, handle string) (*Room, error) {
	id, err := g.store.Find(ctx, kind, handle)
	if err != nil {
		return nil, err
	}
	return g.Get(ctx, id)
}

// CodeHandle returns what the room of a pass or a personal code is found by.
func CodeHandle(code string) string { return string(play.CodeHash(code)) }

// OnHomePage returns the rooms whose hosts chose to list them and that have a person present, the fullest first.
func (g *Registry) OnHomePage() []*view.Public {
	var rooms []*view.Public
	for _, r := range g.ready() {
		if p := r.listing(); p != nil && slices.ContainsFunc(p.Players, func(p view.Player) bool { return p.Present && p.Kind != view.Computer }) {
			rooms = append(rooms, p)
		}
	}
	slices.SortFunc(rooms, func(a, b *view.Public) int {
		return cmp.Or(len(b.Players)-len(a.Players), strings.Compare(a.ID, b.ID))
	})
	return rooms
}

func (r *Room) listing() *view.Public {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.gone || !r.snapshot().OnHomePage() {
		return nil
	}
	return r.snapshot().Front()
}

// A Census counts what is in memory.
type Census struct {
	Rooms      int
	Players    int // seats with a page open, the hosts' too
	Spectators int
}

// Census returns the counts now.
func (g *Registry) Census() Census {
	c := Census{Spectators: int(g.audience.Load())}
	for _, r := range g.ready() {
		r.mu.Lock()
		c.Players += r.unlogged.Attendance.Connected()
		r.mu.Unlock()
		c.Rooms++
	}
	return c
}

// Freeze keeps every room from going on by itself. It is for a server that is stopping: its pages
// have been told to leave, and must lose no turn by that.
func (g *Registry) Freeze() { g.frozen.Store(true) }

// Close takes every room out of memory, which stops its alarm.
func (g *Registry) Close() {
	g.stopChores()
	for _, r := range g.all() {
		r.evict()
	}
	g.thinking.Close()
	g.replaying.Close()
}

func (g *Registry) all() []*Room {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Collect(maps.Values(g.rooms))
}

// ready leaves out the rooms that are still loading.
func (g *Registry) ready() []*Room {
	return slices.DeleteFunc(g.all(), func(r *Room) bool { return !r.ready.Load() })
}

func (g *Registry) forget(r *Room) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.rooms[r.id] == r {
		delete(g.rooms, r.id)
	}
}
