package handlers_test

import (
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

func TestPupilsWhoPlayedUnderTheirFirstNamesAreMergedIntoTheListAtOnce(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll("ada", "Ben", "Sam", "Zed")
	host.Start("mastermind", "host")
	host.Move("set", "2521")
	class[0].Move("guess", "2521")
	host.Control("end", "")
	host.Control("class_list", "Ada Lovelace\nBen Okri\nSam Ali\nSam Bell")
	if page := words(host.Page("class").Body); !strings.Contains(page, "ada = Ada Lovelace Ben = Ben Okri Yes, merge them") {
		t.Fatalf("the page asks: %s", page)
	}
	host.Do("POST", "names", "same-2=6&same-3=7")
	class[0].View().Want(t, "you.seat", "6", "you.name", "Ada")
	if page := host.Page("class").Body; strings.Contains(page, "same-pupils") {
		t.Error("the page asks again")
	}
	host.OK(host.Post("controls", fields{"action": "merge", "seat": []int{4, 8}, "value": ","}))
	class[2].View().Want(t, "you.seat", "8")
}

func TestAClassWithoutATitleIsAskedForOneBesideItsList(t *testing.T) {
	t.Parallel()
	const question = "What is this class called?"
	host := webtest.Host(t, webtest.Serve(t).Base)
	reads(t, host.Page("class").Body, "!"+question)
	host.Control("class_list", "Ada Lovelace")
	reads(t, host.Page("class").Body, question)

	long := strings.Repeat("x", 41)
	refused := postForm(host, "names", "title", long)
	if reads(t, refused.Body, "up to 40"); !strings.Contains(refused.Body, `value="`+long+`"`) {
		t.Error("the title that was typed is lost")
	}
	postForm(host, "names", "title", "7B Maths")
	reads(t, host.Page("class").Body, "!"+question)
	reads(t, host.Page("slips").Body, "Ada Lovelace 7B Maths")
}
