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
}

// withRooms opens the store beside any running server.
func withRooms(ctx context.Context, data folder, use func(*store.Store, []store.Summary) error) error {
	db, err := store.Visit(ctx, string(data))
	if err != nil {
		return err
	}
	rooms, err := db.Rooms(ctx)
	if err == nil {
		err = use(db, rooms)
	}
	return errors.Join(err, db.Close())
}

type listCommand struct{}

// Run prints a table. The title comes last, since it may hold spaces.
func (listCommand) Run(ctx context.Context, data folder) error {
	return withRooms(ctx, data, func(_ *store.Store, rooms []store.Summary) error {
		text := []byte("ID\tPIN\tCHANGED\tTITLE\n")
		for _, r := range rooms {
			text = fmt.Appendf(text, "%s\t%s\t%s\t%s\n", r.ID, cmp.Or(r.PIN, "-"), r.Changed.Format("2006-01-02T15:04"), r.Title)
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		_, err := table.Write(text)
		return errors.Join(err, table.Flush())
	})
}

type deleteCommand struct {
	Rooms []string `arg:"" name:"room" help:"A room's PIN or id. The first 8 characters of an id, as in the log, are enough."`
}

// Run deletes nothing unless it knows every room that is named.
func (c *deleteCommand) Run(ctx context.Context, data folder) error {
	return withRooms(ctx, data, func(db *store.Store, rooms []store.Summary) error {
		var ids []string
		for _, name := range c.Rooms {
			named := slices.DeleteFunc(slices.Clone(rooms), func(r store.Summary) bool {
				return (r.PIN == "" || r.PIN != strings.ReplaceAll(name, " ", "")) && (len(name) < room.ShortID || !strings.HasPrefix(r.ID, name))
			})
			if len(named) != 1 {
				return fmt.Errorf("%q is not the PIN or id of one room, so none was deleted; guessroom rooms lists them", name)
			}
			ids = append(ids, named[0].ID)
		}
		for _, id := range ids {
			if err := db.Delete(id); err != nil {
				return err
			}
			fmt.Printf("Deleted %s.\n", id)
		}
		return nil
	})
}
