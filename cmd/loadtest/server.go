package main

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// setup is how the server is run.
type setup struct {
	Pin     bool   `default:"true" negatable:"" help:"Keep the server to core 0 and this program to core 1."`
	Memory  int    `placeholder:"MB" help:"Cap the server's memory, so that it dies past this."`
	Profile string `placeholder:"FOLDER" help:"Save profiles of the measured window here."`
	TLS     bool   `help:"Serve HTTPS, with a certificate made for the run."`
	Binary  string `placeholder:"FILE" help:"Run this server instead of building one."`
}

// A server is a process of our own, with a data folder of its own.
type server struct {
	command          []string
	binary, folder   string
	address, metrics string // on loopback
	process          *exec.Cmd
	trust            *tls.Config // nil for plain HTTP
}

// start runs the server with its default settings, but for any flags given.
func (o setup) start(ctx context.Context, flags ...string) (*server, error) {
	s, err := o.install(ctx, flags...)
	if err != nil {
		return nil, err
	}
	if err := s.launch(ctx); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// install returns a server that is ready to launch, and has no data yet.
func (o setup) install(ctx context.Context, flags ...string) (_ *server, err error) {
	folder, err := os.MkdirTemp("", "guessroom-load-")
	if err != nil {
		return nil, err
	}
	s := &server{folder: folder, address: "127.0.0.1:0"}
	defer func() {
		if err != nil {
			s.close()
		}
	}()
	if o.Binary == "" {
		o.Binary = filepath.Join(folder, "guessroom")
		if err := run(ctx, "env", "CGO_ENABLED=0", "go", "build", "-o", o.Binary, "guessroom/cmd/web"); err != nil {
			return nil, err
		}
	}
	if o.Pin {
		if err := run(ctx, "taskset", "--all-tasks", "--cpu-list", "--pid", "1", strconv.Itoa(os.Getpid())); err != nil {
			return nil, fmt.Errorf("%w; without two cores, use --no-pin", err)
		}
		runtime.GOMAXPROCS(1)
		s.command = []string{"taskset", "--cpu-list", "0"}
	}
	if o.Memory > 0 {
		s.command = append(s.command, "prlimit", fmt.Sprintf("--data=%d", o.Memory*1_000_000))
	}
	if o.Profile != "" {
		flags = append(flags, "--metrics=127.0.0.1:0")
	}
	if o.TLS {
		file := filepath.Join(folder, "tls.pem")
		s.trust, err = writeCertificate(file)
		if err != nil {
			return nil, err
		}
		flags = append(flags, "--tls-cert", file, "--tls-key", file)
	}
	s.binary = o.Binary
	s.command = append(append(s.command, o.Binary, "--data", s.data(), "--log-level=warn"), flags...)
	return s, nil
}

// data returns the path of the server's data folder.
func (s *server) data() string { return filepath.Join(s.folder, "data") }

func run(ctx context.Context, command ...string) error {
	if out, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput(); err != nil { //nolint:gosec // our own commands
		return fmt.Errorf("%s: %w: %s", strings.Join(command, " "), err, out)
	}
	return nil
}

// launch starts the process, on its old port if it had one. Any flags are for this launch only.
func (s *server) launch(ctx context.Context, flags ...string) error {
	arguments := slices.Concat(s.command[1:], flags, []string{"--listen", s.address})
	s.process = exec.CommandContext(ctx, s.command[0], arguments...) //nolint:gosec // our own command
	s.process.Stderr = os.Stderr
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "GUESSROOM_") {
			s.process.Env = append(s.process.Env, variable)
		}
	}
	banner, err := s.process.StdoutPipe()
	if err == nil {
		err = s.process.Start()
	}
	if err != nil {
		s.process = nil
		return err
	}
	for lines := bufio.NewScanner(banner); lines.Scan(); {
		switch what, address, _ := strings.Cut(lines.Text(), "://"); {
		case lines.Text() == "":
			return nil
		case strings.Contains(what, "Metrics"):
			s.metrics = strings.TrimSuffix(address, "/metrics")
		case address != "":
			s.address = address
		}
	}
	return errors.New("the server did not start")
}

// url returns the server's address under the scheme "http" or "ws", or its secure form.
func (s *server) url(scheme string) string {
	if s.trust != nil {
		scheme += "s"
	}
	return scheme + "://" + s.address
}

// kill is kill -9.
func (s *server) kill() {
	if s.process != nil {
		_, _ = s.process.Process.Kill(), s.process.Wait() // both report only that it has ended
	}
}

// stop asks the server to end, as an operator does, and waits until it has.
func (s *server) stop() {
	if s.process != nil {
		_, _ = s.process.Process.Signal(syscall.SIGTERM), s.process.Wait() // it may have ended already, and logs its own faults
	}
}

func (s *server) restart(ctx context.Context, flags ...string) error {
	s.stop()
	return s.launch(ctx, flags...)
}

func (s *server) close() {
	s.kill()
	_ = os.RemoveAll(s.folder) // it is in the system's temporary folder
}

// ask gets a path from the address for metrics.
func (s *server) ask(ctx context.Context, path string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+s.metrics+path, nil)
	if err != nil {
		return nil, err
	}
	request.Close = true
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = reply.Body.Close() }()
	return io.ReadAll(reply.Body)
}

// profile saves the CPU's for some seconds from now, and then the heap's.
func (s *server) profile(ctx context.Context, folder string, seconds int) error {
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return err
	}
	save := func(name, path string) error {
		data, err := s.ask(ctx, "/debug/pprof/"+path)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, name), data, 0o600)
	}
	return errors.Join(save("cpu.pprof", "profile?seconds="+strconv.Itoa(seconds)), save("heap.pprof", "heap?gc=1"))
}
