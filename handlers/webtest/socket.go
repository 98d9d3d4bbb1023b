package webtest

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// A Socket is a WebSocket that is closed when its test ends. Like a browser's, it
// answers pings whatever the test is doing, and so keeps its seat present.
type Socket struct {
	t      testing.TB
	conn   *websocket.Conn
	frames chan string
	err    error // why frames was closed
}

// Dial opens a socket in the room, or returns nil and the refusal's status.
func (c *Client) Dial(query string, headers ...string) (*Socket, int) {
	c.T.Helper()
	dialer := websocket.Dialer{HandshakeTimeout: patience}
	if c.Transport != nil {
		dialer.NetDialContext, dialer.TLSClientConfig = c.Transport.DialContext, c.Transport.TLSClientConfig
	}
	conn, resp, err := dialer.DialContext(c.T.Context(), "ws"+strings.TrimPrefix(c.URL("socket"+query), "http"), c.header(headers))
	if resp == nil {
		c.T.Fatal(err)
	}
	defer func() { _ = resp.Body.Close() }()
	if err != nil {
		return nil, resp.StatusCode
	}
	s := &Socket{t: c.T, conn: conn, frames: make(chan string, 4096)} // more than any test leaves unread
	c.T.Cleanup(s.Close)
	go s.receive()
	return s, resp.StatusCode
}

func (s *Socket) receive() {
	defer close(s.frames)
	for {
		var frame []byte
		_, frame, s.err = s.conn.ReadMessage()
		if s.err != nil {
			return
		}
		s.frames <- string(frame)
	}
}

// Socket is Dial for a socket that must open.
func (c *Client) Socket(query string) *Socket {
	c.T.Helper()
	s, status := c.Dial(query)
	if s == nil {
		c.T.Fatalf("the socket was refused with %d", status)
	}
	return s
}

// Send writes a message.
func (s *Socket) Send(message string) {
	s.t.Helper()
	if err := s.conn.WriteMessage(websocket.TextMessage, []byte(message)); err != nil {
		s.t.Fatal(err)
	}
}

// Close hangs up.
func (s *Socket) Close() { _ = s.conn.Close() }

// Read returns the next frame, or why there is none.
func (s *Socket) Read() (string, error) {
	select {
	case frame, ok := <-s.frames:
		if !ok {
			return "", s.err
		}
		return frame, nil
	case <-time.After(patience):
		return "", errors.New("no frame came")
	}
}

// Until returns the first frame that holds the text.
func (s *Socket) Until(text string) string {
	s.t.Helper()
	for start := time.Now(); time.Since(start) < patience; {
		frame, err := s.Read()
		if err != nil {
			s.t.Fatalf("waiting for %q: %v", text, err)
		}
		if strings.Contains(frame, text) {
			return frame
		}
	}
	s.t.Fatalf("no frame held %q", text)
	return ""
}

// Closed reads until the socket closes, and returns why it did.
func (s *Socket) Closed() string {
	s.t.Helper()
	for start := time.Now(); time.Since(start) < patience; {
		if _, err := s.Read(); err != nil {
			return err.Error()
		}
	}
	s.t.Fatal("the socket stayed open")
	return ""
}
