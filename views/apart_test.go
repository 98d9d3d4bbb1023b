package views

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"guessroom/sessions"
	"guessroom/sessions/room"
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
	r := openRoom(t, func(c room.Change) { urgent.CompareAndSwap(false, c.Urgent || c.UrgentAtTable) })
	words, options := strings.Fields(round), map[string]string{}
	for _, option := range words[1:] {
		name, value, _ := strings.Cut(option, "=")
		options[name] = value
	}
	moves := strings.Split(map[string]string{
		"mastermind": "set 0011,guess 0011,guess 1234,guess 5500",
		"highlow":    "shuffle ,cut ,flip ,call lower,call higher,sure equal",
		"bikelock":   "set 0042,clue ,spin 1234,unlock ,unlock 0042,pass ,claim ",
	}[words[0]], ",")
	people, drawn := []sessions.ID{"Ada", "Ben", "Cem", "Dev", "Eli"}, map[sessions.ID]string{}
	rng := rand.New(rand.NewPCG(seed, 0))
	for step := range 200 {
		mover := people[rng.IntN(len(people))]
		move, value, _ := strings.Cut(moves[rng.IntN(len(moves))], " ")
		switch n := rng.IntN(20); { // most of these are refused, which must change nothing either
		case step < 8 || n == 0:
			_ = r.Join(mover, room.Arrival{Name: string(mover)})
		case n < 3:
			_ = r.Start("host", words[0], []string{"computer", "next"}[n%2], options)
		case n == 3:
			time.Sleep(time.Duration(rng.IntN(25)) * time.Second)
			mover = ""
		case n == 4:
			_ = r.Leave(mover)
		default:
			_ = r.Move(mover, move, value, "")
		}
		synctest.Wait()
		for i, view := range r.Views(people...) {
			scene, who := Scene{Games: games, View: view}, people[i]
			var now strings.Builder
			fmt.Fprint(&now, view.Timer())
			for _, region := range scene.Own() {
				if err := region.Render(t.Context(), &now); err != nil {
					t.Fatal(err)
				}
			}
			if before, apart := drawn[who]; apart && !urgent.Load() && who != mover {
				checked++
				if now.String() != before {
					t.Fatalf("%s, step %d: %q by %s changed %s's\n%s\nto\n%s", round, step, move, mover, who, before, &now)
				}
			}
			delete(drawn, who)
			if scene.Apart() {
				drawn[who] = now.String()
			}
		}
		urgent.Store(false)
	}
	return checked
}
