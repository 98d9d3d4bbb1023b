package hub

import (
	"io"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

const (
	closeTime = time.Second
	// deadTime is how long a socket may go without answering a ping.
	deadTime = 2*beatTime + 5*time.Second
	// readLimit closes a socket whose message is too long to be worth an answer.
	// What a Listener leaves unread takes no memory.
	readLimit = 1 << 20
)

// A reason tells a page why its socket is closing.
type reason struct {
	code int
	text string
}

var (
	restarting = reason{websocket.CloseServiceRestart, "connect again"}
	dismissed  = reason{websocket.ClosePolicyViolation, "no longer in the room"}
	behind     = reason{websocket.CloseTryAgainLater, "frames are not being read"}
	failed     = reason{websocket.CloseInternalServerErr, "the room could not be shown"}
)

var frames = sync.Pool{New: func() any { return new([]byte) }}

// A socket has one goroutine, which reads. Its channel's writers write to it.
type socket struct {
	viewer
	conn *websocket.Conn
	// The channel's lock guards these.
	writing bool
	after   *socket // the next socket among the writers
}

// A Listener carries out one message from a page. A socket's next message is not
// read until the answer to this one has gone out.
type Listener func(message io.Reader) Answer

// Connect takes over a connection and returns at once. It calls left once the
// connection has closed.
func (h *Hub) Connect(variant Variant, a Audience, conn *websocket.Conn, listen Listener, left func()) {
	s := &socket{conn: conn}
	s.wake = s.startWriting
	s.close = func(why reason) { go s.hangUp(why) }
	if !h.attach(variant, a, &s.viewer) {
		s.hangUp(restarting)
		left()
		return
	}
	go func() {
		s.read(listen)
		left()
		h.detach(&s.viewer)
	}()
}

// read returns when the connection has died. Errors here and below need no
// report: they all mean that a page has gone, and it will come back by itself.
func (s *socket) read(listen Listener) {
	defer func() { _ = s.conn.Close() }()
	alive := func(string) error { return s.conn.SetReadDeadline(time.Now().Add(deadTime)) }
	s.conn.SetReadLimit(readLimit)
	for alive("") == nil {
		s.conn.SetPongHandler(alive)
		_, message, err := s.conn.NextReader()
		if err != nil {
			return
		}
		s.conn.SetPongHandler(nil) // pongs buy a message no time to trickle in
		var answered <-chan struct{}
		s.channel.hub.workers.do(func() { answered = s.channel.answer(&s.viewer, listen(message)) })
		<-answered
	}
}

func (s *socket) startWriting() {
	if !s.writing {
		s.writing = true
		s.channel.writers.push(s)
		s.channel.startWriter()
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
			s.fail()
			return
		}
	}
}

// fail leaves writing set, so that no writer follows the one that failed.
func (s *socket) fail() {
	s.channel.mu.Lock()
	s.abandon()
	s.channel.mu.Unlock()
	_ = s.conn.Close()
}

func (s *socket) next(frame *[]byte) (ping, ok bool) {
	s.channel.mu.Lock()
	defer s.channel.mu.Unlock()
	s.writing = s.owed()
	if s.writing {
		ping = s.beat
		*frame = s.take((*frame)[:0])
	}
	return ping, s.writing
}

// send sets no deadline, which would cost a timer a frame. The beat closes a
// socket that has stalled.
func (s *socket) send(frame []byte, ping bool) error {
	if ping {
		if err := s.conn.WriteControl(websocket.PingMessage, nil, time.Time{}); err != nil {
			return err
		}
	}
	return s.conn.WriteMessage(websocket.TextMessage, frame)
}

func (s *socket) hangUp(why reason) {
	_ = s.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(why.code, why.text), time.Now().Add(closeTime))
	_ = s.conn.Close()
}
