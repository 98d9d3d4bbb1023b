package handlers_test

import (
	"fmt"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/a-h/templ"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
	"guessroom/views"
)

// countDrawings has High-Low count how often its table and its hands are drawn.
func countDrawings(tables, hands *atomic.Int64) func(*handlers.Config) {
	return func(c *handlers.Config) {
		game := c.Games.Named("highlow")
		table, hand := game.Table, game.Hand
		game.Table = func(s *views.Scene) (templ.Component, []views.Region) {
			tables.Add(1)
			return table(s)
		}
		game.Hand = func(s *views.Scene) templ.Component {
			hands.Add(1)
			return hand(s)
		}
	}
}

func TestRegionsAreRenderedAsOftenFor500ViewersAsForOne(t *testing.T) {
	t.Parallel()
	const cards = 5
	for _, viewers := range []int{1, 500} {
		var tables, hands atomic.Int64
		host := webtest.Host(t, webtest.Serve(t, countDrawings(&tables, &hands)).Base)
		host.Start("highlow", "host")
		sockets := make([]*webtest.Socket, viewers)
		for i := range sockets {
			sockets[i] = host.Stranger().Socket("?view=watch")
			sockets[i].Until("52 cards")
		}
		for range cards {
			card := host.Move("flip", "").Text("round.board.card.name")
			for _, s := range sockets {
				s.Until(card)
			}
		}
		// On a slow machine the host's presence lapses meanwhile, which is one more change.
		if tables, hands := tables.Load(), hands.Load(); tables < 1+cards || tables > 2+cards || hands != tables {
			t.Errorf("%d viewers: the table was drawn %d times and the spectators' own regions %d, want %d", viewers, tables, hands, 1+cards)
		}
	}
}

func TestAGuessSendsOnlyItsTileAndNothingToRivals(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll(webtest.ClassNames()...)
	host.Start("mastermind", "host")
	host.Move("set", "5555")
	class[0].Move("guess", "5555")
	finisher, rival := class[0].Socket(""), class[2].Socket("")
	finisher.Until("You cracked it")
	sent := rival.Until("Crack the host’s code")
	version := class[1].Move("guess", "0123").Text("version")
	frame := finisher.Until("guess 2")
	class[3].Move("guess", "5555")
	sent += readUntil(t, rival, "2 of 30")
	if strings.Contains(sent, `id="m3"`) {
		t.Errorf("a rival is sent a tile: %s", sent)
	}
	class[2].Move("guess", "5555")
	rival.Until(`id="m3"`)
	if want := fmt.Sprintf(`<data value="%s"></data><p id="m3">`, version); !strings.HasPrefix(frame, want) || strings.Count(frame, " id=") != 1 {
		t.Errorf("frame = %s", frame)
	}
}

func TestAPageIsSentItsOwnMoveOnceAndItsOtherTabsAtOnce(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada := host.Join("Ada")
	host.Start("mastermind", "host")
	host.Move("set", "5555")
	phone, tab := ada.Socket(""), ada.Socket("")
	phone.Until("Guess 1")
	tab.Until("Guess 1")
	phone.Send("k moves\nmove=guess&value=0123")
	tab.Until("mine-1-1")
	frames := readUntil(t, phone, `data-answer="k" data-status="200"`)
	if !strings.Contains(frames, "mine-1-1") {
		t.Errorf("the answer came before the move: %s", frames)
	}
	host.Join("Ben")
	frames += readUntil(t, phone, "0 of 2")
	if strings.Count(frames, `id="mine-1-1"`) != 1 {
		t.Errorf("frames: %s", frames)
	}
}

func TestAFirstVisitIsUnder60KB(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada := host.JoinAll(webtest.ClassNames()...)[0]
	host.Start("mastermind", "computer")
	paths := []string{"/", ""}
	for _, m := range regexp.MustCompile(`(?:href|src)="(/static/[^"]*)"`).FindAllStringSubmatch(ada.Page("").Body, -1) {
		paths = append(paths, m[1])
	}
	total := len(ada.Socket("").Until("<data"))
	for _, path := range paths {
		total += len(ada.OK(ada.Do("GET", path, "", "Accept-Encoding", "gzip")).Body)
	}
	t.Logf("%d bytes", total)
	if len(paths) < 6 || total >= 60_000 {
		t.Errorf("%v and the first frame come to %d bytes", paths, total)
	}
}

// withFault has one of High-Low's views panic while broken is set.
func withFault(broken *atomic.Bool) func(*handlers.Config) {
	return func(c *handlers.Config) {
		game := c.Games.Named("highlow")
		progress := game.Progress
		game.Progress = func(s *views.Scene) string {
			if broken.Load() {
				panic("a fault in a view")
			}
			return progress(s)
		}
	}
}

func TestAPanicCostsOneRequest(t *testing.T) {
	t.Parallel()
	var broken atomic.Bool
	s := webtest.Serve(t, withFault(&broken))
	host := webtest.Host(t, s.Base)
	host.Start("highlow", "host")
	broken.Store(true)
	if page := host.Page(""); page.Status != 500 || strings.Contains(page.Body, "a fault") {
		t.Errorf("page: %d %s", page.Status, page.Body)
	}
	if _, err := host.Socket("").Read(); err == nil || !strings.Contains(err.Error(), "1011") {
		t.Errorf("socket: %v", err)
	}
	broken.Store(false)
	host.Socket("").Until("Shuffle")
	if n := strings.Count(s.Logged(), "a fault in a view"); n != 2 {
		t.Errorf("the two panics were logged %d times", n)
	}
}

func TestAReplyThatBringsANewTurnBringsItsCard(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada := host.Join("Ada")
	host.Start("highlow", "computer")
	reply := ada.Do("POST", "moves", "move=call&value=lower&turn="+ada.View().Text("you.turn"), "HX-Request", "true")
	if card := ada.View().Text("round.board.card.name"); !strings.Contains(reply.Body, card+" · Ace is low") {
		t.Errorf("the reply does not show the %s: %s", card, reply.Body)
	}
}
