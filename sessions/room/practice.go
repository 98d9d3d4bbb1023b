package room

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/names"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

// Practise starts a round against the computer in a device's own room for that, which nobody else
// can join. If the device has no such room to go on with, it gets one, with a name in its language.
func (g *Registry) Practise(ctx context.Context, l names.Language, who sessions.ID, game string, options map[string]string) (*Room, error) {
	if err := g.books.Check(game, options); err != nil {
		return nil, err
	}
	start := Start{Game: game, Options: maps.Clone(options)}
	if options["level"] == view.AutoLevel {
		start.Options["games"] = "0"
	}
	return g.practise(ctx, l, who, start)
}

// PractiseDaily is Practise for the puzzle of the day, by the server's own calendar.
func (g *Registry) PractiseDaily(ctx context.Context, l names.Language, who sessions.ID) (*Room, error) {
	i := slices.IndexFunc(g.books, func(book rules.Rulebook) bool { return book.Positions.Daily > 0 })
	if i < 0 {
		return nil, rules.Missing.Refuse("bad_game", "This server has no puzzle of the day.")
	}
	secret, err := g.store.Secret(ctx)
	if err != nil {
		return nil, err
	}
	book, day := g.books[i], time.Now().Format(time.DateOnly)
	// Without the server's secret, nobody can work out tomorrow's puzzle.
	seed := hmac.New(sha256.New, secret)
	seed.Write([]byte(day))
	position := book.Positions.Make(book.Positions.Daily, rand.New(rand.NewChaCha8([sha256.Size]byte(seed.Sum(nil)))))
	return g.practise(ctx, l, who, Start{Game: book.Name, Daily: &play.DailyPuzzle{Day: day, Position: position}})
}

func (g *Registry) practise(ctx context.Context, l names.Language, who sessions.ID, start Start) (*Room, error) {
	hosted, err := g.store.Hosted(ctx, who)
	if err != nil {
		return nil, err
	}
	open := play.Open{Solo: true, Language: l}
	if i := slices.IndexFunc(hosted, func(s store.Summary) bool { return s.Solo }); i >= 0 {
		r, err := g.Get(ctx, hosted[i].ID)
		if err == nil {
			open.Carried = r.carried()
			err = r.startOver(who, start)
		}
		if !isUsedUp(err) {
			return r, err
		}
	}
	r, err := g.create(ctx, who, "", open)
	if err != nil {
		return nil, err
	}
	return r, r.startOver(who, start)
}

// isUsedUp reports whether an error says that a room will take no more rounds.
func isUsedUp(err error) bool {
	refusal, ok := errors.AsType[*rules.Refusal](err)
	return errors.Is(err, ErrUnreadable) || ok && slices.Contains([]string{"no_room", "closed", "archived", "no_rounds", "room_stored_full"}, refusal.Code)
}

// startOver starts a round in place of any that is live in class. A room that is at the day's puzzle already stays at it.
func (r *Room) startOver(host sessions.ID, start Start) error {
	seen, err := r.View(host, view.Focus{})
	if err == nil && start.Daily != nil && seen.Round != nil && seen.Round.Day == start.Daily.Day && !seen.Closed {
		return nil
	}
	if err == nil && seen.InClass != 0 {
		_, err = r.Do(Request{Who: host}, Order{Action: "end", Round: seen.InClass})
	}
	if err == nil {
		_, err = r.Do(Request{Who: host}, start)
	}
	return err
}

func (r *Room) carried() play.Carried {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.state.Carried()
}
