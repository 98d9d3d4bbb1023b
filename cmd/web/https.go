package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/time/rate"
)

// https is where the server's certificate comes from.
type https struct {
	domain    string            // may be empty with the operator's own files
	authority *autocert.Manager // nil with them
	config    *tls.Config
	log       *slog.Logger
}

// newHTTPS returns nil if the flags ask for plain HTTP.
func (c *serveCommand) newHTTPS(data folder, log *slog.Logger) (*https, error) {
	h := &https{domain: c.Domain, log: log}
	switch directory, err := url.Parse(c.ACMEDirectory); {
	case !c.https():
		return nil, nil
	case c.TLSCert != "":
		files := &certificateFiles{chain: c.TLSCert, key: c.TLSKey, log: log}
		h.config = &tls.Config{GetCertificate: h.watched(files.get), MinVersion: tls.VersionTLS12}
		return h, files.load()
	case err != nil || directory.Scheme != "https" || directory.Host == "":
		return nil, fmt.Errorf("--acme-directory is %q, but must be an address that starts with https://", c.ACMEDirectory)
	default:
		h.authority = &autocert.Manager{
			Prompt: autocert.AcceptTOS, Email: c.ACMEEmail, HostPolicy: h.allow,
			Client: &acme.Client{DirectoryURL: c.ACMEDirectory},
			// A folder for each authority, so that a trial one's certificate is not served for ever.
			Cache: autocert.DirCache(filepath.Join(string(data), "certificates", directory.Hostname())),
		}
	}
	h.config = &tls.Config{GetCertificate: h.watched(h.issued()), MinVersion: tls.VersionTLS12, NextProtos: []string{"h2", "http/1.1", acme.ALPNProto}}
	return h, nil
}

// A source gets the certificate for a handshake.
type source = func(*tls.ClientHelloInfo) (*tls.Certificate, error)

func isChallenge(hello *tls.ClientHelloInfo) bool {
	return len(hello.SupportedProtos) == 1 && hello.SupportedProtos[0] == acme.ALPNProto
}

// watched warns of a certificate in the last eighth of its life. Renewal is
// due well before that, and fails without a word.
func (h *https) watched(get source) source {
	logRarely := rate.Sometimes{Interval: time.Hour}
	return func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		certificate, err := get(hello)
		if err != nil || isChallenge(hello) {
			return certificate, err
		}
		if leaf := certificate.Leaf; time.Until(leaf.NotAfter) < leaf.NotAfter.Sub(leaf.NotBefore)/8 {
			logRarely.Do(func() {
				h.log.Error("the certificate has not been renewed, and browsers refuse it once it expires", "expires", leaf.NotAfter.Format(time.DateOnly))
			})
		}
		return certificate, nil
	}
}

// allow is asked with a port for a challenge over HTTP.
func (h *https) allow(_ context.Context, host string) error {
	if name, _, _ := strings.Cut(host, ":"); strings.TrimSuffix(name, ".") != h.domain {
		return errors.New("that is not this server's domain")
	}
	return nil
}

// issued returns what gets the authority's certificate, and says why it could not.
func (h *https) issued() source {
	logRarely := rate.Sometimes{Interval: time.Minute}
	orders := backoff{order: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		hello.ServerName = cmp.Or(hello.ServerName, h.domain) // the health check names none
		certificate, err := h.authority.GetCertificate(hello)
		if err != nil && !isChallenge(hello) {
			logRarely.Do(func() {
				h.log.Error("there is no certificate; check that the domain's DNS points here, that ports 80 and 443 are open, and that this server can reach the authority. A later visit tries again", "domain", h.domain, "error", err)
			})
		}
		return certificate, err
	}}
	return func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		// A stranger's handshake for another name is no failed order.
		if name := strings.ToLower(hello.ServerName); name != "" && name != h.domain {
			return h.authority.GetCertificate(hello)
		}
		return orders.get(hello)
	}
}

// prepare gets the certificate that browsers will ask for, so that a fault shows
// in the log at once and renewal is timed from the start.
func (h *https) prepare(base *url.URL) {
	certificate, err := h.config.GetCertificate(&tls.ClientHelloInfo{ServerName: h.domain, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}})
	switch {
	case err != nil || time.Now().After(certificate.Leaf.NotAfter): // the source has said so
	case base != nil && certificate.Leaf.VerifyHostname(base.Hostname()) != nil:
		h.log.Warn("the certificate is for another name, so browsers will refuse it", "wanted", base.Hostname())
	default:
		h.log.Info("the certificate is ready", "expires", certificate.Leaf.NotAfter.Format(time.DateOnly))
	}
}

// protect makes a port serve HTTPS, and another, if there is one, lead to it.
func (h *https) protect(site, redirect *port, base *url.URL) {
	site.secure = h.config
	if app := site.Handler; h.domain != "" {
		site.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Strict-Transport-Security", "max-age=2592000")
			app.ServeHTTP(w, r)
		})
	}
	if redirect == nil {
		return
	}
	redirect.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		to := base
		if to == nil {
			to = publicURL("https", net.JoinHostPort((&url.URL{Host: r.Host}).Hostname(), strconv.Itoa(site.address().Port)), "")
		}
		target := url.URL{Scheme: "https", Host: to.Host, Path: r.URL.Path, RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, target.String(), http.StatusTemporaryRedirect) // a permanent one would outlive a change of port
	})
	if h.authority != nil {
		redirect.Handler = h.authority.HTTPHandler(redirect.Handler)
	}
}

// certificateFiles are read again when they change, so a renewal needs no restart.
type certificateFiles struct {
	chain, key string
	log        *slog.Logger

	mu          sync.Mutex
	certificate *tls.Certificate
	modified    [2]time.Time
}

func (f *certificateFiles) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.modified != f.times() {
		if err := f.load(); err != nil {
			f.log.Warn("the certificate's files have changed, but the old certificate stays in use", "error", err)
		}
	}
	return f.certificate, nil
}

func (f *certificateFiles) times() (modified [2]time.Time) {
	for i, name := range []string{f.chain, f.key} {
		if info, err := os.Stat(name); err == nil {
			modified[i] = info.ModTime()
		}
	}
	return modified
}

func (f *certificateFiles) load() error {
	f.modified = f.times()
	certificate, err := tls.LoadX509KeyPair(f.chain, f.key)
	if err != nil {
		return fmt.Errorf("--tls-cert and --tls-key must be a certificate and its key, in PEM files that this user can read (%w)", err)
	}
	f.certificate = &certificate
	return nil
}
