package gate

import (
	"io"
	"net"
	"sync/atomic"
	"time"
)

// A visit is a connection from when the server accepts it until it goes idle.
//
// It may be taken back only while the server holds no part of a next request. After
// a response, net/http sets its idle deadline and reads: into the whole of its buffer
// if that is empty. If it has a request already, it first sets another deadline.
type visit struct {
	net.Conn
	link *link
	gate *gate

	first  [1]byte // read by the gate
	buffer int     // the size of the server's, once it has read
	stage  atomic.Int32
}

// A visit's stages.
const (
	serving  = iota
	finished // a response has just gone out
	idle     // and the server has set its deadline for the next request
	leaving  // it has been told that there is none
	left
)

func (v *visit) finished() {
	v.gate.lines.join(&v.gate.lines.arriving, v.link) // in case the next request has begun
	v.stage.Store(finished)
}

func (v *visit) SetReadDeadline(t time.Time) error {
	_ = v.stage.CompareAndSwap(finished, idle) || v.stage.CompareAndSwap(idle, serving)
	return v.Conn.SetReadDeadline(t)
}

func (v *visit) Read(p []byte) (int, error) {
	switch {
	case len(p) == 0:
		return 0, nil
	case v.buffer == 0:
		v.buffer = len(p)
		growStack(len(p))
		return copy(p, v.first[:]), nil
	case len(p) == v.buffer && v.stage.CompareAndSwap(idle, leaving):
		return 0, io.EOF
	}
	return v.Conn.Read(p)
}

// CloseWrite lets a refusal reach a client that is still sending.
func (v *visit) CloseWrite() error {
	if c, ok := v.link.Conn.(*net.TCPConn); ok {
		return c.CloseWrite()
	}
	return nil
}

func (v *visit) Close() error {
	switch g := v.gate; v.stage.Swap(left) {
	case left:
		return nil
	case leaving:
		g.lines.join(&g.lines.idle, v.link)
		go g.await(&visit{Conn: v.Conn, link: v.link, gate: g}, g.server.IdleTimeout)
		return nil
	}
	return v.Conn.Close()
}

// growStack gives a new goroutine the stack that a request needs while there is
// little on it to move. Growing in steps, deep in a handler, costs far more.
//
//go:noinline
func growStack(n int) byte {
	var ballast [10 << 10]byte
	return ballast[n%len(ballast)]
}
