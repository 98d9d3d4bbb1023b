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
	part     string
	secluded bool
	sheet    *sheet // the sheet of the group's part, or the room's
	switched Cursor // when the group last went from one sheet to another
	stale    bool
	visited  bool // a viewer has come or gone since the last beat
}

func (g *group) add(v *viewer) {
	v.group, v.place = g, len(g.viewers)
	g.viewers, g.visited = append(g.viewers, v), true
}

func (g *group) delete(v *viewer) {
	g.visited = true
	if v.place >= 0 {
		last := len(g.viewers) - 1
		g.viewers[v.place], g.viewers[last].place = g.viewers[last], v.place
		g.viewers, v.place = slices.Delete(g.viewers, last, last+1), -1
	}
}

func (g *group) set(own Own, shown *sheet, now Cursor) {
	g.update(own.Regions, now)
	if !g.stamp.Due.Equal(own.Stamp.Due) {
		g.changed = now
	}
	if shown != g.sheet {
		g.sheet, g.switched = shown, now
	}
	g.stamp, g.apart, g.part, g.secluded = own.Stamp, own.Apart, own.Part.Name, own.Part.Secluded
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
		v.wakeIfOwed()
	}
}

func (g *group) dismiss() {
	for _, v := range g.viewers {
		v.ready, v.place = false, -1
		v.end(dismissed)
	}
	g.viewers, g.cells, g.stale = nil, nil, true
}

// A viewer is one page.
type viewer struct {
	wake  func()       // there may be a frame to take
	close func(reason) // the viewer must go

	channel *channel
	group   *group
	place   int // its index among the group's viewers, or -1 once it has left them
	seen    Cursor
	answer  *owedAnswer // a page has at most one request on its way
	ready   bool
	beat    bool // the viewer is owed a frame, even an empty one
	gone    bool // the viewer will take no more frames
}

type owedAnswer struct {
	Answer
	ready bool // what the request changed has been painted
	done  chan struct{}
}

func (v *viewer) finishAnswer() {
	if v.answer != nil {
		close(v.answer.done)
		v.answer = nil
	}
}

// abandon notes that the viewer will take no more frames.
func (v *viewer) abandon() {
	v.gone = true
	v.finishAnswer()
}

func (v *viewer) end(why reason) {
	v.abandon()
	v.close(why)
}

func (v *viewer) owedOwn() bool { return v.group.changed > v.seen }

func (v *viewer) owedShared() bool { return max(v.group.sheet.changed, v.group.switched) > v.seen }

func (v *viewer) owedAnswer() bool { return v.answer != nil && v.answer.ready }

func (v *viewer) owed() bool {
	return v.ready && (v.beat || v.owedShared() || v.owedOwn() || v.owedAnswer())
}

func (v *viewer) wakeIfOwed() {
	if v.owed() {
		v.wake()
	}
}

// take appends the viewer's next frame to b.
func (v *viewer) take(b []byte) []byte {
	var answer Answer
	if v.owedAnswer() {
		answer = v.answer.Answer
		v.finishAnswer()
	}
	stamp := v.group.stamp
	stamp.Version = max(stamp.Version, v.group.sheet.version)
	b = stamp.append(b, answer)
	if v.group.switched > v.seen {
		b = v.group.sheet.appendSince(b, 0)
	} else {
		b = v.group.sheet.appendSince(b, v.seen)
	}
	b = v.group.appendSince(b, v.seen)
	b = appendAll(b, answer.Regions)

	hadOwn := v.owedOwn()
	v.seen, v.beat = v.channel.cursor, false
	if hadOwn {
		v.group.trim()
	}
	return b
}
