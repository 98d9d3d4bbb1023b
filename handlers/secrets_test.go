package handlers_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
	"guessroom/rules/highlow"
)

// A world is a room in which only the secrets differ from its twin's.
type world struct {
	host, setter, observer, rival *client
}

func newWorld(t *testing.T, changes ...func(*handlers.Config)) world {
	host := webtest.Host(t, webtest.Serve(t, changes...).Base)
	return world{host, host.Join("Noor"), host.Join("Ada"), host.Join("Ben")}
}

// output returns every page, frame and JSON that a client can get, with what is
// random about any room taken out.
func (w world) output(c *client) map[string]string {
	out, round := map[string]string{}, "rounds/"+w.host.View().Text("round.number")
	for _, path := range []string{"", "?board=4", "watch", "watch?board=4", "?table=1", "watch?table=1", round + "?table=1&game=1", "screen", "frames", "frames?view=watch", round, round + "/replay?seat=4&step=9", "results", "results.csv"} {
		out["page "+path], out["JSON "+path] = c.Page(path).Body, c.Get(path).Body
	}
	for _, query := range []string{"", "?board=4", "?view=watch&board=4", "?view=screen", "?view=watch&table=1"} {
		out["frame "+query] = c.Socket(query).Until("<data")
	}
	for _, accept := range [][]string{{"Accept", "application/json"}, {"HX-Request", "true"}, {"Accept", "text/html"}} {
		out["refusal "+accept[1]] = c.Do("POST", "moves?board=4", "move=guess&value=x", accept...).Body
	}
	pin, code := w.host.PIN, cmp.Or(c.Get("").Text("you.code"), "no code here")
	same := strings.NewReplacer(code, "CODE", spaced.ReplaceAllString(code, "$1 $2 $3 $4"), "CODE", c.Room, "ROOM", pin, "PIN", pin[:3]+" "+pin[3:], "PIN", w.host.View().Text("key"), "KEY", strings.TrimPrefix(c.Base, "http://"), "HOST")
	for name, text := range out {
		if strings.HasSuffix(name, ".csv") {
			text = reviewed.ReplaceAllString(text, "$1")
		}
		out[name] = thinking.ReplaceAllString(same.Replace(text), "")
	}
	return out
}

var (
	spaced = regexp.MustCompile(`(...)(...)(...)(...)`)
	// thinking matches the results page's times, which say nothing of a secret.
	thinking = regexp.MustCompile(`· \d+:\d\d`)
	// reviewed matches a round's seconds in the CSV, and its skill and luck, in which
	// the secret shows once it is out.
	reviewed = regexp.MustCompile(`,\d*,\d*,(?:-?\d+\.\d\d)?(,[a-z]+)`)
)

// differences lists where two clients' outputs differ.
func differences(a, b world, who func(world) *client) (where []string) {
	first, second := a.output(who(a)), b.output(who(b))
	for name := range first {
		if first[name] != second[name] {
			where = append(where, name)
		}
	}
	return where
}

func wantSame(t *testing.T, a, b world, outsiders map[string]func(world) *client) {
	t.Helper()
	for name, who := range outsiders {
		if where := differences(a, b, who); where != nil {
			t.Errorf("the %s can tell the secrets apart by %q", name, where)
		}
	}
}

func outsiders() map[string]func(world) *client {
	return map[string]func(world) *client{
		"host":      func(w world) *client { return w.host },
		"guesser":   func(w world) *client { return w.observer },
		"spectator": func(w world) *client { return w.host.Stranger() },
	}
}

// wantOnlyOwnPagesToDiffer shows that the comparison can see a secret, and that
// the public pages hold none even in the browser of one who knows it.
func wantOnlyOwnPagesToDiffer(t *testing.T, a, b world, who func(world) *client) {
	t.Helper()
	where := fmt.Sprint(differences(a, b, who))
	if !strings.Contains(where, "page") || !strings.Contains(where, "frame") || !strings.Contains(where, "JSON") || strings.Contains(where, "watch") || strings.Contains(where, "screen") {
		t.Errorf("one who knows the secret sees it in %s", where)
	}
}

