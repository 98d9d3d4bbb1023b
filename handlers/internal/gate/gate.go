// Package gate runs an http.Server with a bound on the requests that are still
// arriving. Timeouts alone bound how long each takes, but not how many there are.
//
// A cap on connections would count the sockets too, and once slow requests had
// filled it, nobody could join. So when there are too many, the oldest is cut off.
package gate

import (
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"time"

	"guessroom/handlers/internal/limit"
)

const (
	mostWaiting = 1000
	// grace is how long a request may take however many others there are, so that a
	// school that comes back all at once is let in, though it keeps the core busy.
	grace = 2 * time.Second

	// No move is a large request, so those wait apart, fewer and for less time.
	smallHead  = 12 << 10 // a TLS handshake counts as part of the head
	smallBody  = 2 << 10
	mostLarge  = 100
	largeGrace = 200 * time.Millisecond
)

// Serve is server.Serve, with TLS and HTTP/2 if there is a config for it. It sets
// the server's ConnState, and wraps its Handler. The listener must be one for TCP.
func Serve(server *http.Server, listener net.Listener, config *tls.Config) error {
	return serve(server, listener, config, limit.NewEvictor(mostWaiting, grace), limit.NewEvictor(mostLarge, largeGrace))
}

func serve(server *http.Server, listener net.Listener, config *tls.Config, waiting, large *limit.Evictor) error {
	server.ConnState = func(c net.Conn, state http.ConnState) {
		metered(c).await(state == http.StateNew || state == http.StateIdle)
	}
	listener = meter{listener, waiting, large}
	server.Handler = queueBodies(server.Handler, waiting, large)
	if config == nil {
		return server.Serve(listener)
	}
	server.TLSConfig = config
	return server.ServeTLS(listener, "", "")
}

// queueBodies keeps a request waiting until its body has been read.
func queueBodies(next http.Handler, small, large *limit.Evictor) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength == 0 {
			next.ServeHTTP(w, r)
			return
		}
		waiting := small
		if r.ContentLength < 0 || r.ContentLength > smallBody {
			waiting = large
		}
		b := &body{ReadCloser: r.Body, reply: w, waiting: waiting}
		waiting.Add(b, 1)
		defer func() {
			if waiting.Remove(b) { // the server is about to read the rest, and discard it
				b.cutOffIn(grace)
			}
		}()
		queued := *r // a handler may not change the server's own
		queued.Body = b
		next.ServeHTTP(w, &queued)
	})
}

// A body is a request's, which waits until it has been read to its end.
type body struct {
	io.ReadCloser
	reply   http.ResponseWriter
	waiting *limit.Evictor
}

func (b *body) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err == io.EOF {
		b.waiting.Remove(b)
	}
	return n, err
}

func (b *body) CutOff() { b.cutOffIn(0) }

func (b *body) cutOffIn(d time.Duration) {
	_ = http.NewResponseController(b.reply).SetReadDeadline(time.Now().Add(d)) // it fails only on a closed connection
}
