package main

import (
	"context"
	"fmt"
	"strings"

	"guessroom/sessions/store"
)

type backupCommand struct {
	File string `arg:"" help:"The file to write. An older backup of that name is replaced."`
}

// Run writes the backup.
func (c *backupCommand) Run(ctx context.Context, data folder) error {
	rooms, err := store.Backup(ctx, string(data), c.File)
	if err != nil {
		return err
	}
	fmt.Printf("Backed up %s to %s. Rooms in it: %d.\n", data, c.File, rooms)
	return nil
}

type restoreCommand struct {
	File string `arg:"" help:"A file that backup wrote."`
}

// Run restores the backup.
func (c *restoreCommand) Run(ctx context.Context, data folder) error {
	rooms, kept, err := store.Restore(ctx, string(data), c.File)
	if err != nil {
		return err
	}
	fmt.Printf("Restored %s into %s. Rooms in it: %d. The server deletes those that are older than --retain.\n", c.File, data, rooms)
	if kept != nil {
		fmt.Printf("The database that it replaced is kept as %s. That holds pupils' names until you delete it.\n", strings.Join(kept, " and "))
	}
	return nil
}
