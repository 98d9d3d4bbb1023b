package handlers_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

// playOneRound has the host set a code, which only some pupils crack before the round is ended.
func playOneRound(host *webtest.Client, guessers ...*webtest.Client) {
	host.Start("mastermind", "host")
	host.Move("set", "2521")
	for _, pupil := range guessers {
		pupil.Move("guess", "2521")
	}
	host.Control("end", "")
}

func TestPupilsWhoPlayedUnderTheirFirstNamesAreMergedIntoTheListAtOnce(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll("ada", "Ben", "Sam", "Zed")
	playOneRound(host, class[0])
	host.Control("class_list", "Ada Lovelace\nBen Okri\nSam Ali\nSam Bell")
	wantChosen := func(want ...string) {
		t.Helper()
		var chosen []string
		for _, option := range regexp.MustCompile(`<option id="(same-[^"]*)"[^>]* selected`).FindAllStringSubmatch(host.Page("class").Body, -1) {
			chosen = append(chosen, option[1])
		}
		slices.Sort(chosen)
		if !slices.Equal(chosen, want) {
			t.Fatalf("the page asks about %v, want %v", chosen, want)
		}
	}
	wantChosen("same-2-6", "same-3-7", "same-4-", "same-5-") // Sam could be either, and Zed is a visitor.
	host.Do("POST", "names", "same-2=6&same-3=7&same-4=9&same-5=")
	class[0].View().Want(t, "you.seat", "6", "you.name", "Ada")
	class[2].View().Want(t, "you.seat", "9")
	wantChosen("same-5-")

	host.OK(host.Post("controls", fields{"action": "merge", "seat": []int{5, 8}, "value": ","}))
	class[3].View().Want(t, "you.seat", "8")
	wantChosen()
}

func TestAMergeThatLooksLikeASlipIsRefusedAndStopsNoOther(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll("Sam", "Sammy", "Zed", "Ada")
	playOneRound(host, class[0], class[1])
	host.Control("class_list", "Ada Lovelace\nSamuel Jones\nZachary Bell")
	wantPage := func(reply webtest.Reply, status int, parts ...string) {
		t.Helper()
		for _, part := range parts {
			if reply.Status != status || !strings.Contains(reply.Body, part) {
				t.Fatalf("the status is %d, want %d with %s", reply.Status, status, part)
			}
		}
	}

	wantPage(host.Do("POST", "names", "same-2=7&same-3=7&same-4=8&same-5="), 409, "chosen more than once", `id="same-3-7" value="7" selected`, `id="same-5-" value="" selected`)
	class[0].View().Want(t, "you.seat", "2")
	class[2].View().Want(t, "you.seat", "8")

	wantPage(host.Do("POST", "names", "same-2=7&same-4=8&same-5="), 409, `id="same-3-" value="" selected`) // Zed's seat has gone.
	class[0].View().Want(t, "you.seat", "7")
	wantPage(host.Do("POST", "names", "same-3=7&same-5="), 409, "Both played round 1")
	class[1].View().Want(t, "you.seat", "3")

	wantPage(host.Page("class?answered"), 200, `id="same-5-" value="" selected`)
}

func TestAClassWithoutATitleIsAskedForOneWithItsList(t *testing.T) {
	t.Parallel()
	const question = "What is this class called?"
	host := webtest.Host(t, webtest.Serve(t).Base)
	send := func(form string) webtest.Reply {
		return host.Do("POST", "class", "value=Ada+Lovelace&previewed=1&tick-0=on&name-0=Ada+King&"+form)
	}
	reads(t, host.Do("POST", "class", "value=Ada+Lovelace").Body, question)

	long := strings.Repeat("x", 41)
	refused := send("keep=1&class_title=" + long).Body
	reads(t, refused, "up to 40")
	if !strings.Contains(refused, `value="`+long+`"`) || !strings.Contains(refused, `value="Ada King"`) {
		t.Error("what was typed is lost")
	}
	reads(t, host.Page("slips").Body, "!Ada")

	send("keep=1&class_title=7B+Maths")
	reads(t, host.Page("slips").Body, "Ada King 7B Maths")
	reads(t, host.Do("POST", "class", "value=Ben+Okri").Body, "!"+question)
}

func TestProgressSaysThatSomebodyWhoWatchedACupWasPresent(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.JoinAll("Ada", "Ben", "Cy")
	host.Start("mastermind", "", "format", "cup", "seats", "2,3")
	host.OK(host.Post("controls", fields{"action": "decide", "table": 1, "value": "2"}))
	if count := strings.Count(host.Page("progress").Body, "<small>present</small>"); count != 1 {
		t.Errorf("%d pupils are only said to be present", count)
	}
}
