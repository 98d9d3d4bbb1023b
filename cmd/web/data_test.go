package main

import (
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"guessroom/handlers/webtest"
)

// tamper runs SQL on a folder's database.
func tamper(t *testing.T, data, query string, args ...any) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(data, "guessroom.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	if _, err := db.ExecContext(t.Context(), query, args...); err != nil {
		t.Fatal(err)
	}
}

func TestABackupTakenDuringPlayRestoresToARoomThatPlaysOn(t *testing.T) {
	t.Parallel()
	for how, restore := range map[string]func(t *testing.T, data, file string){
		"by the command": func(t *testing.T, data, file string) {
			said := succeeds(t, "restore", "--data", data, file)
			kept, _ := filepath.Glob(filepath.Join(data, "*.replaced-*"))
			if len(kept) != 2 || !strings.Contains(said, kept[0]+" and "+kept[1]) {
				t.Errorf("it has kept %v, and says %q", kept, said)
			}
		},
		// The killed server's write-ahead log is still there, and must not be applied.
		"by hand": func(t *testing.T, data, file string) {
			write(t, filepath.Join(data, "guessroom.db"), read(t, file))
			fails(t, "start the server once", "rooms", "--data", data)
		},
	} {
		t.Run(how, func(t *testing.T) {
			p, file := start(t), filepath.Join(t.TempDir(), "monday #1.db")
			p.fault = "the log of another database has been set aside"
			host, ada := race(t, p.base)
			busy := webtest.Host(t, p.base)
			var stop atomic.Bool
			var playing sync.WaitGroup
			playing.Go(func() {
				for !stop.Load() {
					if reply, err := busy.Send("POST", "controls", "action=keep"); err != nil || reply.Status >= 500 {
						t.Errorf("a change during the backup: %v, %v", reply, err)
					}
				}
			})
			succeeds(t, "backup", "--data", p.data, file)
			ada.Move("guess", "1111")
			succeeds(t, "backup", "--data", p.data, file) // replaces the first
			stop.Store(true)
			playing.Wait()
			ada.Move("guess", "2222")
			fails(t, "stop it first", "restore", "--data", p.data, file)

			p.kill()
			restore(t, p.data, file)
			p.start()
			ada.View().Want(t, "round.hand.guesses.#", "2", "round.hand.guesses.1.code", "1111")
			host.Join("Ben").Move("guess", "5555")
			ada.Move("guess", "5555").Want(t, "round.over", "true", "players.0.points", "80", "players.1.points", "100")
			busy.Control("keep", "")
		})
	}
}

func TestBackupAndRestoreHarmNoOtherFile(t *testing.T) {
	t.Parallel()
	p, elsewhere := start(t), t.TempDir()
	_, ada := race(t, p.base)
	notes, empty := write(t, filepath.Join(elsewhere, "notes.txt"), "Dear diary"), write(t, filepath.Join(elsewhere, "empty"), "")
	fails(t, "is not a backup", "backup", "--data", p.data, notes)
	foreign := t.TempDir()
	tamper(t, foreign, `CREATE TABLE marks (pupil, mark)`)
	fails(t, "is not a backup", "backup", "--data", p.data, filepath.Join(foreign, "guessroom.db"))
	fails(t, "is not a backup", "backup", "--data", p.data, filepath.Join(p.data, "guessroom.lock"))
	fails(t, "is a folder", "backup", "--data", p.data, elsewhere)
	fails(t, "is a server's database", "backup", "--data", p.data, filepath.Join(p.data, "guessroom.db"))
	fails(t, "cannot write in", "backup", "--data", p.data, filepath.Join(elsewhere, "missing", "backup.db"))
	fails(t, "there is no database in", "backup", "--data", elsewhere, filepath.Join(elsewhere, "backup.db"))
	p.stop()
	fails(t, "is not a backup", "restore", "--data", p.data, notes)
	fails(t, "is not a backup", "restore", "--data", p.data, empty)
	fails(t, "no such file", "restore", "--data", p.data, filepath.Join(elsewhere, "missing"))
	if files, _ := os.ReadDir(elsewhere); len(files) != 2 || read(t, notes) != "Dear diary" {
		t.Errorf("the folder now has %v", files)
	}
	p.start()
	ada.View().Want(t, "round.hand.guesses.#", "1")
}

