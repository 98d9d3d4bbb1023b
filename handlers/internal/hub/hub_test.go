package hub

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// mergeTime is a stage's gap, unless its test gives it another.
const mergeTime = 190 * time.Millisecond

// A stage is a room whose picture the test sets: a list of tiles for all, and a
// hand for each seat.
type stage struct {
	*Hub
	mu      sync.Mutex
	version int
	tiles   []string
	hand    string
	apart   bool
	part    string // the part that every seat shows, if any
	gap     func(Cost) time.Duration
	slow    time.Duration // how long a painting takes
}

func newStage(t *testing.T, tiles ...string) *stage {
	s := &stage{tiles: tiles, hand: "empty", version: 1}
	s.gap = func(Cost) time.Duration { return mergeTime }
	s.Hub = New(func(Variant) Painter { return s.paint }, slog.New(slog.DiscardHandler))
	t.Cleanup(s.Close)
	return s
}

func (s *stage) paint(shared bool, audiences []Audience) (Picture, error) {
	defer time.Sleep(s.slow)
	s.mu.Lock()
	defer s.mu.Unlock()
	p := Picture{Version: s.version, Gap: s.gap}
	for range audiences {
		p.Own = append(p.Own, s.own(s.version, s.hand))
	}
	if shared {
		p.Shared = []Region{{ID: "tiles", HTML: []byte("<ol>" + Slot + "</ol>")}}
		for i, tile := range s.tiles {
			p.Shared[0].Parts = append(p.Shared[0].Parts, Region{ID: fmt.Sprint("t", i), HTML: []byte(tile)})
		}
	}
	return p, nil
}

func (s *stage) own(version int, hand string) Own {
	own := Own{Stamp: Stamp{Version: version}, Regions: []Region{{ID: "hand", HTML: []byte(" hand=" + hand)}}, Apart: s.apart}
	if s.part != "" {
		own.Part = Part{Name: s.part, Regions: []Region{{ID: "tiles", HTML: []byte(s.part + "=" + s.tiles[0])}}, Secluded: true}
	}
	return own
}

func (s *stage) set(urgent bool, hand string, tiles ...string) {
	s.mu.Lock()
	s.version, s.hand, s.tiles = s.version+1, hand, tiles
	s.mu.Unlock()
	s.Signal("room", urgent)
}

// watch attaches a viewer, and returns a check of the frame that it is owed.
func (s *stage) watch(t *testing.T, seat int) func(want string) {
	return s.watchIn(t, Variant{Room: "room"}, seat)
}

func (s *stage) watchIn(t *testing.T, variant Variant, seat int) func(want string) {
	v := &viewer{wake: func() {}, close: func(reason) {}}
	s.attach(variant, Audience{Seat: seat}, v)
	t.Cleanup(func() { s.detach(v) })
	short := strings.NewReplacer(`<data value="`, "v", `"></data>`, ":")
	return func(want string) {
		t.Helper()
		synctest.Wait()
		v.channel.mu.Lock()
		defer v.channel.mu.Unlock()
		got := ""
		if v.owed() {
			got = short.Replace(string(v.take(nil)))
		}
		if got != want {
			t.Errorf("seat %d got %q, want %q", seat, got, want)
		}
	}
}

func TestARoomsVariantsGetItsSignals(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t, "a")
		english, german, neighbour := s.watchIn(t, Variant{"room", "", "en"}, 2), s.watchIn(t, Variant{"room", "", "de"}, 2), s.watchIn(t, Variant{"roomy", "", "en"}, 2)
		for _, page := range []func(string){english, german, neighbour} {
			page("v1:<ol>a</ol> hand=empty")
		}
		s.set(true, "empty", "b")
		english("v2:b")
		german("v2:b")
		neighbour("")

		s.remove(s.channelsOf("room")[1], failed)
		s.set(true, "empty", "c")
		english("v3:c")
		german("")

		s.Drop("room")
		if dropped, kept := len(s.channelsOf("room")), len(s.channelsOf("roomy")); dropped != 0 || kept != 1 {
			t.Errorf("the dropped room has %d channels, and its neighbour %d", dropped, kept)
		}
	})
}

