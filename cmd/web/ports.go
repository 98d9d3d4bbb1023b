package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"guessroom/handlers"
)

// shutdownTime is how long requests get to finish. A move takes milliseconds,
// and for this long the next server cannot start.
const shutdownTime = 3 * time.Second

// A port is a server and the address that it has taken.
type port struct {
	http.Server
	listener net.Listener
	secure   *tls.Config // nil for plain HTTP
}

func (p *port) address() *net.TCPAddr { return p.listener.Addr().(*net.TCPAddr) }

// ports are served together, and stop together.
type ports struct {
	log   *slog.Logger
	taken []*port
	err   error // why one could not be opened
}

// open takes the address that a flag gives. It returns nil if there is none, and
// after any failure.
func (ps *ports) open(ctx context.Context, flag, address string) *port {
	if address == "" || ps.err != nil {
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", withColon(address))
	if err != nil {
		ps.err = explainListen(flag, address, err)
		return nil
	}
	p := &port{listener: listener, Server: http.Server{
		ReadHeaderTimeout: 10 * time.Second,
		// Both outlast a request that waits for news. Neither holds for a socket.
		ReadTimeout:  40 * time.Second,
		WriteTimeout: 40 * time.Second,
		// A loaded page has its socket. Its other connections would be most of a school's memory.
		IdleTimeout:    5 * time.Second,
		MaxHeaderBytes: 32 << 10,
		ErrorLog:       log.New(serverLog{ps.log}, "", 0),
		HTTP2:          &http.HTTP2Config{MaxConcurrentStreams: 32, MaxReadFrameSize: 16 << 10, MaxReceiveBufferPerConnection: 128 << 10},
	}}
	ps.taken = append(ps.taken, p)
	return p
}

// A serverLog takes net/http's errors. It leaves out those about one client's
// connection, which anybody on the internet can cause, and which name an address.
type serverLog struct{ log *slog.Logger }

func (l serverLog) Write(line []byte) (int, error) {
	text := strings.TrimSpace(string(line))
	if !strings.Contains(text, "TLS handshake error") && !strings.HasPrefix(text, "http2: ") {
		l.log.Warn(text)
	}
	return len(line), nil
}

// withColon takes a bare number for a port.
func withColon(address string) string {
	if _, err := strconv.Atoi(address); err == nil {
		return ":" + address
	}
	return address
}

func explainListen(flag, address string, err error) error {
	const busyOnWindows = syscall.Errno(10048)
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, busyOnWindows):
		return fmt.Errorf("another program is using %s; stop it, or choose another address with %s", address, flag)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("this user may not listen on %s; use the systemd unit, which may, or choose a port above 1023 with %s", address, flag)
	}
	return fmt.Errorf("%s is %q, but must be an address of this machine, such as :8080 or 127.0.0.1:8080 (%w)", flag, address, errors.Unwrap(err))
}

// serve returns when the context has ended or a port has failed, and all have stopped.
func (ps *ports) serve(ctx context.Context) (err error) {
	failed := make(chan error, len(ps.taken))
	for _, p := range ps.taken {
		go func() { failed <- handlers.Serve(&p.Server, p.listener, p.secure) }()
	}
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	ps.log.Info("stopping")
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
	defer cancel()
	var stopping sync.WaitGroup
	for _, p := range ps.taken {
		stopping.Go(func() {
			if p.Shutdown(patience) != nil {
				_ = p.Close() // its listener is closed already
			}
		})
	}
	stopping.Wait()
	return err
}

func (ps *ports) close() {
	for _, p := range ps.taken {
		_ = p.listener.Close() // serve has closed it, unless it never ran
	}
}
