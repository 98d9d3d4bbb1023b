package webtest

import (
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

// A Proxy stands on loopback between browsers and a server, and misbehaves as
// school networks do. Its switches may be flipped at any time.
type Proxy struct {
	// Base is the server's address through the proxy, under SchoolHost.
	Base string

	RefuseSockets atomic.Bool
	DropUpgrade   atomic.Bool // pass a socket's request on without its Upgrade header
	RewriteHost   atomic.Bool
	LosePosts     atomic.Bool // answer posts with an error page of its own
	LoseReplies   atomic.Bool // the same, but after passing them on

	epoch atomic.Int64
}

// NewProxy starts a proxy for the server at base.
func NewProxy(t testing.TB, base string) *Proxy {
	t.Helper()
	target, err := url.Parse(base)
	if err != nil {
		t.Fatal(err)
	}
	p := &Proxy{}
	forward := &httputil.ReverseProxy{ErrorLog: log.New(io.Discard, "", 0), Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		if !p.RewriteHost.Load() {
			r.Out.Host = r.In.Host
		}
		if p.DropUpgrade.Load() {
			r.Out.Header.Del("Upgrade")
			r.Out.Header.Del("Connection")
		}
	}}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch post := r.Method == http.MethodPost; {
		case r.Header.Get("Upgrade") != "" && p.RefuseSockets.Load():
			http.Error(w, "Blocked by the firewall", http.StatusForbidden)
		case post && p.LoseReplies.Load():
			forward.ServeHTTP(httptest.NewRecorder(), r)
			fallthrough
		case post && p.LosePosts.Load():
			http.Error(w, `<h1 id="headline" hx-swap-oob="true">Bad Gateway</h1>`, http.StatusBadGateway)
		default:
			forward.ServeHTTP(w, r)
		}
	}))
	server.Listener = listener{server.Listener, p}
	server.Start()
	t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	p.Base = strings.Replace(server.URL, "127.0.0.1", SchoolHost, 1)
	return p
}

// Silence makes every open connection swallow what is sent over it, without
// closing, as happens to a sleeping phone's. New connections work.
func (p *Proxy) Silence() { p.epoch.Add(1) }

type listener struct {
	net.Listener
	proxy *Proxy
}

func (l listener) Accept() (net.Conn, error) {
	c, err := l.Listener.Accept()
	return conn{c, l.proxy, l.proxy.epoch.Load()}, err
}

type conn struct {
	net.Conn
	proxy *Proxy
	epoch int64
}

func (c conn) silent() bool { return c.epoch != c.proxy.epoch.Load() }

func (c conn) Read(b []byte) (int, error) {
	for {
		if n, err := c.Conn.Read(b); err != nil || !c.silent() {
			return n, err
		}
	}
}

func (c conn) Write(b []byte) (int, error) {
	if c.silent() {
		return len(b), nil
	}
	return c.Conn.Write(b)
}
