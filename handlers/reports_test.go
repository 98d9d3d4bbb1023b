package handlers_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"guessroom/handlers"
	"guessroom/rules"
)

func TestADownloadIsCompleteOrSaysHowFarItHasGot(t *testing.T) {
	t.Parallel()
	var reviewed chan struct{}
	slowly := func(c *handlers.Config) {
		reviewed = make(chan struct{})
		book := &c.Games.Named("mastermind").Rulebook
		review := book.Review
		book.Review = func(ctx context.Context, board any, hands map[rules.Seat]any) (rules.Review, error) {
			select {
			case <-reviewed:
			case <-ctx.Done():
			}
			return review(ctx, board, hands)
		}
	}
	inLesson(t, func(l *lesson) {
		ada := l.host.Join("Ada")
		l.host.Start("highlow", "host", "calls", "1")
		l.host.Move("flip", "")
		ada.Move("call", "higher")
		l.host.Move("flip", "")
		l.host.Start("mastermind", "host")
		l.host.Move("set", "5555")
		for _, guess := range []string{"0011", "2233", "4455", "5555"} {
			ada.Move("guess", guess)
		}
		l.host.Get("results.csv").Refused(l.T, 503, "reviewing")
		for _, path := range []string{"results.csv", "results.xlsx", "progress"} {
			if page := l.host.Page(path); page.Header.Get("Refresh") == "" || !strings.Contains(page.Body, "Rounds reviewed so far: 1 of 2.") {
				l.Errorf("%s: %d %v\n%s", path, page.Status, page.Header, page.Body)
			}
		}
		close(reviewed)
		rows := readCSV(l.T, l.host)
		if skill := slices.Index(rows[0], "round_2_skill"); skill < 0 || rows[1][skill] == "" {
			l.Errorf("the results are %v", rows)
		}
		if page := l.host.Page("progress"); page.Header.Get("Refresh") != "" {
			l.Error("the finished page still loads itself again")
		}
	}, slowly)
}
