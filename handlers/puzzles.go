package handlers

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/form"
	"guessroom/handlers/internal/limit"
	"guessroom/sessions/teacher"
	"guessroom/sessions/view"
	"guessroom/views/desk"
)

// longestPosition is more than any game's position needs, and bounds the taps that one request can bring.
const longestPosition = 400

// editorPage starts from any position that its address has.
func (s *planRoutes) editorPage(c echo.Context, t teacher.Teacher) error {
	return s.edit(c, t, form.FromValues(c.QueryParams()), false)
}

func (s *planRoutes) tapInEditor(c echo.Context, t teacher.Teacher) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	return s.edit(c, t, f, f.Yes("keep"))
}

func (s *planRoutes) edit(c echo.Context, t teacher.Teacher, f form.Fields, keep bool) error {
	if err := s.limits.Count(limit.EditorTap, s.counted(c)); err != nil {
		return err
	}
	ctx := c.Request().Context()
	writing, err := s.workshop.Write(ctx, t.Username, f.Writing(longestPosition))
	if writing.Book.Name == "" {
		return err
	}
	if keep {
		var kept view.KeptPlan
		kept, err = s.keepPosition(c, t, f, writing.Step())
		if err == nil {
			return s.sendKept(c, kept, len(kept.Steps))
		}
	}
	page, status := desk.Sketch{Game: s.config.Games.Named(writing.Book.Name), Written: writing.Written, Plan: f["plan"]}, http.StatusOK
	if p := explain(err); p != nil {
		page.Problem, status = s.language(c).Phrase(p.phrase), p.status
	} else if err != nil {
		return err
	}
	page.Plans, err = s.plans.All(ctx, t)
	if err != nil {
		return err
	}
	if !keep { // The tap has been taken, whatever has come of it.
		status = http.StatusOK
	}
	if wantsFrame(c) {
		return sendFrame(c, status, desk.Editor(s.sceneFor(c), page))
	}
	return sendPage(c, status, desk.EditorPage(s.sceneFor(c), page))
}

// keepPosition adds a step to the plan that the editor's form has chosen. Sent twice, it adds one.
func (s *planRoutes) keepPosition(c echo.Context, t teacher.Teacher, f form.Fields, step view.Step) (view.KeptPlan, error) {
	ctx := c.Request().Context()
	if f["plan"] == desk.NewPlan {
		return s.plans.Add(ctx, t, f[form.Drawn], view.Plan{Title: s.language(c).T("Puzzles"), Steps: []view.Step{step}})
	}
	plan, err := s.plans.Find(ctx, &t, f["plan"])
	if err != nil {
		return plan, err
	}
	return s.plans.Change(ctx, t, plan.ID, plan.Revision, teacher.AddStep(step))
}

// worksheetPage is open to anybody, since its puzzles are new each time.
func (s *planRoutes) worksheetPage(c echo.Context) error {
	game, level, _ := strings.Cut(cmp.Or(c.QueryParam("sheet"), s.config.Games[0].Rulebook.Name+"-1"), "-")
	var sheet desk.Worksheet
	err := s.limits.Attempt(limit.Worksheet, s.counted(c), func() (err error) {
		sheet.Level, sheet.Puzzles, err = s.workshop.Worksheet(c.Request().Context(), s.counted(c).Address, game, level, desk.PuzzlesOnSheet)
		return err
	})
	if err != nil {
		return err
	}
	sheet.Game = s.config.Games.Named(game)
	return s.sendFront(c, http.StatusOK, desk.WorksheetPage(s.sceneFor(c), sheet))
}
