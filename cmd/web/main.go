// Command web is the Guessroom server. Built, it is called guessroom.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

// version is set by the linker in a release build.
var version string

type commands struct {
	Version kong.VersionFlag `help:"Print the version and stop." env:"-"`
	Data    string           `default:"./data" placeholder:"FOLDER" help:"The folder of the database and certificates (default ./data)."`

	Serve       serveCommand       `cmd:"" default:"withargs" help:"Run the server. This is the default."`
	Backup      backupCommand      `cmd:"" help:"Copy the database to a file. It is safe while the server runs."`
	Restore     restoreCommand     `cmd:"" help:"Make a backup the database. Stop the server first."`
	Rooms       roomsCommand       `cmd:"" help:"List, delete or give rooms, also while the server runs."`
	Teachers    teachersCommand    `cmd:"" help:"List or delete teachers, or reset a passphrase."`
	Healthcheck healthcheckCommand `cmd:"" help:"Succeed if the server on this machine can store moves."`
}

// A folder is the data folder, as each command is given it.
type folder string

func main() {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second signal ends it at once

	var given commands
	parser := kong.Must(&given,
		kong.Name("guessroom"),
		kong.Description("Live classroom games of guessing."),
		kong.Vars{"version": "guessroom " + release()},
		defaults(),
		kong.DefaultEnvars("GUESSROOM"),
		kong.Help(help),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	unknown := tidyEnvironment(parser.Model)
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		parser.Fatalf("%v (see guessroom --help)", err)
	}
	data, err := filepath.Abs(given.Data)
	parser.FatalIfErrorf(err)
	parser.FatalIfErrorf(command.Run(folder(data), unknown))
}

// misspelt are the variables that look like a flag's and are not.
type misspelt []string

// tidyEnvironment unsets the flags' variables that are blank, which then have
// their defaults.
func tidyEnvironment(model *kong.Application) (unknown misspelt) {
	var known []string
	for _, command := range model.Children {
		for _, flag := range slices.Concat(model.Flags, command.Flags) {
			known = append(known, flag.Envs...)
		}
	}
	for _, variable := range os.Environ() {
		switch name, value, _ := strings.Cut(variable, "="); {
		case !strings.HasPrefix(name, "GUESSROOM_"):
		case value == "":
			_ = os.Unsetenv(name) // it fails only for a malformed name
		case !slices.Contains(known, name):
			unknown = append(unknown, name)
		}
	}
	return unknown
}

// help follows the list of commands with the server's flags, which are what
// most who ask are after.
func help(options kong.HelpOptions, asked *kong.Context) error {
	if slices.ContainsFunc(asked.Model.Children, func(command *kong.Node) bool { return slices.Contains(asked.Args, command.Name) }) {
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
