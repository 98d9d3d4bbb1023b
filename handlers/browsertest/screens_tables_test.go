package browsertest

import (
	"fmt"
	"testing"
	"time"

	"guessroom/handlers/webtest"
)

func TestScreensTables(t *testing.T) { onTour(t, tourTables) }

func tourTables(tr *tour) {
	tr.seat(webtest.ClassNames())
	tr.host.Control("choose_teams", "8")
	tr.stop("choosing", "pupil")
	tr.tabs["pupil"].Click("#table-1")
	tr.tabs["pupil"].Count("#table-1[aria-pressed=true]", 1)
	for _, i := range []int{1, 2, 29} {
		tr.class[i].OK(tr.class[i].Post("team", fields{"value": 1}))
	}
	tr.host.Start("mastermind", "", "format", "tables", "codes", "scrambled", "guesses", "2")
	tr.class[0].Move("set", "0012")
	for _, i := range []int{1, 2} {
		tr.class[i].Move("guess", "0011")
		tr.class[i].Move("guess", "2345")
	}
	tr.setter().Move("guess", "0011")
	tr.stop("playing", "host screen setter")
	tr.setter().Move("guess", "2345")
	tr.stop("between", "pupil setter")
	tr.tabs["host"].Click("#t2 a")
	tr.tabs["host"].Count("#all-tables", 1)
	tr.stop("opened", "host")

	tr.host.Control("end", "")
	tr.stop("ended", "screen")
	tr.tabs["watch"].Go(tr.host.URL("rounds/1"))
	tr.look("games", "watch")

	tr.host.Start("highlow", "", "format", "own_pace", "games", "2", "calls", "1", "due", time.Now().Add(time.Hour).Format(time.RFC3339))
	tr.class[0].Move("call", "higher")
	tr.tabs["host"].Go(tr.host.URL(""))
	tr.stop("homework", "host screen pupil")
}

func TestScreensFitAnyNumberOfTables(t *testing.T) {
	t.Parallel()
	s := webtest.Serve(t)
	wall := webtest.NewBrowser(t).Device("wall", webtest.Projector)
	wall.Prefer("prefers-reduced-motion", "reduce")
	for tables, players := range map[int]int{2: 9, 25: 100, 100: 200} {
		host := webtest.Host(t, s.Base)
		for i := range players {
			host.Join(fmt.Sprint(webtest.ClassNames()[i%30], " ", i))
		}
		host.Control("teams", fmt.Sprint(tables))
		host.Start("bikelock", "", "format", "tables")
		wall.As(host, "screen").Count("#tiles li", tables)
		wall.Shoot(fmt.Sprint("wall-tables-", tables))
		if faults := wall.Eval(layoutFaults); faults != "" {
			t.Errorf("%d tables: %s", tables, faults)
		}
	}
}

func TestScreensKeepStartInViewAndThreeClicksAway(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.JoinAll("Ada", "Ben")
	browser := webtest.NewBrowser(t)
	for _, size := range []webtest.Size{webtest.Phone, webtest.Laptop} {
		desk := browser.Device("host", size).As(host, "").Live()
		for _, way := range []string{"class", "tables", "own_pace"} {
			desk.Click("#pick-bikelock")
			desk.Pick("#bikelock-way", way)
			desk.Eval("scrollTo(0, 0)")
			inView(desk, "#start-bikelock .primary")
			desk.Click("#start-bikelock .primary")
			desk.Count("#ask-end", 1)
			host.Control("end", "").Want(t, "round.game", "bikelock", "round.format", way)
			desk.Count("#picker", 1)
		}
	}
}
