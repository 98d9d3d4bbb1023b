package main

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"guessroom/handlers/webtest"
	"guessroom/rules/puzzletest"
)

// writeFixture plays every game in every mode, and gives every kind of order. Its
// first sighting is the host's of a paused race for 2521.
func writeFixture(t *testing.T, name string) {
	if _, err := os.Stat(name + ".db"); err == nil {
		t.Fatalf("%s.db is released, and must not change", name)
	}
	p := start(t, "--retain", "0")
	rare, latecomer := playRareEvents(t, p) // first, since it restarts the server
	host := webtest.Host(t, p.base)
	class := []*webtest.Client{host.Join("Ada"), host.Join("李"), host.Join("Lee, Jo"), host.Join("sh1t")}
	for _, player := range class {
		player.Socket("")
	}
	order := func(action, seat, value string) webtest.Reply {
		return host.OK(host.Post("controls", webtest.Fields{"action": action, "seat": seat, "value": value}))
	}
	// A script's lines are a player's number or h for the host, a move and a value; or o, an action, a seat and a value.
	for _, round := range [][2]string{
		{"mastermind host hints on seconds 900", "h set 2521; 0 guess 2415; o add_time; o pause; o resume; 0 guess 2521; 1 guess 0011"},
		{"mastermind 2 sides all", "0 set 0042; 1 guess 0011; 2 guess 0011; o advance; o hand_over host; 1 guess 0042; o advance"},
		{"mastermind host sides teams", "h set 5555; 0 guess 5555; 1 guess 0123; o advance; o team 3 1"},
		{"highlow host stakes on", "h shuffle; h cut; h flip; 0 sure higher; 1 call lower; h flip; 0 call equal; h flip"},
		{"highlow host lives 1", "h flip; 0 call higher; 1 call lower; 2 call equal; h flip"},
		{"highlow computer deal pairs", "0 call higher; 1 call lower; o advance"},
		{"bikelock host", "h set 0042; h clue; 0 spin 1234; 0 unlock; 1 pass; 2 unlock 0042; h clue"},
		{"bikelock host sides teams", "h set 0042; h clue; 0 unlock 1111; 1 unlock 0042; o advance"},
		{"bikelock host mode heist", "h set 0042; 0 claim 7; 0 release 7; 1 claim; o advance; 0 unlock 0700; o remove 4; o readmit 4; 1 unlock 0042"},
		{"mastermind host", "o title 0 7B; o rename 2 Zoë; o list; o keep; o play 0 Teacher; o sit_out; h set 2521; 0 guess 2415; o pause; o add_computer 0 hard"},
	} {
		if host.View().Text("round.over") == "false" {
			order("end", "", "")
			order("finish", "", "")
		}
		words := strings.Fields(round[0])
		host.Start(words[0], words[1], words[2:]...)
		for line := range strings.SplitSeq(round[1], ";") {
			switch w := append(strings.Fields(line), "", ""); w[0] {
			case "o":
				order(w[1], w[2], w[3])
			case "h":
				host.Move(w[1], w[2])
			default:
				class[w[0][0]-'0'].Move(w[1], w[2])
			}
		}
	}
	moved, closed, solo := host.Stranger(), webtest.Host(t, p.base), host.Stranger()
	moved.Token = moved.OK(moved.Post("/join", webtest.Fields{"pin": order("transfer", "3", "").Text("pass.code")})).Text("token")
	class[2].OK(class[2].Post("leave", nil))
	closed.Join("Ben")
	closed.Control("close", "")
	practice := solo.OK(solo.Post("/practice", webtest.Fields{"game": "bikelock"}))
	solo.Room, solo.Token = practice.Text("room"), practice.Text("token")
	solo.Control("end", "")

	var sightings []sighting
	see := func(c *webtest.Client, path string) {
		s := sighting{Room: c.Room, Token: c.Token, Path: path}
		s.Shown = s.look(t, p.base)
		sightings = append(sightings, s)
	}
	for _, c := range []*webtest.Client{host, class[0], moved, closed, solo} {
		see(c, "")
	}
	see(host, "results.csv")
	see(playWithFriends(t, p.base), "")
	teacher, pupil := playATerm(t, p.base)
	see(pupil, "")
	for _, path := range []string{"", "results", "results.csv", "rounds/2/replay?table=1&game=1&step=999"} {
		see(teacher, path)
	}
	mender, mended := playMixUps(t, p.base)
	see(mended, "")
	for _, path := range []string{"", "/classes", "results", "results.csv", "rounds/1/replay?step=999&seat=3", "rounds/2/replay?step=999&seat=3"} {
		see(mender, path)
	}
	setter, climber, daily := playPuzzles(t, p.base)
	see(climber, "")
	see(daily, "")
	for _, path := range []string{"", "results", "results.csv", "rounds/1/replay?step=999&seat=2", "rounds/3/replay?step=999&seat=2&table=2&game=2"} {
		see(setter, path)
	}
	planner := playPlans(t, p.base)
	for _, path := range []string{"", "/plans/" + planner.Get("/plans").Text("plans.10.id"), "results", "results.csv"} {
		see(planner, path)
	}
	umpire := playCups(t, p.base)
	for _, path := range []string{"", "results", "results.csv", "rounds/1/replay?step=999&table=1&game=2", "rounds/2/replay?step=999&table=1&game=1"} {
		see(umpire, path)
	}
	see(latecomer, "")
	for _, path := range []string{"", "results", "results.csv", "rounds/1/replay?step=999&seat=4", "rounds/2/replay?step=999"} {
		see(rare, path)
	}
	for n := 1; n <= 9; n++ {
		see(host, fmt.Sprintf("rounds/%d/replay?step=999&seat=3", n))
	}
	text, err := json.MarshalIndent(sightings, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	write(t, name+".json", string(text)+"\n")
	succeeds(t, "backup", "--data", p.data, name+".db")
}

// playWithFriends has names picked in another language, and a seat that came and went before a new PIN.
func playWithFriends(t *testing.T, base string) *webtest.Client {
	host := &webtest.Client{T: t, Base: base}
	made := host.OK(host.Post("/friends", webtest.Fields{"name": "Ada", "game": "highlow"}))
	host.Room, host.Token, host.PIN = made.Text("room"), made.Text("token"), made.Text("pin")
	gone := host.Join("Eve")
	gone.OK(gone.Post("leave", nil))
	host.PIN = host.Control("new_pin", "").Text("pin")
	host.Stranger().Do("POST", "/join?lang=ar", "pick=1&pin="+host.PIN)
	host.Start("highlow", "next", "format", "tables")
	host.Control("end", "")
	host.View().Want(t, "players.#", "2")
	return host
}

// playATerm has a class list, and a lesson in each way of playing.
func playATerm(t *testing.T, base string) (teacher, pupil *webtest.Client) {
	teacher = webtest.Host(t, base)
	teacher.Control("class_list", "Mia\nTom\nZoë")
	teacher.Join("Tom").Socket("")
	pupil = teacher.JoinByCode(teacher.About("new_code", 2).Text("pass.code"))
	due := time.Now().Add(time.Hour).Format(time.RFC3339)
	for _, options := range [][]string{{"codes", "scrambled", "open_boards", "on"}, {"format", "tables"}, {"format", "own_pace"}, {"format", "own_pace", "due", due}} {
		teacher.Control("new_lesson", "")
		teacher.Start("mastermind", "computer", append(options, "length", "8", "guesses", "1")...)
		teacher.OK(teacher.Post("controls", webtest.Fields{"action": "nudge", "seat": 2}))
		pupil.Move("guess", "00112233")
		teacher.Control("end", "")
	}
	teacher.OK(teacher.Post("controls", webtest.Fields{"action": "free_seat", "seat": 3}))
	teacher.Control("hide_names", "")
	return teacher, pupil
}

// playMixUps has a class in an account, with cover, several devices, a wrong tap, a merge and catching up.
func playMixUps(t *testing.T, base string) (teacher, pupil *webtest.Client) {
	teacher = webtest.Host(t, base).SignUp("lee")
	signIn := webtest.Fields{"username": "lee", "passphrase": webtest.Passphrase, "own_device": true}
	teacher.Token = teacher.OK(teacher.Post("/sign-in", signIn)).Text("token")
	order := func(action string, seat any, value string) {
		teacher.OK(teacher.Post("controls", webtest.Fields{"action": action, "seat": seat, "value": value}))
	}
	code := teacher.Control("class_list", "Ada Okafor\nBen Costa\nCem Yilmaz").Text("codes.2.code")
	order("short_name", 4, "Jem")
	cover := teacher.JoinByCode(teacher.Control("cover", "").Text("pass.code"))
	pupil, phone, laptop, twin := teacher.Join("Ada"), teacher.JoinByCode(code), teacher.JoinByCode(code), teacher.Join("Cemal")
	cover.Start("mastermind", "host")
	cover.Move("set", "2521")
	webtest.ThreeBoards([]*webtest.Client{pupil, twin, phone})
	laptop.OK(laptop.Post("leave", nil))
	teacher.Start("mastermind", "", "format", "own_pace", "games", "1", "guesses", "2", "seats", "2,3,4", "due", time.Now().Add(time.Hour).Format(time.RFC3339))
	pupil.Move("guess", "0011")
	order("free_seat", 2, "3")
	order("merge", 5, "4")
	pupil.Post("moves", webtest.Fields{"move": "guess", "value": "2233"}) // unless the first has cracked it
	order("end", "", "")
	teacher.OK(teacher.Post("rounds", webtest.Fields{"catch_up": 2}))
	phone.Move("guess", "0123")
	order("end_cover", "", "")
	order("archive", "", "")
	return teacher, pupil
}

// playPuzzles has a written puzzle, a finisher on the ladder, a ladder with a level that was set, and the puzzle of the day.
func playPuzzles(t *testing.T, base string) (teacher, pupil, daily *webtest.Client) {
	teacher = webtest.Host(t, base)
	pupil = teacher.Join("Ada")
	teacher.Join("Ben").Socket("")
	teacher.Start("mastermind", "", "puzzle", "2415 0011 2233", "repeats", "off")
	pupil.Move("hint", "")
	pupil.Answer(puzzletest.Right)
	teacher.Control("end", "")
	teacher.Start("mastermind", "", "puzzle", "2415")
	pupil.Move("guess", "2415")
	pupil.Move("ladder", "")
	pupil.Answer(puzzletest.Right)
	teacher.Control("end", "")
	teacher.OK(teacher.Post("controls", webtest.Fields{"action": "set_level", "seat": 2, "game": "highlow", "value": 4}))
	teacher.Start("highlow", "", "level", "auto", "games", "0")
	for _, right := range []bool{true, false} {
		pupil.Answer(puzzletest.RightIf(right))
		pupil.Move("next", "")
	}
	daily = teacher.Stranger()
	made := daily.OK(daily.Post("/practice", webtest.Fields{"daily": true}))
	daily.Room, daily.Token = made.Text("room"), made.Text("token")
	daily.Answer(puzzletest.Right)
	return teacher, pupil, daily
}

// playPlans has a lesson that was kept as a plan, a plan that was left, and one that is under way.
func playPlans(t *testing.T, base string) (teacher *webtest.Client) {
	teacher = webtest.Host(t, base).SignUp("kim")
	signIn := webtest.Fields{"username": "kim", "passphrase": webtest.Passphrase, "own_device": true}
	teacher.Token = teacher.OK(teacher.Post("/sign-in", signIn)).Text("token")
	teacher.Join("Ada").Socket("")
	teacher.Control("use_plan", "no-devices")
	teacher.Control("go_to_step", "2")
	teacher.Move("guess", "012")
	teacher.Control("go_to_step", "6")
	teacher.Control("leave_plan", "")
	teacher.Control("use_plan", teacher.OK(teacher.Post("plans", nil)).Text("id"))
	teacher.Control("next_step", "")
	return teacher
}

// playRareEvents has what few lessons do: a latecomer, devices that ask the host, a timer
// that runs out, a player who was away before a move, and homework whose date is changed.
func playRareEvents(t *testing.T, p *process) (teacher, latecomer *webtest.Client) {
	teacher = webtest.Host(t, p.base)
	order := func(action string, seat any, value string) {
		teacher.OK(teacher.Post("controls", webtest.Fields{"action": action, "seat": seat, "value": value}))
	}
	ada, ben := teacher.Join("Ada"), teacher.Join("Ben")
	latecomer = teacher.Join("Cem")
	p.stop()
	p.start() // after which only those who give a sign of life are present
	ada.View()
	ben.View()
	teacher.Start("highlow", "host", "lives", "3")
	teacher.Move("flip", "")
	ada.Move("call", "higher")
	teacher.Move("flip", "")
	latecomer.Move("call", "lower")
	p.stop()
	time.Sleep(2 * time.Second) // which is none of Ada's thinking time
	p.start()
	ada.Move("call", "lower")
	teacher.Move("flip", "")
	order("end", "", "")

	teacher.Start("mastermind", "computer", "seconds", "1")
	eventually(t, &p.log, func() bool { return teacher.View().Text("round.over") == "true" })

	order("remove", 3, "")
	ben.OK(ben.Post("ask", webtest.Fields{"name": "Bea"}))
	order("turn_away", "", teacher.View().Text("asks.0.number"))
	stranger := teacher.Stranger()
	stranger.Token = rand.Text()
	stranger.Do("POST", "/join", "name=Ada&claim=2&pin="+teacher.PIN)
	teacher.View().Want(t, "asks.0.seat", "2")

	in := func(d time.Duration) string { return time.Now().Add(d).Format(time.RFC3339) }
	teacher.Start("bikelock", "computer", "format", "own_pace", "due", in(time.Hour))
	order("set_due", "", in(2*time.Hour))
	order("end", "", "")
	return teacher, latecomer
}

// playCups has a cup of duels that the host overrules, and then one of named teams.
func playCups(t *testing.T, base string) *webtest.Client {
	host := webtest.Host(t, base)
	class := host.JoinAll("Ada", "Ben", "Cem", "Dia")
	for _, player := range class {
		player.Socket("")
	}
	order := func(action string, table int, value string) webtest.Reply {
		return host.OK(host.Post("controls", webtest.Fields{"action": action, "table": table, "value": value}))
	}
	// duel has the first side of a match win it.
	duel := func(match int) {
		var sides []*webtest.Client
		for corner := range 2 {
			seat, _ := strconv.Atoi(host.View().Text(fmt.Sprint("bracket.", match, ".sides.", corner)))
			sides = append(sides, class[seat-2])
			sides[corner].Move("set", "0123")
		}
		sides[1].Move("guess", "0011")
		sides[1].Move("guess", "0123")
		sides[0].Move("guess", "0123")
	}
	host.Start("mastermind", "", "format", "cup", "codes", "duel")
	order("feature", 2, "")
	order("replay", 1, "")
	duel(0)
	winner, _ := strconv.Atoi(order("decide", 2, host.View().Text("bracket.1.sides.0")).Text("bracket.1.winner"))
	class[winner-2].Move("next", "")
	host.Control("advance", "")
	duel(2)
	host.Control("teams", "2")
	host.Control("name_teams", "7B\nOwls")
	host.Start("highlow", "", "format", "cup", "sides", "teams", "calls", "1")
	order("decide", 1, "2").Want(t, "champion", "2")
	host.Control("teams", "0")
	return host
}
