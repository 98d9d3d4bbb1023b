package store

import (
	"context"
	"database/sql"

	"guessroom/rules"
)

// Unrated returns the numbers of a room's finished rounds whose skills have not been kept, the latest first.
func (s *Store) Unrated(ctx context.Context, room string) ([]int, error) {
	return column[int](ctx, s.bulk, `SELECT round FROM rounds WHERE room = ? AND skills IS NULL ORDER BY round DESC`, room)
}

// RoomsToRate returns the rooms that have Unrated rounds, but for practice rooms.
func (s *Store) RoomsToRate(ctx context.Context) ([]string, error) {
	return column[string](ctx, s.bulk, `
		SELECT id FROM rooms WHERE NOT solo AND EXISTS (SELECT 1 FROM rounds WHERE room = id AND skills IS NULL)`)
}

// KeepSkills stores the skills in a round that has been saved.
func (s *Store) KeepSkills(room string, round int, skills map[rules.Seat]rules.Skill) error {
	return s.writer.submit("", func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE rounds SET skills = ? WHERE room = ? AND round = ?`, asJSON{skills}, room, round)
		return err
	})
}
