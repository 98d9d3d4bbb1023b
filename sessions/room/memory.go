package room

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/attendance"
)

// barTime is how long a room that was put out of memory while in use stays out.
const barTime = time.Minute

// memory is what keeps the rooms in memory within their budget.
type memory struct {
	shedding sync.Mutex

	mu     sync.Mutex
	barred map[string]time.Time // until when each room stays out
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
// those, and then among the rest, the one with the least worth goes first.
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
	worth := map[*Room]float64{}
	for _, r := range rooms {
		worth[r] = r.worth()
	}
	slices.SortFunc(rooms, func(a, b *Room) int {
		return cmp.Or(cmp.Compare(worth[a], worth[b]), cmp.Compare(weights[b], weights[a]))
	})
	for _, evenInUse := range []bool{false, true} {
		for _, r := range rooms {
			if excess > 0 && r != spared && r.giveWay(evenInUse) {
				excess -= weights[r]
			}
		}
	}
}

// worth is how many people a room serves for each byte. Practice has none, since anybody can ask for it.
func (r *Room) worth() float64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state.Solo() {
		return 0
	}
	people, now := 1, time.Now()
	for _, n := range r.state.People() {
		if r.unlogged.Attendance.Here(n, now) {
			people++
		}
	}
	return float64(people) / float64(1+r.weight.Load())
}

// giveWay reports whether it has taken the room out of memory.
func (r *Room) giveWay(evenInUse bool) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	inUse := r.hasPages() || time.Since(r.used) < attendance.RequestGrace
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
