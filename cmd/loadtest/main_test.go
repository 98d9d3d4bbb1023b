package main

import (
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"guessroom/handlers/webtest"
)

func TestShortRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("it is a load test")
	}
	if runtime.GOOS != "linux" {
		webtest.Missing(t, "Linux", "The load test reads /proc.")
	}
	o := setup{Binary: filepath.Join(t.TempDir(), "guessroom")}
	if err := run(t.Context(), "go", "build", "-o", o.Binary, "guessroom/cmd/web"); err != nil {
		t.Fatal(err)
	}
	t.Run("every acknowledged move survives a kill, once", func(t *testing.T) {
		f := figures{}
		if err := (&kills{Kills: 10, Rooms: 2, Players: 5}).Run(t.Context(), o, f); err != nil || f["kills"] != 10 || f["acknowledged"] == 0 || f["sent_again"] == 0 {
			t.Errorf("%v: %v", err, f)
		}
	})
	t.Run("a school sees every move through a storm", func(t *testing.T) {
		f, w := figures{}, &school{Rooms: 2, Players: 3, Round: 2, Every: 200 * time.Millisecond, Window: time.Second, Trouble: "storm", Teachers: true}
		if err := w.Run(t.Context(), o, f); err != nil || f["conns"] != 10 || f["moves"] < 24 || f["replied_pct"] != 100 {
			t.Errorf("%v: %v", err, f)
		}
	})
	t.Run("each table sees its own moves", func(t *testing.T) {
		f, w := figures{}, &tables{Rooms: 1, Players: 6, Size: 3, Every: 200 * time.Millisecond, Window: time.Second}
		if err := w.Run(t.Context(), o, f); err != nil || f["conns"] != 6 || f["moves"] < 16 || f["replied_pct"] != 100 {
			t.Errorf("%v: %v", err, f)
		}
	})
	t.Run("pupils on the ladder read and answer their puzzles", func(t *testing.T) {
		f, w := figures{}, &ladder{Rooms: 1, Players: 12, Every: 500 * time.Millisecond, Window: time.Second}
		if err := w.Run(t.Context(), o, f); err != nil || f["reply_p99_ms"] <= 0 {
			t.Errorf("%v: %v", err, f)
		}
	})
	t.Run("calling along writes nothing", func(t *testing.T) {
		f, w := figures{}, &callers{Spectators: 20, Players: 2, Cards: 1, Within: 100 * time.Millisecond}
		if err := w.Run(t.Context(), o, f); err != nil || f["calls_along"] != 40 {
			t.Errorf("%v: %v", err, f)
		}
	})
	t.Run("a contest leaves a class alone", func(t *testing.T) {
		f, w := figures{}, &contest{Programs: 30, Games: 10, Every: time.Millisecond, Window: time.Second}
		if err := w.Run(t.Context(), o, f); err != nil || f["contest_requests"] < 600 || f["longest_reply_bytes"] >= 4096 {
			t.Errorf("%v: %v", err, f)
		}
	})
	t.Run("a projector sees every move, over TLS and in three languages", func(t *testing.T) {
		secure := o
		secure.TLS = true
		f, w := figures{}, &school{Rooms: 1, Players: 3, Round: 1, Every: 200 * time.Millisecond, Window: time.Second, Teachers: true, Languages: []string{"de", "ar", "hi"}}
		if err := w.Run(t.Context(), secure, f); err != nil || f["projector_p99_ms"] <= 0 || f["replied_pct"] != 100 {
			t.Errorf("%v: %v", err, f)
		}
	})
	t.Run("a teacher hosts after a caller's wrong passwords", func(t *testing.T) {
		f := figures{}
		if err := (&spoil{Way: "passwords", Window: 2 * time.Second}).Run(t.Context(), o, f); err != nil || f["spoiler_429"] == 0 || f["replied_pct"] != 100 {
			t.Errorf("%v: %v", err, f)
		}
	})
	t.Run("an old school plays, reports and loses a class", func(t *testing.T) {
		f, w := figures{}, &year{
			Years: 1, Lessons: 1, Classes: 3, Played: 1, Pupils: 4, Present: 4, Teachers: true, Older: o.Binary,
			Rows:  []string{"results", "open", "play", "deletion"},
			Every: 200 * time.Millisecond, Window: 500 * time.Millisecond, Watch: 100 * time.Millisecond,
		}
		if err := w.Run(t.Context(), o, f); err != nil || f["play_conns"] != 18 || f["results_rated_rounds"] != 5 || f["deletion_moves"] == 0 {
			t.Errorf("%v: %v", err, f)
		}
	})
	t.Run("a final's crowd sees every row", func(t *testing.T) {
		f := figures{}
		if err := (&final{Spectators: 20, Window: time.Second}).Run(t.Context(), o, f); err != nil || f["conns"] != 22 || f["moves"] != 5 {
			t.Errorf("%v: %v", f, err)
		}
	})
	t.Run("a stadium sees every move", func(t *testing.T) {
		f := figures{}
		if err := (&stadium{Spectators: 20, Window: time.Second}).Run(t.Context(), o, f); err != nil || f["conns"] != 21 || f["moves"] != 5 {
			t.Errorf("%v: %v", err, f)
		}
	})
}

func TestAViewerIsCreditedOnlyWithWhatItsFramesShow(t *testing.T) {
	sent, moves := time.Now(), []*move{{measured: true}, {measured: true}, {measured: true}, {measured: true}}
	for _, m := range moves[:3] {
		m.sent.Store(&sent)
	}
	v := &viewer{beforeGuess: []byte(">guess "), seat: 2, plan: plan{2: moves, 13: moves}, totals: new(totals), shown: map[int]int{}}
	for _, c := range []struct {
		frame string
		want  int
	}{
		{`<data value="99"></data>`, 0},
		{`<p id="m2"><small>guess 4</small></p><p id="m13"><small>away</small></p><p id="m14"><small>guess 4</small></p>`, 0},
		{`<p id="m13"><small>guess 3</small></p>`, 2},
		{`<p id="m13"><small>guess 3</small></p>`, 2},
		{`<p id="m13"><small>guess 5</small></p>`, 3},
	} {
		v.take([]byte(c.frame))
		if len(v.delays) != c.want {
			t.Errorf("after %s: %d moves, want %d", c.frame, len(v.delays), c.want)
		}
	}
}
