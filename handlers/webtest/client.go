// Package webtest starts servers for tests, and drives them as programs and browsers do.
package webtest

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// patience bounds every wait, so that a fault fails a test instead of hanging
// it. It measures nothing.
const patience = 30 * time.Second

// Fields are a request's fields.
type Fields = map[string]any

// A Client is a program with one token, in at most one room.
type Client struct {
	T           testing.TB
	Base        string
	Token, Room string
	PIN         string // only a host has the PIN
	// Transport, unless it is nil, says how to dial and whom to trust.
	Transport *http.Transport
}

// A Reply is a response, read whole.
type Reply struct {
	Status int
	Header http.Header
	Body   string
}

// Host makes a room.
func Host(t testing.TB, base string) *Client {
	t.Helper()
	return (&Client{T: t, Base: base}).Open(nil)
}

// Open makes the client the host of a new room.
func (c *Client) Open(f Fields) *Client {
	c.T.Helper()
	reply := c.OK(c.Post("/rooms", f))
	c.Token, c.Room, c.PIN = reply.Text("token"), reply.Text("room"), reply.Text("pin")
	return c
}

// Join seats a new client in the host's room. It uses the form, so that the seat
// is a person's.
func (c *Client) Join(name string) *Client {
	c.T.Helper()
	player := c.Stranger()
	player.Token = rand.Text()
	if reply := player.Do(http.MethodPost, "/join", url.Values{"pin": {c.PIN}, "name": {name}}.Encode()); reply.Status != http.StatusSeeOther {
		c.T.Fatalf("status %d: %s", reply.Status, reply.Body)
	}
	return player
}

// Stranger returns a client without a token, which knows the room's id.
func (c *Client) Stranger() *Client {
	return &Client{T: c.T, Base: c.Base, Room: c.Room, Transport: c.Transport}
}

// URL returns a path's address. A path without a leading slash is in the room.
func (c *Client) URL(path string) string {
	switch {
	case strings.HasPrefix(path, "/"):
		return c.Base + path
	case path == "" || path[0] == '?':
		return c.Base + "/rooms/" + c.Room + path
	}
	return c.Base + "/rooms/" + c.Room + "/" + path
}

// Send makes a request with the given headers, as names and values in turn. It
// follows no redirect.
func (c *Client) Send(method, path, body string, headers ...string) (Reply, error) {
	req, err := http.NewRequestWithContext(c.T.Context(), method, c.URL(path), strings.NewReader(body))
	if err != nil {
		return Reply{}, err
	}
	req.Header = c.header(headers)
	if host := req.Header.Get("Host"); host != "" {
		req.Host = host
	}
	client := http.Client{Timeout: patience, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	if c.Transport != nil {
		client.Transport = c.Transport
	}
	resp, err := client.Do(req)
	if err != nil {
		return Reply{}, err
	}
	defer func() { _ = resp.Body.Close() }()
	data, err := io.ReadAll(resp.Body)
	return Reply{Status: resp.StatusCode, Header: resp.Header, Body: string(data)}, err
}

func (c *Client) header(pairs []string) http.Header {
	h := http.Header{}
	if c.Token != "" {
		h.Set("Authorization", "Bearer "+c.Token)
	}
	for i := 0; i < len(pairs); i += 2 {
		h.Set(pairs[i], pairs[i+1])
	}
	return h
}

// Do is Send for a request that must get an answer.
func (c *Client) Do(method, path, body string, headers ...string) Reply {
	c.T.Helper()
	reply, err := c.Send(method, path, body, headers...)
	if err != nil {
		c.T.Fatal(err)
	}
	return reply
}

// Get asks for JSON.
func (c *Client) Get(path string) Reply {
	c.T.Helper()
	return c.Do(http.MethodGet, path, "", "Accept", "application/json")
}

// Page asks for HTML.
func (c *Client) Page(path string) Reply {
	c.T.Helper()
	return c.Do(http.MethodGet, path, "")
}

// Post sends JSON and asks for JSON.
func (c *Client) Post(path string, f Fields) Reply {
	c.T.Helper()
	body, err := json.Marshal(f)
	if err != nil {
		c.T.Fatal(err)
	}
	return c.Do(http.MethodPost, path, string(body), "Accept", "application/json", "Content-Type", "application/json")
}

// OK fails the test unless the reply is a 200.
func (c *Client) OK(r Reply) Reply {
	c.T.Helper()
	if r.Status != http.StatusOK {
		c.T.Fatalf("status %d: %s", r.Status, r.Body)
	}
	return r
}

// View returns the client's view of its room.
func (c *Client) View() Reply {
	c.T.Helper()
	return c.OK(c.Get(""))
}

// Start starts a round. The options are names and values in turn.
func (c *Client) Start(game, setter string, options ...string) Reply {
	c.T.Helper()
	f := Fields{"game": game, "setter": setter}
	for option := range slices.Chunk(options, 2) {
		f[option[0]] = option[1]
	}
	return c.OK(c.Post("rounds", f))
}

// Move makes a move that must be legal.
func (c *Client) Move(move, value string) Reply {
	c.T.Helper()
	return c.OK(c.Post("moves", Fields{"move": move, "value": value}))
}

// Control gives an order that must be carried out.
func (c *Client) Control(action, value string) Reply {
	c.T.Helper()
	return c.OK(c.Post("controls", Fields{"action": action, "value": value}))
}

// At returns what stands in the JSON body at a path such as "players.0.name",
// or nil. The step "#" gives a list's length.
func (r Reply) At(path string) any {
	var v any
	decoder := json.NewDecoder(bytes.NewReader([]byte(r.Body)))
	decoder.UseNumber()
	if decoder.Decode(&v) != nil {
		return nil
	}
	for step := range strings.SplitSeq(path, ".") {
		object, _ := v.(map[string]any)
		list, isList := v.([]any)
		v = object[step]
		if i, err := strconv.Atoi(step); err == nil && i < len(list) {
			v = list[i]
		} else if isList && step == "#" {
			v = len(list)
		}
	}
	return v
}

// Text returns At as text: a string as it is, nil as "", and the rest as JSON.
func (r Reply) Text(path string) string {
	switch v := r.At(path).(type) {
	case nil:
		return ""
	case string:
		return v
	default:
		data, _ := json.Marshal(v) // it came from JSON
		return string(data)
	}
}

// Want checks paths and their Text, given in turn.
func (r Reply) Want(t testing.TB, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := r.Text(pairs[i]); got != pairs[i+1] {
			t.Errorf("%s = %q, want %q, in %.600s", pairs[i], got, pairs[i+1], r.Body)
		}
	}
}

// Refused checks that the reply is a refusal with the given status and code.
func (r Reply) Refused(t testing.TB, status int, code string) {
	t.Helper()
	if r.Status != status || r.Text("error.code") != code || !strings.HasSuffix(r.Text("error.message"), ".") {
		t.Errorf("got %d %.300s, want %d %s with a sentence", r.Status, r.Body, status, code)
	}
}
