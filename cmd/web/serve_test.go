package main

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

func TestAnUpgradeMidLessonCostsNoTurn(t *testing.T) {
	t.Parallel()
	p := start(t)
	host, ada := race(t, p.base, "seconds", "600")
	socket, before := ada.Socket(""), ada.View()
	socket.Until("Guess 2")
	p.stop()
	if why := socket.Closed(); !strings.Contains(why, "1012") {
		t.Errorf("the socket ended with %s", why)
	}
	p.start()
	ada.Socket("").Until("Guess 2")
	ada.View().Want(t, "version", before.Text("version"))
	ada.OK(ada.Post("moves", webtest.Fields{"move": "guess", "value": "5555", "turn": before.Text("you.turn")}))
	host.View().Want(t, "players.0.points", "90")
}

func TestHealthcheckFindsTheServer(t *testing.T) {
	t.Parallel()
	p := start(t, "--base-url", "https://school.example/games")
	succeeds(t, "healthcheck", "--data", p.data)
	succeeds(t, "healthcheck", "--data", t.TempDir(), "--listen", p.listen)
	p.kill()
	fails(t, "no server answers at http://"+p.listen, "healthcheck", "--data", p.data)
}

func TestTheLogIsStructuredAndHoldsNoSecret(t *testing.T) {
	t.Parallel()
	const password = "correct horse"
	p := start(t, "--log-level", "debug", "--log-format", "json", "--host-password", password)
	host := (&webtest.Client{T: t, Base: p.base}).Open(webtest.Fields{"password": password})
	pupil, key := host.Join("Philippa"), host.View().Text("key")
	pupil.Socket("").Until("Philippa")
	for _, path := range []string{"/join?key=" + key, "/?pin=" + host.PIN, "/" + host.PIN, "/rooms/" + host.Room + "/Philippa", "results.csv"} {
		pupil.Page(path)
	}
	p.stop()
	log := p.log.String()
	for line := range strings.Lines(log) {
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %s", line)
		}
	}
	// Times are digits too, and could hold the PIN by chance.
	log = regexp.MustCompile(`"(time|took|data)":[^,}]*`).ReplaceAllString(log, "")
	for _, secret := range []string{password, host.Token, pupil.Token, host.PIN, key, host.Room, "Philippa"} {
		if strings.Contains(log, secret) {
			t.Errorf("the log holds %s", secret)
		}
	}
	for _, want := range []string{`"route":"/rooms/:id/socket","status":101`, `"route":"/rooms/:id/results.csv","status":403`, `"msg":"stopping"`} {
		if !strings.Contains(log, want) {
			t.Errorf("no %s in:\n%s", want, log)
		}
	}
}

func TestMetricsAndProfilesHaveAnAddressOfTheirOwn(t *testing.T) {
	t.Parallel()
	p := start(t, "--metrics", "127.0.0.1:0")
	host, ada := race(t, p.base)
	ada.Socket("").Until("Guess 2")
	host.Stranger().Socket("").Until("Ada")
	operator := &webtest.Client{T: t, Base: regexp.MustCompile(`(\S+)/metrics`).FindStringSubmatch(p.banner)[1]}
	metrics := operator.OK(operator.Page("/metrics")).Body
	for name, want := range map[string]int{
		"rooms": 1, "players": 1, "spectators": 1, "store_changes_total": 5, "store_failures_total": 0,
		`request_duration_seconds_count{route="/rooms/:id/moves",status="200"}`: 2,
	} {
		if !strings.Contains(metrics, "\nguessroom_"+name+" "+strconv.Itoa(want)+"\n") {
			t.Errorf("%s is not %d in:\n%s", name, want, metrics)
		}
	}
	operator.OK(operator.Page("/debug/pprof/heap"))
	if a, b, c := host.Page("/metrics").Status, host.Page("/debug/pprof/").Status, operator.Page("/debug/pprof/cmdline").Status; a != 404 || b != 404 || c != 404 {
		t.Errorf("the site's metrics %d and profiles %d; the command line %d", a, b, c)
	}
}
