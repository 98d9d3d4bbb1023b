package handlers_test

import (
	"slices"
	"strings"
	"testing"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
)

func TestADownloadIsCompleteOrSaysHowFarItHasGot(t *testing.T) {
	t.Parallel()
	var reviewed chan struct{}
	slowly := func(c *handlers.Config) {
		reviewed = make(chan struct{}) // in the bubble
		webtest.WithReviewsAfter(reviewed)(c)
	}
	inLesson(t, func(l *lesson) {
		ada := l.host.Join("Ada")
		l.host.Start("mastermind", "host")
		l.host.Move("set", "5555")
		for _, guess := range []string{"0011", "2233", "4455", "5555"} {
			ada.Move("guess", guess)
		}
		l.host.Start("highlow", "host", "calls", "1")
		l.host.Move("flip", "")
		ada.Move("call", "higher")
		l.host.Move("flip", "")
		l.host.Get("results.csv").Refused(l.T, 503, "reviewing")
		for _, path := range []string{"results.csv", "results.xlsx", "progress"} {
			if page := l.host.Page(path); page.Header.Get("Refresh") == "" || !strings.Contains(page.Body, "Rounds reviewed so far: 1 of 2.") {
				l.Errorf("%s: %d %v\n%s", path, page.Status, page.Header, page.Body)
			}
		}
		for _, path := range []string{"results.csv?now=1", "progress?now=1"} {
			if page := l.host.OK(l.host.Page(path)); page.Header.Get("Refresh") != "" || !strings.Contains(page.Body, "Ada") {
				l.Errorf("%s: %v\n%s", path, page.Header, page.Body)
			}
		}
		close(reviewed)
		if ready := l.host.OK(l.host.Page("results.csv?waited=1")); !strings.HasSuffix(ready.Header.Get("Refresh"), "/results.csv") || !strings.Contains(ready.Body, "Your download is starting") {
			l.Errorf("after the wait: %v\n%s", ready.Header, ready.Body)
		}
		rows := readCSV(l.T, l.host)
		if skill := slices.Index(rows[0], "round_1_skill"); skill < 0 || rows[1][skill] == "" {
			l.Errorf("the results are %v", rows)
		}
		if page := l.host.Page("progress"); page.Header.Get("Refresh") != "" {
			l.Error("the finished page still loads itself again")
		}
	}, slowly)
}
