package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	mathrand "math/rand/v2"
	"net/http"
	"time"

	"guessroom/rules"
	"guessroom/rules/highlow"
	"guessroom/rules/mastermind"
)

// A roomView is what playing needs of the JSON view.
type roomView struct {
	Version int
	Pass    struct{ Code string }
	Round   struct {
		Number, Table     int
		Game              string
		Over, Ended, Next bool
		Due               time.Time
		Board             board
		Hand              struct {
			Role         rules.Role
			Guesses      []mastermind.Guess
			Done, Locked bool
		}
	}
}

// A board has what playing needs of any game's.
type board struct {
	CodeSet bool `json:"code_set"`
	Card    struct{ Value int }
	Clues   []mastermind.Guess
}

// ask gets a view, or with a form posts to a route of the room. It waits while the seat is too fast for its limit.
func (b *browser) ask(ctx context.Context, route, form string) (view roomView, err error) {
	key := rand.Text()[:16]
	for {
		r, err := b.send(ctx, b.room+route, form, "Accept", "application/json", "Idempotency-Key", key)
		if r.status == http.StatusTooManyRequests && sleep(ctx, 50*time.Millisecond) {
			continue
		}
		if err := r.expect(http.StatusOK, err); err != nil {
			return view, fmt.Errorf("%s %s: %w", route, form, err)
		}
		err = json.Unmarshal(r.body, &view)
		return view, err
	}
}

// A pupil has joined as a browser does, and plays over JSON.
type pupil struct {
	*player
	rng  *mathrand.Rand
	view roomView // as of the pupil's last request
}

func (p *pupil) look(ctx context.Context, round int) (err error) {
	p.view, err = p.ask(ctx, fmt.Sprint("?round=", round), "")
	return err
}

func (p *pupil) move(ctx context.Context, form string) (err error) {
	p.view, err = p.ask(ctx, "/moves", fmt.Sprint(form, "&round=", p.view.Round.Number))
	return err
}

// choose returns the form of the pupil's move on their table's board, or "" if they have none to make.
func (p *pupil) choose(b board) string {
	hand := p.view.Round.Hand
	switch p.view.Round.Game {
	case "highlow":
		return "move=call&value=" + p.call(b.Card.Value)
	case "bikelock":
		if hand.Locked {
			return "move=unlock&value=" + p.fittingCode(mastermind.Size{Length: 4, Colors: 10}, b.Clues)
		}
	case "mastermind":
		size := mastermind.Size{Length: mastermind.DefaultLength, Colors: mastermind.DefaultColors}
		if hand.Role == rules.Setter && !b.CodeSet {
			return "move=set&value=" + p.fittingCode(size, nil)
		}
		if hand.Role == rules.Guesser && b.CodeSet && !hand.Done {
			return "move=guess&value=" + p.fittingCode(size, hand.Guesses)
		}
	}
	return ""
}

// call goes by the card that is showing, but one time in five against it.
func (p *pupil) call(card int) string {
	const middleCard = 7
	rash := p.rng.IntN(5) == 0
	if (card < middleCard) != rash {
		return string(highlow.Higher)
	}
	return string(highlow.Lower)
}

// fittingCode returns any code that the clues leave.
func (p *pupil) fittingCode(size mastermind.Size, clues []mastermind.Guess) string {
	codes := mastermind.NewField(size, clues).Few(size.Codes())
	return codes[p.rng.IntN(len(codes))]
}
