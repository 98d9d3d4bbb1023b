package store

import (
	"context"
	"database/sql"

	"guessroom/sessions"
)

func writeMends(tx *sql.Tx, room string, mends sessions.Mends) error {
	for place, m := range mends {
		_, err := tx.Exec(`INSERT INTO mends (room, after_seq, place, round, seat_a, seat_b, open) VALUES (?, ?, ?, ?, ?, ?, ?)`,
			room, m.Version, place, m.Round, int(m.A), int(m.B), m.Open)
		if err != nil {
			return err
		}
	}
	return nil
}

// Mends returns those that had been made by a version of a room.
func (s *Store) Mends(ctx context.Context, room string, version int) (mends sessions.Mends, err error) {
	const query = `SELECT after_seq, round, seat_a, seat_b, open FROM mends WHERE room = ? AND after_seq < ? ORDER BY after_seq, place`
	err = eachRow(ctx, s.reader, query, []any{room, version}, func(rows *sql.Rows) error {
		var m sessions.Mend
		err := rows.Scan(&m.Version, &m.Round, (*int)(&m.A), (*int)(&m.B), &m.Open)
		mends = append(mends, m)
		return err
	})
	return mends, err
}
