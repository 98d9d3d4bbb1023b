package store

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"guessroom/sessions/view"
)

func TestAnAccountHoldsSoManyPlansAndTakesThemWithIt(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	s := mustOpen(t, folder)
	save := func(teacher Teacher, id int, note string) error {
		plan := view.Plan{Title: "Zebedee", Steps: []view.Step{{Note: note}}}
		return s.SavePlan(teacher, view.KeptPlan{ID: teacher.Username + strconv.Itoa(id), Revision: 1, Plan: plan})
	}
	for username, c := range map[string]struct {
		note string
		fit  int
	}{"many": {"", MostPlans}, "large": {strings.Repeat("a", 250<<10), 8}} {
		teacher, err := s.AddTeacher(username, []byte("hash"))
		for id := 0; id < c.fit && err == nil; id++ {
			err = save(teacher, id, c.note)
		}
		if refused := save(teacher, c.fit, c.note); err != nil || !errors.Is(refused, ErrTooManyPlans) || s.Check() != nil {
			t.Errorf("%s: %v, and then %v", username, err, refused)
		}
		if err := s.DeleteTeacher(teacher); err != nil {
			t.Fatal(err)
		}
		if _, err := s.Plans(t.Context(), teacher, ""); !errors.Is(err, ErrNoTeacher) {
			t.Errorf("%s: reading the plans gives %v", username, err)
		}
	}
	files, _ := filepath.Glob(filepath.Join(folder, "guessroom.db*"))
	for _, file := range files {
		if stored, err := os.ReadFile(file); err != nil || strings.Contains(string(stored), "Zebedee") {
			t.Errorf("%s has a plan's text, or cannot be read: %v", file, err)
		}
	}
}
