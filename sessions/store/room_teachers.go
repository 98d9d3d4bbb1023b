package store

import (
	"context"
	"database/sql"
	"errors"
)

// ErrLastTeacher is the error of leaving a room without a teacher.
var ErrLastTeacher = errors.New("that is the room's last teacher")

// Taught returns a teacher's rooms, the last changed first.
func (s *Store) Taught(ctx context.Context, t Teacher) ([]Summary, error) {
	return s.summaries(ctx, `id IN (SELECT room FROM room_teachers WHERE teacher = ?)`, t.ID)
}

// TaughtOnlyBy returns those of a teacher's rooms that have no other.
func (s *Store) TaughtOnlyBy(ctx context.Context, t Teacher) ([]Summary, error) {
	return s.summaries(ctx, `id IN (
		SELECT room FROM room_teachers own
		WHERE teacher = ? AND NOT EXISTS (SELECT 1 FROM room_teachers WHERE room = own.room AND teacher != own.teacher))`, t.ID)
}

// TeachersOf returns a room's teachers, by username.
func (s *Store) TeachersOf(ctx context.Context, room string) ([]Teacher, error) {
	return s.teachers(ctx, `id IN (SELECT teacher FROM room_teachers WHERE room = ?)`, room)
}

// Give adds a teacher to a room, unless either has been deleted or the room is for practice.
func (s *Store) Give(room string, t Teacher) error {
	return s.writer.submit("", func(tx *sql.Tx) error {
		_, err := tx.Exec(`
			INSERT OR IGNORE INTO room_teachers (room, teacher)
			SELECT rooms.id, teachers.id FROM rooms, teachers WHERE rooms.id = ? AND teachers.id = ? AND NOT solo`, room, t.ID)
		return err
	})
}

// TakeFrom removes a teacher from a room, if they teach it.
func (s *Store) TakeFrom(room string, t Teacher) error {
	var others bool
	err := s.writer.submitToFree(func(tx *sql.Tx) error {
		err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM room_teachers WHERE room = ? AND teacher != ?)`, room, t.ID).Scan(&others)
		if err == nil && others {
			_, err = tx.Exec(`DELETE FROM room_teachers WHERE room = ? AND teacher = ?`, room, t.ID)
		}
		return err
	})
	if err == nil && !others {
		return ErrLastTeacher
	}
	return err
}
