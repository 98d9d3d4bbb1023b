// Command web is the Guessroom server. Built, it is called guessroom.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"guessroom/views"
)

// version is set by the linker in a release build.
var version = "dev"

// games lists what a host can start. A new game is registered here.
func games() views.Games {
	return views.Games{views.MasterMind{}, views.HighLow{}, views.BikeLock{}}
}

type commands struct {
	Version kong.VersionFlag `help:"Print the version and stop." env:"-"`

	Serve serveCommand `cmd:"" default:"withargs" help:"Run the server. This is the default."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	command := kong.Parse(&commands{},
		kong.Name("guessroom"),
		kong.Description("Live classroom games of guessing."),
		kong.Vars{"version": "guessroom " + version},
		defaultLimits(),
		kong.DefaultEnvars("GUESSROOM"),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command.FatalIfErrorf(command.Run())
}
