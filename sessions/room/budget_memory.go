package room

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"guessroom/rules"
)

// About how many bytes of memory each part of a room takes. TestARoomsWeightIsNearItsMemory
// holds them to the heap.
const (
	roomWeight   = 12 << 10
	seatWeight   = 600
	roundWeight  = 1 << 10
	partWeight   = 250 // one player's, in one finished game
	tableWeight  = 3 << 10
	eventWeight  = 100     // in a game that has not been followed by another
	callerWeight = 1 << 10 // a spectator who calls along on such a game
)

// barTime is how long a room that was put out of memory while in use stays out.
const barTime = time.Minute

// weigh estimates the room's memory, in the same time however large it is.
func (r *Room) weigh() {
	weight := roomWeight + seatWeight*len(r.seats) + roundWeight*len(r.history) + partWeight*r.pastParts
	for _, rd := range []*round{r.round, r.homework} {
		if rd != nil {
			weight += seatWeight*len(r.seats) + tableWeight*len(rd.places) + rd.held
		}
	}
	r.weight.Store(int64(weight))
}

// hold notes memory that a place's game takes, until the next game replaces it.
func (rd *round) hold(p *place, bytes int) {
	p.held += bytes
	rd.held += bytes
}

func (rd *round) release(p *place) {
	rd.held -= p.held
	p.held = 0
}

// memory is what keeps the rooms in memory within their budget.
type memory struct {
	shedding sync.Mutex

	mu     sync.Mutex
	barred map[string]time.Time // until when, by room
}

func (m *memory) bar(id string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.DeleteFunc(m.barred, func(_ string, until time.Time) bool { return time.Now().After(until) })
	m.barred[id] = time.Now().Add(barTime)
}

func (m *memory) admit(id string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Now().Before(m.barred[id]) {
		return rules.NotStored.Refuse("no_memory", "The server is too full to open a room as large as this one. Nothing is lost. Try again in a minute.")
	}
	return nil
}

// shed takes rooms out of memory until the rest are within the budget, sparing the one given.
// Those with no page open go first, since they load again when they are next wanted. Among
// those, and then among the rest, the weakest claim goes first.
func (g *Registry) shed(spared *Room) {
	g.memory.shedding.Lock()
	defer g.memory.shedding.Unlock()
	rooms, weights := g.ready(), map[*Room]int64{}
	excess := -int64(g.limits.Memory) << 20
	for _, r := range rooms {
		weights[r] = r.weight.Load()
		excess += weights[r]
	}
	if excess <= 0 {
		return
	}
	claims := map[*Room]float64{}
	for _, r := range rooms {
		claims[r] = r.claim()
	}
	slices.SortFunc(rooms, func(a, b *Room) int {
		return cmp.Or(cmp.Compare(claims[a], claims[b]), cmp.Compare(weights[b], weights[a]))
	})
	for _, evenInUse := range []bool{false, true} {
		for _, r := range rooms {
			if excess > 0 && r != spared && r.giveWay(evenInUse) {
				excess -= weights[r]
			}
		}
	}
}

// claim is how many people a room serves for each byte. Practice has none, since anybody can ask for it.
func (r *Room) claim() float64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.entry.Solo {
		return 0
	}
	people, now := 1, time.Now()
	for _, n := range r.people() {
		if r.presence.seen(n, now) {
			people++
		}
	}
	return float64(people) / float64(1+r.weight.Load())
}

// giveWay reports whether it has taken the room out of memory.
func (r *Room) giveWay(evenInUse bool) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	inUse := len(r.presence.sockets) > 0 || time.Since(r.used) < requestPresence
	if r.gone || inUse && !evenInUse {
		return false
	}
	if inUse {
		r.registry.memory.bar(r.id)
		r.registry.logRarely("a room that is in use was put out of memory; with memory to spare, raise --max-memory", "limit", r.registry.limits.Memory)
	}
	r.unload()
	return true
}