func TestAFullDiskRefusesMovesLosesNothingAndRecovers(t *testing.T) {
	t.Parallel()
	prlimit := webtest.Need(t, "prlimit", "util-linux")
	p := start(t)
	p.fault = "check that the disk has room"
	host, ada := race(t, p.base, "guesses", "0")
	allow := func(size string) { // to the server, a file that may not grow is a full disk
		if out, err := exec.CommandContext(t.Context(), prlimit, "--pid", strconv.Itoa(p.cmd.Process.Pid), "--fsize="+size+":").CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	guess := func() webtest.Reply { return ada.Post("moves", webtest.Fields{"move": "guess", "value": "1111"}) }
	allow(strconv.Itoa(len(read(t, filepath.Join(p.data, "guessroom.db-wal"))) + 30_000))
	stored := 1
	for guess().Status == 200 {
		stored++
	}
	guess().Refused(t, 503, "not_stored")
	host.Post("/rooms", nil).Refused(t, 503, "not_stored")
	ada.View().Want(t, "round.hand.guesses.#", strconv.Itoa(stored))
	fails(t, "503", "healthcheck", "--data", p.data)

	allow("unlimited")
	eventually(t, &p.log, func() bool { return host.Page("/healthz").Status == 200 })
	ada.OK(guess())
	p.kill()
	p.start()
	ada.View().Want(t, "round.hand.guesses.#", strconv.Itoa(stored+1))
	if stored == 1 || !strings.Contains(p.log.String(), p.fault) {
		t.Errorf("%d guesses were stored, and the log is:\n%s", stored, &p.log)
	}
}

func TestASecondServerOnTheFolderIsRefused(t *testing.T) {
	t.Parallel()
	p := start(t)
	_, ada := race(t, p.base)
	fails(t, "a running Guessroom is using the data folder", "--data", p.data, "--listen", "127.0.0.1:0")
	succeeds(t, "healthcheck", "--data", p.data)
	ada.Move("guess", "5555")
}

func TestADatabaseThatCannotBeUsedIsRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	edit := func(change func(old string) string) func(*testing.T, string) {
		return func(t *testing.T, data string) {
			file := filepath.Join(data, "guessroom.db")
			write(t, file, change(read(t, file)))
		}
	}
	for name, c := range map[string]struct {
		spoil func(t *testing.T, data string)
		want  string
	}{
		"newer": {func(t *testing.T, data string) {
			tamper(t, data, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
		}, "a newer Guessroom wrote it (format 999"},
		"another program's": {func(t *testing.T, data string) { tamper(t, data, `DROP TABLE goose_db_version`) }, "not a Guessroom database"},
		"text":              {edit(func(string) string { return strings.Repeat("Dear diary. ", 50) }), "damaged"},
		"emptied":           {edit(func(string) string { return "" }), "damaged"},
		"cut short":         {edit(func(old string) string { return old[:len(old)/2] }), "damaged"},
		"a bad page":        {edit(func(old string) string { return old[:3*4096] + strings.Repeat("?", 4096) + old[4*4096:] }), "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			p := start(t)
			race(t, p.base)
			p.stop()
			c.spoil(t, p.data)
			before := read(t, filepath.Join(p.data, "guessroom.db"))
			fails(t, c.want, "--data", p.data, "--listen", "127.0.0.1:0")
			fails(t, c.want, "rooms", "--data", p.data)
			if read(t, filepath.Join(p.data, "guessroom.db")) != before {
				t.Error("the file changed")
			}
		})
	}
}

func TestOneUnreadableRoomDoesNotStopTheOthers(t *testing.T) {
	t.Parallel()
	p := start(t)
	p.fault = "a room cannot be read"
	host, _ := race(t, p.base)
	_, ada := race(t, p.base)
	p.stop()
	tamper(t, p.data, `UPDATE events SET data = '{' WHERE room = ? AND kind = 'guessed'`, host.Room)
	p.start()
	host.Get("").Refused(t, 500, "unreadable")
	host.OK(host.Page("/"))
	ada.Move("guess", "5555")
	p.logs("room=" + host.Room[:8] + " ")
	succeeds(t, "rooms", "delete", "--data", p.data, host.Room[:8])
	host.Get("").Refused(t, 404, "no_room")
}

func TestTheOperatorListsAndDeletesRoomsWhileTheServerRuns(t *testing.T) {
	t.Parallel()
	p := start(t)
	idle, pupil := race(t, p.base)
	busy, _ := race(t, p.base)
	other, ada := race(t, p.base)
	other.Control("title", "7B Maths")
	socket := pupil.Socket("")
	lines := strings.Split(succeeds(t, "rooms", "--data", p.data), "\n")
	if got := strings.Fields(lines[1]); len(lines) != 5 || fmt.Sprint(got[:2], got[3:]) != fmt.Sprintf("[%s %s] [7B Maths]", other.Room, other.PIN) {
		t.Errorf("the list: %q", lines)
	}
	fails(t, "none was deleted", "rooms", "delete", "--data", p.data, other.PIN, "")
	succeeds(t, "rooms", "delete", "--data", p.data, idle.PIN, busy.Room)

	busy.Post("controls", webtest.Fields{"action": "new_pin"}).Refused(t, 404, "no_room")
	socket.Closed()
	idle.Get("").Refused(t, 404, "no_room")
	ada.Move("guess", "5555")
	if list := succeeds(t, "rooms", "list", "--data", p.data); strings.Count(list, "\n") != 2 {
		t.Errorf("the list:\n%s", list)
	}
}

func TestRoomsAreKeptForNinetyDaysAndClassesFor400UnlessTheOperatorSaysOtherwise(t *testing.T) {
	t.Parallel()
	p := start(t, "--retain", "0")
	old, young := webtest.Host(t, p.base), webtest.Host(t, p.base)
	oldClass, youngClass := webtest.Host(t, p.base), webtest.Host(t, p.base)
	oldClass.Control("class_list", "Ada")
	youngClass.Control("class_list", "Ada")
	p.stop()
	for host, days := range map[*webtest.Client]int{old: 91, young: 89, oldClass: 401, youngClass: 399} {
		tamper(t, p.data, `UPDATE events SET at = at - ? * 86400000 WHERE room = ?`, days, host.Room)
	}
	p.start()
	old.View().Want(t, "expires", "")
	p.stop()
	p.args = nil
	p.start()
	p.logs(`msg="rooms expired and were deleted" rooms=2`)
	old.Get("").Refused(t, 404, "no_room")
	oldClass.Get("").Refused(t, 404, "no_room")
	young.View()
	youngClass.View()
}
