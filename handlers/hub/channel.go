package hub

import (
	"fmt"
	"runtime/debug"
	"sync"
	"time"
)

const (
	// mergeTime is how long one player's progress waits for others' to share
	// its frame. Frames cost more than anything else that the server does.
	mergeTime = 180 * time.Millisecond
	// beatTime is the longest that a connected page goes without a frame.
	beatTime = 10 * time.Second
)

// A channel is one room's viewers and what they were last shown.
type channel struct {
	hub  *Hub
	room string
	wake chan struct{}
	done chan struct{}

	mu      sync.Mutex
	shared  layer
	groups  map[Audience]*group
	joining []*viewer // they get no frame until the picture is up to date
	cursor  Cursor    // of the last painting
	stale   bool      // the room has changed since all of it was painted
	hurry   bool      // and that is not to wait for the merge timer
	merge   *time.Timer
	closed  bool
}

// A group is the viewers of one audience and their own regions.
type group struct {
	layer
	audience Audience
	viewers  map[*viewer]struct{}
	stamp    Stamp
	stale    bool
	resend   bool
	visited  bool // since the last beat
}

// A viewer is one page. Its functions are called under the channel's lock.
type viewer struct {
	wake  func()       // there may be a frame to take
	close func(reason) // it must go

	channel *channel
	group   *group
	seen    Cursor
	ready   bool
	beat    bool // it is owed a frame, even an empty one
}

func newChannel(h *Hub, room string) *channel {
	c := &channel{hub: h, room: room, wake: make(chan struct{}, 1), done: make(chan struct{}), groups: map[Audience]*group{}, stale: true}
	c.merge = time.AfterFunc(mergeTime, c.expedite)
	return c
}

func (c *channel) poke() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *channel) expedite() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.hurry = c.stale
	c.poke()
}

func (c *channel) signal(seat int, urgent bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.stale && !urgent {
		c.merge.Reset(mergeTime)
	}
	c.stale, c.hurry = true, c.hurry || urgent
	if urgent {
		c.poke()
	}
	for _, g := range c.groups {
		if seat != 0 && g.audience.Seat == seat {
			// The reply to the seat's request has changed its page behind the
			// hub's back, so even unchanged bytes may be news to it.
			g.stale, g.resend = true, true
			c.poke()
		}
	}
}

func (c *channel) add(a Audience, v *viewer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	g := c.groups[a]
	if g == nil {
		g = &group{audience: a, viewers: map[*viewer]struct{}{}, stale: true}
		c.groups[a] = g
	}
	g.viewers[v], g.visited = struct{}{}, true
	v.channel, v.group = c, g
	c.joining = append(c.joining, v)
	// A page that was just loaded is newer than a stale picture, and would
	// ignore it. A viewer with a cursor can wait for the merge like the others.
	if v.seen == 0 || v.seen > c.cursor || c.cursor == 0 {
		v.seen, c.hurry = 0, c.stale
	}
	c.poke()
}

func (c *channel) delete(v *viewer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(v.group.viewers, v)
	v.group.visited = true
}

func (c *channel) close(why reason) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return
	}
	c.closed = true
	close(c.done)
	for _, g := range c.groups {
		for v := range g.viewers {
			v.close(why)
		}
	}
}

func (c *channel) run() {
	beats := time.NewTicker(beatTime)
	defer beats.Stop()
	defer c.merge.Stop()
	for {
		select {
		case <-c.wake:
			if err := c.flush(); err != nil {
				c.hub.log.Error("a room could not be painted", "error", err)
				c.hub.remove(c, failed)
			}
		case <-beats.C:
			if c.beat(); c.hub.retire(c) {
				return
			}
		case <-c.done:
			return
		}
	}
}

// flush paints what is due, and wakes those who can see a difference.
func (c *channel) flush() (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	work := c.due()
	var picture Picture
	if work.shared || len(work.groups) > 0 {
		audiences := make([]Audience, len(work.groups))
		for i, g := range work.groups {
			audiences[i] = g.audience
		}
		if picture, err = c.hub.paint(c.room, work.shared, audiences); err != nil {
			return err
		}
	}
	c.show(work, picture)
	return nil
}

// A painting is the work of one flush.
type painting struct {
	shared  bool
	groups  []*group
	resend  []bool
	joining []*viewer
}

func (c *channel) due() painting {
	c.mu.Lock()
	defer c.mu.Unlock()
	work := painting{shared: c.hurry, joining: c.joining}
	c.joining = nil
	if work.shared {
		c.stale, c.hurry = false, false
		c.merge.Stop()
	}
	for _, g := range c.groups {
		if g.stale = g.stale || work.shared; g.stale && len(g.viewers) > 0 {
			work.groups, work.resend = append(work.groups, g), append(work.resend, g.resend)
			g.stale, g.resend = false, false
		}
	}
	return work
}

func (c *channel) show(work painting, picture Picture) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cursor = Cursor(c.hub.cursor.Add(1))
	if work.shared {
		c.shared.update(picture.Shared, c.cursor)
	}
	for i, g := range work.groups {
		own := picture.Own[i]
		if own.Regions == nil {
			g.dismiss()
			continue
		}
		if work.resend[i] {
			g.cells = nil
		}
		g.update(own.Regions, c.cursor)
		if !g.stamp.Due.Equal(own.Stamp.Due) {
			g.changed = c.cursor
		}
		g.stamp = own.Stamp
		for v := range g.viewers {
			if v.owed() {
				v.wake()
			}
		}
	}
	for _, v := range work.joining {
		if _, v.ready = v.group.viewers[v]; v.owed() {
			v.wake()
		}
	}
}

func (g *group) dismiss() {
	for v := range g.viewers {
		v.ready = false
		v.close(dismissed)
	}
	clear(g.viewers)
	g.cells, g.stale = nil, true
}

// beat lets quiet pages know that they are still connected, and forgets the
// audiences that have gone.
func (c *channel) beat() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for a, g := range c.groups {
		if len(g.viewers) == 0 && !g.visited {
			delete(c.groups, a)
		}
		g.visited = false
		for v := range g.viewers {
			if v.beat = true; v.owed() {
				v.wake()
			}
		}
	}
}

func (v *viewer) owed() bool {
	return v.ready && (v.beat || v.channel.shared.changed > v.seen || v.group.changed > v.seen)
}

// take appends the viewer's next frame to b. It needs the channel's lock.
func (v *viewer) take(b []byte) []byte {
	b = v.group.stamp.append(b)
	b = v.channel.shared.appendSince(b, v.seen)
	b = v.group.appendSince(b, v.seen)
	v.seen, v.beat = v.channel.cursor, false
	return b
}
