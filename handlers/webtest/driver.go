package webtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// A Window is a browser other than Chromium, driven by W3C WebDriver. Its methods
// do what a Tab's do.
type Window struct {
	t       testing.TB
	session string // the session's address
}

// call sends a command, and decodes its value into result unless that is nil.
func (w *Window) call(method, path string, params Fields, result any) error {
	var body []byte
	if params != nil {
		body, _ = json.Marshal(params) // they are literals
	}
	req, err := http.NewRequest(method, w.session+path, bytes.NewReader(body)) //nolint:noctx // the last call comes after the test's context has ended
	if err != nil {
		return err
	}
	resp, err := (&http.Client{Timeout: 2 * patience}).Do(req)
	if err != nil {
		return err
	}
	defer func() { _ = resp.Body.Close() }()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(resp.Body).Decode(&reply); err != nil {
		return err
	}
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %s: %.400s", method, path, reply.Value)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(reply.Value, result)
}

func (w *Window) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *Window) post(path string, params Fields) {
	w.t.Helper()
	w.must(w.call(http.MethodPost, path, params, nil))
}

// As gives the window a client's token as its cookie, and opens a path of its room.
func (w *Window) As(c *Client, path string) {
	w.t.Helper()
	w.post("/url", Fields{"url": c.URL("/")}) // a cookie can be set only for the site that is showing
	w.must(w.call(http.MethodDelete, "/cookie", nil, nil))
	w.post("/cookie", Fields{"cookie": Fields{"name": "guessroom", "value": c.Token, "path": "/"}})
	w.post("/url", Fields{"url": c.URL(path)})
}

// Resize changes the viewport, as far as the browser lets a window shrink.
func (w *Window) Resize(size Size) {
	w.t.Helper()
	var frame [2]int64
	w.must(json.Unmarshal([]byte(w.Until("[outerWidth - innerWidth, outerHeight - innerHeight]")), &frame))
	w.post("/window/rect", Fields{"width": size.Width + frame[0], "height": size.Height + frame[1]})
	w.Until(fmt.Sprintf("innerHeight === %d", size.Height))
}

func (w *Window) eval(expression string) (string, error) {
	var value json.RawMessage
	err := w.call(http.MethodPost, "/execute/sync", Fields{"script": "return " + expression, "args": []any{}}, &value)
	return asText(value), err
}

// Until waits for a JavaScript expression to be truthy, and returns its value.
func (w *Window) Until(expression string) string {
	w.t.Helper()
	value, err := until(w.eval, expression)
	w.must(err)
	return value
}

// Click presses the mouse on an element.
func (w *Window) Click(selector string) {
	w.t.Helper()
	var at [2]float64
	w.must(json.Unmarshal([]byte(w.Until(middleOf(selector))), &at))
	w.post("/actions", Fields{"actions": []Fields{{"type": "pointer", "id": "mouse", "actions": []Fields{
		{"type": "pointerMove", "x": int(at[0]), "y": int(at[1]), "duration": 0},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	}}}})
}

// Shoot saves a picture in the folder that SHOTS names, if it names one.
func (w *Window) Shoot(name string) {
	w.t.Helper()
	if folder := os.Getenv("SHOTS"); folder != "" {
		var picture []byte
		w.must(w.call(http.MethodGet, "/screenshot", nil, &picture))
		w.must(os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o600)) //nolint:gosec // whoever runs the tests names it
	}
}

// openWindow waits for the driver at an address, and has it start its browser.
func openWindow(t testing.TB, address string, capabilities Fields) *Window {
	t.Helper()
	w := &Window{t: t, session: "http://" + address}
	for start := time.Now(); w.call(http.MethodGet, "/status", nil, nil) != nil; time.Sleep(25 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatal("the driver never answers")
		}
	}
	var session struct{ SessionID string }
	w.must(w.call(http.MethodPost, "/session", Fields{"capabilities": Fields{"alwaysMatch": capabilities}}, &session))
	w.session += "/session/" + session.SessionID
	t.Cleanup(func() { _ = w.call(http.MethodDelete, "", nil, nil) }) // which ends the browser
	return w
}
