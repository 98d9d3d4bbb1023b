package hub

import (
	"bytes"
	"hash/maphash"
	"html"
	"slices"
	"strconv"
	"time"
)

// A Region is one element of a page, which a frame can replace on its own.
type Region struct {
	ID   string
	HTML []byte
	// Parts stand where HTML has its Slot. They are sent one by one for as long as
	// HTML and their order stay the same.
	Parts []Region
}

// Slot marks the place of a region's parts. No text can look like it, once escaped.
const Slot = "<slot>"

// A Stamp dates a frame. It stands outside the regions, so that it never makes
// one look changed.
type Stamp struct {
	Version int
	Due     time.Time     // when the viewer's timer runs out, or zero
	Span    time.Duration // the timer's whole length
}

// An Answer tells one page what came of its request. It goes out in a frame, after
// or with whatever the request changed in the page's own regions.
type Answer struct {
	Key     string // the page's name for the request
	Status  int    // the status that a POST would get
	Regions []Region
}

// AppendFrame appends regions in the form that pages take.
func AppendFrame(b []byte, stamp Stamp, regions []Region) []byte {
	return appendAll(stamp.append(b, Answer{}), regions)
}

func appendAll(b []byte, regions []Region) []byte {
	var l layer
	l.update(regions, 1)
	return l.appendSince(b, 0)
}

func (s Stamp) append(b []byte, answer Answer) []byte {
	b = strconv.AppendInt(append(b, `<data value="`...), int64(s.Version), 10)
	if !s.Due.IsZero() {
		b = strconv.AppendInt(append(b, `" data-left="`...), max(0, time.Until(s.Due).Milliseconds()), 10)
		b = strconv.AppendInt(append(b, `" data-span="`...), s.Span.Milliseconds(), 10)
	}
	if answer.Status != 0 {
		b = append(append(b, `" data-answer="`...), html.EscapeString(answer.Key)...)
		b = strconv.AppendInt(append(b, `" data-status="`...), int64(answer.Status), 10)
	}
	return append(b, `"></data>`...)
}

// A Cursor says how far a viewer has seen. Zero means nothing yet.
type Cursor int64

// A layer is the last bytes of some regions, and when each changed.
type layer struct {
	cells   []cell
	changed Cursor
}

type cell struct {
	id       string
	html     []byte // nil once the cell has been forgotten
	sum      uint64 // the hash of html, from then on
	parts    []cell
	changed  Cursor // when the cell or any of its parts last did
	replaced Cursor // when html or the order of the parts last changed, for which the cell is sent whole
}

func (l *layer) update(regions []Region, now Cursor) {
	if !sameIDs(l.cells, regions) {
		l.cells = make([]cell, len(regions))
	}
	for i, region := range regions {
		if l.cells[i].update(region, now) {
			l.changed = now
		}
	}
}

// update reports whether the cell or any of its parts changed.
func (c *cell) update(r Region, now Cursor) (changed bool) {
	if !c.holds(r.HTML) || !sameIDs(c.parts, r.Parts) {
		*c = cell{id: r.ID, parts: make([]cell, len(r.Parts)), replaced: now}
		changed = true
	}
	c.html = r.HTML
	for i, part := range r.Parts {
		changed = c.parts[i].update(part, now) || changed
	}
	if changed {
		c.changed = now
	}
	return changed
}

var seed = maphash.MakeSeed()

func (c *cell) holds(html []byte) bool {
	if c.html == nil {
		return c.sum == maphash.Bytes(seed, html)
	}
	return bytes.Equal(c.html, html)
}

// forget keeps only enough of some cells to tell when they change. They cannot be
// sent until they have been updated.
func forget(cells []cell) {
	for i := range cells {
		if c := &cells[i]; c.html != nil {
			c.html, c.sum = nil, maphash.Bytes(seed, c.html)
			forget(c.parts)
		}
	}
}

func sameIDs(cells []cell, regions []Region) bool {
	return slices.EqualFunc(cells, regions, func(c cell, r Region) bool { return c.id == r.ID })
}

func (l *layer) appendSince(b []byte, seen Cursor) []byte {
	if l.changed <= seen {
		return b
	}
	return appendSince(b, l.cells, seen)
}

func appendSince(b []byte, cells []cell, seen Cursor) []byte {
	for i := range cells {
		if c := &cells[i]; c.replaced > seen {
			b = c.appendWhole(b)
		} else if c.changed > seen {
			b = appendSince(b, c.parts, seen)
		}
	}
	return b
}

// sizeSince returns about how much appendSince would append.
func sizeSince(cells []cell, seen Cursor) (size int) {
	for i := range cells {
		if cells[i].replaced > seen {
			size += len(cells[i].html)
		}
		if cells[i].changed > seen {
			size += sizeSince(cells[i].parts, seen)
		}
	}
	return size
}

func (c *cell) appendWhole(b []byte) []byte {
	if len(c.parts) == 0 {
		return append(b, c.html...)
	}
	before, after, _ := bytes.Cut(c.html, []byte(Slot))
	b = append(b, before...)
	for i := range c.parts {
		b = c.parts[i].appendWhole(b)
	}
	return append(b, after...)
}
