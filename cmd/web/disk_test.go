package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"guessroom/handlers/webtest"
)

const lastPlainFixture = "testdata/format-4.db" // the last format that stored names plain

// smallDisk returns a folder that is a disk of its own, of so many MiB. To mount one it runs the
// test again in a new namespace. In the first run it returns "", and the test must then return.
func smallDisk(t *testing.T, mib int) string {
	unshare := webtest.Need(t, "unshare", "util-linux")
	run := func(args ...string) ([]byte, error) {
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Env = append(os.Environ(), "SMALL_DISK="+t.TempDir())
		return cmd.CombinedOutput()
	}
	if disk := os.Getenv("SMALL_DISK"); disk != "" {
		if out, err := run("mount", "-t", "tmpfs", "-o", "size="+strconv.Itoa(mib)+"m", "tmpfs", disk); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return disk
	}
	if _, err := run(unshare, "-Urm", "true"); err != nil {
		webtest.Missing(t, "a user namespace", "Allow this user to make one.")
	}
	if out, err := run(unshare, "-Urm", os.Args[0], "-test.v", "-test.run", "^"+t.Name()+"$"); err != nil || !strings.Contains(string(out), "--- PASS") {
		t.Errorf("%v\n%s", err, out)
	}
	return ""
}

// fill takes all of a disk that is free, and returns the file that does so.
func fill(t *testing.T, disk string) string {
	file, err := os.CreateTemp(disk, "filler")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	for block := make([]byte, 4096); err == nil; {
		_, err = file.Write(block)
	}
	return file.Name()
}

func TestRoomsCanBeDeletedOnAFullDisk(t *testing.T) {
	t.Parallel()
	disk := smallDisk(t, 32)
	if disk == "" {
		return
	}
	p := (&process{t: t, data: filepath.Join(disk, "data"), listen: "127.0.0.1:0", fault: "disk"}).launch()
	first, _ := race(t, p.base)
	second, _ := race(t, p.base)
	_, ada := race(t, p.base)
	filler := fill(t, disk)
	ada.Post("moves", webtest.Fields{"move": "guess", "value": "1111"}).Refused(t, 503, "not_stored")
	first.Control("delete", "")
	first.Get("").Refused(t, 404, "no_room")

	p.stop()
	fill(t, disk)
	succeeds(t, "rooms", "delete", "--data", p.data, second.PIN)
	fill(t, disk)
	p.start()
	second.Get("").Refused(t, 404, "no_room")
	ada.View().Want(t, "round.hand.guesses.#", "1")

	t.Log("with the reserve gone too, the message names the cause")
	p.stop()
	remove(t, filepath.Join(p.data, "guessroom.reserve"))
	fill(t, disk)
	fails(t, "the disk is full", "--data", p.data, "--listen", "127.0.0.1:0")
	fails(t, "the disk is full", "rooms", "--data", p.data)
	remove(t, filler)
	p.start()
	ada.Move("guess", "5555")
}

func remove(t *testing.T, file string) {
	if err := os.Remove(file); err != nil {
		t.Fatal(err)
	}
}

func TestAnUpgradeFindsTooLittleDiskBeforeItChangesAnything(t *testing.T) {
	t.Parallel()
	disk := smallDisk(t, 4)
	if disk == "" {
		return
	}
	file := write(t, filepath.Join(disk, "guessroom.db"), read(t, "testdata/format-1.db"))
	fails(t, "MiB of free disk for a copy", "--data", disk, "--listen", "127.0.0.1:0")
	if read(t, file) != read(t, "testdata/format-1.db") {
		t.Error("the file changed")
	}
}

// inflate adds so many copies of each room to a database of the lastPlainFixture's format.
func inflate(t *testing.T, data string, copies int) {
	tamper(t, data, `
		CREATE TEMP TABLE copies AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) SELECT i FROM n;
		INSERT INTO rooms (id, title, host, solo) SELECT id || i, title, host || i, solo FROM rooms, copies;
		INSERT INTO events (room, seq, at, seat, round, table_number, request, kind, data)
		SELECT room || i, seq, at, seat, round, table_number, request, kind, data FROM events, copies`, copies)
}

// killWhen runs a command, and kills it as soon as a file that matches a pattern has passed a size.
func killWhen(t *testing.T, pattern string, size int64, args ...string) {
	cmd := command(t, args...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		files, _ := filepath.Glob(pattern)
		for _, name := range files {
			if file, err := os.Stat(name); err == nil && file.Size() >= size {
				return
			}
		}
	}
	t.Fatalf("no %s reached %d bytes", pattern, size)
}

func TestAnUpgradeSurvivesKillsAndLeavesNoNamePlain(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it copies a large database")
	}
	p := withFixture(t, lastPlainFixture)
	inflate(t, p.data, 300)
	for _, size := range []int64{0, 8 << 10, 1 << 20} {
		killWhen(t, filepath.Join(p.data, "*.partial-*"), size, "--data", p.data, "--listen", "127.0.0.1:0", "--retain", "0")
	}
	p.launch().showsWhole(lastPlainFixture)
	p.logs("copying rooms to the new format")
	p.stop()
	files, _ := filepath.Glob(filepath.Join(p.data, "*"))
	for _, file := range files {
		if strings.Contains(file, "partial") || strings.Contains(read(t, file), "Lee, Jo") {
			t.Errorf("%s is left, or has a name", file)
		}
	}
	if !strings.Contains(read(t, lastPlainFixture), "Lee, Jo") {
		t.Error("the fixture does not have that name either")
	}
}

func TestAKilledBackupsPartialCopyIsClearedAway(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it copies a large database")
	}
	p, backups := withFixture(t, lastPlainFixture), t.TempDir()
	inflate(t, p.data, 300)
	partials := filepath.Join(backups, "*.partial-*")
	left := func() int { files, _ := filepath.Glob(partials); return len(files) }
	for by, clear := range map[string]func(){
		"the next backup": func() { succeeds(t, "backup", "--data", p.data, filepath.Join(backups, "tuesday.db")) },
		"the server":      func() { p.launch(); eventually(t, &p.log, func() bool { return left() == 0 }); p.stop() },
	} {
		killWhen(t, partials, 0, "backup", "--data", p.data, filepath.Join(backups, "monday.db"))
		killed := left()
		clear()
		if killed == 0 || left() != 0 {
			t.Errorf("the kill left %d partial copies, and %s has left %d", killed, by, left())
		}
	}
}
