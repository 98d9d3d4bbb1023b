package handlers_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"guessroom/handlers/webtest"
)

// A mixUp is a class of Ada, Ben and Cem, in which Ada is ill. Ben plays on one device.
type mixUp struct {
	*lesson
	ben, cem *client
}

// halfGames has each game's options, and Ben's moves before the mend and after it.
func halfGames() [][3]string {
	return [][3]string{
		{"mastermind codes scrambled guesses 4", "guess=0011 guess=2233", "guess=4455 guess=0123"},
		{"highlow calls 3 lives 2", "call=lower call=equal", "call=higher"},
		{"bikelock", "unlock=1234", "unlock=4321"},
	}
}

func (m mixUp) play(moves string) {
	for move := range strings.FieldsSeq(moves) {
		name, value, _ := strings.Cut(move, "=")
		for _, c := range []*client{m.ben, m.cem} {
			c.Post("moves", fields{"move": name, "value": value}) // a game may be over early
		}
		m.wait(8)
	}
}

// record returns all that is kept of the class.
func (m mixUp) record(rounds int) string {
	all := []string{m.host.Page("results.csv").Body, m.host.Get("results").Body, words(m.host.Page("progress").Body), m.ben.View().Text("players")}
	for n := 1; n <= rounds; n++ {
		for _, path := range []string{"?game=1&seat=3", "/replay?game=1&seat=3&step=99"} {
			reply := m.host.Get(fmt.Sprint("rounds/", n, path))
			all = append(all, fmt.Sprint(reply.Status), reply.Text("review"), reply.Text("round.hand"), words(m.ben.Page(fmt.Sprint("rounds/", n, path)).Body))
		}
	}
	return strings.Join(all, "\n")
}

// playUnder has Ben play a whole round and half of another under a name, which is mended if it is not his.
func playUnder(t *testing.T, name string, game [3]string, format ...string) (record string) {
	inLesson(t, func(l *lesson) {
		slips := l.host.Control("class_list", "Ada\nBen\nCem")
		m := mixUp{l, l.host.Join(name), l.host.JoinByCode(slips.Text("codes.2.code"))}
		options := append(strings.Fields(game[0]), format...)
		l.host.Start(options[0], "computer", options[1:]...)
		m.play(game[1] + " " + game[2])
		l.host.Post("controls", fields{"action": "end"})
		l.host.Start(options[0], "computer", options[1:]...)
		m.play(game[1])
		if name != "Ben" {
			l.order("free_seat", 2, "3")
		}
		m.ben.View().Want(l, "you.seat", "3", "you.name", "Ben")
		m.play(game[2])
		l.host.Post("controls", fields{"action": "end"})
		record = m.record(2)
		l.restartAfter(0)
		m.cem.View()
		sameLines(l.T, m.record(2), record)
	}, webtest.WithSeed(4))
	return record
}

func sameLines(t *testing.T, got, want string) {
	t.Helper()
	wanted := strings.Split(want, "\n")
	for i, line := range strings.Split(got, "\n") {
		if line != wanted[i] {
			t.Fatalf("line %d is\n%s\nand should be\n%s", i, line, wanted[i])
		}
	}
}

func TestAMendedTapLeavesTheRecordOfARightOne(t *testing.T) {
	t.Parallel()
	for _, game := range halfGames() {
		for _, format := range []string{"", "format tables", "format own_pace games 2", "format own_pace games 2 due 2000-01-09T00:00:00Z"} {
			t.Run(game[0]+" "+format, func(t *testing.T) {
				t.Parallel()
				right, mended := playUnder(t, "Ben", game, strings.Fields(format)...), playUnder(t, "Ada", game, strings.Fields(format)...)
				sameLines(t, mended, right)
			})
		}
	}
}

func homeworkFor(l *lesson, options ...string) string {
	due := time.Now().Add(time.Hour).Format(time.RFC3339)
	all := l.host.Start("mastermind", "", append(options, "format", "own_pace", "games", "1", "guesses", "1", "length", "8", "due", due)...)
	return all.Text(fmt.Sprint("all_homework.", number(all.Text("all_homework.#"))-1, ".round"))
}

