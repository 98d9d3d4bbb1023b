package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"time"
)

type year struct {
	Years   int    `group:"Making" default:"1"`
	Lessons int    `group:"Making" default:"40" help:"In a year. Each has five rounds and homework."`
	Classes int    `group:"Making" default:"100"`
	Played  int    `group:"Making" default:"1" help:"How many of the classes are really played. The rest are copies of those."`
	Pupils  int    `group:"Making" default:"35" help:"In each class."`
	School  string `group:"Making" placeholder:"FOLDER" help:"Keep the school here. One that is here already is used, whatever its size. Measuring changes only a copy."`
	Older   string `group:"Making" placeholder:"FILE" help:"An older server, which makes the school, and whose results the measured one must repeat."`

	Rows     []string      `group:"Measuring" default:"results,workbooks,open,play,backup,practice,deletion,expiry" enum:"none,results,workbooks,open,play,backup,practice,deletion,expiry" help:"What to measure, besides the first start: none, or some of ${default}."`
	Present  int           `group:"Measuring" default:"35" help:"The most pupils of each class who come, when all classes play."`
	Teachers bool          `group:"Measuring" help:"Give each class a desk and a projector too, when all play."`
	Every    time.Duration `group:"Measuring" default:"5s" help:"The mean time between one pupil's guesses, when all classes play."`
	Warmup   time.Duration `group:"Measuring" default:"5s"`
	Window   time.Duration `group:"Measuring" default:"20s" help:"For which all classes play."`
	Watch    time.Duration `group:"Measuring" default:"15s" help:"For which a class plays on after a chore."`
	Lull     time.Duration `group:"Measuring" default:"7s" help:"For which that class then rests before it plays again, since a server may keep its work for a lull."`
}

// An inspection measures one server, which has a copy of an old school.
type inspection struct {
	*year
	setup   setup
	school  oldSchool
	server  *server
	figures figures
}

// A row is one thing that an inspection measures.
type row struct {
	name    string
	measure func(context.Context) error
}

// rows are in the order in which they run: results while nobody has asked for them yet, and
// the loss of classes once every class has played.
func (in *inspection) rows() []row {
	return []row{
		{"results", in.firstResults},
		{"workbooks", in.workbooks},
		{"open", in.opening},
		{"play", in.allPlay},
		{"backup", in.backup},
		{"practice", in.practiceDeletion},
		{"deletion", in.classDeletion},
		{"expiry", in.classExpiry},
	}
}

// Run makes or finds a school, and measures a server that has the memory that the docs promise.
func (w *year) Run(ctx context.Context, o setup, results figures) error {
	if err := w.check(); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "guessroom-school-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // it is in the system's temporary folder
	folder := cmp.Or(w.School, scratch)
	maker := setup{Pin: o.Pin, Binary: cmp.Or(w.Older, o.Binary)}
	school, err := w.findSchool(ctx, maker, folder)
	if err != nil {
		return err
	}
	results["years"], results["classes"] = float64(school.Years), float64(len(school.Classes))
	results["rounds_per_class"], results["moves_per_class"] = float64(school.Rounds), float64(school.Moves)

	o.Memory = cmp.Or(o.Memory, 512)
	s, err := o.install(ctx)
	if err != nil {
		return err
	}
	defer s.close()
	if err := copyData(ctx, folder, s.data()); err != nil {
		return err
	}
	in := &inspection{year: w, setup: o, school: school, server: s, figures: results}
	if err := in.firstStart(ctx); err != nil {
		return err
	}
	return in.measureRows(ctx)
}

func (w *year) check() error {
	if w.Years < 1 || w.Lessons < 1 || w.Pupils < 2 || w.Played < 1 || w.Classes < max(3, w.Played) {
		return errors.New("a school needs a lesson, two pupils in a class, and three classes, of which between one and all are played")
	}
	if w.Every <= 0 || w.Warmup+w.Window > w.Every*mostGuesses*3/4 {
		return errors.New("the classes can play for no longer than 75 times --every")
	}
	return nil
}

// measureRows goes on after a row that fails, since each starts the server afresh.
func (in *inspection) measureRows(ctx context.Context) (failures error) {
	for _, r := range in.rows() {
		if !slices.Contains(in.Rows, r.name) || ctx.Err() != nil {
			continue
		}
		log.Printf("measuring %s", r.name)
		rowCtx, hangUp := context.WithCancel(ctx)
		if err := r.measure(rowCtx); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", r.name, err))
		}
		in.server.stop()
		hangUp()
	}
	return errors.Join(failures, ctx.Err())
}

// noteSize reports a size in megabytes, in all and for one class's year.
func (in *inspection) noteSize(name string, bytes int64) {
	megabytes := float64(bytes) / 1e6
	in.figures[name+"_mb"] = megabytes
	in.figures[name+"_mb_per_class_year"] = megabytes / float64(len(in.school.Classes)*in.school.Years)
}

func milliseconds(d time.Duration) float64 { return 1000 * d.Seconds() }
