package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"
)

// shortRetain makes a room expire within a run. A room with open homework is kept until that is due.
const shortRetain = "--retain=5s"

// besideChore restarts the server with any flags, and has the first class play during a chore and for a while
// after it. It reports the class's longest wait, and what the server wrote meanwhile, that class's moves included.
func (in *inspection) besideChore(ctx context.Context, name string, chore func() error, flags ...string) error {
	if err := in.server.restart(ctx, flags...); err != nil {
		return err
	}
	class, err := newBystanders(ctx, in.server, in.school.Classes[0])
	if err != nil {
		return err
	}
	playFor := func(d time.Duration) error {
		return class.playDuring(ctx, func() error {
			sleep(ctx, d)
			return ctx.Err()
		})
	}
	before, began := in.server.written(), time.Now()
	if err := class.playDuring(ctx, chore); err != nil {
		return err
	}
	in.figures[name+"_s"] = time.Since(began).Seconds()
	if err := playFor(in.Watch); err != nil {
		return err
	}
	sleep(ctx, in.Lull)
	if err := playFor(in.Watch / 5); err != nil {
		return err
	}
	in.figures[name+"_moves"], in.figures[name+"_written_mb"] = float64(len(class.waits)), (in.server.written()-before)/1e6
	in.figures[name+"_wait_p50_ms"], in.figures[name+"_wait_max_ms"] = percentile(class.waits, 50), milliseconds(slices.Max(class.waits))
	return class.check(ctx)
}

func (in *inspection) backup(ctx context.Context) error {
	file := filepath.Join(in.server.folder, "backup.db")
	defer func() { _ = os.Remove(file) }() // the server's folder goes in the end
	command := []string{in.server.binary, "--data", in.server.data(), "backup", file}
	if in.setup.Pin { // a small server has no other core for it
		command = append([]string{"taskset", "--cpu-list", "0"}, command...)
	}
	if err := in.besideChore(ctx, "backup", func() error { return run(ctx, command...) }); err != nil {
		return err
	}
	info, err := os.Stat(file)
	if err != nil {
		return err
	}
	in.noteSize("backup", info.Size())
	return nil
}

func (in *inspection) practiceDeletion(ctx context.Context) error {
	return in.besideChore(ctx, "practice", func() error {
		visitor := newBrowser(in.server, new(atomic.Int64))
		visitor.patience = longPatience
		if _, err := visitor.enter(ctx, "/practice", "game=mastermind"); err != nil {
			return err
		}
		return deleteRoom(ctx, visitor)
	})
}

func (in *inspection) classDeletion(ctx context.Context) error {
	return in.besideChore(ctx, "deletion", func() error { return deleteRoom(ctx, in.school.Classes[1].host(in.server)) })
}

func deleteRoom(ctx context.Context, host *browser) error {
	if _, err := host.ask(ctx, "/controls", "action=delete"); err != nil {
		return err
	}
	r, err := host.send(ctx, host.room, "")
	return r.expect(http.StatusNotFound, err)
}

// classExpiry makes one class's homework due, so that it alone of the classes is no longer kept.
func (in *inspection) classExpiry(ctx context.Context) error {
	return in.besideChore(ctx, "expiry", func() error {
		host := in.school.Classes[2].host(in.server)
		if err := endRoundInClass(ctx, host); err != nil {
			return err
		}
		due := time.Now().Add(5 * time.Second).UTC().Format(time.RFC3339)
		if _, err := host.ask(ctx, "/controls", fmt.Sprintf("action=set_due&round=%d&value=%s", in.school.Rounds, due)); err != nil {
			return err
		}
		return awaitExpiry(ctx, in.server, host.room)
	}, shortRetain)
}

// awaitExpiry looks at a room as a spectator, since its host's look would keep it.
func awaitExpiry(ctx context.Context, s *server, room string) error {
	spectator := newBrowser(s, new(atomic.Int64))
	spectator.patience = longPatience
	for began := time.Now(); time.Since(began) < 2*time.Minute; sleep(ctx, time.Second) {
		r, err := spectator.send(ctx, room+"/watch", "", "Accept", "application/json")
		if err != nil || r.status == http.StatusNotFound {
			return err
		}
	}
	return errors.New("a class that is past its date has not expired")
}