func TestATapThatWasNobodysIsDroppedAndThePupilKeepsHerOwn(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		code := l.host.Control("class_list", "Ada\nBen").Text("codes.0.code")
		phone, ben := l.host.JoinByCode(code), l.host.Join("Ben")
		l.race([]*client{phone, ben}, 2, 3)
		begun := homeworkFor(l, "games", "2")
		phone.Move("guess", "00112233")
		fresh := homeworkFor(l)
		l.wait(60)

		prankster := l.host.Join("Ada")
		prankster.Post("moves", fields{"round": begun, "move": "next"}).Refused(l, 403, "unproven")
		prankster.OK(prankster.Post("moves", fields{"round": fresh, "move": "guess", "value": "00000000"}))
		ben.View()
		l.host.Start("mastermind", "host")
		l.host.Move("set", "5555")
		prankster.Move("guess", "0000")
		ben.Move("guess", "5555")
		l.order("free_seat", 2, "")
		prankster.Get("").Refused(l, 403, "no_seat")
		l.wait(5)
		l.host.OK(l.host.Get("?round=4")).Want(l, "round.over", "true", "players.0.points", "90", "players.#", "2")
		l.host.Get("results").Want(l, "rounds.1.lines.0.games", "1", "rounds.2.lines.0.state", "missing", "rounds.3.lines.0.state", "missing")
		phone.OK(phone.Post("moves", fields{"round": fresh, "move": "guess", "value": "00112233"})).Want(l, "round.game_number", "1", "round.hand.guesses.#", "1")
	})
}

func TestThePupilWhoWasLetInGetsAFreshBoardOnceHerNameIsMended(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Control("class_list", "Ada\nBen")
	ben := host.Join("Ada")
	host.Start("mastermind", "host")
	host.Move("set", "5555")
	ben.Move("guess", "0011")
	ada := host.Stranger()
	ada.Token = strings.Repeat("A", 26)
	reads(t, postForm(ada, "/join", "pin", host.PIN, "name", "Ada").Body, "Have you been here as Ada?")
	postForm(ada, "/join", "pin", host.PIN, "claim", "2")
	reads(t, ada.Page("").Body, "Waiting for the host", "With your own code you need not wait")
	host.Control("let_in", host.View().Text("asks.0.number"))
	pages := []*webtest.Socket{ada.Socket(""), ben.Socket("")}
	host.OK(host.Post("controls", fields{"action": "free_seat", "seat": 2, "value": "3"}))
	for _, page := range pages {
		page.Closed()
	}
	ada.View().Want(t, "you.seat", "2", "round.hand.guesses.#", "0", "round.hand.role", "guesser", "you.code", "")
	ben.View().Want(t, "you.seat", "3", "round.hand.guesses.0.code", "0011")
}

func TestTheTeacherSaysWhichTapWasWrongAndCanTakeThatBack(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.Control("class_list", "Ada\nBen\nCem")
		l.race([]*client{l.host.Join("Ada")}, 2)
		l.wait(60)
		l.race([]*client{l.host.Join("Ada")}, 5)
		taps := l.host.About("show_taps", 2)
		taps.Want(l, "taps.#", "2", "taps.1.rounds", "1")
		mend := func(from int, to, whoHasIt string) {
			l.Helper()
			l.host.OK(l.host.Post("controls", fields{"action": "free_seat", "seat": from, "value": to, "tap": taps.Text("taps.1.tap")}))
			results, scorers := l.host.Get("results"), ""
			for i := range number(results.Text("rounds.0.lines.#")) {
				if line := fmt.Sprint("rounds.0.lines.", i); results.Text(line+".points") == "90" {
					scorers += results.Text(line + ".seat")
				}
			}
			if scorers != whoHasIt {
				l.Errorf("once the tap on seat %d is given to %q, its round is scored by %q", from, to, scorers)
			}
			results.Want(l, "rounds.1.lines.0.points", "60")
		}
		mend(2, "3", "3")
		mend(3, "4", "4")
		mend(4, "", "")
		mend(4, "2", "2")
	})
}

