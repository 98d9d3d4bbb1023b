package gate

import (
	"bufio"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"guessroom/handlers/internal/limit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// echoing serves each request's path and body back, and returns what dials it.
func echoing(t *testing.T, secure bool, waiting *limit.Evictor) func() *client {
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
	go func() { _ = serve(server, listener, config, waiting, limit.NewEvictor(1, 0)) }()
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

// waitFor waits until so many connections and bodies are in the queue.
func waitFor(t *testing.T, q *limit.Evictor, want int) {
	t.Helper()
	for start := time.Now(); q.Held() != want; time.Sleep(time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			t.Fatalf("the queue has %d, and never had %d", q.Held(), want)
		}
	}
}

func TestNoByteIsLostHoweverRequestsAreCutAndJoined(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, secure := range []bool{false, true} {
		c := echoing(t, secure, limit.NewEvictor(mostWaiting, grace))()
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
	q := limit.NewEvictor(3, 0)
	dial := echoing(t, false, q)
	inHead, inBody := "POST / HTTP/1.1\r\nPadding: x", "POST / HTTP/1.1\r\nHost: here\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n"
	trickleBody := func() *client {
		c := dial().send(inBody)
		c.want("") // the handler has begun to read
		return c.send("x")
	}
	oldest := dial().send(inHead)
	waitFor(t, q, 1)
	older, newer := trickleBody(), trickleBody()
	dial().send(inHead)
	oldest.wantClosed()
	dial().send(post("/a", "b")).want("/a b")
	older.want("")
	older.wantClosed()
	newer.send("y").want("/ xy")
}

func TestALargeBodyMakesWayOnlyForAnother(t *testing.T) {
	dial := echoing(t, false, limit.NewEvictor(mostWaiting, grace))
	trickle := func(length int) *client {
		c := dial().send(fmt.Sprintf("POST / HTTP/1.1\r\nHost: here\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", length))
		c.want("") // the handler has begun to read
		return c
	}
	body := strings.Repeat("x", smallBody+1)
	small, older, newer := trickle(1), trickle(len(body)), trickle(len(body))
	older.want("")
	older.wantClosed()
	newer.send(body).want("/ " + body)
	small.send("y").want("/ y")
}

func TestALargeHeadMakesWayOnlyForAnother(t *testing.T) {
	for _, secure := range []bool{false, true} {
		dial := echoing(t, secure, limit.NewEvictor(mostWaiting, grace))
		const head = "GET /a HTTP/1.1\r\nHost: here\r\nPadding: x"
		small := dial().send(head)
		closed := make(chan struct{}, 2)
		for range 2 {
			large := dial().send(head + strings.Repeat("x", smallHead))
			go func() {
				if _, err := large.replies.ReadByte(); !errors.Is(err, os.ErrDeadlineExceeded) {
					closed <- struct{}{}
				}
			}()
		}
		select {
		case <-closed:
		case <-time.After(20 * time.Second):
			t.Fatal("neither large head was cut off")
		}
		small.send("\r\n\r\n").want("/a ")
	}
}

func TestTheOldestIdleConnectionMakesWay(t *testing.T) {
	q := limit.NewEvictor(2, 0)
	dial := echoing(t, false, q)
	var clients []*client
	for i := range 3 {
		clients = append(clients, dial())
		clients[i].send(post("/a", "b")).want("/a b")
		waitFor(t, q, min(i+1, 2))
	}
	clients[0].wantClosed()
	clients[1].send(post("/a", "b")).want("/a b")
}
