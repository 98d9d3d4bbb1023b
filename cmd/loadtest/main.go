// Command loadtest builds the server, starts it on loopback, plays it as browsers
// would, and prints one line of JSON. It needs Linux. docs/performance.md has the
// method and the figures.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
)

// longest returns the time that bounds a run of a workload, whatever its flags.
func longest(workload string) time.Duration {
	if workload == "year" {
		return 4 * time.Hour
	}
	return 20 * time.Minute
}

type commands struct {
	Setup setup `embed:""`

	School  school  `cmd:"" help:"Rooms of players in a MasterMind race."`
	Tables  tables  `cmd:"" help:"The school at small tables, each with a race of its own."`
	Ladder  ladder  `cmd:"" help:"The school on the MasterMind ladder, at mixed levels."`
	Stadium stadium `cmd:"" help:"One room, a crowd of spectators and five moves a second."`
	Final   final   `cmd:"" help:"The stadium, watching the two boards of a cup's final."`
	Callers callers `cmd:"" help:"High-Low, with a crowd of spectators calling along."`
	Contest contest `cmd:"" help:"Programs play a contest, beside a class."`
	Spoil   spoil   `cmd:"" help:"One caller does their worst, beside a class."`
	Kills   kills   `cmd:"" help:"Kill the server at random moments of play, and check every move."`
	Limits  limits  `cmd:"" help:"Go past each limit, with the server's memory capped."`
	Abandon abandon `cmd:"" help:"Make rooms, leave them, and wait for the server to let them go."`
	Year    year    `cmd:"" help:"Make a year-old school by playing, and measure its lessons, reports and chores."`
}

// figures are a run's results, by name.
type figures map[string]float64

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	debug.SetGCPercent(800) // keeps our own collections out of the latencies

	var given commands
	results := figures{}
	command := kong.Parse(&given, kong.Name("loadtest"))
	ctx, cancel := context.WithTimeout(ctx, longest(command.Selected().Name))
	defer cancel()
	command.BindTo(ctx, (*context.Context)(nil))
	err := command.Run(given.Setup, results)
	if len(results) > 0 {
		err = errors.Join(err, results.print(command.Selected().Name))
	}
	command.FatalIfErrorf(err)
}

func (f figures) print(workload string) error {
	line := map[string]any{"peer": "guessroom", "workload": workload}
	for name, value := range f {
		line[name] = math.Round(100*value) / 100
		if math.IsNaN(value) || math.IsInf(value, 0) {
			line[name] = nil
		}
	}
	return json.NewEncoder(os.Stdout).Encode(line)
}

// sleep reports false if the context ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