func TestTwoPupilsWhoTappedEachOthersNamesBothKeepTheirPlay(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.Control("class_list", "Ada\nBen")
		ben, ada := l.host.Join("Ada"), l.host.Join("Ben")
		l.race([]*client{ada, ben}, 2, 5)
		adasTap := l.host.About("show_taps", 3).Text("taps.0.tap")
		l.order("free_seat", 2, "3")
		l.host.OK(l.host.Post("controls", fields{"action": "free_seat", "seat": 3, "value": "2", "tap": adasTap}))
		ada.View().Want(l, "you.name", "Ada", "players.0.points", "90")
		ben.View().Want(l, "you.name", "Ben", "players.1.points", "60")
	})
}

func TestAMendedTapTakesItsPlaceInItsTeam(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.Control("class_list", "Ada\nBen\nCem")
		class := l.host.JoinAll("Ada", "Cem")
		l.host.Control("teams", "2")
		l.race(class, 2, 3)
		l.order("free_seat", 2, "3")
		reads(l.T, l.host.Page("results").Body, "90 Ben", "!90 Ada")
	})
}

func TestMergingKeepsHomeworkThatWasSetForTheOtherSeat(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.Control("class_list", "Ada Okafor\nBen")
		typed := l.host.Join("Addie")
		round := homeworkFor(l, "seats", "4")
		l.order("merge", 4, "2")
		typed.OK(typed.Post("moves", fields{"round": round, "move": "guess", "value": "00112233"})).Want(l, "you.seat", "2")
	})
}

func TestMergingKeepsTheListedSeatAndItsLines(t *testing.T) {
	t.Parallel()
	for _, order := range [][2]string{{"3", "2"}, {"2", "3"}} {
		inLesson(t, func(l *lesson) {
			l.host.Control("class_list", "Ada Okafor")
			listed, typed := l.host.Join("Ada"), l.host.Join("Addie")
			typedCode := typed.View().Text("you.code")
			l.race([]*client{listed, typed}, 4, 1)
			listed.OK(listed.Post("leave", nil))
			l.race([]*client{typed}, 2)
			l.order("merge", order[0], order[1])
			typed.View().Want(l, "you.seat", "2", "players.#", "1", "players.0.points", "160")
			l.host.Get("results").Want(l, "rounds.0.lines.#", "1", "rounds.0.lines.0.points", "70", "rounds.1.lines.0.points", "90")
			l.host.View().Want(l, "seats.#", "1", "seats.0.name", "Ada Okafor")
			reads(l.T, typed.Page("rounds/2").Body, "Your reasoning", "Cracked in 2")
			l.host.Stranger().Post("/join", fields{"pin": typedCode}).Refused(l, 404, "no_pass")
			l.host.Post("controls", fields{"action": "merge", "seat": 3, "value": "2"}).Refused(l, 422, "bad_seat")
		})
	}
}

func TestHomeworkIsForChosenPupilsAndCanBeCaughtUpOn(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		slips := l.host.Control("class_list", "Ada\nBen\nCem")
		var class []*client
		for i := range 3 {
			class = append(class, l.host.JoinByCode(slips.Text(fmt.Sprint("codes.", i, ".code"))))
		}
		ada, ben, cem := class[0], class[1], class[2]
		due := time.Now().Add(time.Hour).Format(time.RFC3339)
		l.host.OK(l.host.Post("rounds", fields{"game": "highlow", "format": "own_pace", "games": 1, "calls": 3, "due": due, "seats": []int{2, 3}}))
		cem.View().Want(l, "homework", "", "round", "")
		cem.Post("moves", fields{"round": 1, "move": "call", "value": "lower"}).Refused(l, 403, "not_guesser")
		play := func(c *client) {
			for range 3 {
				c.Move("call", l.call(true))
				l.wait(3)
			}
		}
		play(ada)
		l.host.Post("rounds", fields{"catch_up": 1}).Refused(l, 422, "bad_round")
		l.restartAfter(7 * 24 * time.Hour)
		l.host.Control("new_lesson", "")
		reads(l.T, l.host.Page("").Body, "Homework that was missed", "Missing Ben Catch up")
		l.host.OK(l.host.Post("rounds", fields{"catch_up": 1})).Want(l, "homework.catches_up", "1", "homework.games", "1")
		l.host.Post("rounds", fields{"catch_up": 1}).Refused(l, 409, "none_missed")
		ada.View().Want(l, "homework", "")
		ben.View()
		l.wait(3)
		play(ben)
		l.host.Control("end", "").Want(l, "players.1.points", "100", "players.1.lesson_points", "0")
		l.host.Get("results").Want(l, "rounds.#", "1", "rounds.0.lines.#", "2", "rounds.0.lines.1.state", "done", "rounds.0.lines.1.points", "100")
		grid := l.host.Page("progress").Body
		if strings.Count(grid, "homework done") != 2 || strings.Contains(grid, "homework missing") || !regexp.MustCompile(`rounds/2\?seat=3`).MatchString(l.host.Page("progress?seat=3").Body) {
			l.Errorf("the grid is %s", words(grid))
		}

		for range 5 {
			homeworkFor(l)
		}
		l.host.Post("rounds", fields{"game": "highlow", "format": "own_pace", "due": time.Now().Add(time.Hour).Format(time.RFC3339)}).Refused(l, 409, "homework_open")
		l.host.Control("end_lesson", "")
		if to := postForm(&client{T: l.T, Base: l.host.Base, Transport: l.host.Transport, Token: strings.Repeat("B", 26)}, "/join", "pin", slips.Text("codes.2.code")).Header.Get("Location"); !strings.HasSuffix(to, "?round=3") {
			l.Errorf("a code leads to %s, and not to the homework", to)
		}
	})
}