func TestMasterMindKeepsItsSecrets(t *testing.T) {
	t.Parallel()
	a, b := newWorld(t), newWorld(t)
	// Swapping colours changes the code and the rival's guesses, but no feedback.
	for w, codes := range map[world][]string{a: {"0125", "1005", "0125"}, b: {"3405", "4335", "3405"}} {
		w.host.Start("mastermind", "2")
		w.setter.Move("set", codes[0])
		w.observer.Move("guess", "5555")
		w.rival.Move("guess", codes[1])
		w.rival.Move("guess", codes[2])
	}
	wantSame(t, a, b, outsiders())
	wantOnlyOwnPagesToDiffer(t, a, b, func(w world) *client { return w.setter })
	wantOnlyOwnPagesToDiffer(t, a, b, func(w world) *client { return w.rival })
	reads(t, a.host.Stranger().Page("watch").Body, "500 codes left") // so the bars are among what is the same

	for w, code := range map[world]string{a: "0125", b: "3405"} {
		w.host.Control("end", "")
		w.host.Start("mastermind", "2", "sides", "all")
		w.setter.Move("set", code)
		w.observer.Move("guess", "5555")
		w.rival.Move("guess", "5555")
		w.rival.Move("guess", "0125")
	}
	wantSame(t, a, b, outsiders())
}

func TestOpenBoardsShowGuessesButNotTheCode(t *testing.T) {
	t.Parallel()
	a, b := newWorld(t), newWorld(t)
	for w, code := range map[world]string{a: "0125", b: "3405"} {
		w.host.Start("mastermind", "2", "open_boards", "on")
		w.setter.Move("set", code)
		w.observer.Move("guess", "5555")
	}
	wantSame(t, a, b, outsiders())
	a.rival.Move("guess", "1111")
	b.rival.Move("guess", "3333")
	if where := fmt.Sprint(differences(a, b, outsiders()["spectator"])); !strings.Contains(where, "page watch") {
		t.Errorf("a spectator sees the guesses in %s", where)
	}
}

func TestAHostWhoSetsTheCodeKeepsItOffTheProjector(t *testing.T) {
	t.Parallel()
	a, b := newWorld(t), newWorld(t)
	for w, code := range map[world]string{a: "0123", b: "4455"} {
		w.host.Start("mastermind", "host")
		w.host.Move("set", code)
	}
	wantOnlyOwnPagesToDiffer(t, a, b, func(w world) *client { return w.host })
}

func TestATableKeepsItsSecrets(t *testing.T) {
	t.Parallel()
	a, b := newWorld(t), newWorld(t)
	neighbours := map[world]*client{}
	for w, code := range map[world]string{a: "0125", b: "3405"} {
		neighbours[w] = w.host.Join("Cem")
		w.host.Control("choose_teams", "2")
		for p, table := range map[*client]int{w.setter: 1, w.observer: 1, w.rival: 2, neighbours[w]: 2} {
			p.OK(p.Post("team", fields{"value": table}))
		}
		w.host.Start("mastermind", "", "format", "tables")
		w.setter.Move("set", code)
		w.observer.Move("guess", "5555")
		w.rival.Move("set", "1111")
		neighbours[w].Move("guess", "1111")
	}
	everybodyElse := outsiders()
	everybodyElse["next table"] = func(w world) *client { return neighbours[w] }
	wantSame(t, a, b, everybodyElse)
	wantOnlyOwnPagesToDiffer(t, a, b, func(w world) *client { return w.setter })
}

func TestAScrambleIsKeptFromEverybodyUntilTheEnd(t *testing.T) {
	t.Parallel()
	a, b := newWorld(t, webtest.WithSeed(1)), newWorld(t, webtest.WithSeed(2))
	var codes []string
	for _, w := range []world{a, b} {
		// Whatever its scramble, a code of five colours has each of them once.
		w.host.Start("mastermind", "2", "codes", "scrambled", "length", "5", "colors", "5")
		w.setter.Move("set", "01234")
		w.observer.Move("guess", "00000")
	}
	everybody := outsiders()
	everybody["setter"] = func(w world) *client { return w.setter }
	wantSame(t, a, b, everybody)
	for _, w := range []world{a, b} {
		w.host.Control("end", "")
		codes = append(codes, w.observer.View().Text("round.hand.code"))
	}
	if codes[0] == codes[1] {
		t.Errorf("both scrambles give %s", codes[0])
	}
}

