package webtest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

// Missing skips a test that needs something this machine lacks. In CI it fails
// instead. "make test" prints what is noted in the file named by SKIP_LOG.
func Missing(t testing.TB, what, remedy string) {
	t.Helper()
	message := fmt.Sprintf("the tests that need %s, which is missing. %s", what, remedy)
	if os.Getenv("CI") == "true" {
		t.Fatal("CI may not skip " + message)
	}
	if log, err := os.OpenFile(os.Getenv("SKIP_LOG"), os.O_APPEND|os.O_WRONLY, 0); err == nil { //nolint:gosec // the Makefile names it
		_, _ = fmt.Fprintln(log, "SKIPPED: "+message)
		_ = log.Close()
	}
	t.Skip(message)
}

// skipIfShort keeps browsers and other programs out of "make quick".
func skipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it needs another program")
	}
}

// Need returns the path of a program, which the Debian package installs.
func Need(t testing.TB, program, debian string) string {
	t.Helper()
	skipIfShort(t)
	for _, name := range []string{program, "/usr/sbin/" + program} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, program, "Install it (on Debian: apt-get install "+debian+").")
	return ""
}

// SchoolHost is a host name that the Browser maps to loopback. Unlike
// localhost, plain HTTP to it is not a secure context.
const SchoolHost = "games.school.test"

// A Browser is a real Chromium, which stops when its test ends.
type Browser struct {
	t   testing.TB
	ctx context.Context
}

// NewBrowser starts the Chromium that CHROMIUM names, or else one on the PATH.
// The headless shell comes first: it is the same engine, and takes far less CPU.
func NewBrowser(t testing.TB, more ...chromedp.ExecAllocatorOption) *Browser {
	t.Helper()
	skipIfShort(t)
	path := ""
	for _, name := range []string{"chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"} {
		if found, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), name)); err == nil && path == "" {
			path = found
		}
	}
	if path == "" {
		Missing(t, "Chromium", "Install it (on Debian: apt-get install chromium-headless-shell), or set CHROMIUM to its path.")
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it cannot start as root with one
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		// A test's pages are too short-lived to repay optimising compilers, or more processes.
		chromedp.Flag("js-flags", "--max-opt=1"),
		chromedp.Flag("in-process-gpu", true),
		chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.IgnoreCertErrors, // it reaches only loopback; Clients check the tests' certificates
		chromedp.Flag("host-resolver-rules", "MAP "+SchoolHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	}, more)
	ctx, err := launch(t, options)
	if err != nil { // Chromium itself crashes now and then as it starts.
		ctx, err = launch(t, options)
	}
	if err != nil {
		t.Fatalf("start %s: %v", path, err)
	}
	return &Browser{t: t, ctx: ctx}
}

// launch starts a browser that ends with the test.
func launch(t testing.TB, options []chromedp.ExecAllocatorOption) (context.Context, error) {
	ctx, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(ctx)
	t.Cleanup(func() { stop(); stopAllocator() })
	return ctx, chromedp.Do(ctx)
}

// LayoutOnly has a Browser lay pages out but never paint them, which saves a quarter of its work.
// It can then take no picture, so the option does nothing while SHOTS is set.
func LayoutOnly() chromedp.ExecAllocatorOption {
	return chromedp.Flag("disable-threaded-compositing", os.Getenv("SHOTS") == "")
}

// A Size is a viewport, in CSS pixels.
type Size struct{ Width, Height int64 }

// The screens that Guessroom is designed for.
var (
	Phone     = Size{360, 640}
	Sideways  = Size{667, 340}
	Laptop    = Size{1366, 768}
	Projector = Size{1280, 720}
)

// Device opens a tab in a profile of its own, which shares no cookies.
func (b *Browser) Device(name string, size Size) *Tab {
	b.t.Helper()
	return newTab(b.ctx, b.t, name, size, chromedp.WithNewBrowserContext())
}