func TestAPartIsPaintedOnceForThoseWhoShowIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t, "a")
		s.apart, s.part = true, "table"
		ada, ben := s.watch(t, 2), s.watch(t, 3)
		ada("v1:table=a hand=empty")
		ben("v1:table=a hand=empty")
		change := func(part, hand, tile string) {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.version, s.part, s.hand, s.tiles = s.version+1, part, hand, []string{tile}
		}

		t.Log("all see it at once, and only one's own regions are painted with it")
		change("table", "one", "b")
		s.SignalPart("room", "table", false)
		ada("v2:table=b hand=one")
		ben("v2:table=b")
		s.SignalPart("room", "table", true)
		ben("v2: hand=one")

		t.Log("another part's changes are not painted")
		change("table", "one", "c")
		s.SignalPart("room", "elsewhere", true)
		time.Sleep(2 * mergeTime)
		ada("")

		t.Log("going back to the room, and to the part again, sends each whole")
		change("", "one", "c")
		s.Signal("room", true)
		ada("v4:<ol>c</ol>")
		change("table", "one", "b")
		s.Signal("room", true)
		ada("v5:table=b")
	})
}

func TestFrames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t, "a", "b")
		ada, ben := s.watch(t, 2), s.watch(t, 3)
		ada("v1:<ol>ab</ol> hand=empty")
		ben("v1:<ol>ab</ol> hand=empty")

		t.Log("a seat's own move shows at once; others' merge")
		s.set(false, "one", "A", "b")
		s.Moved("room", 2)
		ada("v2: hand=one")
		ben("")
		time.Sleep(mergeTime * 3 / 4)
		s.set(false, "empty", "A", "B")
		ben("")
		time.Sleep(mergeTime / 2)
		ben("v3:AB")

		t.Log("a change of phase does not wait, and a new part sends its list whole")
		s.set(true, "full", "A", "B", "c")
		ben("v4:<ol>ABc</ol> hand=full")

		t.Log("a viewer who is behind gets the latest picture, once")
		for _, tile := range []string{"x", "y", "z"} {
			s.set(true, "full", "A", "B", tile)
			synctest.Wait()
		}
		ben("v7:z")
		ada("v7:<ol>ABz</ol> hand=full")

		t.Log("a newcomer never gets a picture older than its page")
		s.set(false, "full", "A", "B", "new")
		s.watch(t, 3)("v8:<ol>ABnew</ol> hand=full")
		ben("v8:new")

		t.Log("nothing is sent for a change that nobody can see, but the beat")
		s.set(true, "full", "A", "B", "new")
		ben("")
		time.Sleep(beatTime)
		ben("v9:")
	})
}

func TestProgressKeepsToAPicturesGapAndRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t, "a")
		s.gap = func(c Cost) time.Duration {
			return min(max(time.Second, time.Duration(c.Bytes)*time.Second/100), 3*time.Second)
		}
		ada := s.watch(t, 2)
		ada("v1:<ol>a</ol> hand=empty")
		after := func(wait time.Duration, want string) {
			t.Helper()
			time.Sleep(wait - time.Millisecond)
			ada("")
			time.Sleep(time.Millisecond)
			ada(want)
		}
		large, huge := strings.Repeat("b", 200), strings.Repeat("c", 2000)
		s.set(false, "empty", large)
		after(time.Second, "v2:"+large)
		s.set(false, "empty", huge)
		after(2*time.Second, "v3:"+huge)
		s.set(false, "empty", "d")
		after(3*time.Second, "v4:d")

		t.Log("after a lull, nothing waits")
		time.Sleep(time.Second)
		s.set(false, "empty", "e")
		ada("v5:e")
	})
}

func TestASlowPaintingIsFollowedByALongerGap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t, "a")
		s.slow = 100 * time.Millisecond
		s.gap = func(c Cost) time.Duration { return max(mergeTime, 5*c.Time) }
		ada := s.watch(t, 2)
		time.Sleep(time.Second)
		ada("v1:<ol>a</ol> hand=empty")
		s.set(false, "empty", "b")
		time.Sleep(s.slow / 2)
		s.set(false, "empty", "c") // while the last is being painted
		time.Sleep(5 * s.slow)
		ada("v2:b")
		time.Sleep(s.slow / 2)
		ada("v3:c")
	})
}

