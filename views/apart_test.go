package views

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

// The hub does not draw a seat that is Apart again until its own move or an urgent
// change, so nothing else may change what it would draw.
func TestASeatThatIsApartIsUntouchedByOthers(t *testing.T) {
	checked := map[string]int{}
	for seed, round := range []string{
		"mastermind", "mastermind hints=on seconds=20", "mastermind sides=all", "mastermind sides=teams",
		"highlow", "highlow stakes=on hints=on seconds=9", "highlow lives=2", "highlow deal=pairs",
		"bikelock", "bikelock hints=on seconds=9", "bikelock sides=teams", "bikelock mode=heist",
		"mastermind format=tables seconds=20", "highlow format=tables lives=2", "bikelock format=tables seconds=9", "highlow format=own_pace",
	} {
		synctest.Test(t, func(t *testing.T) { checked[strings.Fields(round)[0]] += playApart(t, round, uint64(seed)) })
	}
	for game, n := range checked {
		if n < 100 {
			t.Errorf("%s was checked only %d times", game, n)
		}
	}
}

func playApart(t *testing.T, round string, seed uint64) (checked int) {
	games, urgent := AllGames(), new(atomic.Bool)
	r, _ := openRoom(t, func(c room.Change) { urgent.CompareAndSwap(false, c.Urgent || c.UrgentAtTable) })
	drawn := map[sessions.ID]string{}
	playAtRandom(r, round, seed, func(mover sessions.ID, step string) {
		for i, seen := range viewsOf(r, pupils...) {
			scene, who := &Scene{Games: games, View: seen}, pupils[i]
			now := fmt.Sprint(seen.Timer()) + markupOf(t, Own(scene))
			if before, apart := drawn[who]; apart && !urgent.Load() && who != mover {
				checked++
				if now != before {
					t.Fatalf("%s changed %s's\n%s\nto\n%s", step, who, before, now)
				}
			}
			delete(drawn, who)
			if Apart(scene) {
				drawn[who] = now
			}
		}
		urgent.Store(false)
	})
	return checked
}

// Frames are rarer while every seat is Apart.
func TestTheSetterOfAClassRaceIsNotApart(t *testing.T) {
	r, _ := openRoom(t, func(room.Change) {})
	for _, who := range pupils {
		must(t, join(r, who))
	}
	must(t, do(r, "host", room.Start{Game: "mastermind", Setter: "2"}))
	must(t, do(r, "Ada", room.Move{Name: "set", Value: "0011"}))
	views := viewsOf(r, "Ada", "Ben")
	setter, racer := &Scene{Games: AllGames(), View: views[0]}, &Scene{Games: AllGames(), View: views[1]}
	if Apart(setter) || !Apart(racer) {
		t.Errorf("Apart is %t for the setter and %t for a racer", Apart(setter), Apart(racer))
	}
}

func TestALeanViewDrawsTheSamePageAsAWholeOne(t *testing.T) {
	for seed, round := range []string{
		"mastermind format=tables seconds=20", "highlow format=tables lives=2", "bikelock format=tables seconds=9", "highlow format=own_pace",
		"mastermind hints=on", "mastermind sides=all", "mastermind sides=teams", "mastermind open_boards=on", "highlow lives=2", "highlow stakes=on", "bikelock", "bikelock mode=heist",
		"mastermind level=3", "mastermind format=own_pace due=2000-03-27T08:30:00Z", "highlow level=2", "mastermind format=wall",
	} {
		if testing.Short() && seed%4 != 0 {
			continue
		}
		synctest.Test(t, func(t *testing.T) {
			r, _ := openRoom(t, func(room.Change) {})
			if seed%2 == 0 {
				must(t, do(r, "host", room.Order{Action: "class_list", Value: "Xan\nYva"}))
			}
			must(t, join(r, "Ada"))
			must(t, join(r, "Ben"))
			if seed%3 != 1 {
				must(t, do(r, "host", room.Order{Action: "teams", Value: "2", Number: 2}))
			}
			leaner := 0
			playAtRandom(r, round, uint64(seed), func(mover sessions.ID, step string) {
				for _, who := range []sessions.ID{"host", "spectator", "projector", anySeat, "Ada", mover} {
					if checkLeanView(t, r, who, step) {
						leaner++
					}
				}
			})
			if leaner < 100 {
				t.Errorf("%s: only %d views left anything out", round, leaner)
			}
		})
	}
}

