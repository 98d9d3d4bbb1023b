package paint

import (
	"testing"
	"time"

	"guessroom/handlers/internal/hub"
)

func TestGaps(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		pace
		cost        hub.Cost
		least, most time.Duration
	}{
		"the projector":                {pace{reader: Projector}, hub.Cost{}, 50 * ms, 50 * ms},
		"spectators":                   {pace{reader: Spectator, racing: true}, hub.Cost{}, 100 * ms, 100 * ms},
		"seats":                        {pace{reader: Seated}, hub.Cost{}, 250 * ms, 375 * ms},
		"racers":                       {pace{reader: Seated, racing: true}, hub.Cost{}, 1000 * ms, 1500 * ms},
		"overload":                     {pace{reader: Projector, overloaded: true}, hub.Cost{}, 2000 * ms, 3000 * ms},
		"a large frame":                {pace{reader: Seated}, hub.Cost{Bytes: 16_000}, 2000 * ms, 2000 * ms},
		"a huge frame":                 {pace{reader: Spectator}, hub.Cost{Bytes: 160_000}, 3000 * ms, 3000 * ms},
		"a huge frame for a projector": {pace{reader: Projector}, hub.Cost{Bytes: 160_000}, 50 * ms, 50 * ms},
		"a slow painting":              {pace{reader: Projector}, hub.Cost{Time: 100 * ms}, 500 * ms, 500 * ms},
		"a very slow painting":         {pace{reader: Seated}, hub.Cost{Time: time.Minute}, 3000 * ms, 3000 * ms},
	} {
		if gap := c.gap(c.cost); gap < c.least || gap > c.most {
			t.Errorf("%s: %v, want from %v to %v", name, gap, c.least, c.most)
		}
	}
}
