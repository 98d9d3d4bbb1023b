package gate

import (
	"crypto/tls"
	"net"
	"sync"

	"guessroom/handlers/internal/limit"
)

// A meter is a TCP listener whose connections count the bytes of their requests' heads.
type meter struct {
	net.Listener
	waiting, large *limit.Evictor
}

func (m meter) Accept() (net.Conn, error) {
	accepted, err := m.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &conn{TCPConn: accepted.(*net.TCPConn), meter: &m}, nil
}

type conn struct {
	*net.TCPConn
	meter *meter

	mu       sync.Mutex
	awaiting bool // the server is waiting for a request's head
	received int  // how many bytes of that head have come
}

// metered returns the conn under one of the server's connections.
func metered(c net.Conn) *conn {
	if secure, ok := c.(*tls.Conn); ok {
		c = secure.NetConn()
	}
	return c.(*conn)
}

// await says whether the server is now waiting for a head.
func (c *conn) await(head bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.awaiting, c.received = head, 0
	c.meter.large.Remove(c)
	if head {
		c.meter.waiting.Add(c, 1)
	} else {
		c.meter.waiting.Remove(c)
	}
}

func (c *conn) Read(p []byte) (int, error) {
	n, err := c.TCPConn.Read(p)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.awaiting && c.received <= smallHead {
		c.received += n
		if c.received > smallHead {
			c.meter.large.Add(c, 1)
		}
	}
	return n, err
}

func (c *conn) CutOff() { go c.Close() } //nolint:errcheck // whoever is reading it finds out
