package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"guessroom/handlers/webtest"
)

// TestMain lets the test binary stand in for guessroom, so that tests can run
// the real main, with the race detector, and kill it.
func TestMain(m *testing.M) {
	if os.Getenv("BE_GUESSROOM") != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func command(t *testing.T, args ...string) *exec.Cmd {
	// The test's context ends before its tabs close, which would see the server die.
	cmd := exec.CommandContext(context.WithoutCancel(t.Context()), os.Args[0], args...)
	cmd.Env = append(os.Environ(), "BE_GUESSROOM=1", "GORACE=halt_on_error=1 atexit_sleep_ms=0",
		"GUESSROOM_ACME_DIRECTORY=https://127.0.0.1:1/") // no test may reach a public authority
	return cmd
}

// succeeds runs a command, and returns what it printed.
func succeeds(t *testing.T, args ...string) string {
	t.Helper()
	out, err := command(t, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, out)
	}
	return string(out)
}

// fails runs a command that must fail with one line that holds the text.
func fails(t *testing.T, want string, args ...string) {
	t.Helper()
	cmd := command(t, args...)
	var out output
	cmd.Stdout, cmd.Stderr = &out, &out
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
	if err := cmd.Wait(); err == nil || !strings.Contains(out.String(), want) || strings.Count(out.String(), "\n") != 1 {
		t.Errorf("%v: %v, saying %q; want one line with %q", args, err, &out, want)
	}
}

// output is what a running process has printed.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(b []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(b)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// eventually waits for a condition. The deadline keeps a fault from hanging the test.
func eventually(t *testing.T, what fmt.Stringer, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting:\n%s", what)
		}
	}
}

// A process is a running server.
type process struct {
	t                   *testing.T
	data, listen        string
	args, env           []string
	base, banner, fault string // fault is what the test expects it to log as an error
	cmd                 *exec.Cmd
	log                 output
}

func start(t *testing.T, args ...string) *process {
	t.Helper()
	return (&process{t: t, data: t.TempDir(), listen: "127.0.0.1:0", args: args}).launch()
}

// launch is start for a process that the test has set up. Any line in its log
// that is not routine fails the test.
func (p *process) launch() *process {
	p.t.Helper()
	p.start()
	p.t.Cleanup(func() {
		p.kill()
		for line := range strings.Lines(p.log.String()) {
			if !regexp.MustCompile(`level"?[=:]"?(INFO|DEBUG)`).MatchString(line) && (p.fault == "" || !strings.Contains(line, p.fault)) {
				p.t.Errorf("the server logged: %s", line)
			}
		}
	})
	return p
}

// start runs the server, on its old port if it had one, and waits for its banner.
func (p *process) start() {
	p.t.Helper()
	p.cmd = command(p.t, append([]string{"--listen", p.listen}, p.args...)...)
	p.cmd.Env = append(append(p.cmd.Env, "GUESSROOM_DATA="+p.data), p.env...)
	p.cmd.Stderr = &p.log
	out, err := p.cmd.StdoutPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		p.t.Fatal(err)
	}
	p.banner = ""
	for lines := bufio.NewScanner(out); lines.Scan() && lines.Text() != ""; {
		p.banner += lines.Text() + "\n"
	}
	found := regexp.MustCompile(`https?://[^:]+:(\d+)\S*`).FindStringSubmatch(p.banner)
	if found == nil {
		p.t.Fatalf("no address was printed: %v\n%s", p.cmd.Wait(), &p.log)
	}
	p.base, p.listen = found[0], "127.0.0.1:"+found[1]
}

// kill is kill -9.
func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}

// stop is what systemd does.
func (p *process) stop() {
	p.t.Helper()
	if err := p.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		p.t.Fatal(err)
	}
	if err := p.cmd.Wait(); err != nil {
		p.t.Fatalf("%v\n%s", err, &p.log)
	}
}

// logs waits for the server to log the text.
func (p *process) logs(text string) {
	p.t.Helper()
	eventually(p.t, &p.log, func() bool { return strings.Contains(p.log.String(), text) })
}

// freePort is for a program that cannot say which port it has chosen.
func freePort(t *testing.T) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

// beside runs another program until the test ends, waits for it to listen, and
// returns what it prints.
func beside(t *testing.T, port string, env []string, program string, args ...string) *output {
	t.Helper()
	var out output
	cmd := exec.CommandContext(context.WithoutCancel(t.Context()), program, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), env...), &out, &out
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_, _ = cmd.Process.Kill(), cmd.Wait()
		if t.Failed() {
			t.Logf("%s said:\n%s", program, &out)
		}
	})
	eventually(t, &out, func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", "127.0.0.1:"+port)
		return err == nil && conn.Close() == nil
	})
	return &out
}

// race starts a round of MasterMind in which Ada has made one guess at 5555.
func race(t *testing.T, base string, options ...string) (host, ada *webtest.Client) {
	t.Helper()
	host = webtest.Host(t, base)
	ada = host.Join("Ada")
	host.Start("mastermind", "host", options...)
	host.Move("set", "5555")
	ada.Move("guess", "0123")
	return host, ada
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, name, text string) string {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}
