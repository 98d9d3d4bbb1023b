package teacher

import (
	"context"
	"errors"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/store"
)

// These methods say who teaches which room.

// Teaches reports whether the sign-in with a hash, which may be empty, is that of one of a room's teachers.
func (a *Accounts) Teaches(ctx context.Context, signIn sessions.ID, room string) (bool, error) {
	if signIn == "" {
		return false, nil
	}
	return a.store.Teaches(ctx, signIn, room)
}

// Rooms returns a teacher's, the last changed first.
func (a *Accounts) Rooms(ctx context.Context, t Teacher) ([]store.Summary, error) {
	return a.store.Taught(ctx, t)
}

// OwnRooms returns those of a teacher's rooms that have no other teacher.
func (a *Accounts) OwnRooms(ctx context.Context, t Teacher) ([]store.Summary, error) {
	return a.store.TaughtOnlyBy(ctx, t)
}

// TeachersOf returns the usernames of a room's teachers, in order.
func (a *Accounts) TeachersOf(ctx context.Context, room string) (usernames []string, err error) {
	teachers, err := a.store.TeachersOf(ctx, room)
	for _, t := range teachers {
		usernames = append(usernames, t.Username)
	}
	return usernames, err
}

// Adopt gives a teacher rooms that a device hosts, and returns their ids: the one that is named, or for ""
// all but those for practice. The device keeps each room until that is entrusted.
func (a *Accounts) Adopt(ctx context.Context, t Teacher, host sessions.ID, only string) (ids []string, err error) {
	hosted, err := a.store.Hosted(ctx, host)
	if err != nil {
		return nil, err
	}
	for _, r := range hosted {
		if r.Solo || only != "" && r.ID != only {
			continue
		}
		if err := a.store.Give(r.ID, t); err != nil {
			return ids, err
		}
		ids = append(ids, r.ID)
	}
	return ids, nil
}

// ChangeTeachers adds the teacher who has a username to a room, or else removes them.
func (a *Accounts) ChangeTeachers(ctx context.Context, room, username string, add bool) error {
	t, err := a.store.TeacherNamed(ctx, Username(username))
	switch {
	case errors.Is(err, store.ErrNoTeacher):
		return rules.BadInput.Refuse("no_teacher", "Nobody has that username. Your colleague must make an account first.")
	case err != nil:
		return err
	case add:
		return a.store.Give(room, t)
	}
	err = a.store.TakeFrom(room, t)
	if errors.Is(err, store.ErrLastTeacher) {
		return rules.NotNow.Refuse("last_teacher", "A class needs a teacher. Add another first, or delete the room.")
	}
	return err
}
