package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"guessroom/sessions/store"
	"guessroom/sessions/teacher"
)

type teachersCommand struct {
	List   listTeachersCommand  `cmd:"" default:"1" help:"List the teachers. This is the default."`
	Reset  resetCommand         `cmd:"" help:"Print a link with which a teacher sets a new passphrase."`
	Delete deleteTeacherCommand `cmd:"" help:"Delete an account. Its rooms stay, to be given to another."`
}

// withTeacher opens the store beside any running server, and finds a teacher.
func withTeacher(ctx context.Context, data folder, username string, use func(*store.Store, store.Teacher) error) error {
	return withStore(ctx, data, func(db *store.Store) error {
		t, err := db.TeacherNamed(ctx, teacher.Username(username))
		if errors.Is(err, store.ErrNoTeacher) {
			return fmt.Errorf("nobody has the username %q; guessroom teachers lists them", username)
		}
		if err != nil {
			return err
		}
		return use(db, t)
	})
}

type listTeachersCommand struct{}

func (listTeachersCommand) Run(ctx context.Context, data folder) error {
	return withStore(ctx, data, func(db *store.Store) error {
		teachers, err := db.Teachers(ctx)
		if err != nil {
			return err
		}
		text := []byte("USERNAME\tROOMS\n")
		for _, t := range teachers {
			rooms, err := db.Taught(ctx, t)
			if err != nil {
				return err
			}
			text = fmt.Appendf(text, "%s\t%d\n", t.Username, len(rooms))
		}
		return printTable(text)
	})
}

type resetCommand struct {
	Username string `arg:""`
	BaseURL  string `placeholder:"URL" help:"The server's address, for the link to start with."`
}

func (c *resetCommand) Run(ctx context.Context, data folder) error {
	return withTeacher(ctx, data, c.Username, func(db *store.Store, t store.Teacher) error {
		code, err := teacher.NewReset(db, t)
		if err != nil {
			return err
		}
		fmt.Printf("Give this link to %s, and to nobody else. It works once, within %.0f hours.\n", t.Username, teacher.ResetTime.Hours())
		if c.BaseURL == "" {
			fmt.Println("Put the server's address in front of it.")
		}
		fmt.Printf("%s/reset?code=%s\n", strings.TrimRight(c.BaseURL, "/"), code)
		return nil
	})
}

type deleteTeacherCommand struct {
	Username string `arg:""`
}

func (c *deleteTeacherCommand) Run(ctx context.Context, data folder) error {
	return withTeacher(ctx, data, c.Username, func(db *store.Store, t store.Teacher) error {
		left, err := db.TaughtOnlyBy(ctx, t)
		if err == nil {
			err = db.DeleteTeacher(t)
		}
		if err != nil {
			return err
		}
		fmt.Printf("Deleted %s.\n", t.Username)
		if len(left) == 0 {
			return nil
		}
		fmt.Println("These rooms have no teacher now. Use guessroom rooms give, or guessroom rooms delete.")
		return printRooms(left)
	})
}
