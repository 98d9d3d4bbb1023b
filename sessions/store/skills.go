package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"guessroom/rules"
)

// Skills returns those that have been kept of a room's rounds, by round.
func (s *Store) Skills(ctx context.Context, room string) (map[int]map[rules.Seat]rules.Skill, error) {
	kept := map[int]map[rules.Seat]rules.Skill{}
	err := s.each(ctx, `SELECT round, data FROM skills WHERE room = ?`, []any{room}, func(rows *sql.Rows) error {
		var round int
		var data []byte
		if err := rows.Scan(&round, &data); err != nil {
			return err
		}
		var skills map[rules.Seat]rules.Skill
		err := json.Unmarshal(data, &skills)
		kept[round] = skills
		return err
	})
	return kept, err
}

// KeepSkills stores a finished round's, unless its room has been deleted.
func (s *Store) KeepSkills(room string, round int, skills map[rules.Seat]rules.Skill) error {
	data, err := json.Marshal(skills)
	if err != nil {
		return err
	}
	return s.writer.submit("", func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT OR REPLACE INTO skills (room, round, data) SELECT id, ?, ? FROM rooms WHERE id = ?`, round, string(data), room)
		return err
	})
}
