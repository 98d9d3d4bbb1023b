package handlers

import (
	"cmp"
	"context"
	"crypto/rand"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/handlers/internal/form"
	"guessroom/sessions/record"
	"guessroom/sessions/room"
	"guessroom/sessions/teacher"
	"guessroom/sessions/view"
	"guessroom/views"
	"guessroom/views/desk"
	"guessroom/views/locale"
)

// planRoutes answer for what a teacher prepares: plans, puzzles and worksheets.
type planRoutes struct {
	*reception
	accountRoutes *accountRoutes
	plans         *teacher.Plans
	workshop      *teacher.Workshop
	rooms         *room.Registry
	archive       *record.Archive
}

// findPlan returns a plan that is built in, or else one of a teacher's. The teacher may be nil.
func findPlan(ctx context.Context, plans *teacher.Plans, t *teacher.Teacher, l *locale.Language, id string) (view.KeptPlan, error) {
	for _, plan := range views.BuiltInPlans(l) {
		if plan.ID == id {
			return plan, nil
		}
	}
	return plans.Find(ctx, t, id)
}

func (s *planRoutes) signedIn(c echo.Context) (*teacher.Teacher, error) {
	return s.accounts.SignedIn(c.Request().Context(), signInToken(c))
}

// sceneFor returns a page's scene. It leads back to the room that the address names, if the caller has its desk.
func (s *planRoutes) sceneFor(c echo.Context) *views.Scene {
	scene := desk.AwayFromRooms(s.siteFor(c), s.config.Games)
	r, err := s.rooms.Get(c.Request().Context(), cmp.Or(c.Param("id"), c.QueryParam("room")))
	if err != nil || s.identify(c, r) != nil {
		return scene
	}
	if seen, err := r.View(caller(c), view.Focus{}); err == nil && seen.You != nil && seen.You.Desk != nil {
		scene.ID, scene.Title = seen.ID, seen.Title
		scene.You.Desk.MayKeepLesson, scene.You.Desk.Teaching = seen.You.Desk.MayKeepLesson, seen.You.Desk.Teaching
	}
	return scene
}

func (s *planRoutes) plansPage(c echo.Context) error {
	return s.sendPlans(c, http.StatusOK, desk.Shelf{})
}

func (s *planRoutes) roomsPlansPage(c echo.Context, r *room.Room) error {
	if err := r.CheckHost(caller(c)); err != nil {
		return err
	}
	return s.plansPage(c)
}

func (s *planRoutes) sendPlans(c echo.Context, status int, shelf desk.Shelf) error {
	t, err := s.signedIn(c)
	if err == nil && t != nil {
		shelf.Own, err = s.plans.All(c.Request().Context(), *t)
	}
	if err != nil {
		return err
	}
	shelf.BuiltIn, shelf.SignedIn = views.BuiltInPlans(s.language(c)), t != nil
	if wantsJSON(c) {
		return c.JSON(status, api.Plans(slices.Concat(shelf.BuiltIn, shelf.Own)))
	}
	return sendPage(c, status, desk.PlansPage(s.sceneFor(c), shelf))
}

// newPlan makes an empty plan, or a copy of one.
func (s *planRoutes) newPlan(c echo.Context, t teacher.Teacher) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	var from view.KeptPlan
	if f["copy"] != "" {
		from, err = findPlan(c.Request().Context(), s.plans, &t, s.language(c), f["copy"])
	}
	from.Title = cmp.Or(f["title"], from.Title)
	return s.add(c, t, cmp.Or(f[form.Drawn], s.askerOf(c).Key, rand.Text()), from.Plan, err)
}

// openFile adds a file's plan. The same file adds nothing a second time, unless its plan has been changed since.
func (s *planRoutes) openFile(c echo.Context, t teacher.Teacher) error {
	plan, err := form.ReadPlan(c.Response().Writer, c.Request())
	return s.add(c, t, "", plan, err)
}

// keepLesson asks a host who has no account to make one first.
func (s *planRoutes) keepLesson(c echo.Context, r *room.Room) error {
	plan, err := s.archive.LessonAsPlan(c.Request().Context(), r, caller(c))
	if err != nil {
		return err
	}
	if t, err := s.signedIn(c); err == nil && t == nil && !wantsJSON(c) {
		return s.accountRoutes.goOnUnderAccount(c, pendingOf(r.ID(), plansRoute, nil))
	}
	plan.Title = cmp.Or(plan.Title, s.siteFor(c).Day(time.Now()))
	return s.accountRoutes.asTeacher(func(c echo.Context, t teacher.Teacher) error { return s.add(c, t, "", plan, nil) })(c)
}

