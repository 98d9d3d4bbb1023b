// Package hub keeps open pages up to date. It knows regions of bytes, no game.
//
// A room's shared regions are painted once however many watch, and each
// audience's own regions once for that audience. The hub keeps only the latest
// bytes of each. A viewer is sent those that changed since its last frame, so a
// slow one skips to the latest picture and has no queue.
package hub

import (
	"log/slog"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A Variant is the viewers of a room who share regions. Each has its own Painter, and gets
// all of its room's signals.
type Variant struct {
	Room, Reader, Language string
}

// An Audience is the viewers of a variant whose own regions are the same.
type Audience struct {
	Seat         int // 0 for spectators
	Holder       string
	SignIn       string // the sign-in that the Holder rests on, if any
	Follow       int    // the side whose board is open, if any
	Origin       string
	Pupil        int // the seat whose board the host has opened, if any
	Round, Table int // the round and table that the audience has asked to see, if any
}

// A Picture is some of a room's regions at one moment.
type Picture struct {
	Version int
	Shared  []Region
	Own     []Own // one for each audience that was asked for
	// Gap returns the least time from these shared regions to the next, unless a change is urgent.
	// What happens in between shares a frame. A picture that was asked for shared regions must have it.
	Gap func(Cost) time.Duration
}

// A Cost is what it took to show a Picture.
type Cost struct {
	Time  time.Duration // how long the painting took
	Bytes int           // about the most that one viewer is sent, without Parts; 0 for an urgent change
}

// Own is one audience's part of a Picture. Without regions the audience has
// lost its place, and its viewers are closed.
type Own struct {
	Stamp   Stamp
	Regions []Region
	// Apart promises that neither changes until an urgent signal or the seat's own
	// move, so rivals' progress need not have them painted again.
	Apart bool
	Part  Part
}

// A Part is some of a room, such as one table. An audience that shows one is sent its
// regions in place of the room's shared ones. The zero Part is none.
type Part struct {
	Name    string
	Regions []Region // the same for all who show it
	// Secluded promises that this audience changes only with its Part or an urgent signal.
	Secluded bool
}

// A Painter renders one variant for some audiences, and its shared regions if asked.
// The hub calls it from one goroutine, holding no lock.
type Painter func(shared bool, audiences []Audience) (Picture, error)

// A Hub is safe for concurrent use.
type Hub struct {
	painter  func(Variant) Painter
	log      *slog.Logger
	cursor   atomic.Int64
	busy     sync.WaitGroup
	workers  workers
	yielding chan struct{} // holds the one caller of yieldToMoves whose turn it is

	mu     sync.Mutex            // taken around a channel's lock, never inside one
	rooms  map[string][]*channel // each room's variants; replaced, never changed
	closed bool
}

// New returns a hub with no viewers.
func New(painter func(Variant) Painter, log *slog.Logger) *Hub {
	h := &Hub{painter: painter, log: log, workers: make(workers), yielding: make(chan struct{}, 1), rooms: map[string][]*channel{}}
	// Starting at the time makes cursors from before a restart old ones.
	h.cursor.Store(time.Now().UnixMicro())
	return h
}

// Signal says that a room has changed, and returns at once. Unless it is urgent,
// viewers may wait for more changes to share the frame.
func (h *Hub) Signal(room string, urgent bool) {
	for _, c := range h.channelsOf(room) {
		c.signal(urgent)
	}
}

// SignalPart is Signal for a change that the audiences of one Part must see at once.
// Unless it is urgent there, the own regions of those who are Apart are not painted.
func (h *Hub) SignalPart(room, part string, urgent bool) {
	for _, c := range h.channelsOf(room) {
		c.signal(false)
		c.signalPart(part, urgent)
	}
}

// Moved shows a seat's pages their own regions at once, and must follow each of
// its moves.
func (h *Hub) Moved(room string, seat int) {
	for _, c := range h.channelsOf(room) {
		c.moved(seat)
	}
}

// Drop tells a room's viewers to connect again.
func (h *Hub) Drop(room string) {
	for _, c := range h.channelsOf(room) {
		h.remove(c, restarting)
	}
}

// Close drops every viewer, refuses new ones, and waits until all are gone.
func (h *Hub) Close() {
	h.mu.Lock()
	rooms := h.rooms
	h.rooms, h.closed = nil, true
	h.mu.Unlock()
	for _, channels := range rooms {
		for _, c := range channels {
			c.close(restarting)
		}
	}
	h.busy.Wait()
}

// longestYield bounds yieldToMoves, so that pages still change while moves alone fill the core.
const longestYield = time.Second

// yieldToMoves lets its callers go on one at a time, each after all else that was waiting for a core. A channel calls it
// before it paints others' progress, so that moves do not queue behind that. With a core to spare it returns at once.
// Go does not promise that Gosched goes to the back of its queue, but only the speed of replies depends on it.
func (h *Hub) yieldToMoves() {
	select {
	case h.yielding <- struct{}{}:
		runtime.Gosched()
		<-h.yielding
	case <-time.After(longestYield):
	}
}

func (h *Hub) channelsOf(room string) []*channel {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.rooms[room]
}

// open returns a variant's channel, which it starts if there is none. It needs the hub's lock.
func (h *Hub) open(variant Variant) *channel {
	room := variant.Room
	for _, c := range h.rooms[room] {
		if c.variant == variant {
			return c
		}
	}
	c := newChannel(h, variant)
	// After a restart all rooms come back together, and must not beat together.
	firstBeat := beatTime - time.Duration(len(h.rooms))*613*time.Millisecond%(beatTime-time.Second)
	h.rooms[room] = append(slices.Clip(h.rooms[room]), c)
	h.busy.Go(func() { c.run(firstBeat) })
	return c
}

// forget undoes open, if that has not been done. It needs the hub's lock.
func (h *Hub) forget(c *channel) {
	room := c.variant.Room
	others := slices.DeleteFunc(slices.Clone(h.rooms[room]), func(other *channel) bool { return other == c })
	if len(others) == 0 {
		delete(h.rooms, room)
	} else {
		h.rooms[room] = others
	}
}

// attach adds a viewer to a variant. If it reports true, the viewer must detach.
func (h *Hub) attach(variant Variant, a Audience, v *viewer) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return false
	}
	h.busy.Add(1)
	h.open(variant).add(a, v)
	return true
}

func (h *Hub) detach(v *viewer) {
	v.channel.delete(v)
	h.busy.Done()
}

func (h *Hub) remove(c *channel, why reason) {
	h.mu.Lock()
	h.forget(c)
	h.mu.Unlock()
	c.close(why)
}

// retire removes a channel that has no audience left, and reports if it did.
func (h *Hub) retire(c *channel) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.groups) > 0 {
		return false
	}
	h.forget(c)
	return true
}
