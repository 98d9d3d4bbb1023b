package browsertest

import (
	"testing"

	"guessroom/handlers/webtest"
)

func TestScreensWatch(t *testing.T) { onTour(t, tourWatch) }

func tourWatch(tr *tour) {
	tr.seat(webtest.ClassNames()[:12])
	watch := tr.tabs["watch"]
	tr.start("mastermind", "open_boards", "on", "codes", "scrambled")
	tr.stop("choosing", "watch")
	tr.setter().Move("set", "0123")
	tr.guessAtRandom(tr.guessers(), 4, 6, 4, "")
	tr.stop("open-boards", "watch")
	watch.Click("#t4 a")
	watch.Count("#board0-title a[href$=watch]", 1)
	tr.stop("following", "watch")
	watch.Go(tr.host.URL("watch"))
	tr.host.Control("end", "")
	tr.host.OK(tr.host.Post("controls", fields{"action": "review", "seat": 2}))
	tr.stop("talking", "host screen")

	tr.start("highlow", "stakes", "on", "lives", "3")
	tr.setter().Move("flip", "")
	tr.call(tr.guessers(), 1)
	watch.Live().Until(`document.querySelectorAll(".seen .card").length === 2`)
	watch.Click("#along-higher")
	watch.Count("#along [aria-pressed=true]", 1)
	tr.call(tr.guessers(), 1)
	tr.stop("calling-along", "watch screen")
	tr.host.Control("end", "")

	tr.host.Start("mastermind", "computer", "format", "tables", "open_boards", "on")
	for _, player := range tr.class {
		player.Move("guess", "0012")
	}
	tr.stop("tables", "watch")
	tr.host.Control("end", "")

	tr.host.Control("close_watch", "")
	watch.Tolerate("status of 403", "WebSocket connection to")
	watch.Go(tr.host.URL("watch"))
	tr.look("closed", "watch")
}
