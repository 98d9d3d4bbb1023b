package hub

import (
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

// beatTime is the longest that a connected page goes without a frame.
const beatTime = 10 * time.Second

// A channel is the viewers of one variant of a room, and what they were last shown.
type channel struct {
	hub     *Hub
	variant Variant
	paint   Painter
	wake    chan struct{}
	done    chan struct{}

	mu        sync.Mutex
	shared    sheet
	sheets    map[string]*sheet // each part has a sheet, under its name
	groups    []*group
	joining   []*viewer // these viewers get no frame until the picture is up to date
	answering []*viewer // these viewers' answers wait for the same
	cursor    Cursor    // the cursor of the last painting
	stale     bool      // the room has changed since all of it was painted
	hurry     bool      // the change is not to wait for the merge timer
	overdue   bool      // the merge timer has run out
	parts     []string  // these parts have changed since the last painting
	merge     *time.Timer
	nextFrame time.Time // no progress is shown before this
	closed    bool
	writers   writers
}

// A sheet is regions that several audiences share, and the room's version that they show.
type sheet struct {
	layer
	version int
}

func (s *sheet) set(regions []Region, version int, now Cursor) {
	s.update(regions, now)
	s.version = version
}

func newChannel(h *Hub, variant Variant) *channel {
	c := &channel{hub: h, variant: variant, paint: h.painter(variant), wake: make(chan struct{}, 1), done: make(chan struct{}), stale: true, sheets: map[string]*sheet{}}
	c.merge = time.AfterFunc(beatTime, c.endGap) // the first painting stops it
	return c
}

func (c *channel) poke() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// startMerge sets the timer that ends the gap since the last shared painting.
func (c *channel) startMerge() { c.merge.Reset(time.Until(c.nextFrame)) }

// endGap runs when the merge timer has run out.
func (c *channel) endGap() {
	c.hub.yieldToMoves()
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Now().Before(c.nextFrame) { // A painting in the meantime has begun another gap.
		return
	}
	// While every viewer keeps to its own part, nobody would see the painting.
	c.hurry = c.hurry || c.stale && slices.ContainsFunc(c.groups, func(g *group) bool { return len(g.viewers) > 0 && !g.secluded })
	c.overdue = c.stale
	c.poke()
}

func (c *channel) signalPart(part string, urgent bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.Contains(c.parts, part) {
		c.parts = append(c.parts, part)
	}
	shown := c.sheets[part] // quicker to compare than a name; no group's is nil
	for _, g := range c.groups {
		// One whose viewers are between two requests may be the first to come back.
		if g.sheet == shown && (urgent || !g.apart || len(g.viewers) == 0) {
			g.stale = true
		}
	}
	c.poke()
}

func (c *channel) signal(urgent bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.stale && !urgent {
		c.startMerge()
	}
	c.stale = true
	if !urgent {
		return
	}
	for _, g := range c.groups {
		g.stale = true
	}
	c.hurry = true
	c.poke()
}

func (c *channel) moved(seat int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, g := range c.groups {
		if g.audience.Seat == seat {
			g.stale = true
			c.poke()
		}
	}
}

// answer has a viewer sent an answer, after the next painting. What it returns is
// closed once the viewer has taken it, or has gone.
func (c *channel) answer(v *viewer, a Answer) <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	owed := &owedAnswer{Answer: a, done: make(chan struct{})}
	v.answer = owed
	if v.gone {
		v.finishAnswer()
	}
	c.answering = append(c.answering, v)
	c.poke()
	return owed.done
}

func (c *channel) add(a Audience, v *viewer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.groups, func(g *group) bool { return g.audience == a })
	if i < 0 {
		i, c.groups = len(c.groups), append(c.groups, &group{audience: a, sheet: &c.shared, stale: true})
		c.hurry = c.stale
	}
	g := c.groups[i]
	c.hurry = c.hurry || c.overdue && !g.secluded // there was nobody to paint for
	g.add(v)
	v.channel = c
	c.joining = append(c.joining, v)
	// A page that was just loaded is newer than a stale picture, and would
	// ignore it. A viewer with a cursor can wait for the merge like the others.
	if v.seen == 0 || v.seen > c.cursor || c.cursor == 0 {
		v.seen, c.hurry = 0, c.stale
	}
	g.stale = g.stale || (a.Seat != 0 && v.owedOwn()) // its own regions may have been trimmed
	c.poke()
}

func (c *channel) delete(v *viewer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	v.group.delete(v)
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
		for _, v := range g.viewers {
			v.end(why)
		}
	}
}

