package hub

import (
	"cmp"
	"time"
)

const (
	// mergeTime is a Picture's Gap, unless it has its own.
	mergeTime = 190 * time.Millisecond
	// paintShare is how many times as long as a painting took the gap after it is. Its wait for
	// a core counts, so the busier the server is, the fewer frames it makes.
	paintShare = 5
	// longestGap bounds what that, and a Picture's Rate, ask for.
	longestGap = 3 * time.Second
)

func (c *channel) startMerge() {
	wait := max(0, time.Until(c.nextFrame))
	c.mergeEnds = time.Now().Add(wait)
	c.merge.Reset(wait)
}

func (c *channel) gapAfter(work painting, picture Picture) time.Duration {
	gap := max(cmp.Or(picture.Gap, mergeTime), min(paintShare*time.Since(work.due), longestGap))
	if picture.Rate == 0 || work.urgent { // a new phase is large, and its first moves should not wait for that
		return gap
	}
	own := 0
	for _, g := range work.groups {
		own = max(own, sizeSince(g.cells, c.cursor-1))
	}
	sending := time.Duration(sizeSince(c.shared.cells, c.cursor-1)+own) * time.Second / time.Duration(picture.Rate)
	return max(gap, min(sending, longestGap))
}
