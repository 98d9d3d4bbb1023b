package hub

// writers are a channel's sockets that have a frame to take, in order.
//
// One goroutine writes to them all, with a relief started behind it. If a write
// blocks, the relief gets to run, and takes the rest over. So a viewer who never
// reads holds up nobody, and yet a crowd does not need a goroutine each.
type writers struct {
	first, last *socket
	shift       int  // counts take-overs
	relief      bool // a relief has been started, and has not run yet
}

func (w *writers) push(s *socket) {
	if w.first == nil {
		w.first = s
	} else {
		w.last.after = s
	}
	w.last = s
}

func (w *writers) pop() *socket {
	s := w.first
	w.first, s.after = s.after, nil
	if w.first == nil {
		w.last = nil
	}
	return s
}

// startWriter needs the channel's lock.
func (c *channel) startWriter() {
	if w := &c.writers; w.first != nil && !w.relief {
		w.relief = true
		go c.writeAll()
	}
}

func (c *channel) writeAll() {
	c.mu.Lock()
	defer c.mu.Unlock()
	w := &c.writers
	w.shift, w.relief = w.shift+1, false
	for shift := w.shift; w.first != nil && w.shift == shift; {
		s := w.pop()
		c.startWriter()
		c.mu.Unlock()
		s.write()
		c.mu.Lock()
	}
}
