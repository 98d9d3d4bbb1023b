package main

import (
	"context"
	"errors"
	"fmt"
	"html"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/gorilla/websocket"

	"guessroom/views/locale"
)

const patience = 30 * time.Second

// A browser has a cookie, a connection that it keeps for as long as the server does,
// and at most one socket.
type browser struct {
	server    *server
	room      string // the path of the room's page
	query     string // the query that the page gives its socket and forms
	cookie    string
	language  *locale.Language // nil for English
	transport *http.Transport
	received  *atomic.Int64 // counts bytes, on the wire
	patience  time.Duration // how long it waits for an answer
	socket    socket
}

func newBrowser(s *server, received *atomic.Int64) *browser {
	b := &browser{server: s, received: received, query: "?view=watch", patience: patience}
	b.transport = &http.Transport{DialContext: b.dial, TLSClientConfig: s.trust.Clone(), ForceAttemptHTTP2: true}
	return b
}

func (b *browser) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: patience}).DialContext(ctx, network, address)
	return counted{conn, b.received}, err
}

type counted struct {
	net.Conn
	total *atomic.Int64
}

func (c counted) Read(b []byte) (int, error) {
	n, err := c.Conn.Read(b)
	c.total.Add(int64(n))
	return n, err
}

func (b *browser) header() http.Header {
	return http.Header{
		"Cookie": {b.cookie}, "Origin": {b.server.url("http")}, "Referer": {b.server.url("http") + b.room}, "Accept-Language": {b.language.Tag() + ",en;q=0.9"},
		"User-Agent": {"Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36"},
	}
}

type reply struct {
	status int
	header http.Header
	body   []byte
}

// A refusal is a reply whose status is not the one that was expected.
type refusal reply

func (r refusal) Error() string { return fmt.Sprintf("status %d: %.300s", r.status, r.body) }

// isRefusal reports whether the server answered no, to a request or to the opening of a socket.
func isRefusal(err error) bool {
	return errors.As(err, new(refusal)) || errors.Is(err, websocket.ErrBadHandshake)
}

// expect turns another status into an error.
func (r reply) expect(status int, err error) error {
	if err == nil && r.status != status {
		return refusal(r)
	}
	return err
}

// send gets a path, or with a form posts to it. Headers are names and values in turn.
func (b *browser) send(ctx context.Context, path, form string, headers ...string) (reply, error) {
	ctx, cancel := context.WithTimeout(ctx, b.patience)
	defer cancel()
	method, header := http.MethodGet, b.header()
	if form != "" {
		method = http.MethodPost
		header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	for i := 0; i+1 < len(headers); i += 2 {
		header.Set(headers[i], headers[i+1])
	}
	request, err := http.NewRequestWithContext(ctx, method, b.server.url("http")+path, strings.NewReader(form))
	if err != nil {
		return reply{}, err
	}
	request.Header = header
	response, err := b.transport.RoundTrip(request)
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE) { // The server was closing an idle connection, and a browser tries again on a new one.
		request.Body, _ = request.GetBody() // which cannot fail for text
		response, err = b.transport.RoundTrip(request)
	}
	if err != nil {
		return reply{}, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header, body}, err
}

var (
	socketQuery = regexp.MustCompile(`data-socket="[^"?]*([^"]*)"`)
	seatInQuery = regexp.MustCompile(`seat=(\d+)`)
)

// enter sends the form that hosts or joins, and returns the page that it leads to.
func (b *browser) enter(ctx context.Context, path, form string) ([]byte, error) {
	r, err := b.send(ctx, path, form)
	if err := r.expect(http.StatusSeeOther, err); err != nil {
		return nil, err
	}
	var cookies []string
	for _, cookie := range r.header.Values("Set-Cookie") {
		pair, _, _ := strings.Cut(cookie, ";")
		cookies = append(cookies, pair)
	}
	b.cookie, b.room = strings.Join(cookies, "; "), r.header.Get("Location")
	return b.load(ctx)
}

// load returns the room's page.
func (b *browser) load(ctx context.Context) ([]byte, error) {
	r, err := b.send(ctx, b.room, "")
	b.query = html.UnescapeString(find(socketQuery, r.body))
	return r.body, r.expect(http.StatusOK, err)
}

// choose changes the page's language, before its socket is opened.
func (b *browser) choose(l *locale.Language) {
	b.query = strings.Replace(b.query, "lang="+b.language.Tag(), "lang="+l.Tag(), 1)
	b.language = l
}

// connect opens the page's socket, or returns the status of the refusal.
func (b *browser) connect(ctx context.Context) (*websocket.Conn, int, error) {
	dialer := websocket.Dialer{NetDialContext: b.dial, HandshakeTimeout: patience, WriteBufferSize: 256, TLSClientConfig: b.server.trust}
	conn, response, err := dialer.DialContext(ctx, b.server.url("ws")+b.room+"/socket"+b.query, b.header())
	if response == nil {
		return nil, 0, err
	}
	_ = response.Body.Close() // it is in memory
	if err == nil {
		context.AfterFunc(ctx, func() { _ = conn.Close() })
	}
	return conn, response.StatusCode, err
}

// find returns what a pattern's group first matches, or "".
func find(pattern *regexp.Regexp, page []byte) string {
	if match := pattern.FindSubmatch(page); match != nil {
		return string(match[1])
	}
	return ""
}
