package handlers_test

import (
	"net/http"
	"testing"

	"guessroom/handlers/webtest"
)

func TestEveryPageAnswersHEADAsItDoesGET(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada := host.Join("Ada")
	host.Start("mastermind", "computer")
	ada.Move("guess", "0011")
	host.Control("end", "")
	for _, path := range []string{"/", "/live", "/join", "", "watch", "screen", "qr.png", "rounds/1", "rounds/1/replay?seat=2", "results", "results.csv", "results.xlsx"} {
		get, head := host.OK(host.Do(http.MethodGet, path, "")), host.OK(host.Do(http.MethodHead, path, ""))
		if head.Body != "" || head.Header.Get("Content-Type") != get.Header.Get("Content-Type") {
			t.Errorf("%s: %v and %d bytes", path, head.Header, len(head.Body))
		}
	}
}

func TestGzipGoesOnlyToThoseWhoTakeIt(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	for accepted, want := range map[string]string{
		"gzip": "gzip", "br, GZIP ; q=0.5": "gzip", "gzip;q=0": "", "br, gzip; Q=0.000": "", "identity": "", "notgzip": "",
	} {
		if got := host.OK(host.Do(http.MethodGet, "", "", "Accept-Encoding", accepted)).Header.Get("Content-Encoding"); got != want {
			t.Errorf("%q gets %q", accepted, got)
		}
	}
}
