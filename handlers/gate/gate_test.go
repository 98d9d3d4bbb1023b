package gate

import (
	"bufio"
	"crypto/tls"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// echoing serves each request's path and body back, and returns what dials it.
func echoing(t *testing.T, secure bool, idle, arriving int) func() *client {
	var config *tls.Config
	if secure {
		lender := httptest.NewTLSServer(nil)
		config = &tls.Config{Certificates: lender.TLS.Certificates}
		lender.Close()
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := &http.Server{ReadHeaderTimeout: time.Minute, IdleTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, err := io.ReadAll(r.Body); err == nil && (r.TLS != nil) == secure {
			_, _ = fmt.Fprintf(w, "%s %s", r.URL.Path, body)
		}
	})}
	go func() { _ = serve(server, listener, config, idle, arriving) }()
	t.Cleanup(func() { _ = server.Close() })
	return func() *client {
		conn, err := net.Dial("tcp", listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		if secure {
			conn = tls.Client(conn, &tls.Config{InsecureSkipVerify: true})
		}
		t.Cleanup(func() { _ = conn.Close() })
		_ = conn.SetDeadline(time.Now().Add(30 * time.Second))
		return &client{t, conn, bufio.NewReader(conn)}
	}
}

type client struct {
	t *testing.T
	net.Conn
	replies *bufio.Reader
}

func post(path, body string) string {
	return fmt.Sprintf("POST %s HTTP/1.1\r\nHost: here\r\nContent-Length: %d\r\n\r\n%s", path, len(body), body)
}

func (c *client) send(text string) *client {
	c.t.Helper()
	if _, err := io.WriteString(c, text); err != nil {
		c.t.Fatal(err)
	}
	return c
}

func (c *client) want(text string) {
	c.t.Helper()
	reply, err := http.ReadResponse(c.replies, nil)
	if err != nil {
		c.t.Fatalf("waiting for %.40q: %v", text, err)
	}
	defer func() { _ = reply.Body.Close() }()
	if got, _ := io.ReadAll(reply.Body); string(got) != text {
		c.t.Fatalf("got %.80q, want %.80q", got, text)
	}
}

func (c *client) wantClosed() {
	c.t.Helper()
	if _, err := c.replies.ReadByte(); err == nil || strings.Contains(err.Error(), "timeout") {
		c.t.Fatalf("the connection is still open (%v)", err)
	}
}

// waitForServing waits until net/http has so many connections.
func waitForServing(t *testing.T, want int) {
	t.Helper()
	stacks := make([]byte, 1<<20)
	for start := time.Now(); strings.Count(string(stacks[:runtime.Stack(stacks, true)]), "net/http.(*conn).serve(") != want; time.Sleep(time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			t.Fatalf("net/http never had %d connections", want)
		}
	}
}

func TestAnIdleConnectionIsTakenFromTheServerAndGivenBack(t *testing.T) {
	for _, secure := range []bool{false, true} {
		c := echoing(t, secure, mostIdle, mostArriving)()
		for range 3 {
			c.send(post("/a", "b")).want("/a b")
			waitForServing(t, 0)
		}
	}
}

func TestNoByteIsLostHoweverRequestsAreCutAndJoined(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, secure := range []bool{false, true} {
		c := echoing(t, secure, mostIdle, mostArriving)()
		for n := range 150 {
			body := strings.Repeat("x", []int{0, 1, 4096 - 54, 4096, 9000}[rng.IntN(5)])
			first, second := post("/1", body), post("/2", body)
			early := min(len(second), []int{0, 1, 2, 3, 4, 5, 30, 60, 10_000}[n%9])
			c.send(first + second[:early]).want("/1 " + body)
			time.Sleep(time.Duration(rng.IntN(2)) * time.Millisecond)
			c.send(second[early:]).want("/2 " + body)
		}
	}
}

func TestTheOldestTricklingRequestMakesWay(t *testing.T) {
	const padding = 10_000
	dial := echoing(t, false, mostIdle, 3*(linkWeight+padding*byteWeight)-1)
	inHead, inBody := "POST / HTTP/1.1\r\nPadding: "+strings.Repeat("x", padding), post("/", strings.Repeat("x", padding+1))
	oldest := dial().send(inHead)
	waitForServing(t, 1)
	next := dial().send(inBody[:len(inBody)-1])
	waitForServing(t, 2)
	dial().send(inHead)
	oldest.wantClosed()
	dial().send(post("/a", "b")).want("/a b")
	next.send("x").want("/ " + strings.Repeat("x", padding+1))
}

func TestTheOldestIdleConnectionMakesWay(t *testing.T) {
	dial := echoing(t, false, 2*linkWeight, mostArriving)
	clients := []*client{dial(), dial(), dial()}
	for _, c := range clients {
		c.send(post("/a", "b")).want("/a b")
		waitForServing(t, 0)
	}
	clients[0].wantClosed()
	clients[1].send(post("/a", "b")).want("/a b")
}

func TestACrowdIsLetInNoFasterThanItIsServedOrStalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ls := &lines{arriving: line{most: 6 * linkWeight}}
		links := []*link{{lines: ls}, {lines: ls}, {lines: ls}}
		for _, l := range links {
			ls.join(&ls.arriving, l)
		}
		full := ls.crowded()
		links[0].arrived()
		served := ls.crowded()
		ls.join(&ls.arriving, links[0])
		time.Sleep(time.Second)
		if stalled := ls.crowded(); !full || served || stalled {
			t.Errorf("crowded when full: %v, once one is served: %v, once they have stalled: %v", full, served, stalled)
		}
	})
}
