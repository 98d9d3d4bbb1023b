package main

import (
	"context"
	"fmt"

	"guessroom/sessions/store"
)

type backupCommand struct {
	File string `arg:"" help:"The file to write. An older backup of that name is replaced."`
}

// Run writes the backup.
func (c *backupCommand) Run(ctx context.Context, data folder) error {
	if err := store.Backup(ctx, string(data), c.File); err != nil {
		return err
	}
	fmt.Printf("Backed up to %s.\n", c.File)
	return nil
}

type restoreCommand struct {
	File string `arg:"" help:"A file that backup wrote."`
}

// Run restores the backup.
func (c *restoreCommand) Run(ctx context.Context, data folder) error {
	kept, err := store.Restore(ctx, string(data), c.File)
	if err != nil {
		return err
	}
	fmt.Printf("Restored %s. The server will delete its rooms that are older than --retain, unless that is 0.\n", c.File)
	if kept != "" {
		fmt.Printf("The database that it replaced is kept as %s until you delete it.\n", kept)
	}
	return nil
}
