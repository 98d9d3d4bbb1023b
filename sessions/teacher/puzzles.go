package teacher

import (
	"cmp"
	"context"
	"math/rand/v2"
	"runtime"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// Worksheet makes some new puzzles of a level, and returns that as a number.
func (p *Plans) Worksheet(ctx context.Context, caller, game, level string, count int) (number int, puzzles []rules.Shown, err error) {
	book, number, err := p.books.ChooseLevel(game, level)
	if err != nil {
		return 0, nil, err
	}
	err = p.working.DoInTurn(ctx, caller, func(context.Context) error {
		made := map[string]bool{}
		for tries := 0; len(puzzles) < count; tries++ {
			position := book.Positions.Make(number, newChance())
			if made[string(position.Data)] && tries < 10*count { // The first levels have few puzzles.
				continue
			}
			made[string(position.Data)] = true
			shown, err := book.Show(position)
			if err != nil {
				return err
			}
			puzzles = append(puzzles, shown)
			runtime.Gosched() // Moves come first.
		}
		return nil
	})
	return number, puzzles, err
}

// A Writing is a position that a teacher is tapping out.
type Writing struct {
	Game    string
	Options map[string]string // Only those that shape a position are read.
	Text    string
	Taps    []string // keys of the game's pad, view.RubOut or view.StartAgain
}

// A Draft is what has come of a Writing.
type Draft struct {
	Book rules.Rulebook
	view.Written
}

// Write makes the taps, and judges the position. With a refusal the Draft still has the text, unless there is no such game.
func (p *Plans) Write(ctx context.Context, caller string, w Writing) (d Draft, err error) {
	d.Book, err = p.books.Choose(w.Game)
	if err != nil {
		return d, err
	}
	shape := map[string]string{}
	for _, o := range d.Book.Shaping() {
		shape[o.Name] = cmp.Or(w.Options[o.Name], o.Default)
	}
	d.Settings, err = d.Book.ForPuzzles().Settle(shape)
	if err != nil {
		d.Settings, _ = d.Book.Settle(nil) // The defaults are always taken.
		return d, err
	}
	d.Text = w.Text
	for _, key := range w.Taps {
		switch key {
		case view.RubOut:
			d.Text = d.Book.RubOut(d.Text, d.Settings)
		case view.StartAgain:
			d.Text = ""
		default:
			d.Text = d.Book.Tap(d.Text, key, d.Settings)
		}
	}
	err = p.working.DoInTurn(ctx, caller, func(context.Context) error { return d.judge() })
	return d, err
}

func (d *Draft) judge() error {
	whole, all := d.Book.WholeWords(d.Text, d.Settings)
	if whole == "" {
		return nil
	}
	// The seed is fixed, so that cards keep their suits from one tap to the next.
	position, err := d.Book.Positions.Read(whole, d.Settings, rand.New(rand.NewPCG(0, 0)))
	d.Playable = all && err == nil
	if err != nil || !position.IsPuzzle() {
		return err
	}
	d.Shown, err = d.Book.Show(position)
	if err == nil {
		d.Appraisal = d.Book.Positions.Appraise(d.Posed)
	}
	return err
}

// Step returns the step that gives the position to the whole class. Adding it to a plan checks it.
func (d Draft) Step() view.Step {
	options := map[string]string{"puzzle": cmp.Or(d.Text, " ")} // No text at all would be an ordinary game.
	for _, o := range d.Book.Shaping() {
		options[o.Name] = d.Settings[o.Name]
	}
	return view.Step{Kind: view.PlayRound, Game: d.Book.Name, Options: options}
}

func newChance() *rand.Rand { return rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())) }
