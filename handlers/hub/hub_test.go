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

// A stage is a room whose picture the test sets: a list of tiles for all, and a
// hand for each seat.
type stage struct {
	*Hub
	mu      sync.Mutex
	version int
	tiles   []string
	hand    string
}

func newStage(t *testing.T, tiles ...string) *stage {
	s := &stage{tiles: tiles, hand: "empty", version: 1}
	s.Hub = New(s.paint, slog.New(slog.DiscardHandler))
	t.Cleanup(s.Close)
	return s
}

func (s *stage) paint(_ string, shared bool, audiences []Audience) (Picture, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var p Picture
	for range audiences {
		p.Own = append(p.Own, Own{Stamp{Version: s.version}, []Region{{ID: "hand", HTML: []byte(s.hand)}}})
	}
	if shared {
		p.Shared = []Region{{ID: "tiles", HTML: []byte("<ol></ol>")}}
		for i, tile := range s.tiles {
			p.Shared[0].Parts = append(p.Shared[0].Parts, Region{ID: fmt.Sprint("t", i), HTML: []byte(tile)})
		}
	}
	return p, nil
}

func (s *stage) set(seat int, urgent bool, hand string, tiles ...string) {
	s.mu.Lock()
	s.version, s.hand, s.tiles = s.version+1, hand, tiles
	s.mu.Unlock()
	s.Signal("room", seat, urgent)
}

// watch attaches a viewer, and returns a check of the frame that it is owed.
func (s *stage) watch(t *testing.T, seat int) func(want string) {
	v := &viewer{wake: func() {}, close: func(reason) {}}
	s.attach("room", Audience{Seat: seat}, v)
	t.Cleanup(func() { s.detach(v) })
	short := strings.NewReplacer(`<data value="`, "v", `"></data>`, "", `<hx-partial id="`, " ", `">`, "=", "</hx-partial>", "")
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

func TestFrames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t, "a", "b")
		ada, ben := s.watch(t, 2), s.watch(t, 3)
		ada("v1 tiles=<ol>ab</ol> hand=empty")
		ben("v1 tiles=<ol>ab</ol> hand=empty")

		t.Log("a seat's own move shows at once, even with the same bytes; others' merge")
		s.set(2, false, "empty", "A", "b")
		ada("v2 hand=empty")
		ben("")
		time.Sleep(100 * time.Millisecond)
		s.set(0, false, "empty", "A", "B")
		ben("")
		time.Sleep(100 * time.Millisecond)
		ben("v3 t0=A t1=B")

		t.Log("a change of phase does not wait, and a new part sends its list whole")
		s.set(0, true, "full", "A", "B", "c")
		ben("v4 tiles=<ol>ABc</ol> hand=full")

		t.Log("a viewer who is behind gets the latest picture, once")
		for _, tile := range []string{"x", "y", "z"} {
			s.set(0, true, "full", "A", "B", tile)
			synctest.Wait()
		}
		ben("v7 t2=z")
		ada("v7 tiles=<ol>ABz</ol> hand=full")

		t.Log("a newcomer never gets a picture older than its page")
		s.set(0, false, "full", "A", "B", "new")
		s.watch(t, 3)("v8 tiles=<ol>ABnew</ol> hand=full")
		ben("v8 t2=new")

		t.Log("nothing is sent for a change that nobody can see, but the beat")
		s.set(0, true, "full", "A", "B", "new")
		ben("")
		time.Sleep(beatTime)
		ben("v9")
	})
}

func TestARoomThatNobodyWatchesIsForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStage(t)
		v := &viewer{wake: func() {}}
		s.attach("room", Audience{}, v)
		s.detach(v)
		time.Sleep(3 * beatTime)
		if s.channel("room") != nil {
			t.Error("the channel is still there")
		}
	})
}

func TestAViewerThatNeverReadsDelaysNobody(t *testing.T) {
	s := newStage(t)
	var left atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			s.Serve("room", Audience{}, conn, func() { left.Add(1) })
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
			if _, frame, err = conn.ReadMessage(); err != nil {
				t.Fatalf("waiting for %q: %v", text, err)
			}
		}
		return frames
	}
	stalled, quick := dial(), dial()
	const changes = 100 // of 512 KiB: far more than the kernel buffers
	for i := range changes {
		s.set(0, true, fmt.Sprintf("[%d]%s", i, strings.Repeat(".", 512<<10)))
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