func TestASeatKeepsItsOwnPhoneThroughAYearOfWipedLaptops(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		code := l.host.Control("class_list", "Ada Okafor").Text("codes.0.code")
		phone := l.host.JoinByCode(code)
		var laptop *client
		for range 40 {
			l.wait(31)
			laptop = l.host.Join("Ada")
		}
		laptop.View().Want(l, "you.seat", "2", "you.code", "")
		l.host.Stranger().Post("/join", fields{"pin": l.host.PIN, "name": "Ada Okafor"}).Refused(l, 409, "name_in_use")
		laptop.OK(laptop.Post("leave", nil))
		program, reply := byCode(l.host, code)
		reply.Want(l, "you.seat", "2", "players.#", "1", "players.0.kind", "program")
		l.race([]*client{phone}, 2)
		program.View().Want(l, "players.0.points", "90", "players.0.kind", "person")
		l.order("new_code", 2, "")
		for _, c := range []*client{phone, program} {
			c.Get("").Refused(l, 403, "no_seat")
		}
	})
}

func TestShortNamesTellPupilsApartAndGiveNoSurnameAway(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Control("class_list", "Ada Okafor\nAda Brown\nBen Costa").Want(t, "seats.0.short_name", "Ada O.", "seats.2.short_name", "Ben")
	host.Join("Ben Cosgrove").View().Want(t, "you.name", "Ben C.")
	host.View().Want(t, "seats.2.short_name", "Ben")
	host.Post("controls", fields{"action": "short_name", "seat": 2, "value": "ben"}).Refused(t, 422, "bad_name")
	postForm(host, "names", "shown-2", "Ada O.", "short-2", "Addie", "shown-3", "Ada B.", "short-3", "Ada B.")
	host.Join("addie").View().Want(t, "you.seat", "2", "you.name", "Addie")
	link := "/join?key=" + host.View().Text("key")
	reads(t, host.Stranger().Page(link).Body, "Ada B. Addie Ben", "!Okafor")
	host.Control("hide_names", "")
	reads(t, host.Stranger().Page(link).Body, "!Addie")
}

func TestAllWhoWaitAreLetInAtOnce(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.JoinAll("Ada", "Ben", "Cem")
	var devices []*client
	for seat := range 3 {
		device := host.Stranger()
		device.Token = strings.Repeat(string(rune('A'+seat)), 26)
		postForm(device, "/join", "pin", host.PIN, "claim", fmt.Sprint(seat+2))
		devices = append(devices, device)
	}
	all := regexp.MustCompile(`id="let-all-in"[^>]*value="([\d,]+)"`).FindStringSubmatch(host.Page("").Body)[1]
	host.Control("turn_away", host.View().Text("asks.0.number"))
	host.Control("let_in", all).Want(t, "asks.#", "0")
	devices[0].Get("").Refused(t, 403, "declined")
	devices[2].View().Want(t, "you.name", "Cem")
}