func TestAnAnswerComesWithWhatItsRequestChanged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t, "a")
		s.apart = true
		phone, tab := s.watch(t, 2), s.watch(t, 2)
		phone("v1:<ol>a</ol> hand=empty")
		tab("v1:<ol>a</ol> hand=empty")
		asking := s.channelsOf("room")[0].groups[0].viewers[0]

		s.set(false, "one", "A")
		s.Moved("room", 2)
		sent := asking.channel.answer(asking, Answer{Key: "k", Status: 200})
		phone(`v2" data-answer="k" data-status="200: hand=one`)
		<-sent
		tab("v2: hand=one")
		time.Sleep(mergeTime)
		phone("v2:A")

		t.Log("a refusal changes nothing, and is told to its page alone")
		tab("v2:A")
		asking.channel.answer(asking, Answer{Key: "l", Status: 409, Regions: []Region{{ID: "notice", HTML: []byte("no")}}})
		phone(`v2" data-answer="l" data-status="409:no`)
		phone("")
		tab("")

		t.Log("nobody waits for a page that has gone")
		sent = asking.channel.answer(asking, Answer{Key: "m", Status: 200})
		s.Drop("room")
		<-sent
		<-asking.channel.answer(asking, Answer{Key: "n", Status: 200})
	})
}

func TestARoomThatNobodyWatchesIsForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t)
		v := &viewer{wake: func() {}}
		s.attach(Variant{Room: "room"}, Audience{}, v)
		s.detach(v)
		time.Sleep(3 * beatTime)
		if s.channelsOf("room") != nil {
			t.Error("the channel is still there")
		}
	})
}

func TestAViewerThatNeverReadsDelaysNobody(t *testing.T) {
	s := newStage(t)
	var left atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			s.Connect(Variant{Room: "room"}, Audience{}, conn, nil, func() { left.Add(1) })
		}
	}))
	defer server.Close()
	dial := func() *websocket.Conn {
		conn, resp, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(server.URL, "http"), nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _, _ = conn.Close(), resp.Body.Close() })
		_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
		return conn
	}
	readUntil := func(conn *websocket.Conn, text string) (frames int) {
		for frame := []byte(nil); !strings.Contains(string(frame), text); frames++ {
			var err error
			_, frame, err = conn.ReadMessage()
			if err != nil {
				t.Fatalf("waiting for %q: %v", text, err)
			}
		}
		return frames
	}
	stalled, quick := dial(), dial()
	const changes = 100 // of 512 KiB: far more than the kernel buffers
	for i := range changes {
		s.set(true, fmt.Sprintf("[%d]%s", i, strings.Repeat(".", 512<<10)))
		readUntil(quick, fmt.Sprintf("[%d]", i))
	}
	if frames := readUntil(stalled, fmt.Sprintf("[%d]", changes-1)); frames > changes/2 {
		t.Errorf("the stalled viewer was queued %d frames", frames)
	}

	s.Close()
	if _, _, err := quick.ReadMessage(); !websocket.IsCloseError(err, websocket.CloseServiceRestart) || left.Load() != 2 {
		t.Errorf("after Close: %v, and %d have left", err, left.Load())
	}
}

func TestAViewerThatTakesNothingFromBeatToBeatIsClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, closed := newStage(t), make(chan reason, 3)
		v := &viewer{wake: func() {}, close: func(why reason) { closed <- why }}
		s.attach(Variant{Room: "room"}, Audience{}, v)
		defer s.detach(v)
		began := time.Now()
		if why := <-closed; why != behind || time.Since(began) != 2*beatTime {
			t.Errorf("closed after %v: %v", time.Since(began), why)
		}
	})
}

func TestOnlyOthersProgressYieldsAndNotForLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t, "a")
		ada := s.watch(t, 2)
		ada("v1:<ol>a</ol> hand=empty")
		s.yielding <- struct{}{} // as if the core were never free

		s.set(false, "full", "b")
		s.Moved("room", 2)
		ada("v2: hand=full")
		time.Sleep(mergeTime + longestYield - time.Millisecond)
		ada("")
		time.Sleep(time.Millisecond)
		ada("v2:b")

		s.set(true, "full", "c")
		ada("v3:c")
	})
}

func TestAPaintingDuringAYieldBeginsAWholeGap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t, "a")
		ada := s.watch(t, 2)
		ada("v1:<ol>a</ol> hand=empty")
		s.yielding <- struct{}{}
		s.set(false, "empty", "b")
		time.Sleep(mergeTime)
		ada("")
		s.set(true, "empty", "c")
		ada("v3:c")

		s.set(false, "empty", "d")
		<-s.yielding
		time.Sleep(mergeTime - time.Millisecond)
		ada("")
		time.Sleep(time.Millisecond)
		ada("v4:d")
	})
}
