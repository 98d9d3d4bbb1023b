package store

import "context"

// Secret returns random bytes that are the database's own, and never change.
func (s *Store) Secret(ctx context.Context) (secret []byte, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT secret FROM server`).Scan(&secret)
	return secret, err
}
