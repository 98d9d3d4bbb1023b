package handlers_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

func TestTheClassWaitsForNobodyWhoCannotKnowThatItHasStarted(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben", "Cem")
		ada, ben, cem := class[0], class[1], class[2]
		homework := homeworkFor(l)
		l.host.Start("mastermind", "computer")
		cem.Page("") // which has the pad, and no script
		l.host.Control("end", "")
		ben.OK(ben.Get("?round=" + homework))
		ada.View()
		l.host.Start("highlow", "computer", "calls", "1")
		ben.OK(ben.Post("moves", fields{"round": homework, "move": "guess", "value": "00112233"}))
		ada.Move("call", "higher").Want(l, "round.over", "true", "round.board.guessers.#", "1")
		l.wantColumn("round_3_guesses", "1||")
		l.host.Start("highlow", "host")
		ben.View().Want(l, "round.hand.role", "guesser")
	})
}

func TestWhoeverLeavesByMistakeGetsTheirOwnPartBack(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		slips := l.host.Control("class_list", "Ada\nBen\nCem")
		ada, ben := l.host.Join("Ada"), l.host.Join("Ben")
		leaveFor := func(c *client, seat int) webtest.Reply {
			c.OK(c.Post("leave", nil))
			return c.OK(c.Post("/join", fields{"pin": slips.Text(fmt.Sprint("codes.", seat-2, ".code"))}))
		}
		l.host.Start("highlow", "2")
		leaveFor(ada, 2).Want(l, "round.hand.role", "setter")
		reads(l.T, ada.Page("").Body, "Turn the card")
		l.host.Control("end", "")
		l.host.Start("mastermind", "host")
		l.host.Move("set", "5555")
		ben.Move("guess", "0011")
		leaveFor(ben, 3).Want(l, "round.hand.role", "guesser", "round.hand.guesses.#", "1")
		leaveFor(ben, 4).Want(l, "round.hand.role", "onlooker")
		reads(l.T, ben.Page("").Body, "You play from the next round")
	})
}

func TestFriendsAreNeverTimedOutAndCanSkip(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		made := l.host.OK(l.host.Post("/friends", fields{"name": "Ada", "game": "highlow"}))
		l.host.Room, l.host.PIN = made.Text("room"), made.Text("pin")
		ada, ben, cem := l.host, l.host.Join("Ben"), l.host.Join("Cem")
		ada.Start("mastermind", "")
		ada.Move("set", "5555")
		cem.Move("guess", "0011")
		ben.Move("guess", "5555")
		ben.Post("moves", fields{"move": "skip"}).Refused(l, 409, "too_early")
		for range 10 {
			l.wait(20)
			cem.Do(http.MethodPost, "stir", "")
			ben.Post("moves", fields{"move": "skip"}).Refused(l, 409, "too_early")
		}
		for range 30 {
			l.wait(20)
			ben.View().Want(l, "round.over", "false")
		}
		reads(l.T, ben.Page("").Body, "Go on without Cem")
		ben.Move("skip", "").Want(l, "round.over", "true")
		ada.Control("end", "")
		if first := regexp.MustCompile(`primary wide" name="game" value="(\w+)"`).FindStringSubmatch(ada.Page("").Body); first[1] != "mastermind" {
			l.Errorf("friends are offered %s", first[1])
		}
	})
}

func TestATableWaitsForWhoeverIsUsingTheirPageOrHasALockedPhone(t *testing.T) {
	t.Parallel()
	for _, stirs := range []bool{true, false} {
		inLesson(t, func(l *lesson) {
			class := l.host.JoinAll("Ada", "Ben")
			l.host.Start("mastermind", "next", "format", "tables")
			class[0].Move("set", "5555")
			reads(l.T, l.host.Page("?table=1").Body, "End their game now")
			for waited := 20; waited <= 300; waited += 20 {
				l.wait(20)
				class[0].View().Want(l, "round.over", fmt.Sprint(!stirs && waited >= 120))
				if stirs && class[1].Do(http.MethodPost, "stir", "").Status != http.StatusNoContent {
					l.Fatal("stirring was refused")
				}
			}
		})
	}
}

func TestNobodyStartsAloneAtATable(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll(webtest.ClassNames()[:8]...)
		l.host.Control("choose_teams", "3")
		for team, seats := range []string{"2,3,4", "5,6,7", "8,9"} {
			l.order("team", seats, fmt.Sprint(team+1))
		}
		l.wait(31)
		for _, pupil := range class[2:] {
			pupil.View()
		}
		l.host.Start("highlow", "next", "format", "tables").Want(l, "tables.#", "2", "tables.0.seats.#", "3", "tables.1.seats.#", "3")
	})
}

