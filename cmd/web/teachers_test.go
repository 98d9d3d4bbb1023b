package main

import (
	"regexp"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

func TestTheOperatorRescuesATeacherWhileTheServerRuns(t *testing.T) {
	t.Parallel()
	p := start(t)
	lost := webtest.Host(t, p.base)
	lee := lost.Stranger().SignUp("lee")
	fails(t, "nobody has the username", "rooms", "give", "--data", p.data, lost.PIN, "leigh")
	succeeds(t, "rooms", "give", "--data", p.data, lost.PIN, "Lee")
	lee.View().Want(t, "you.host", "true")
	lost.Get("").Refused(t, 403, "no_seat")
	if listed := succeeds(t, "teachers", "--data", p.data); !regexp.MustCompile(`lee +1`).MatchString(listed) {
		t.Errorf("the teachers are %s", listed)
	}

	_, code, _ := strings.Cut(strings.TrimSpace(succeeds(t, "teachers", "reset", "--data", p.data, "lee")), "/reset?code=")
	again := lee.Stranger()
	again.OK(again.Page("/reset?code=" + code))
	again.Post("/reset", webtest.Fields{"code": code, "passphrase": "short"}).Refused(t, 422, "short_passphrase")
	again.Token = again.OK(again.Post("/reset", webtest.Fields{"code": code, "passphrase": "other plain words"})).Text("token")
	again.Post("/reset", webtest.Fields{"code": code, "passphrase": "yet other words"}).Refused(t, 404, "no_reset")
	lee.Get("").Refused(t, 403, "no_seat")
	again.View()

	if said := succeeds(t, "teachers", "delete", "--data", p.data, "lee"); !strings.Contains(said, lost.Room) {
		t.Errorf("the room that has no teacher is not named: %s", said)
	}
	again.Get("").Refused(t, 403, "no_seat")
}
