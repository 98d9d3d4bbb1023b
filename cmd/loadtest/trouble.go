package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// A trouble runs beside a lesson's measured window, and adds its own figures.
type trouble func(context.Context, *lesson, figures) error

// deafViewers gives each room as many spectators who never read as it has players,
// and waits for the server to hang up on them.
func deafViewers(ctx context.Context, l *lesson, f figures) error {
	before := l.server.files()
	for _, c := range l.classes {
		for range c.players {
			conn, _, err := l.spectator(c).connect(ctx)
			if err != nil {
				return err
			}
			wire := conn.NetConn()
			if secure, ok := wire.(*tls.Conn); ok {
				wire = secure.NetConn()
			}
			if err := wire.(counted).Conn.(*net.TCPConn).SetReadBuffer(1); err != nil {
				return err
			}
			f["deaf_viewers"]++
			sleep(ctx, time.Millisecond)
		}
	}
	for came := time.Now(); l.server.files() > before+10; f["deaf_gone_s"] = time.Since(came).Seconds() {
		if !sleep(ctx, time.Second) || time.Since(came) > time.Minute {
			return errors.New("the server keeps viewers who never read")
		}
	}
	return nil
}

// tricklingRequests sends most of the largest request that the server takes, and
// then a byte a second: half of them in the head, and half in the body.
func tricklingRequests(ctx context.Context, l *lesson, f figures) error {
	ctx, cancel := context.WithTimeout(ctx, l.window)
	defer cancel()
	head := "POST /join HTTP/1.1\r\nHost: here\r\nContent-Length: 65000\r\nPadding: " + strings.Repeat("x", 30_000)
	starts := []string{head, head + "\r\n\r\n" + strings.Repeat("x", 64_000)}
	var trickling errgroup.Group
	for i := 0; i < 3*len(l.viewers) && sleep(ctx, time.Millisecond); i++ {
		conn, err := new(net.Dialer).Dial("tcp", l.server.address)
		if err != nil {
			return err
		}
		f["trickling_requests"]++
		trickling.Go(func() error {
			for text := starts[i%2]; ; text = "x" {
				if _, err := io.WriteString(conn, text); err != nil || !sleep(ctx, time.Second) {
					return conn.Close() // the server may hang up on these
				}
			}
		})
	}
	return trickling.Wait()
}

// reconnectAll drops every socket in the same instant, and opens them all again.
func reconnectAll(ctx context.Context, l *lesson, f figures) error {
	sleep(ctx, l.window/4)
	began := time.Now()
	var storm errgroup.Group
	for _, v := range l.viewers {
		storm.Go(func() error { return v.watch(ctx) })
	}
	if err := storm.Wait(); err != nil {
		return fmt.Errorf("reconnect: %w", err)
	}
	f["all_back_ms"] = 1000 * time.Since(began).Seconds()
	return nil
}
