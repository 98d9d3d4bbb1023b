package store

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"database/sql"
	"errors"
)

// ErrDamagedRoom is the error of reading sealed data that is not as it was written.
var ErrDamagedRoom = errors.New("stored data is damaged")

// A seal encrypts all of one room that can hold a name: its title, its checkpoint and its own
// events. A game's events know seats only by number. The key is in the same database, so a seal
// keeps nothing from whoever has the file. Its purpose is erasure: once the key has gone, no copy
// that SQLite has left in any page can be read.
type seal struct{ cipher.AEAD }

func newKey() []byte {
	key := make([]byte, 16)
	_, _ = rand.Read(key) // documented never to fail
	return key
}

func newSeal(key []byte) (seal, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return seal{}, errors.Join(ErrDamagedRoom, err)
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return seal{aead}, err
}

func (s seal) encrypt(plain []byte) []byte { return s.Seal(nil, nil, plain, nil) }

func (s seal) decrypt(sealed []byte) ([]byte, error) {
	plain, err := s.Open(nil, nil, sealed, nil)
	if err != nil {
		return nil, ErrDamagedRoom
	}
	return plain, nil
}

// A querier is a database or a transaction.
type querier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// sealOf returns a room's seal, or else ErrNoRoom.
func sealOf(ctx context.Context, db querier, room string) (seal, error) {
	var key []byte
	err := db.QueryRowContext(ctx, `SELECT key FROM keys WHERE room = ?`, room).Scan(&key)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return seal{}, ErrNoRoom
	case err != nil:
		return seal{}, err
	}
	return newSeal(key)
}
