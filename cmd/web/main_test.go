package main

import (
	"bufio"
	"bytes"
	"context"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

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
	cmd.Env = append(os.Environ(), "BE_GUESSROOM=1", "GORACE=halt_on_error=1 atexit_sleep_ms=0")
	return cmd
}

// A process is a running server.
type process struct {
	t          *testing.T
	data, base string
	cmd        *exec.Cmd
	log        bytes.Buffer
}

func start(t *testing.T) *process {
	t.Helper()
	p := &process{t: t, data: t.TempDir(), base: "http://127.0.0.1:0"}
	p.start()
	t.Cleanup(func() {
		if p.kill(); p.log.Len() > 0 {
			t.Errorf("the server logged:\n%s", &p.log)
		}
	})
	return p
}

// start runs the server, on its old port if it had one, and waits for its banner.
func (p *process) start() {
	p.t.Helper()
	p.cmd = command(p.t, "--listen", strings.TrimPrefix(p.base, "http://"))
	p.cmd.Env = append(p.cmd.Env, "GUESSROOM_DATA="+p.data)
	p.cmd.Stderr = &p.log
	out, err := p.cmd.StdoutPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		p.t.Fatal(err)
	}
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if _, address, ok := strings.Cut(lines.Text(), "On this computer: "); ok {
			p.base = address
			return
		}
	}
	p.t.Fatalf("no address was printed: %v\n%s", p.cmd.Wait(), &p.log)
}

// kill is kill -9.
func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}

func TestTerminatingTellsPagesToComeBack(t *testing.T) {
	p := start(t)
	host := webtest.Host(t, p.base)
	socket := host.Socket("")
	socket.Until("Your room is open")
	if err := p.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if _, err := socket.Read(); err == nil || !strings.Contains(err.Error(), "1012") {
		t.Errorf("the socket ended with %v", err)
	}
	if err := p.cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestCommandLine(t *testing.T) {
	busy := strings.TrimPrefix(start(t).base, "http://")
	for _, c := range []struct {
		args  string
		fails bool
		want  string
	}{
		{"--version", false, "guessroom dev\n"},
		{"serve --help", false, "$GUESSROOM_BASE_URL"},
		{"--listen " + busy, true, "choose another address with --listen"},
		{"--max-players 0", true, "1 or more"},
		{"--base-url school.example", true, "must look like https://school.example"},
		{"--listen 127.0.0.1:0 --data " + os.Args[0], true, "make the data folder"},
	} {
		out, err := command(t, strings.Fields(c.args)...).CombinedOutput()
		if (err != nil) != c.fails || !strings.Contains(string(out), c.want) || (c.fails && bytes.Count(out, []byte("\n")) != 1) {
			t.Errorf("%s: %v, saying %q; want %q", c.args, err, out, c.want)
		}
	}
}
