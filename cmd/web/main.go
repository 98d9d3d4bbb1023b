// Command web is the Guessroom server. Built, it is called guessroom.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"guessroom/views"
)

// version is set by the linker in a release build.
var version string

// games lists what a host can start. A new game is registered here.
func games() views.Games {
	return views.Games{views.MasterMind{}, views.HighLow{}, views.BikeLock{}}
}

type commands struct {
	Version kong.VersionFlag `help:"Print the version and stop." env:"-"`
	Data    string           `default:"./data" placeholder:"FOLDER" help:"The folder of the database and certificates (default ./data)."`

	Serve       serveCommand       `cmd:"" default:"withargs" help:"Run the server. This is the default."`
	Backup      backupCommand      `cmd:"" help:"Copy the database to a file. It is safe while the server runs."`
	Restore     restoreCommand     `cmd:"" help:"Make a backup the database. Stop the server first."`
	Rooms       roomsCommand       `cmd:"" help:"List or delete rooms, also while the server runs."`
	Healthcheck healthcheckCommand `cmd:"" help:"Succeed if the server on this machine can store moves."`
}

// A folder is the data folder, as each command is given it.
type folder string

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second signal ends it at once

	var given commands
	command := kong.Parse(&given,
		kong.Name("guessroom"),
		kong.Description("Live classroom games of guessing."),
		kong.Vars{"version": "guessroom " + release()},
		defaults(),
		kong.DefaultEnvars("GUESSROOM"),
		kong.Help(help),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command.FatalIfErrorf(command.Run(folder(given.Data)))
}

// help follows the list of commands with the server's flags, which are what
// most who ask are after.
func help(options kong.HelpOptions, asked *kong.Context) error {
	if len(asked.Args) > 0 && !strings.HasPrefix(asked.Args[0], "-") {
		return kong.DefaultHelpPrinter(options, asked)
	}
	options.Compact, options.NoExpandSubcommands = true, true
	root := &kong.Context{Kong: asked.Kong}
	if err := kong.DefaultHelpPrinter(options, root); err != nil {
		return err
	}
	serve, err := kong.Trace(asked.Kong, []string{"serve"})
	if err != nil {
		return err
	}
	fmt.Println()
	return kong.DefaultHelpPrinter(options, serve)
}

// release returns the version. A plain "go build" in a clone has its commit's.
func release() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "dev"
}