// anySeat has the view from which the regions that seats share are drawn, unless they are InPart.
const anySeat = ""

// checkLeanView reports whether somebody's lean view has left anything out.
func checkLeanView(t *testing.T, r *room.Room, who sessions.ID, step string) bool {
	views := r.Views(room.Viewer{Who: who, Focus: view.Focus{Page: true, Lean: true}}, room.Viewer{Who: who, Focus: view.Focus{Page: true}})
	var drawn [2]string
	for i, seen := range views {
		scene := &Scene{Games: AllGames(), View: seen, Spectating: who == "spectator" || who == "projector", Projector: who == "projector"}
		if seen.You != nil || scene.Spectating {
			drawn[i] = markupOf(t, Own(scene))
		}
		if seen.You == nil || InPart(scene) {
			drawn[i] += markupOf(t, Shared(scene))
		}
	}
	if drawn[0] != drawn[1] {
		t.Fatalf("after %s, %s sees\n%s\nand with the whole view\n%s", step, who, drawn[0], drawn[1])
	}
	return !slices.Equal(views[0].Players, views[1].Players)
}

func markupOf(t *testing.T, regions []Region) string {
	var markup strings.Builder
	for _, region := range regions {
		must(t, region.Render(t.Context(), &markup))
	}
	return markup.String()
}

var pupils = []sessions.ID{"Ada", "Ben", "Cem", "Dev", "Eli", "Fay", "Gil"}

// playAtRandom calls after with each step's mover, who is nobody when time has passed.
// The round is a game's name and its options.
func playAtRandom(r *room.Room, round string, seed uint64, after func(mover sessions.ID, step string)) {
	words, options := strings.Fields(round), map[string]string{}
	for _, option := range words[1:] {
		name, value, _ := strings.Cut(option, "=")
		options[name] = value
	}
	moves := strings.Split(map[string]string{
		"mastermind": "set 0011,guess 0011,guess 1234,guess 5500,ladder ",
		"highlow":    "shuffle ,cut ,flip ,call lower,call higher,sure equal",
		"bikelock":   "set 0042,clue ,spin 1234,unlock ,unlock 0042,pass ,claim ",
	}[words[0]], ",")
	rng := rand.New(rand.NewPCG(seed, 0))
	for step := range 200 {
		mover := pupils[rng.IntN(len(pupils))]
		move, value, _ := strings.Cut(moves[rng.IntN(len(moves))], " ")
		switch n := rng.IntN(24); { // most of these are refused, which must change nothing either
		case step < 12 || n < 2:
			_ = join(r, mover)
		case n < 4:
			_ = do(r, "host", room.Start{Game: words[0], Setter: []string{"computer", "next"}[n%2], Options: options})
		case n == 4:
			time.Sleep(time.Duration(rng.IntN(25)) * time.Second)
			mover = ""
		case n == 5 && step%2 == 0:
			_ = do(r, mover, room.Leave{})
		case n == 5:
			_ = do(r, "host", room.Order{Action: "pause"})
			synctest.Wait()
			after("host", fmt.Sprintf("%s, step %d: a pause", round, step))
			_ = do(r, "host", room.Order{Action: "resume"})
		default:
			_ = do(r, mover, room.Move{Name: move, Value: value})
		}
		synctest.Wait()
		after(mover, fmt.Sprintf("%s, step %d: %q by %s", round, step, move, mover))
	}
}
