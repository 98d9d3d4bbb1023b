package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// addressFile is where a running server leaves its address, so that a container's
// health check need not be told the server's flags.
func (data folder) addressFile() string { return filepath.Join(string(data), "guessroom.address") }

// publish writes the address file, and returns what removes it.
func (at location) publish(data folder, log *slog.Logger) (withdraw func()) {
	if err := os.WriteFile(data.addressFile(), []byte(at.scheme+"://"+at.local+"\n"), 0o600); err != nil {
		log.Warn("guessroom healthcheck will need --listen", "error", err)
	}
	return func() { _ = os.Remove(data.addressFile()) } // a stale one only leads to a refused connection
}

type healthcheckCommand struct {
	Listen string `placeholder:"ADDRESS" help:"Where the server listens (default: where the one using --data does, or :8080)."`
}

// target returns the server's address.
func (c *healthcheckCommand) target(data folder) (*url.URL, error) {
	host, port, err := net.SplitHostPort(withColon(cmp.Or(c.Listen, ":8080")))
	if err != nil {
		return nil, fmt.Errorf("--listen is %q, but must look like :8080 or 127.0.0.1:8080", c.Listen)
	}
	noted, _ := os.ReadFile(data.addressFile()) // without one, the flag decides
	if u, err := url.Parse(strings.TrimSpace(string(noted))); err == nil && u.Host != "" && (c.Listen == "" || port == u.Port() || port == "0") {
		return u, nil
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	return &url.URL{Scheme: "http", Host: net.JoinHostPort(host, port)}, nil
}

// Run asks for /healthz.
func (c *healthcheckCommand) Run(ctx context.Context, data folder) error {
	target, err := c.target(data)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target.String()+"/healthz", nil)
	if err != nil {
		return err
	}
	// The certificate is for the public name, not this machine's, and nothing secret is sent.
	secure := &tls.Config{InsecureSkipVerify: true, ServerName: "127.0.0.1"} //nolint:gosec // an address, so that no name is sent
	client := http.Client{Timeout: 8 * time.Second, Transport: &http.Transport{TLSClientConfig: secure}}
	reply, err := client.Do(request)
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "remote error" {
		return fmt.Errorf("the server at %s has no certificate; its log says why", target)
	} else if err != nil {
		return fmt.Errorf("no server answers at %s; start it, or name it with --data or --listen (%w)", target, errors.Unwrap(err))
	}
	defer func() { _ = reply.Body.Close() }() // it was only read
	if reply.StatusCode != http.StatusOK {
		said, _ := io.ReadAll(io.LimitReader(reply.Body, 100)) // the status says enough without it
		return fmt.Errorf("the server at %s answers %s: %q; its log says why", target, reply.Status, strings.TrimSpace(string(said)))
	}
	fmt.Println("ok")
	return nil
}
