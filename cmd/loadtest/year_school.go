package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
)

const (
	// registerName is the file, beside a kept school's database, that describes the school.
	registerName = "school.json"
	// lessonsPerLaunch is how many lessons fit in the changes that a seat may make at once.
	// A restart refills those, and is quicker than waiting.
	lessonsPerLaunch = 5
)

// An oldSchool is a database of classes that have played for years, with the cookies to come back to them.
type oldSchool struct {
	Years   int
	Rounds  int // how many each class has had, of which only the last is still open
	Moves   int // how many a played class has made, on average
	Classes []oldClass
}

// findSchool returns the school that is kept in a folder, and makes it first if there is none.
func (w *year) findSchool(ctx context.Context, o setup, folder string) (school oldSchool, err error) {
	register := filepath.Join(folder, registerName)
	text, err := os.ReadFile(register) //nolint:gosec // the operator names it
	if err == nil {
		err = json.Unmarshal(text, &school)
		return school, err
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return school, err
	}
	if files, _ := os.ReadDir(folder); len(files) > 0 { // a folder that is missing is made
		return school, fmt.Errorf("%s has no %s, and is not empty", folder, registerName)
	}
	school, err = w.playSchool(ctx, o, folder)
	if err != nil {
		return school, err
	}
	log.Printf("copying the played classes, to make %d", w.Classes)
	school.Classes, err = addCopies(ctx, folder, school.Classes, w.Classes)
	if err != nil {
		return school, err
	}
	text, err = json.Marshal(school)
	if err != nil {
		return school, err
	}
	return school, os.WriteFile(register, text, 0o600)
}

// playSchool plays every lesson of the played classes, and leaves the server's data in a folder.
func (w *year) playSchool(ctx context.Context, o setup, folder string) (oldSchool, error) {
	s, err := o.start(ctx)
	if err != nil {
		return oldSchool{}, err
	}
	defer s.close()
	courses := make([]*course, w.Played)
	for i := range courses {
		courses[i], err = enrol(ctx, s, i+1, w.Pupils)
		if err != nil {
			return oldSchool{}, err
		}
	}
	lessons := w.Years * w.Lessons
	for lesson := 1; lesson <= lessons; lesson++ {
		if err := each(courses, func(c *course) error { return c.playLesson(ctx, lesson, lesson == lessons) }); err != nil {
			return oldSchool{}, fmt.Errorf("lesson %d: %w", lesson, err)
		}
		if lesson%lessonsPerLaunch != 0 || lesson == lessons {
			continue
		}
		log.Printf("played %d of %d lessons", lesson, lessons)
		for _, c := range courses {
			c.hangUp()
		}
		if err := s.restart(ctx); err != nil {
			return oldSchool{}, err
		}
	}
	s.stop()
	return describeSchool(w.Years, courses), copyData(ctx, s.data(), folder)
}

func describeSchool(years int, courses []*course) oldSchool {
	school := oldSchool{Years: years, Rounds: courses[0].rounds}
	for _, c := range courses {
		played := oldClass{Room: path.Base(c.host.room), HostCookie: c.host.cookie}
		for _, p := range c.pupils {
			played.Seats = append(played.Seats, p.seat)
		}
		school.Classes = append(school.Classes, played)
		school.Moves += int(c.moves.Load())
	}
	school.Moves /= len(courses)
	return school
}

// copyData copies the database of a folder that no server is using, with any write-ahead log. It
// syncs the copy, so that the kernel is not still writing it during a measurement.
func copyData(ctx context.Context, from, to string) error {
	if err := os.MkdirAll(to, 0o700); err != nil {
		return err
	}
	for _, name := range []string{databaseName, databaseName + "-wal"} {
		original, twin := filepath.Join(from, name), filepath.Join(to, name)
		if _, err := os.Stat(original); name != databaseName && errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err := run(ctx, "dd", "if="+original, "of="+twin, "bs=1M", "conv=fsync"); err != nil {
			return err
		}
	}
	return nil
}
