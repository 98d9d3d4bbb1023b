package webtest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A Tab is used as a person would use it. Its test fails if the page logs an
// error or a warning, which includes any breach of the security policy.
type Tab struct {
	t       testing.TB
	ctx     context.Context
	close   func()
	name    string
	framed  bool
	inert   bool // scripts are off
	clicked click

	mu        sync.Mutex
	tolerated []string
	logged    []string
}

type click struct {
	selector string
	at       [2]float64
	when     time.Time
}

const (
	// doubleTap is how long a page ignores a control that has appeared under the finger.
	doubleTap = 500 * time.Millisecond
	// fingerWidth is how near that is, and a little more, since a page rounds a click's place.
	fingerWidth = 26
)

func newTab(parent context.Context, t testing.TB, name string, size Size, options ...chromedp.ContextOption) *Tab {
	t.Helper()
	ctx, stop := chromedp.NewContext(parent, options...)
	tab := &Tab{t: t, ctx: ctx, close: stop, name: name}
	messages := chromedp.Console(ctx)
	go func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			tab.note(m)
		}
	}()
	t.Cleanup(func() {
		stop()
		tab.mu.Lock()
		defer tab.mu.Unlock()
		for _, text := range tab.logged {
			t.Errorf("%s's console: %s", name, text)
		}
	})
	tab.Resize(size)
	Call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	return tab
}

func (tab *Tab) note(m chromedp.ConsoleMessage) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	if m.Type != "error" && m.Type != "warning" && !m.IsException() {
		return
	}
	for _, text := range tab.tolerated {
		if strings.Contains(m.Text, text) {
			return
		}
	}
	tab.logged = append(tab.logged, m.String())
}

// Tolerate lets pass the messages that hold any of the texts. Chromium itself
// logs every refused request and failed connection.
func (tab *Tab) Tolerate(texts ...string) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	tab.tolerated = append(tab.tolerated, texts...)
}

// Sibling opens another tab in the same profile.
func (tab *Tab) Sibling(name string, size Size) *Tab {
	tab.t.Helper()
	return newTab(tab.ctx, tab.t, name, size)
}

// Close closes the tab. The first tab of a profile takes its siblings with it.
func (tab *Tab) Close() { tab.close() }

func (tab *Tab) must(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatalf("%s: %v", tab.name, err)
	}
}

func (tab *Tab) do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	tab.must(chromedp.Do(ctx, steps...))
}

// Call sends the tab a DevTools command.
func Call[P, R any](tab *Tab, command cdp.Command[P, R], params P) R {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	tab.must(err)
	return result
}

// Resize changes the viewport.
func (tab *Tab) Resize(size Size) {
	tab.t.Helper()
	tab.do(chromedp.EmulateViewport(size.Width, size.Height))
}

// Prefer sets media features, as names and values in turn, and resets the rest.
func (tab *Tab) Prefer(features ...string) {
	tab.t.Helper()
	var params emulation.SetEmulatedMediaParams
	for i := 0; i < len(features); i += 2 {
		params.Features = append(params.Features, &emulation.MediaFeature{Name: features[i], Value: features[i+1]})
	}
	Call(tab, emulation.SetEmulatedMedia, params)
}

// DisableScripts turns JavaScript off for the pages that the tab loads.
func (tab *Tab) DisableScripts() *Tab {
	tab.t.Helper()
	Call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	tab.inert = true
	return tab
}

// Prepare runs a script in each page that the tab loads, before the page's own.
func (tab *Tab) Prepare(script string) *Tab {
	tab.t.Helper()
	Call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	return tab
}

// Go loads an address.
func (tab *Tab) Go(address string) *Tab {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	err := chromedp.Do(ctx, chromedp.Navigate(address))
	if err != nil && strings.Contains(err.Error(), "ERR_ABORTED") { // the projector has just reloaded itself
		err = chromedp.Do(ctx, chromedp.Navigate(address))
	}
	tab.must(err)
	return tab
}