func (c *channel) run(firstBeat time.Duration) {
	beats := time.NewTimer(firstBeat)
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
			beats.Reset(beatTime)
			c.beat()
			if c.hub.retire(c) {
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
		picture, err = c.paint(work.shared, audiences)
		if err != nil {
			return err
		}
	}
	c.show(work, picture)
	return nil
}

// A painting is the work of one flush.
type painting struct {
	began              time.Time
	shared             bool
	urgent             bool // the painting has not waited for the merge timer
	groups             []*group
	joining, answering []*viewer
}

func (c *channel) due() painting {
	c.mu.Lock()
	defer c.mu.Unlock()
	work := painting{began: time.Now(), shared: c.hurry, urgent: !c.overdue, joining: c.joining, answering: c.answering}
	c.joining, c.answering = nil, nil
	if work.shared {
		c.stale, c.hurry, c.overdue = false, false, false
		c.nextFrame = time.Now().Add(beatTime) // until the picture gives its gap
		c.merge.Stop()
	}
	for _, part := range c.parts {
		c.paintOneIn(part)
	}
	c.parts = c.parts[:0]
	for _, g := range c.groups {
		g.stale = g.stale || (work.shared && !g.apart && !g.secluded)
		if g.stale && len(g.viewers) > 0 {
			work.groups = append(work.groups, g)
			g.stale = false
		}
	}
	return work
}

// paintOneIn makes sure that some audience of a part is painted, since the part's regions
// come with theirs.
func (c *channel) paintOneIn(part string) {
	var chosen *group
	shown := c.sheets[part]
	for _, g := range c.groups {
		if g.sheet == shown && len(g.viewers) > 0 && (chosen == nil || g.stale) {
			chosen = g
		}
	}
	if chosen != nil {
		chosen.stale = true
	}
}

// sheetOf returns the one that an audience shows, brought up to date if it is a part's.
func (c *channel) sheetOf(own Own) *sheet {
	part := own.Part
	if part.Name == "" {
		return &c.shared
	}
	if c.sheets[part.Name] == nil {
		c.sheets[part.Name] = new(sheet)
	}
	c.sheets[part.Name].set(part.Regions, own.Stamp.Version, c.cursor)
	return c.sheets[part.Name]
}

func (c *channel) show(work painting, picture Picture) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cursor = Cursor(c.hub.cursor.Add(1))
	if work.shared {
		c.shared.set(picture.Shared, picture.Version, c.cursor)
	}
	for i, g := range work.groups {
		if own := picture.Own[i]; own.Regions == nil {
			g.dismiss()
		} else {
			g.set(own, c.sheetOf(own), c.cursor)
		}
	}
	if work.shared {
		c.dropSheets()
		c.nextFrame = work.began.Add(picture.Gap(c.costOf(work)))
		if c.stale {
			c.startMerge()
		}
	}
	for _, v := range work.joining {
		v.ready = v.place >= 0
		v.wakeIfOwed()
	}
	for _, v := range work.answering {
		if v.answer != nil {
			v.answer.ready = true
		}
		v.wakeIfOwed()
	}
	for _, g := range c.groups {
		if work.shared || max(g.changed, g.switched, g.sheet.changed) == c.cursor {
			g.wake()
		}
	}
}

func (c *channel) costOf(work painting) Cost {
	cost := Cost{Time: time.Since(work.began)}
	if work.urgent { // a new phase is large, and its first moves should not wait for that
		return cost
	}
	cost.Bytes = sizeSince(c.shared.cells, c.cursor-1)
	for _, g := range work.groups {
		cost.Bytes = max(cost.Bytes, sizeSince(g.sheet.cells, c.cursor-1)+sizeSince(g.cells, c.cursor-1))
	}
	return cost
}

// dropSheets forgets the parts that no audience shows any more.
func (c *channel) dropSheets() {
	clear(c.sheets)
	for _, g := range c.groups {
		if g.part != "" {
			c.sheets[g.part] = g.sheet
		}
	}
}

// beat lets quiet pages know that they are still connected, and forgets the
// audiences that have gone.
func (c *channel) beat() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.groups = slices.DeleteFunc(c.groups, func(g *group) bool { return len(g.viewers) == 0 && !g.visited })
	c.dropSheets()
	for _, g := range c.groups {
		g.visited = false
		for _, v := range g.viewers {
			if v.beat && v.ready { // the viewer has taken nothing since the last beat
				v.end(behind)
			}
			v.beat = true
		}
		if !c.stale || g.secluded { // otherwise a frame is on its way
			g.wake()
		}
	}
}
