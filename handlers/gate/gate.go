// Package gate stands between a listener and an http.Server, and bounds what
// connections cost while no handler is running for them.
//
// Between a pupil's moves, net/http would keep a deep stack and two buffers for
// their connection: some 40 KB, and most of the server's memory. The gate takes an
// idle connection back, and hands it over as a new one when its next request
// starts. It also hangs up on the oldest requests that are still arriving, once
// they hold too much between them.
//
// It speaks HTTP/1.1, with or without TLS.
package gate

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A gate is the listener that the http.Server sees.
type gate struct {
	net.Listener
	server *http.Server
	tls    *tls.Config
	lines  lines
	visits chan *visit

	closed  chan struct{}
	closing sync.Once
}

// Serve is server.Serve through a gate, with TLS if there is a config for it. The
// server needs a ReadHeaderTimeout, an IdleTimeout and an ErrorLog. Its hooks are the gate's.
func Serve(server *http.Server, listener net.Listener, config *tls.Config) error {
	return serve(server, listener, config, mostIdle, mostArriving)
}

func serve(server *http.Server, listener net.Listener, config *tls.Config, idle, arriving int) error {
	g := &gate{Listener: listener, server: server, tls: config, visits: make(chan *visit), closed: make(chan struct{})}
	g.lines.idle.most, g.lines.arriving.most = idle, arriving
	server.Handler = admitting(server.Handler)
	server.ConnContext = func(ctx context.Context, c net.Conn) context.Context { return context.WithValue(ctx, visitKey{}, c) }
	server.ConnState = func(c net.Conn, state http.ConnState) {
		if state == http.StateIdle {
			c.(*visit).finished()
		}
	}
	go g.listen()
	return server.Serve(g)
}

func (g *gate) listen() {
	complaint := rate.Sometimes{Interval: time.Minute}
	for {
		for g.lines.crowded() {
			time.Sleep(10 * time.Millisecond)
		}
		conn, err := g.Listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			_ = g.Close() // the listener is closed already
			return
		}
		if err != nil { // most likely for want of files, so an idle connection gives up its own
			complaint.Do(func() { g.server.ErrorLog.Printf("%v; raise the limit on open files", err) })
			if !g.lines.dropIdle() {
				time.Sleep(50 * time.Millisecond)
			}
			continue
		}
		l := &link{Conn: conn, lines: &g.lines}
		if conn = l; g.tls != nil {
			conn = tls.Server(l, g.tls)
		}
		g.lines.join(&g.lines.arriving, l)
		go g.await(&visit{Conn: conn, link: l, gate: g}, g.server.ReadHeaderTimeout)
	}
}

// await hands a connection to the server once it has a request's first byte.
func (g *gate) await(v *visit, patience time.Duration) {
	_ = v.Conn.SetReadDeadline(time.Now().Add(patience)) // on a closed connection, the read fails too
	if _, err := io.ReadFull(v.Conn, v.first[:]); err != nil {
		refuse(v, err)
		return
	}
	g.lines.join(&g.lines.arriving, v.link)
	select {
	case g.visits <- v:
	case <-g.closed:
		_ = v.link.Close()
	}
}

func refuse(v *visit, err error) {
	if plain, ok := errors.AsType[tls.RecordHeaderError](err); ok && plain.Conn != nil {
		_, _ = io.WriteString(plain.Conn, "HTTP/1.0 400 Bad Request\r\n\r\nThis address needs https://\n")
	}
	_ = v.link.Close()
}

func (g *gate) Accept() (net.Conn, error) {
	select {
	case v := <-g.visits:
		return v, nil
	case <-g.closed:
		return nil, net.ErrClosed
	}
}

// Close stops listening, and closes the idle connections.
func (g *gate) Close() (err error) {
	g.closing.Do(func() {
		close(g.closed)
		err = g.Listener.Close()
		g.lines.close()
	})
	return err
}

type visitKey struct{}

// admitting notes when a request has arrived whole, and tells it of its TLS.
func admitting(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := r.Context().Value(visitKey{}).(*visit)
		admitted := *r // the server goes by the type of the original's body
		if secure, ok := v.Conn.(*tls.Conn); ok {
			admitted.TLS = new(secure.ConnectionState())
		}
		if r.ContentLength == 0 {
			v.link.arrived()
		} else {
			admitted.Body = body{r.Body, v.link}
		}
		next.ServeHTTP(w, &admitted)
	})
}

type body struct {
	io.ReadCloser
	link *link
}

func (b body) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err == io.EOF {
		b.link.arrived()
	}
	return n, err
}
