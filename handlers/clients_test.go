package handlers_test

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"guessroom/handlers/webtest"
)

// The strategies that a pupil might write first, in place of each "return randomCode".
const (
	javaFit   = `while (true) { String c = randomCode(LENGTH, COLORS); if (CLUES.stream().allMatch(clue -> fits(c, clue))) return c; }`
	pythonFit = `return next(c for c in iter(lambda: random_code(LENGTH, COLORS), "") if all(fits(c, clue) for clue in CLUES))`
)

func TestTheExampleClientsPlayEveryGame(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ program, file, install, random, fit string }{
		{"java", "Player.java", "default-jdk-headless", "return randomCode(", javaFit},
		{"python3", "player.py", "python3", "return random_code(", pythonFit},
	} {
		t.Run(c.program, func(t *testing.T) {
			t.Parallel()
			webtest.Need(t, c.program, c.install)
			host := webtest.Host(t, webtest.Serve(t).Base)
			path, _ := filepath.Abs(filepath.Join("../static/clients", c.file))
			if out, err := exec.CommandContext(t.Context(), c.program, path, host.Base, "000000").CombinedOutput(); err == nil || !strings.HasPrefix(string(out), "No room has that PIN") {
				t.Errorf("a wrong PIN: %v, %s", err, out)
			}
			keepsItsSeat(t, webtest.Host(t, host.Base), c.program, path)
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			end := map[string]string{"java": ";"}[c.program]
			fit := func(length, colors, clues string) string {
				return strings.NewReplacer("LENGTH", length, "COLORS", colors, "CLUES", clues).Replace(c.fit)
			}
			cleverer := filepath.Join(t.TempDir(), c.file)
			edited := strings.NewReplacer(c.random+"length, colors)"+end, fit("length", "colors", "guesses"), c.random+"4, 10)"+end, fit("4", "10", "clues"), `return "higher"`, `return "sure higher"`).Replace(string(source))
			if err := os.WriteFile(cleverer, []byte(edited), 0o600); err != nil {
				t.Fatal(err)
			}
			playEveryGame(t, host, c.program, path, cleverer)
		})
	}
}

func keepsItsSeat(t *testing.T, host *client, program, file string) {
	folder := t.TempDir()
	for range 2 {
		cmd := exec.CommandContext(t.Context(), program, file, host.Base, host.PIN, "Ada")
		cmd.Dir = folder
		out, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		if line, _ := bufio.NewReader(out).ReadString('\n'); line != "Seated as Ada.\n" {
			t.Errorf("it said %q", line)
		}
		_, _ = cmd.Process.Kill(), cmd.Wait()
	}
	host.View().Want(t, "players.#", "1")
}

// awaitView allows two minutes without a change, since Java is slow to start on a busy machine.
func awaitView(t *testing.T, host *client, path, want string) webtest.Reply {
	t.Helper()
	seen, changed := host.View(), time.Now()
	for seen.Text(path) != want {
		next := host.Get("?after=" + seen.Text("version"))
		if next.Text("version") != seen.Text("version") {
			seen, changed = next, time.Now()
		}
		if time.Since(changed) > 2*time.Minute {
			t.Fatalf("%s never became %s: %s", path, want, next.Body)
		}
	}
	return seen
}

func playEveryGame(t *testing.T, host *client, program string, files ...string) {
	until := func(path, want string) webtest.Reply { return awaitView(t, host, path, want) }
	for i, file := range files {
		var out bytes.Buffer
		cmd := exec.CommandContext(t.Context(), program, file, host.Base+"/", host.PIN, `<"Bot">`)
		cmd.Stdout, cmd.Stderr, cmd.Dir = &out, &out, t.TempDir()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		defer func() {
			host.Control("close", "")
			if err := cmd.Wait(); err != nil || !strings.HasPrefix(out.String(), `Seated as <"Bot">`) || !strings.Contains(out.String(), " near\n") || !strings.Contains(out.String(), " is over: http") {
				t.Errorf("%s ended with %v:\n%s", file, err, &out)
			}
		}()
		until("players."+string(rune('0'+i))+".kind", "program")
	}
	// The first is the client as it comes, and the second has been made cleverer.
	host.Start("mastermind", "computer")
	until("round.over", "true").Want(t, "round.board.sides.1.solved", "true", "round.board.sides.0.done", "true")
	host.Start("highlow", "computer", "calls", "3", "stakes", "on")
	until("round.over", "true").Want(t, "round.board.reveals.2.split.higher", "2")
	host.Get("rounds/2").Want(t, "review.guessers.0.sure_calls", "[]", "review.guessers.1.sure_calls", "[1,2,3]")
	host.Start("bikelock", "computer")
	if view := until("round.over", "true"); view.Text("round.board.sides.1.opened_on") == "0" || view.Text("round.board.sides.0.pulls") == "0" {
		t.Errorf("the lock: %s", view.Body)
	}
	for _, round := range []string{"mastermind sides all", "highlow calls 1"} {
		host.Start(strings.Fields(round)[0], "2", strings.Fields(round)[1:]...)
		until("round.over", "true")
	}
	host.Start("mastermind", "", "format", "cup", "codes", "duel")
	if by := until("round.ended", "true").Text("bracket.0.decided_by"); by != "points" && by != "skill" && by != "another_game" {
		t.Errorf("the programs' duel was decided by %q", by)
	}
	host.Start("bikelock", "host", "mode", "heist", "known", "2")
	host.Move("set", "4202")
	host.Control("advance", "")
	until("round.over", "true")
}

func TestAContestOfRealProgramsEndsByItself(t *testing.T) {
	t.Parallel()
	webtest.Need(t, "java", "default-jdk-headless")
	webtest.Need(t, "python3", "python3")
	host := webtest.Host(t, webtest.Serve(t).Base)
	const random = "return random_code(length, colors)"
	for i, c := range []struct{ program, file, old, strategy string }{
		{"java", "Player.java", "return randomCode(length, colors);", strings.NewReplacer("LENGTH", "length", "COLORS", "colors", "CLUES", "guesses").Replace(javaFit)},
		{"python3", "player.py", random, `return "0000"`}, // which never stops guessing
		{"python3", "player.py", random, `raise SystemExit`},
		{"python3", "player.py", random, `time.sleep(600)`},
	} {
		source, err := os.ReadFile(filepath.Join("../static/clients", c.file))
		if err != nil || !bytes.Contains(source, []byte(c.old)) {
			t.Fatalf("%s has no strategy to replace: %v", c.file, err)
		}
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, c.file), bytes.Replace(source, []byte(c.old), []byte(c.strategy), 1), 0o600); err != nil {
			t.Fatal(err)
		}
		cmd := exec.CommandContext(t.Context(), c.program, c.file, host.Base, host.PIN, "Bot")
		cmd.Dir = folder
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }()
		awaitView(t, host, "players.#", strconv.Itoa(i+1))
	}
	host.Start("mastermind", "", "format", "own_pace", "games", "10", "guesses", "0", "seconds", "2")
	awaitView(t, host, "round.ended", "true")
	standings := host.OK(host.Get("rounds/1/standings"))
	standings.Want(t, "lines.#", "5", "lines.3.seat", "4", "lines.3.unplayed", "9", "lines.4.seat", "5", "lines.4.failures", "1", "lines.2.seat", "3", "lines.2.unplayed", "0")
	reads(t, host.Page("rounds/1/standings").Body, "wins, by more than chance", "The hard computer")
}
