package hub

import "slices"

// A channel's lock guards everything in this file.

// A group is the viewers of one audience and their own regions.
type group struct {
	layer
	audience Audience
	viewers  []*viewer
	stamp    Stamp
	apart    bool
	stale    bool
	resend   bool
	visited  bool // since the last beat
}

func (g *group) add(v *viewer) {
	v.group, v.place = g, len(g.viewers)
	g.viewers, g.visited = append(g.viewers, v), true
}

func (g *group) delete(v *viewer) {
	if g.visited = true; v.place >= 0 {
		last := len(g.viewers) - 1
		g.viewers[v.place], g.viewers[last].place = g.viewers[last], v.place
		g.viewers, v.place = slices.Delete(g.viewers, last, last+1), -1
	}
}

func (g *group) set(own Own, now Cursor) {
	g.update(own.Regions, now)
	if !g.stamp.Due.Equal(own.Stamp.Due) {
		g.changed = now
	}
	g.stamp, g.apart = own.Stamp, own.Apart
}

// trim frees a seat's own regions once all its pages have them, since they are
// most of what the hub holds. A page that comes later has them painted again.
func (g *group) trim() {
	if g.audience.Seat == 0 {
		return
	}
	for _, v := range g.viewers {
		if v.owedOwn() {
			return
		}
	}
	forget(g.cells)
}

func (g *group) wake() {
	for _, v := range g.viewers {
		if v.owed() {
			v.wake()
		}
	}
}

func (g *group) dismiss() {
	for _, v := range g.viewers {
		v.ready, v.place = false, -1
		v.close(dismissed)
	}
	g.viewers, g.cells, g.stale = nil, nil, true
}

// A viewer is one page.
type viewer struct {
	wake  func()       // there may be a frame to take
	close func(reason) // it must go
	page  string

	channel *channel
	group   *group
	place   int // among its viewers, or -1 once it has gone
	seen    Cursor
	seenOwn Cursor // ahead of seen once a reply has brought its own regions
	shown   int    // the version of the last frame that had any of those
	ready   bool
	beat    bool // it is owed a frame, even an empty one
}

// excuse notes that a reply has brought the viewer's own regions, if it went to
// this page and the page will not find it older than what it has.
func (v *viewer) excuse(reply *Reply) {
	if reply.Page != "" && reply.Page == v.page && reply.Stamp.Version >= v.shown {
		v.seenOwn = v.channel.cursor
	}
}

func (v *viewer) owedOwn() bool { return v.group.changed > max(v.seen, v.seenOwn) }

func (v *viewer) owed() bool {
	return v.ready && (v.beat || v.channel.shared.changed > v.seen || v.owedOwn())
}

// take appends the viewer's next frame to b.
func (v *viewer) take(b []byte) []byte {
	stamp := v.group.stamp
	stamp.Version = max(stamp.Version, v.channel.version)
	b = v.channel.shared.appendSince(stamp.append(b), v.seen)
	own, seen := v.owedOwn(), max(v.seen, v.seenOwn)
	if v.seen, v.beat = v.channel.cursor, false; own {
		b, v.shown = v.group.appendSince(b, seen), stamp.Version
		v.group.trim()
	}
	return b
}
