package gate

import (
	"crypto/tls"
	"net"
	"sync"
)

// A meter is a TCP listener whose connections count the bytes of their requests' heads.
type meter struct {
	net.Listener
	waiting, large *queue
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
	awaiting bool // a request's head
	received int  // of it, so far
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
	c.meter.large.remove(c)
	if head {
		c.meter.waiting.add(c, c.cutOff)
	} else {
		c.meter.waiting.remove(c)
	}
}

func (c *conn) Read(p []byte) (int, error) {
	n, err := c.TCPConn.Read(p)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.awaiting && c.received <= smallHead {
		c.received += n
		if c.received > smallHead {
			c.meter.large.add(c, c.cutOff)
		}
	}
	return n, err
}

func (c *conn) cutOff() { go c.Close() } //nolint:errcheck // whoever is reading it finds out
