package teacher

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"guessroom/rules"
	"guessroom/sessions/internal/analysis"
)

// ShortestPassphrase is in characters.
const ShortestPassphrase = 10

// These are OWASP's least settings for Argon2id, which suit a server of 512 MB. Stored hashes depend on them.
const (
	hashPasses = 2
	hashKiB    = 19 << 10
	hashBytes  = 32
	saltBytes  = 16
)

// tidy undoes the spaces that phones add, and the ways in which keyboards differ over accents.
func tidy(typed string) string { return strings.TrimSpace(norm.NFKC.String(typed)) }

// hashNew returns what is stored of a passphrase that somebody has chosen.
func (a *Accounts) hashNew(ctx context.Context, caller, passphrase string) ([]byte, error) {
	if utf8.RuneCountInString(tidy(passphrase)) < ShortestPassphrase {
		return nil, rules.BadInput.Refuse("short_passphrase", "That passphrase is too short. Use at least ten characters, such as three words.")
	}
	salt := make([]byte, saltBytes)
	_, _ = rand.Read(salt) // documented never to fail
	return a.hash(ctx, caller, passphrase, salt)
}

// matches takes as long if nothing is stored, as for a username that nobody has.
func (a *Accounts) matches(ctx context.Context, caller, passphrase string, stored []byte) (bool, error) {
	salt := make([]byte, saltBytes)
	copy(salt, stored)
	hashed, err := a.hash(ctx, caller, passphrase, salt)
	return err == nil && subtle.ConstantTimeCompare(hashed, stored) == 1, err
}

// hash returns the salt and then the hash. Callers take turns at one worker, since each hash takes its memory setting.
func (a *Accounts) hash(ctx context.Context, caller, passphrase string, salt []byte) (hashed []byte, err error) {
	waiting, cancel := context.WithTimeout(ctx, analysis.Patience)
	defer cancel()
	err = a.hashing.DoInTurn(waiting, caller, func(context.Context) error {
		hashed = slices.Concat(salt, argon2.IDKey([]byte(tidy(passphrase)), salt, hashPasses, hashKiB, 1, hashBytes))
		return nil
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, rules.NotStored.Refuse("busy", "The server is busy, so nothing changed. Try again.")
	}
	return hashed, err
}
