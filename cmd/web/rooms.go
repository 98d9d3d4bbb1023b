package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"guessroom/sessions/room"
	"guessroom/sessions/store"
)

type roomsCommand struct {
	List   listCommand   `cmd:"" default:"1" help:"List the rooms, the last changed first. This is the default."`
	Delete deleteCommand `cmd:"" help:"Erase rooms for good, and close their pages."`
	Give   giveCommand   `cmd:"" help:"Make a teacher one of a room's, as when its host has lost their browser."`
}

// withStore opens the store beside any running server.
func withStore(ctx context.Context, data folder, use func(*store.Store) error) error {
	db, err := store.Visit(ctx, string(data))
	if err != nil {
		return err
	}
	return errors.Join(use(db), db.Close())
}

type listCommand struct{}

func (listCommand) Run(ctx context.Context, data folder) error {
	return withStore(ctx, data, func(db *store.Store) error {
		rooms, err := db.Rooms(ctx)
		if err != nil {
			return err
		}
		return printRooms(rooms)
	})
}

// printRooms puts the title last, since it may hold spaces.
func printRooms(rooms []store.Summary) error {
	text := []byte("ID\tPIN\tCHANGED\tTITLE\n")
	for _, r := range rooms {
		text = fmt.Appendf(text, "%s\t%s\t%s\t%s\n", r.ID, cmp.Or(r.PIN, "-"), r.Changed.Format("2006-01-02T15:04"), r.Title)
	}
	return printTable(text)
}

// printTable lines up the columns of a text that has tabs between them.
func printTable(text []byte) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, err := table.Write(text)
	return errors.Join(err, table.Flush())
}

// findRooms returns the one room that each name means. Otherwise it fails, and says that none was done as told.
func findRooms(ctx context.Context, db *store.Store, done string, names ...string) (found []store.Summary, err error) {
	rooms, err := db.Rooms(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		named := slices.DeleteFunc(slices.Clone(rooms), func(r store.Summary) bool {
			return (r.PIN == "" || r.PIN != strings.ReplaceAll(name, " ", "")) && (len(name) < room.ShortID || !strings.HasPrefix(r.ID, name))
		})
		if len(named) != 1 {
			return nil, fmt.Errorf("%q is not the PIN or id of one room, so none was %s; guessroom rooms lists them", name, done)
		}
		found = append(found, named[0])
	}
	return found, nil
}

type deleteCommand struct {
	Rooms []string `arg:"" name:"room" help:"A room's PIN or id. The first 8 characters of an id, as in the log, are enough."`
}

// Run deletes nothing unless it knows every room that is named.
func (c *deleteCommand) Run(ctx context.Context, data folder) error {
	return withStore(ctx, data, func(db *store.Store) error {
		rooms, err := findRooms(ctx, db, "deleted", c.Rooms...)
		if err != nil {
			return err
		}
		for _, r := range rooms {
			if err := db.Delete(r.ID); err != nil {
				return err
			}
			fmt.Printf("Deleted %s.\n", r.ID)
		}
		return nil
	})
}

type giveCommand struct {
	Room     string `arg:"" help:"A room's PIN or id."`
	Username string `arg:""`
}

func (c *giveCommand) Run(ctx context.Context, data folder) error {
	return withTeacher(ctx, data, c.Username, func(db *store.Store, t store.Teacher) error {
		rooms, err := findRooms(ctx, db, "given", c.Room)
		if err != nil {
			return err
		}
		if rooms[0].Solo {
			return errors.New("that room is for practice, and cannot have a teacher")
		}
		if err := db.Give(rooms[0].ID, t); err != nil {
			return err
		}
		fmt.Printf("%s is now a teacher of %s. Any browser that hosted it loses it when they first open it.\n", t.Username, rooms[0].ID)
		return nil
	})
}
