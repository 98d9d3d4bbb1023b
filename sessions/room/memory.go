package room

import (
	"cmp"
	"slices"
	"time"
)

// shed takes rooms out of memory, the least worth first, until the rest are within the budget. It
// spares the room that is given. A room loads again in a few milliseconds, so none is ever refused.
func (g *Registry) shed(spared *Room) {
	g.shedding.Lock()
	defer g.shedding.Unlock()
	rooms, excess := g.ready(), -int64(g.limits.Memory)<<20
	for _, r := range rooms {
		excess += r.weight.Load()
	}
	if excess <= 0 {
		return
	}
	worth := map[*Room]float64{}
	for _, r := range rooms {
		worth[r] = r.worth()
	}
	slices.SortFunc(rooms, func(a, b *Room) int { return cmp.Compare(worth[a], worth[b]) })
	for _, r := range rooms {
		if excess <= 0 || r == spared {
			continue
		}
		if worth[r] > 0 {
			g.logRarely("a room that is in use was put out of memory; with memory to spare, raise --max-memory", "limit", g.limits.Memory)
		}
		excess -= r.weight.Load()
		r.evict()
	}
}

// worth is how many people a room is serving for each byte that it takes. That of practice is less
// than any class's, since anybody can ask for it.
func (r *Room) worth() float64 {
	const practiceShare = 1e-6
	r.mu.Lock()
	defer r.mu.Unlock()
	people := float64(r.unlogged.Attendance.Count(time.Now()))
	if r.hasPages() {
		people = max(people, 1)
	}
	if r.state.Solo() {
		people *= practiceShare
	}
	return people / float64(r.weight.Load())
}