func TestHighLowKeepsItsSecrets(t *testing.T) {
	t.Parallel()
	top := func(seed uint64) (cards [3]highlow.Card) {
		deck := highlow.NewDeck()
		deck.Shuffle(rand.New(rand.NewPCG(seed, 0)))
		for i := range cards {
			cards[i], _ = deck.Draw()
		}
		return cards
	}
	twin := uint64(1)
	for first := top(0); top(twin)[0] != first[0] || top(twin)[1] != first[1] || top(twin)[2] == first[2]; {
		twin++
	}
	a, b := newWorld(t, webtest.WithSeed(0)), newWorld(t, webtest.WithSeed(twin))
	for w, call := range map[world]string{a: "lower", b: "higher"} {
		w.host.Start("highlow", "2")
		w.setter.Move("flip", "")
		w.host.Control("advance", "")
		w.observer.Move("call", "equal")
		w.rival.Move("call", call)
		caller := w.host.Stranger()
		caller.Token = strings.Repeat("C", 26)
		caller.OK(caller.Post("calls", fields{"value": call}))
	}
	all := outsiders()
	all["dealer"] = func(w world) *client { return w.setter }
	wantSame(t, a, b, all)
	wantOnlyOwnPagesToDiffer(t, a, b, func(w world) *client { return w.rival })
	if a.setter.Move("flip", "").Text("round.board.card.name") == b.setter.Move("flip", "").Text("round.board.card.name") {
		t.Error("the decks were the same")
	}
}

func TestOnlyTheHostIsToldHowToJoin(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.host.Control("list", "")
	for _, c := range []*client{w.observer, w.host.Stranger(), w.host} {
		for name, text := range w.output(c) {
			private := c == w.host && !strings.Contains(name, "watch") && !strings.Contains(name, "view=")
			text = strings.NewReplacer("its PIN", "", "as the PIN", "").Replace(text)
			if !private && (strings.Contains(text, "PIN") || strings.Contains(text, "KEY")) {
				t.Errorf("%s gives away the PIN or the key: %s", name, text)
			}
		}
	}
}

func TestRepliesAndLaterFramesKeepSecretsToo(t *testing.T) {
	t.Parallel()
	var outputs []string
	for _, codes := range [][2]string{{"0125", "1005"}, {"3405", "4335"}} {
		w := newWorld(t)
		w.host.Start("mastermind", "2")
		socket := w.observer.Socket("?board=4")
		socket.Until("Waiting for Noor")
		w.setter.Move("set", codes[0])
		output := socket.Until("Crack Noor")
		w.rival.Move("guess", codes[1])
		w.host.Join("Cem") // which changes the count, after anything that the guess has sent
		output += readUntil(t, socket, "0 of 3")
		output += w.observer.OK(w.observer.Do("POST", "moves?board=4", "move=guess&value=5555&turn=1.1.0", "HX-Request", "true")).Body
		output = regexp.MustCompile(`<data [^>]*></data>`).ReplaceAllString(output, "") // There may be heartbeats.
		outputs = append(outputs, strings.NewReplacer(w.host.Room, "ROOM", spaced.ReplaceAllString(w.observer.View().Text("you.code"), "$1 $2 $3 $4"), "CODE").Replace(output))
	}
	if outputs[0] != outputs[1] {
		t.Errorf("a guesser can tell these apart:\n%s\n%s", outputs[0], outputs[1])
	}
}

