package gate

import (
	"container/list"
	"net"
	"sync"
	"time"
)

// These are in bytes of memory, roughly.
const (
	mostIdle     = 15_000 * linkWeight
	mostArriving = 64 << 20
	linkWeight   = 12 << 10 // before it has sent anything
	byteWeight   = 3        // for the buffers that grow around each that it sends
)

// A link is a client's TCP connection, below any TLS.
type link struct {
	net.Conn
	lines *lines

	// The lock of lines guards these.
	line   *line // nil while a handler or a socket has it
	place  *list.Element
	since  time.Time
	weight int
}

func (l *link) Read(p []byte) (int, error) {
	n, err := l.Conn.Read(p)
	if n > 0 {
		l.lines.weigh(l, n*byteWeight)
	}
	return n, err
}

func (l *link) arrived() { l.lines.join(nil, l) }

func (l *link) Close() error {
	l.lines.join(nil, l)
	return l.Conn.Close()
}

// lines are the links that no handler has: the idle ones, and those whose request
// is on its way. A line that is too heavy loses its oldest. An honest request takes
// an instant, so it is seldom that, and an idle browser just connects again.
type lines struct {
	mu             sync.Mutex
	idle, arriving line
}

type line struct {
	links        list.List
	weight, most int
}

// join moves a link to the end of a line, or with nil out of its own.
func (ls *lines) join(to *line, l *link) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	if l.leave(); to != nil {
		l.line, l.place, l.since = to, to.links.PushBack(l), time.Now()
		to.add(l, linkWeight)
	}
}

func (ls *lines) weigh(l *link, weight int) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	if l.line == &ls.arriving {
		l.line.add(l, weight)
	}
}

// crowded reports whether so many have just connected that more would push out
// honest ones, as after a restart. The rest can wait in the kernel's backlog.
func (ls *lines) crowded() bool {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	q := &ls.arriving
	return q.links.Len()*linkWeight > q.most/3 && time.Since(q.links.Front().Value.(*link).since) < time.Second
}

// dropIdle closes the oldest idle link, if there is one.
func (ls *lines) dropIdle() bool {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	return ls.idle.drop()
}

// close drops the idle links, and any that join them later.
func (ls *lines) close() {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	for ls.idle.most = 0; ls.idle.links.Len() > 0; {
		ls.idle.drop()
	}
}

func (l *link) leave() {
	if l.line != nil {
		l.line.links.Remove(l.place)
		l.line.weight -= l.weight
		l.line, l.place, l.weight = nil, nil, 0
	}
}

func (q *line) add(l *link, weight int) {
	l.weight += weight
	for q.weight += weight; q.weight > q.most; {
		q.drop()
	}
}

func (q *line) drop() bool {
	if q.links.Len() == 0 {
		return false
	}
	oldest := q.links.Front().Value.(*link)
	oldest.leave()
	_ = oldest.Conn.Close() // whoever is reading it finds out
	return true
}
