package hub

import (
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

const (
	writeTime = 15 * time.Second
	closeTime = time.Second
	// deadTime is how long a socket may go without answering a ping.
	deadTime = 2*beatTime + 5*time.Second
	// readLimit is small because pages send nothing but control frames.
	readLimit = 128
)

// A reason tells a page why its socket is closing.
type reason struct {
	code int
	text string
}

var (
	restarting = reason{websocket.CloseServiceRestart, "connect again"}
	dismissed  = reason{websocket.ClosePolicyViolation, "no longer in the room"}
	failed     = reason{websocket.CloseInternalServerErr, "the room could not be shown"}
)

var frames = sync.Pool{New: func() any { return new([]byte) }}

// A socket has one goroutine that reads, and another only while it has frames
// to write.
type socket struct {
	viewer
	hub     *Hub
	conn    *websocket.Conn
	writing bool // guarded by the channel's lock
}

// Serve takes over a connection and returns at once. It calls left once the
// connection has closed.
func (h *Hub) Serve(room string, a Audience, conn *websocket.Conn, left func()) {
	s := &socket{hub: h, conn: conn}
	s.wake = s.startWriting
	s.close = func(why reason) { go s.hangUp(why) }
	if !h.attach(room, a, &s.viewer) {
		s.hangUp(restarting)
		left()
		return
	}
	go func() {
		s.read()
		left()
		h.detach(&s.viewer)
	}()
}

// read returns when the connection has died. Errors here and below need no
// report: they all mean that a page has gone, and it will come back by itself.
func (s *socket) read() {
	defer func() { _ = s.conn.Close() }()
	alive := func(string) error { return s.conn.SetReadDeadline(time.Now().Add(deadTime)) }
	s.conn.SetReadLimit(readLimit)
	s.conn.SetPongHandler(alive)
	for err := alive(""); err == nil; {
		_, _, err = s.conn.NextReader()
	}
}

func (s *socket) startWriting() {
	if !s.writing {
		s.writing = true
		go s.write()
	}
}

func (s *socket) write() {
	frame := frames.Get().(*[]byte)
	defer frames.Put(frame)
	for {
		ping, ok := s.next(frame)
		if !ok {
			return
		}
		if err := s.send(*frame, ping); err != nil {
			_ = s.conn.Close() // writing stays set, so no writer follows this one
			return
		}
	}
}

func (s *socket) next(frame *[]byte) (ping, ok bool) {
	s.channel.mu.Lock()
	defer s.channel.mu.Unlock()
	if s.writing = s.owed(); s.writing {
		ping = s.beat
		*frame = s.take((*frame)[:0])
	}
	return ping, s.writing
}

func (s *socket) send(frame []byte, ping bool) error {
	deadline := time.Now().Add(writeTime)
	if ping {
		if err := s.conn.WriteControl(websocket.PingMessage, nil, deadline); err != nil {
			return err
		}
	}
	if err := s.conn.SetWriteDeadline(deadline); err != nil {
		return err
	}
	return s.conn.WriteMessage(websocket.TextMessage, frame)
}

func (s *socket) hangUp(why reason) {
	_ = s.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(why.code, why.text), time.Now().Add(closeTime))
	_ = s.conn.Close()
}