// As gives the tab a client's token as its cookie, and opens a path of its room.
func (tab *Tab) As(c *Client, path string) *Tab {
	tab.t.Helper()
	base, err := url.Parse(c.Base)
	tab.must(err)
	Call(tab, network.SetCookie, network.SetCookieParams{Name: "guessroom", Value: c.Token, URL: base.String()})
	return tab.Go(c.URL(path))
}

// SaveDownloads has the tab's profile save what it downloads in a folder.
func (tab *Tab) SaveDownloads(folder string) {
	tab.t.Helper()
	profile := chromedp.FromContext(tab.ctx).BrowserContextID
	Call(tab, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder, BrowserContextID: profile})
}

// Client returns a program that has the tab's token, in the host's room.
func (tab *Tab) Client(host *Client) *Client {
	tab.t.Helper()
	c := host.Stranger()
	for _, cookie := range Call(tab, network.GetCookies, network.GetCookiesParams{}).Cookies {
		if cookie.Name == "guessroom" {
			c.Token = cookie.Value
		}
	}
	return c
}

// Eval returns the value of a JavaScript expression, as JSON unless it is a string.
func (tab *Tab) Eval(expression string) string {
	tab.t.Helper()
	value, err := tab.eval(expression)
	tab.must(err)
	return value
}

func (tab *Tab) eval(expression string) (string, error) {
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	world, err := tab.world(ctx)
	if err != nil {
		return "", err
	}
	inWorld := func(p *runtime.EvaluateParams) { p.ContextID = world }
	object, err := chromedp.Run(ctx, chromedp.Evaluate[*runtime.RemoteObject](expression, inWorld, chromedp.EvalAsValue, chromedp.EvalAwaitPromise))
	if err != nil {
		return "", err
	}
	return asText(object.Value), nil
}

func asText(value []byte) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// Until waits for a JavaScript expression to be truthy, and returns its value.
func (tab *Tab) Until(expression string) string {
	tab.t.Helper()
	value, err := until(tab.eval, expression)
	tab.must(err)
	return value
}

func until(eval func(string) (string, error), expression string) (string, error) {
	for start := time.Now(); ; time.Sleep(25 * time.Millisecond) {
		// An error is expected while the tab is between two pages.
		value, err := eval("document.readyState === 'complete' && (" + expression + ") || ''")
		if value != "" {
			return value, nil
		}
		if time.Since(start) > patience {
			text, _ := eval(`document.body.innerText.replace(/\s+/g, " ").slice(0, 600)`)
			return "", errors.Join(fmt.Errorf("never true: %s\nThe page says:\n%s", expression, text), err)
		}
	}
}

// Sees waits until the first element that a selector matches shows the text,
// give or take white space.
func (tab *Tab) Sees(selector, text string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf(`(e => e?.checkVisibility() && e.innerText.replace(/\s/g, "").includes(%q))(document.querySelector(%q))`,
		strings.Join(strings.Fields(text), ""), selector))
}

// Count waits until a selector matches so many elements.
func (tab *Tab) Count(selector string, n int) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf("document.querySelectorAll(%q).length === %d", selector, n))
}

// Live waits until the page has had its first frame.
func (tab *Tab) Live() *Tab {
	tab.t.Helper()
	tab.Count("#live[data-connected=true]", 1)
	return tab
}

// Click presses the mouse on an element, once nothing covers it and it would not
// count as a double tap.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	at, last := tab.middle(selector), tab.clicked
	if selector != last.selector && math.Hypot(at[0]-last.at[0], at[1]-last.at[1]) < fingerWidth {
		time.Sleep(time.Until(last.when.Add(doubleTap)))
		at = tab.middle(selector)
	}
	tab.do(chromedp.MouseClickXY(at[0], at[1]))
	tab.clicked = click{selector, at, time.Now()}
}

