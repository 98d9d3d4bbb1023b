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
)

const (
	mostWaiting = 1000
	// grace is how long a request may take however many others there are, so that a
	// school that comes back all at once is let in, though it keeps the core busy.
	grace = 2 * time.Second

	// No move is a large request, so those wait apart, fewer and for less time.
	smallHead  = 12 << 10 // with a TLS handshake
	smallBody  = 2 << 10
	mostLarge  = 100
	largeGrace = 200 * time.Millisecond
)

// Serve is server.Serve, with TLS and HTTP/2 if there is a config for it. It sets
// the server's ConnState, and wraps its Handler. The listener must be one for TCP.
func Serve(server *http.Server, listener net.Listener, config *tls.Config) error {
	return serve(server, listener, config, newQueue(mostWaiting, grace), newQueue(mostLarge, largeGrace))
}

func serve(server *http.Server, listener net.Listener, config *tls.Config, waiting, large *queue) error {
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

// queueBodies keeps a request in a queue until its body has been read.
func queueBodies(next http.Handler, small, large *queue) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength == 0 {
			next.ServeHTTP(w, r)
			return
		}
		waiting := small
		if r.ContentLength < 0 || r.ContentLength > smallBody {
			waiting = large
		}
		cutOffIn := func(d time.Duration) {
			_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(d)) // it fails only on a closed connection
		}
		b := &body{ReadCloser: r.Body, waiting: waiting}
		waiting.add(b, func() { cutOffIn(0) })
		defer func() {
			if waiting.remove(b) { // the server is about to read the rest, and discard it
				cutOffIn(small.grace)
			}
		}()
		queued := *r // a handler may not change the server's own
		queued.Body = b
		next.ServeHTTP(w, &queued)
	})
}

type body struct {
	io.ReadCloser
	waiting *queue
}

func (b *body) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err == io.EOF {
		b.waiting.remove(b)
	}
	return n, err
}