func TestTheTableChooserShowsBesideHomework(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ada := l.host.Join("Ada")
		homeworkFor(l)
		l.host.Control("choose_teams", "3")
		reads(l.T, ada.Page("").Body, "Which table are you sitting at?", "!Sitting at another table?")
	})
}

func TestEverybodyWhoNeedsHelpCanBeReached(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll(webtest.ClassNames()[:12]...)
		l.host.Start("mastermind", "host")
		l.host.Move("set", "5555")
		for _, pupil := range class {
			for range 3 {
				pupil.Move("guess", "0000")
			}
		}
		l.order("nudge", 2, "")
		if listed := regexp.MustCompile(`id="help-(\d+)"`).FindAllStringSubmatch(l.host.Page("").Body, -1); len(listed) != 12 || listed[11][1] != "2" {
			l.Errorf("the desk lists %v", listed)
		}
		if !strings.Contains(l.host.Page("?round=1&pupil=13").Body, "nudge-opened") {
			l.Error("an open board has no nudge")
		}
	})
}

func TestAVoteFinishesNobody(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben")
		l.host.Start("mastermind", "computer", "sides", "all")
		class[0].Move("guess", "0011")
		l.host.View().Want(l, "seats.0.state", "here")
	})
}

func TestWhatWasTypedToJoinSurvivesAChangeOfLanguage(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Join("Ada")
	visitor := host.Stranger()
	visitor.Token = strings.Repeat("A", 26)
	question := postForm(visitor, "/join", "pin", host.PIN, "name", "Ada").Body
	link := regexp.MustCompile(`href="([^"]*lang=de[^"]*)"`).FindStringSubmatch(question)[1]
	if page := visitor.Page(strings.ReplaceAll(link, "&amp;", "&")).Body; !strings.Contains(page, `value="`+host.PIN) || !strings.Contains(page, `value="Ada"`) {
		t.Errorf("%s has lost the PIN or the name", link)
	}
	reads(t, postForm(visitor, "/join", "pin", "123 456 789 01").Body, "Your own code has 12 digits, and that has 11")
}

func TestACodeThatTheComputerChoseIsTheComputers(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Dan", "Ada")
		for game, title := range map[string]string{"mastermind": "Crack the computer’s code", "bikelock": "Open the computer’s lock"} {
			l.host.Start(game, "2")
			l.host.Control("advance", "")
			if game == "bikelock" {
				l.host.Control("advance", "")
			}
			reads(l.T, class[1].Page("").Body, title)
			reads(l.T, class[0].Page("").Body, "!after your")
			l.host.Control("end", "")
		}
	})
}

func TestEachStepOfAPupilsReplayShowsSomethingNew(t *testing.T) {
	t.Parallel()
	stage := regexp.MustCompile(`(?s)<div class="stage">(.*?)<ol id="tiles"`)
	for _, round := range [][2]string{
		{"mastermind", "guess=0011 guess=0042"}, {"mastermind sides all", "guess=0011 advance guess=0042 advance"},
		{"bikelock", "advance unlock=1234 advance pass advance unlock=0042"}, {"bikelock mode heist", "claim advance unlock=0041 unlock=0042"},
		{"highlow deal pairs calls 2", "advance call=lower advance advance advance"},
	} {
		inLesson(t, func(l *lesson) {
			class, options := l.host.JoinAll("Ada", "Ben"), strings.Fields(round[0])
			l.host.Start(options[0], "host", options[1:]...)
			l.host.Post("moves", fields{"move": "set", "value": "0042"}) // High-Low has no secret
			for move := range strings.FieldsSeq(round[1]) {
				l.wait(2)
				if name, value, _ := strings.Cut(move, "="); name == "advance" {
					l.host.Control(name, "")
				} else {
					class[0].Move(name, value)
				}
			}
			l.host.Post("controls", fields{"action": "end"})
			last := ""
			steps := regexp.MustCompile(`step 1 of (\d+)`).FindStringSubmatch(class[0].Page("rounds/1/replay?seat=2&step=1").Body)[1]
			for step := range number(steps) {
				shown := words(stage.FindStringSubmatch(class[0].Page(fmt.Sprint("rounds/1/replay?seat=2&step=", step+1)).Body)[1])
				if shown == last {
					l.Errorf("%s: step %d shows %q again", round[0], step+1, shown)
				}
				last = shown
			}
		})
	}
}