func TestTheLockAndTeamsKeepTheirSecrets(t *testing.T) {
	t.Parallel()
	a, b := newWorld(t), newWorld(t)
	for w, codes := range map[world][]string{a: {"4125", "0000"}, b: {"4871", "5555"}} {
		w.host.Start("bikelock", "2", "mode", "heist")
		w.setter.Move("set", codes[0])
		w.rival.Move("spin", codes[1])
		w.observer.Move("claim", "12")
	}
	wantSame(t, a, b, outsiders())
	wantOnlyOwnPagesToDiffer(t, a, b, func(w world) *client { return w.setter })

	for w, codes := range map[world][]string{a: {"0125", "1005"}, b: {"3405", "4335"}} {
		w.host.Control("end", "")
		w.host.Control("teams", "2")
		w.host.OK(w.host.Post("controls", fields{"action": "team", "seat": "2,3", "value": 1}))
		w.host.OK(w.host.Post("controls", fields{"action": "team", "seat": 4, "value": 2}))
		w.host.Join("Cem")
		w.host.Start("mastermind", "2", "sides", "teams")
		w.setter.Move("set", codes[0])
		w.rival.Move("guess", codes[1])
		w.host.Control("advance", "")
		w.rival.Move("guess", codes[0])
	}
	wantSame(t, a, b, outsiders())
}

func TestTheCSVMaskHidesOnlyTimesAndReviews(t *testing.T) {
	t.Parallel()
	const row = `"Ada",190,1,2,0,90,3,12,87,-0.40,mastermind,,,,,,highlow,100,1,2,,,bikelock`
	if got, want := reviewed.ReplaceAllString(row, "$1"), `"Ada",190,1,2,0,90,3,mastermind,,,highlow,100,1,bikelock`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestAMatchShowsNothingThatWouldHelpItsPlayers(t *testing.T) {
	t.Parallel()
	// In each pair of worlds Ben does one thing or another, and nobody else may be able to tell which.
	for name, match := range map[string]struct {
		start  []string
		move   string
		values [2]string
	}{
		"a row of a code that has a pattern": {[]string{"mastermind", "repeats", "on"}, "guess", [2]string{"0000", "1111"}},
		"the code that is set in a duel":     {[]string{"mastermind", "codes", "duel"}, "set", [2]string{"0123", "5432"}},
		"a call before the card turns":       {[]string{"highlow"}, "call", [2]string{"higher", "lower"}},
		"a try at the lock":                  {[]string{"bikelock"}, "unlock", [2]string{"1111", "2222"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var worlds [2]world
			for i := range worlds {
				for tries, corner := uint64(0), ""; corner != "3"; tries++ {
					if tries == 40 {
						t.Fatal("Ada is never drawn first")
					}
					worlds[i] = newWorld(t, webtest.WithSeed(1), webtest.WithChance(tries))
					worlds[i].observer.Socket("")
					corner = worlds[i].host.Start(match.start[0], "", append(match.start[1:], "format", "cup", "seats", "3,4")...).Text("bracket.0.sides.0")
				}
				worlds[i].rival.Move(match.move, match.values[i])
			}
			everybody := outsiders()
			everybody["pupil who is not in it"] = func(w world) *client { return w.setter }
			wantSame(t, worlds[0], worlds[1], everybody)
			wantOnlyOwnPagesToDiffer(t, worlds[0], worlds[1], func(w world) *client { return w.rival })
		})
	}
}

func TestAClassesCupTellsNobodyAnothersPoints(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Control("class_list", "Ada Okafor\nBen Costa\nCem Yilmaz\nDia Rao")
	class := host.JoinAll("Ada", "Ben", "Cem", "Dia")
	host.Start("highlow", "", "format", "cup", "top", "2")
	final := host.View()
	host.OK(host.Post("controls", fields{"action": "decide", "table": 1, "value": final.Text("bracket.0.sides.0")}))
	for i, pupil := range class {
		if seat := fmt.Sprint(i + 2); seat != final.Text("bracket.0.sides.0") && seat != final.Text("bracket.0.sides.1") {
			pupil.Get("rounds/1/replay?table=1&game=1&seat="+final.Text("bracket.0.sides.1")).Refused(t, 403, "private")
		}
	}
	for _, page := range []webtest.Reply{host.Page("screen"), host.Stranger().Page("watch"), host.Stranger().Get("watch"), host.Stranger().Page("rounds/1")} {
		if regexp.MustCompile(`Okafor|Costa|Yilmaz|Rao|"points":50`).MatchString(page.Body) {
			t.Errorf("anybody can have: %s", page.Body)
		}
	}
	host.Control("end_lesson", "")
	host.Stranger().Get("rounds/1").Refused(t, 403, "no_lesson")
}
