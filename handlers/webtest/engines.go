package webtest

import (
	"bufio"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// NewFirefox starts the Firefox on the PATH, which stops when its test ends.
func NewFirefox(t testing.TB) *Window {
	t.Helper()
	skipIfShort(t)
	firefox, err := exec.LookPath("firefox")
	driver, driverErr := exec.LookPath("geckodriver")
	if err != nil || driverErr != nil {
		Missing(t, "Firefox with geckodriver", "Put both on the PATH. .ci/run installs Firefox 102 from conda-forge.")
	}
	// conda-forge's firefox is a script that starts this, and geckodriver takes only a program.
	if program, err := exec.LookPath(filepath.Join(filepath.Dir(firefox), "FirefoxApp", "firefox")); err == nil {
		firefox = program
	}
	// Whatever Firefox asks of any host but loopback ends here.
	nowhere := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(nowhere.Close)
	proxy := nowhere.Listener.Addr().String()

	host, port := freePort(t)
	keepRunning(t, command(t, driver, "--host", host, "--port", port))
	return openWindow(t, net.JoinHostPort(host, port), Fields{
		"proxy": Fields{"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy},
		"moz:firefoxOptions": Fields{"binary": firefox, "args": []string{"-headless"}, "prefs": Fields{
			"network.proxy.failover_direct":        false,
			"network.proxy.allow_bypass":           false,
			"network.connectivity-service.enabled": false,
			"network.dns.disablePrefetch":          true,
			"network.trr.mode":                     5, // no DNS over HTTPS
			"ui.prefersReducedMotion":              1,
		}},
	})
}

// NewWebKit starts WebKitGTK's own browser, on a display of its own. Both stop when
// the test ends.
func NewWebKit(t testing.TB) *Window {
	t.Helper()
	driver := Need(t, "WebKitWebDriver", "webkit2gtk-driver")
	xvfb := command(t, Need(t, "Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24")
	out, err := xvfb.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	keepRunning(t, xvfb)
	display, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb names no display: %v", err)
	}

	host, port := freePort(t)
	cmd := command(t, driver, "--host="+host, "--port="+port)
	cmd.Env = append(cmd.Env, "DISPLAY=:"+strings.TrimSpace(display), "GDK_BACKEND=x11", "WEBKIT_DISABLE_COMPOSITING_MODE=1")
	keepRunning(t, cmd)
	return openWindow(t, net.JoinHostPort(host, port), Fields{})
}

// command keeps a program away from the user's home and desktop.
func command(t testing.TB, program string, args ...string) *exec.Cmd {
	t.Helper()
	home, err := os.MkdirTemp("", "guessroom-browser")
	if err != nil {
		t.Fatal(err)
	}
	// A browser's last processes may still be writing there, which would fail t.TempDir.
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	cmd := exec.Command(program, args...) //nolint:gosec,noctx // it must outlive the test's context, to close its browser
	cmd.Env = append(os.Environ(), "HOME="+home, "DBUS_SESSION_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1")
	return cmd
}

func keepRunning(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if cmd.Process.Signal(syscall.SIGTERM) != nil {
			_ = cmd.Process.Kill()
		}
		_ = cmd.Wait()
	})
}

func freePort(t testing.TB) (host, port string) {
	t.Helper()
	l, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = l.Close() }()
	host, port, _ = net.SplitHostPort(l.Addr().String())
	return host, port
}
