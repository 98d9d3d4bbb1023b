package main

import (
	"log/slog"
	"testing"
	"time"
)

func TestOnlyALastingQueueIsOverload(t *testing.T) {
	now := time.Now()
	g := &loadGauge{log: slog.New(slog.DiscardHandler), lastShort: now}
	for _, spell := range []struct {
		queue      float64
		lasts      time.Duration
		overloaded bool
	}{
		{20, time.Minute, false}, {5000, 900 * time.Millisecond, false}, {0, sampleTime, false}, {5000, 900 * time.Millisecond, false},
		{40, sampleTime, true}, {0, 9 * time.Second, true}, {0, time.Second, false},
	} {
		for range spell.lasts / sampleTime {
			now = now.Add(sampleTime)
			g.note(now, spell.queue)
		}
		if g.overloaded.Load() != spell.overloaded {
			t.Fatalf("wrong after %+v", spell)
		}
	}
}
