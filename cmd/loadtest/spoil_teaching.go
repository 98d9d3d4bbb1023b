package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// These ways to spoil a class use what teachers have: accounts, plans, puzzles, paper and cups.

// busyCallers is how many requests a spoiler keeps in flight, where each is slow to answer.
const busyCallers = 8

func account(n int) string {
	return fmt.Sprintf("username=spoiler%d&passphrase=a+long+enough+phrase+%d", n, n)
}

func (s *spoiler) get(ctx context.Context, b *browser, path string) error {
	return s.count(b.send(ctx, path, ""))
}

// guessPassphrases signs in wrongly, under ever new usernames.
func (s *spoiler) guessPassphrases(ctx context.Context) error {
	b := s.visitor()
	return s.loop(ctx, busyCallers, 0, func(worker, n int) error { return s.post(ctx, b, "/sign-in", account(n*busyCallers+worker)) })
}

func (s *spoiler) makeAccounts(ctx context.Context) error {
	b := s.visitor()
	return s.loop(ctx, busyCallers, 0, func(worker, n int) error { return s.post(ctx, b, "/teachers", account(n*busyCallers+worker)) })
}

// hardestPuzzles is as many positions as a round takes, each of the largest size and with rows to check.
func hardestPuzzles() string {
	return strings.TrimSuffix(strings.Repeat("01234567 00112233 44556677 89898989 76543210,", 50), ",")
}

// signUp makes an account, and returns its Authorization header.
func signUp(ctx context.Context, b *browser) (string, error) {
	made, err := b.send(ctx, "/teachers", account(0), "Accept", "application/json")
	var signedIn struct{ Token string }
	err = errors.Join(made.expect(http.StatusOK, err), json.Unmarshal(made.body, &signedIn))
	return "Bearer " + signedIn.Token, err
}

// openPlans opens a file of 40 steps of the hardest puzzles, over and over.
func (s *spoiler) openPlans(ctx context.Context) error {
	b := s.visitor()
	bearer, err := signUp(ctx, b)
	if err != nil {
		return err
	}
	step := fmt.Sprintf(`{"kind": "round", "game": "mastermind", "options": {"format": "own_pace", "length": "8", "colors": "10", "puzzle": %q}}`, hardestPuzzles()[:10*45-1])
	file := `{"guessroom_plan": 1, "title": "Mine", "steps": [` + strings.Repeat(step+",", 39) + step + `]}`
	return s.loop(ctx, busyCallers, 0, func(int, int) error {
		return s.count(b.send(ctx, "/plans/files", file, "Accept", "application/json", "Content-Type", "application/json", "Authorization", bearer))
	})
}

// askForPuzzles has the hardest puzzles made, read and appraised.
func (s *spoiler) askForPuzzles(ctx context.Context) error {
	c, err := s.room(ctx, 0)
	if err != nil {
		return err
	}
	teacher := s.visitor()
	bearer, err := signUp(ctx, teacher)
	if err != nil {
		return err
	}
	largest := "game=mastermind&length=8&colors=10&puzzle="
	return s.loop(ctx, busyCallers, 0, func(worker, n int) error {
		switch worker {
		case 0:
			return errors.Join(s.post(ctx, c.host, c.host.room+"/rounds", "game=mastermind&level=12"), s.post(ctx, c.host, c.host.room+"/controls", "action=end"))
		case 1:
			return errors.Join(s.post(ctx, c.host, c.host.room+"/rounds", "format=own_pace&"+largest+url.QueryEscape(hardestPuzzles())), s.post(ctx, c.host, c.host.room+"/controls", "action=end"))
		}
		return s.count(teacher.send(ctx, fmt.Sprintf("/puzzle?game=mastermind&length=5&colors=8&puzzle=01234+%05o+44556", n%32768), "", "Authorization", bearer))
	})
}

func (s *spoiler) printWorksheets(ctx context.Context) error {
	b := s.visitor()
	return s.loop(ctx, busyCallers, 0, func(int, int) error { return s.get(ctx, b, "/worksheet?sheet=mastermind-12") })
}

// printReports asks for the reports and the progress of a class of 199, who have played 20 rounds.
func (s *spoiler) printReports(ctx context.Context) error {
	c, err := s.room(ctx, 199)
	for n := 0; n < 20 && err == nil; n++ {
		err = errors.Join(s.order(ctx, c.host, "rounds", "game=highlow&calls=1"), s.order(ctx, c.players[n].browser, "moves", "move=call&value=higher"), s.order(ctx, c.host, "controls", "action=advance"))
	}
	if err != nil {
		return err
	}
	return s.loop(ctx, busyCallers, 0, func(worker, _ int) error {
		return s.get(ctx, c.host, c.host.room+[]string{"/reports", "/progress"}[worker%2])
	})
}

// runCups starts cups of 128 who have their pages open, and decides their matches as fast as it can.
func (s *spoiler) runCups(ctx context.Context) error {
	c, err := s.room(ctx, 128)
	if err != nil {
		return err
	}
	if err := openPages(ctx, c); err != nil {
		return err
	}
	return s.loop(ctx, 1, 0, func(int, int) error {
		r, err := c.host.send(ctx, c.host.room+"/rounds", "game=mastermind&format=cup", "Accept", "application/json")
		var cup cupView
		err = errors.Join(s.count(r, err), json.Unmarshal(r.body, &cup))
		for _, m := range cup.Bracket {
			if err == nil && s.timeLeft() {
				err = s.order(ctx, c.host, "controls", fmt.Sprintf("action=decide&table=%d&value=%d", m.Table, m.Sides[0]))
			}
		}
		return errors.Join(err, s.order(ctx, c.host, "controls", "action=end"))
	})
}
