package teacher

import (
	"cmp"
	"context"
	"math/rand/v2"
	"runtime"

	"guessroom/rules"
	"guessroom/sessions/internal/analysis"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/view"
)

// A Workshop makes and judges puzzles away from any room, and is safe for concurrent use. Its callers are named, and take turns.
type Workshop struct {
	books   play.Books
	working *analysis.Pool
}

// NewWorkshop returns one that its caller must close.
func NewWorkshop(books []rules.Rulebook) *Workshop {
	return &Workshop{books: books, working: analysis.NewRestingPool()}
}

// Close stops any work.
func (shop *Workshop) Close() { shop.working.Close() }

// Worksheet makes some new puzzles of a level, and returns that as a number.
func (shop *Workshop) Worksheet(ctx context.Context, caller, game, level string, count int) (number int, puzzles []rules.Shown, err error) {
	book, number, err := shop.books.ChooseLevel(game, level)
	if err != nil {
		return 0, nil, err
	}
	err = shop.working.DoInTurn(ctx, caller, func(context.Context) error {
		made, rng := map[string]bool{}, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
		for tries := 0; len(puzzles) < count && ctx.Err() == nil; tries++ {
			position := book.Positions.Make(number, rng)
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
		return ctx.Err()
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

// A Sketch is what has come of a Writing.
type Sketch struct {
	Book rules.Rulebook
	view.Written
}

// Write makes the taps, and judges the position. With a refusal the Sketch still has the text, unless there is no such game.
func (shop *Workshop) Write(ctx context.Context, caller string, w Writing) (d Sketch, err error) {
	d.Book, err = shop.books.Choose(w.Game)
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
	err = shop.working.DoInTurn(ctx, caller, func(context.Context) error { return d.judge() })
	return d, err
}

func (d *Sketch) judge() error {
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
func (d Sketch) Step() view.Step {
	options := map[string]string{"puzzle": cmp.Or(d.Text, " ")} // No text at all would be an ordinary game.
	for _, o := range d.Book.Shaping() {
		options[o.Name] = d.Settings[o.Name]
	}
	return view.Step{Kind: view.PlayRound, Game: d.Book.Name, Options: options}
}
