package store

import (
	"context"
	"database/sql"
	"fmt"
)

// purgedAtOnce is how many rows a transaction deletes, which takes a few milliseconds.
const purgedAtOnce = 500

// purgeQueries delete some of a room's rows from each table that can have many.
func purgeQueries() (queries []string) {
	for _, table := range [][2]string{
		{"events", "seq"}, {"games", "round, last_seq"}, {"lines", "round, seat"}, {"rounds", "round"}, {"line_ups", "first_round"}, {"passes", "hash"},
		{"mends", "after_seq, place"},
	} {
		queries = append(queries, fmt.Sprintf(`
			DELETE FROM %[1]s WHERE (room, %[2]s) IN (SELECT room, %[2]s FROM %[1]s WHERE room = ? LIMIT ?)`, table[0], table[1]))
	}
	return queries
}

// Purge overwrites and frees the rows of deleted rooms. It takes so many small transactions at
// most, between which moves get their turns.
func (s *Store) Purge(ctx context.Context, transactions int) error {
	rooms, err := column[string](ctx, s.reader, `SELECT room FROM chores WHERE kind = ? ORDER BY id LIMIT ?`, chorePurge, transactions)
	for len(rooms) > 0 && transactions > 0 && err == nil {
		var done bool
		done, err = s.purgeSome(ctx, rooms[0])
		if done {
			rooms = rooms[1:]
		}
		transactions--
	}
	return err
}

// PurgeRoom purges any deleted room that had an id, so that a new room can have it.
func (s *Store) PurgeRoom(ctx context.Context, room string) error {
	pending, err := column[int](ctx, s.reader, `SELECT id FROM chores WHERE kind = ? AND room = ?`, chorePurge, room)
	for done := len(pending) == 0; !done && err == nil; {
		done, err = s.purgeSome(ctx, room)
	}
	return err
}

// purgeSome reports whether it has purged the last of a room's rows.
func (s *Store) purgeSome(ctx context.Context, room string) (done bool, err error) {
	err = s.writer.submitToFree(func(tx *sql.Tx) error {
		// The chore may have been done meanwhile, and its room's id given to a new room.
		var pending bool
		err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM chores WHERE kind = ? AND room = ?)`, chorePurge, room).Scan(&pending)
		done = !pending
		if err != nil || done {
			return err
		}
		left := int64(purgedAtOnce)
		for _, query := range purgeQueries() {
			result, err := tx.Exec(query, room, left)
			if err != nil {
				return err
			}
			rows, _ := result.RowsAffected() // SQLite always knows
			left -= rows
			if left == 0 {
				return nil
			}
		}
		done = true
		_, err = tx.Exec(`DELETE FROM chores WHERE kind = ? AND room = ?`, chorePurge, room)
		return err
	})
	if err != nil {
		return false, err
	}
	return done, ctx.Err()
}