// plansRoute is a room's route for plans.
const plansRoute = "plans"

// add keeps a plan, unless reading it has failed, and leads to its page.
func (s *planRoutes) add(c echo.Context, t teacher.Teacher, key string, plan view.Plan, err error) error {
	var kept view.KeptPlan
	if err == nil {
		kept, err = s.plans.Add(c.Request().Context(), t, key, plan)
	}
	switch p := explain(err); {
	case p != nil && !wantsJSON(c):
		return s.sendPlans(c, p.status, desk.Shelf{Problem: s.language(c).Phrase(p.phrase), Title: plan.Title})
	case err != nil:
		return err
	}
	return s.sendKept(c, kept, 0)
}

// sendKept leads a browser to a plan's page, with the fields of a step open unless that is 0.
func (s *planRoutes) sendKept(c echo.Context, plan view.KeptPlan, step int) error {
	if wantsJSON(c) {
		return c.JSON(http.StatusOK, api.Plan(plan))
	}
	return c.Redirect(http.StatusSeeOther, desk.PlanAddress(s.sceneFor(c), plan.ID, step))
}

// named returns the plan that the address names, and whether the caller is signed in.
func (s *planRoutes) named(c echo.Context) (plan view.KeptPlan, signedIn bool, err error) {
	t, err := s.signedIn(c)
	if err == nil {
		plan, err = findPlan(c.Request().Context(), s.plans, t, s.language(c), c.Param("plan"))
	}
	return plan, t != nil, err
}

func (s *planRoutes) planPage(c echo.Context) error {
	open, _ := strconv.Atoi(c.QueryParam("step"))
	return s.sendPlan(c, http.StatusOK, desk.PlanForm{Open: open}, nil)
}

func (s *planRoutes) sendPlan(c echo.Context, status int, page desk.PlanForm, typed form.Fields) (err error) {
	page.KeptPlan, page.SignedIn, err = s.named(c)
	switch {
	case err != nil:
		return err
	case wantsJSON(c):
		return c.JSON(status, api.Plan(page.KeptPlan))
	}
	scene := s.sceneFor(c)
	scene.Typed = typed
	return sendPage(c, status, desk.PlanPage(scene, page))
}

func (s *planRoutes) planFile(c echo.Context) error {
	plan, _, err := s.named(c)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": plan.Title + ".json"}))
	return c.Blob(http.StatusOK, echo.MIMEApplicationJSON, teacher.File(plan.Plan))
}

// changePlan gives a refused form back as it was typed.
func (s *planRoutes) changePlan(c echo.Context, t teacher.Teacher) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	if f.Word(form.PlanEdit) == "delete" {
		return s.deletePlan(c, t)
	}
	var kept view.KeptPlan
	seen, _ := strconv.Atoi(f.Word(form.Drawn)) // 0 is no revision
	edit, err := f.Edit()
	if err == nil {
		kept, err = s.plans.Change(c.Request().Context(), t, c.Param("plan"), seen, edit)
	}
	step, _ := strconv.Atoi(f.Word("step"))
	switch p := explain(err); {
	case p != nil && !wantsJSON(c) && p.code == "plan_changed": // The step of that number may be another now.
		return s.sendPlan(c, p.status, desk.PlanForm{Problem: s.language(c).Phrase(p.phrase), Unsaved: f["text"] + "\n" + f["note"]}, nil)
	case p != nil && !wantsJSON(c):
		return s.sendPlan(c, p.status, desk.PlanForm{Open: step, Problem: s.language(c).Phrase(p.phrase)}, f)
	case err != nil:
		return err
	}
	opened := map[string]int{"add": len(kept.Steps), "add_round": len(kept.Steps), "earlier": step - 1, "later": step + 1}
	return s.sendKept(c, kept, opened[f.Word(form.PlanEdit)])
}

func (s *planRoutes) deletePlan(c echo.Context, t teacher.Teacher) error {
	if err := s.plans.Delete(t, c.Param("plan")); err != nil {
		return err
	}
	if wantsJSON(c) {
		return s.sendAway(c, "deleted")
	}
	return c.Redirect(http.StatusSeeOther, desk.PlansAddress(s.sceneFor(c)))
}