// Drag presses the mouse on an element, moves it so far down, and lets go.
func (tab *Tab) Drag(selector string, down float64) {
	tab.t.Helper()
	at := tab.middle(selector)
	for i, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseMoved", "mouseReleased"} {
		Call(tab, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: at[0], Y: at[1] + down*float64(min(i, 1)), Button: "left", Buttons: 1, ClickCount: 1})
	}
}

// Roll turns the mouse's wheel over an element.
func (tab *Tab) Roll(selector string, down float64) {
	tab.t.Helper()
	at := tab.middle(selector)
	Call(tab, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseWheel", X: at[0], Y: at[1], DeltaX: 0.01, DeltaY: down}) // a zero would be left out, and both are needed
}

func (tab *Tab) middle(selector string) (at [2]float64) {
	tab.t.Helper()
	tab.settle()
	tab.must(json.Unmarshal([]byte(tab.Until(middleOf(selector))), &at))
	return at
}

// settle waits for the events that the page has queued. Chromium holds them back after a click, until it
// has drawn a frame. A fold's toggle is one, and scrolls the page from under a click that was aimed before it.
func (tab *Tab) settle() {
	tab.t.Helper()
	if !tab.inert {
		tab.Until("new Promise(wake => setTimeout(() => wake(true)))")
	}
}

// middleOf is an expression for where to click an element, once it can be clicked.
func middleOf(selector string) string {
	return fmt.Sprintf(`(e => {
		if (!e || e.closest(".htmx-request") || e.matches("[data-cooling] form button:not([type=button])")) return;
		for (const block of ["nearest", "center"]) {
			e.scrollIntoView({block});
			const r = e.getBoundingClientRect(), at = [r.x + r.width / 2, r.y + r.height / 2];
			if (e.contains(document.elementFromPoint(...at))) return at;
		}
	})(document.querySelector(%q))`, selector)
}

// Pegs taps a code's pegs on the pad.
func (tab *Tab) Pegs(code string) {
	tab.t.Helper()
	for _, peg := range code {
		tab.Click(fmt.Sprintf(`[data-peg="%c"]`, peg))
	}
}

// Press types on the keyboard.
func (tab *Tab) Press(keys string) {
	tab.t.Helper()
	tab.Count("[data-cooling]", 0)
	tab.do(chromedp.KeyEvent(keys))
}

// Fill replaces a field's text by typing.
func (tab *Tab) Fill(selector, text string) {
	tab.t.Helper()
	tab.Click(selector)
	tab.Eval("document.activeElement.select()")
	tab.Press(text)
}

// Choose picks a select's option by its label.
func (tab *Tab) Choose(selector, label string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf(`(o => o && (o.selected = true))([...document.querySelector(%q).options].find(o => o.text === %q))`, selector, label))
}

// Pick picks a select's option by its value, and tells the page as a person's choice would.
func (tab *Tab) Pick(selector, value string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf(`(s => s?.checkVisibility() && (s.value = %[2]q, s.value === %[2]q) && s.dispatchEvent(new Event("change", {bubbles: true})))(document.querySelector(%[1]q))`, selector, value))
}

// Under opens a fold if it is shut, and clicks something in it.
func (tab *Tab) Under(fold, selector string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf(`document.querySelector(%q) !== null`, selector))
	if tab.Eval(fmt.Sprintf(`document.querySelector(%q).open`, fold)) != "true" {
		tab.Click(fold + " > summary")
	}
	tab.Click(selector)
}

// Picture returns what the tab shows, as PNG.
func (tab *Tab) Picture() []byte {
	tab.t.Helper()
	return Call(tab, page.CaptureScreenshot, page.CaptureScreenshotParams{}).Data
}

// Shoot saves a picture in the folder that SHOTS names, if it names one.
func (tab *Tab) Shoot(name string) {
	tab.t.Helper()
	if folder := os.Getenv("SHOTS"); folder != "" {
		tab.must(os.WriteFile(filepath.Join(folder, name+".png"), tab.Picture(), 0o600)) //nolint:gosec // whoever runs the tests names it
	}
}
