package main

import (
	"crypto/tls"
	"errors"
	"sync"
	"time"
)

// An order that fails costs two authorisations, one for each kind of challenge,
// and Let's Encrypt allows five failures an hour.
const (
	firstOrderWait = 10 * time.Minute
	laterOrderWait = time.Hour
)

var errNoCertificateYet = errors.New("there is no certificate yet")

// A backoff spaces out the orders for a server's first certificate. Once it has
// one, a handshake orders nothing, and renewal keeps its own pace.
type backoff struct {
	order source

	mu       sync.Mutex
	obtained bool
	retryAt  time.Time // zero until an order has failed
}

func (b *backoff) get(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	if isChallenge(hello) {
		return b.order(hello)
	}
	if !b.allows(hello) {
		return nil, errNoCertificateYet
	}
	certificate, err := b.order(hello)
	b.note(err)
	return certificate, err
}

// allows is false for the health check, which names no server, until there is a certificate.
func (b *backoff) allows(hello *tls.ClientHelloInfo) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.obtained || (hello.ServerName != "" && !time.Now().Before(b.retryAt))
}

func (b *backoff) note(err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch now := time.Now(); {
	case err == nil:
		b.obtained = true
	case b.retryAt.IsZero():
		b.retryAt = now.Add(firstOrderWait)
	case !now.Before(b.retryAt): // otherwise it shared an order that has been noted
		b.retryAt = now.Add(laterOrderWait)
	}
}
