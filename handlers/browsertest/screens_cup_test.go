package browsertest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

// playing returns the table and the two sides of each match that is being played.
func (tr *tour) playing() (matches [][3]int) {
	var view struct {
		Bracket []struct {
			Table   int
			Sides   [2]int
			Playing bool
		}
	}
	if err := json.Unmarshal([]byte(tr.host.View().Body), &view); err != nil {
		tr.Fatal(err)
	}
	for _, m := range view.Bracket {
		if m.Playing {
			matches = append(matches, [3]int{m.Table, m.Sides[0], m.Sides[1]})
		}
	}
	return matches
}

// inSeat returns a player of a class that joined in order.
func (tr *tour) inSeat(seat int) *client { return tr.class[seat-2] }

// decideAll gives each match that is being played to the side in the earlier seat.
func (tr *tour) decideAll() {
	for _, m := range tr.playing() {
		tr.host.OK(tr.host.Post("controls", fields{"action": "decide", "table": m[0], "value": min(m[1], m[2])}))
	}
}

// playTurns makes some moves on both sides of a match, and so never ends a game of MasterMind.
func (tr *tour) playTurns(m [3]int, turns int) {
	for turn := range turns {
		for corner, seat := range m[1:] {
			switch player := tr.inSeat(seat); player.View().Text("round.game") {
			case "mastermind":
				player.Move("guess", []string{"0011", "2233", "0244", "1535", "3301", "5150", "4452", "2002"}[(turn+3*corner)%8]) // no code has a colour twice
			case "highlow":
				player.Move("call", []string{"higher", "lower"}[(turn*corner)%2])
			default:
				player.Post("moves", fields{"move": []string{"unlock", "pass"}[corner], "value": "1234"})
			}
		}
	}
}

func TestScreensOfACup(t *testing.T) {
	onTour(t, func(tr *tour) {
		desk, pupil, watch := tr.tabs["host"], tr.tabs["pupil"], tr.tabs["watch"]
		tr.seat(webtest.ClassNames()[:8])
		desk.Live().Pick("#mastermind-way", "cup")
		tr.look("choosing", "host")
		desk.Click("#start-mastermind .primary")
		pupil.Count("#draft", 1)
		for _, m := range tr.playing() {
			tr.playTurns(m, 3)
		}
		watch.Count("#corner0 .board li:not([hidden])", 4)
		watch.Click(`#bracket button[value="2"]`)
		watch.Count("#bracket [aria-pressed=true]", 1)
		desk.Click("#matches > summary")
		tr.look("quarter-finals", "host screen pupil watch")

		tr.decideAll()
		watch.Until(`/1\D+1/.test(document.getElementById("picks").innerText)`)
		pupil.Count("#to-ladder", 0)
		pupil.Click("#ready")
		pupil.Count("#ready[aria-disabled=true]", 1)
		tr.stop("between-matches", "host pupil setter")
		desk.Click("#start-matches")
		pupil.Count("#draft", 1)
		tr.decideAll()
		desk.Count("#bracket .playing", 0)
		desk.Click("#start-matches")
		tr.tabs["screen"].Count("#banner span", 1)
		final := tr.playing()[0]
		tr.playTurns(final, 4)
		tr.tabs["setter"].Count("#corner1 .board li:not([hidden])", 5)
		tr.tabs["screen"].Count("#banner span", 0)
		tr.look("final", "screen setter pupil")
		tr.decideAll()
		tr.tabs["screen"].Sees("#champion", "Ada")
		pupil.Count("#champion", 1)
		tr.stop("champion", "screen pupil watch")
		desk.Go(tr.host.URL("rounds/1"))
		tr.look("games", "host")
	})
}

func TestScreensOfBracketsNeverClip(t *testing.T) {
	t.Parallel()
	for size, games := range map[int]string{2: "mastermind highlow bikelock", 13: "mastermind highlow bikelock", 32: "mastermind", 128: "mastermind"} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			t.Parallel()
			tr := &tour{T: t, name: fmt.Sprintf("cup%03d", size), host: webtest.Host(t, webtest.Serve(t).Base)}
			sh := showing{tr, webtest.NewBrowser(t, webtest.LayoutOnly()).Device("wall", webtest.Projector)}
			sh.wall.Prefer("prefers-reduced-motion", "reduce")
			sh.wall.As(tr.host, "screen").Go(tr.host.Base)
			for n := range size {
				name := strings.TrimSuffix(fmt.Sprint(webtest.ClassNames()[n%30], " ", 1+n/30), " 1")
				if n%5 == 0 {
					name = fmt.Sprint("Maximiliana Wolkenb. ", n)
				}
				tr.class = append(tr.class, tr.host.Join(name))
				tr.class[n].Socket("")
			}
			for game := range strings.FieldsSeq(games) {
				sh.showCup(game)
			}
		})
	}
}

// showCup stops in the first stage and the final, and in MasterMind after the first too.
func (sh showing) showCup(game string) {
	sh.host.Start(game, "", "format", "cup")
	for stage := 1; ; stage++ {
		matches := sh.playing()
		if stage == 1 || len(matches) == 1 {
			sh.host.OK(sh.host.Post("controls", fields{"action": "feature", "table": matches[0][0]}))
			sh.playTurns(matches[0], map[string]int{"mastermind": 9, "highlow": 8, "bikelock": 4}[game])
			sh.stop(fmt.Sprint(game, "-stage-", stage))
		}
		sh.decideAll()
		if sh.host.View().Text("round.ended") == "true" {
			sh.stop(game + "-champion")
			return
		}
		if game == "mastermind" && stage == 1 {
			sh.wall.Go(sh.host.URL("screen")).Count("#match:empty", 1) // once the last result has had its time
			sh.stop(fmt.Sprint("after-stage-", stage))
		}
		sh.host.Control("advance", "")
	}
}
