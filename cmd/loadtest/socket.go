package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"net/http"
	"sync"

	"github.com/gorilla/websocket"
)

// A socket is the one that a browser's page has open, and what it has been told.
type socket struct {
	mu      sync.Mutex
	conn    *websocket.Conn // nil while there is no socket
	turn    string
	key     string     // the key of the form that is on its way
	answers chan reply // it takes the answer to that form, and closes with the socket
}

// A form is one submission. Sent again, it has the same key.
type form struct{ key, route, body string }

func newForm(route, body string) form { return form{rand.Text()[:16], route, body} }

// submit sends a form as the page's script does: on the socket if that is open,
// and by POST if it is not, or closes before the answer.
func (b *browser) submit(ctx context.Context, f form) (reply, error) {
	if answers := b.socket.send(f); answers != nil {
		ctx, cancel := context.WithTimeout(ctx, b.patience)
		defer cancel()
		select {
		case r, answered := <-answers:
			if answered {
				return r, nil
			}
		case <-ctx.Done():
			return reply{}, ctx.Err()
		}
	}
	r, err := b.send(ctx, b.room+"/"+f.route+b.query, f.body, "HX-Request", "true", "Idempotency-Key", f.key)
	b.socket.note(r.body)
	return r, err
}

// must submits a form that the server has to accept.
func (b *browser) must(ctx context.Context, route, body string) error {
	r, err := b.submit(ctx, newForm(route, body))
	return r.expect(http.StatusOK, err)
}

// send returns nil if the socket is not open.
func (s *socket) send(f form) <-chan reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conn == nil || s.conn.WriteMessage(websocket.TextMessage, []byte(f.key+" "+f.route+"\n"+f.body)) != nil {
		return nil
	}
	s.key, s.answers = f.key, make(chan reply, 1)
	return s.answers
}

// note takes the page's next turn, and any answer, from a page or a frame.
func (s *socket) note(frame []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, rest, found := bytes.Cut(frame, []byte(`name="turn" value="`)); found {
		turn, _, _ := bytes.Cut(rest, []byte(`"`))
		s.turn = string(turn)
	}
	if s.answers == nil {
		return
	}
	if _, status, found := bytes.Cut(frame, []byte(` data-answer="`+s.key+`" data-status="`)); found {
		s.answers <- reply{status: leadingNumber(status), body: bytes.Clone(frame)}
		s.answers = nil
	}
}

func (s *socket) nextTurn() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.turn
}

// open replaces the page's socket, and waits for its first frame. It hands each
// frame to take, and calls dropped if the server hangs up.
func (b *browser) open(ctx context.Context, take func(frame []byte), dropped func()) error {
	b.socket.hangUp(nil)
	conn, _, err := b.connect(ctx)
	if err != nil {
		return err
	}
	see := func(frame []byte) {
		take(frame)
		b.socket.note(frame)
	}
	_, first, err := conn.ReadMessage()
	if err != nil {
		return err
	}
	see(first)
	b.socket.mu.Lock()
	b.socket.conn = conn
	b.socket.mu.Unlock()
	go func() {
		read(conn, see)
		if b.socket.hangUp(conn) {
			dropped()
		}
	}()
	return nil
}

// hangUp closes the socket without a goodbye, as when the Wi-Fi drops, and reports
// whether there was one. Given a connection, it closes only that.
func (s *socket) hangUp(only *websocket.Conn) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conn == nil || (only != nil && only != s.conn) {
		return false
	}
	_ = s.conn.Close()
	if s.answers != nil {
		close(s.answers)
	}
	s.conn, s.answers = nil, nil
	return true
}

// read hands on a socket's frames until it closes.
func read(conn *websocket.Conn, take func(frame []byte)) {
	var frame bytes.Buffer
	for {
		_, r, err := conn.NextReader()
		if err != nil {
			return
		}
		frame.Reset()
		if _, err := frame.ReadFrom(r); err != nil {
			return
		}
		take(frame.Bytes())
	}
}
