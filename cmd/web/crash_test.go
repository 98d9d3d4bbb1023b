package main

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"guessroom/handlers/webtest"
)

func TestEveryAcknowledgedMoveSurvivesAKill(t *testing.T) {
	p := start(t)
	host := webtest.Host(t, p.base)
	var players []*webtest.Client
	for i := range 8 {
		players = append(players, host.Join(fmt.Sprint("Player ", i)))
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for range 4 {
		host.Start("mastermind", "host", "guesses", "0")
		host.Move("set", "5555")
		acknowledged := make([]int, len(players))
		var total atomic.Int64
		var wg sync.WaitGroup
		for i, player := range players {
			wg.Go(func() {
				for {
					if reply, err := player.Send("POST", "moves", "move=guess&value=0123", "Accept", "application/json"); err != nil || reply.Status != 200 {
						return
					}
					acknowledged[i]++
					total.Add(1)
				}
			})
		}
		for moves, deadline := 1+rng.Int64N(80), time.Now().Add(time.Minute); total.Load() < moves; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("only %d moves were acknowledged", total.Load())
			}
		}
		p.kill()
		wg.Wait()
		p.start()
		for i, player := range players {
			// The move that was on its way may have been stored without a reply.
			stored, _ := strconv.Atoi(player.View().Text("round.hand.guesses.#"))
			if stored != acknowledged[i] && stored != acknowledged[i]+1 {
				t.Errorf("player %d had %d moves acknowledged, and %d are stored", i, acknowledged[i], stored)
			}
		}
		host.Control("end", "").Want(t, "pin", host.PIN, "round.board.code", "5555")
	}
}
