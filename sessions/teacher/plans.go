package teacher

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"guessroom/rules"
	"guessroom/sessions/internal/analysis"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

// Plans are all teachers' own, and are safe for concurrent use.
type Plans struct {
	store    *store.Store
	books    play.Books
	full     func() bool
	checking *analysis.Pool
}

// NewPlans returns the plans in a store, which takes none while it is full. Its caller must close them.
func NewPlans(s *store.Store, books []rules.Rulebook, full func() bool) *Plans {
	return &Plans{store: s, books: books, full: full, checking: analysis.NewRestingPool()}
}

// Close stops any slow work.
func (p *Plans) Close() { p.checking.Close() }

// All returns a teacher's plans, the newest first.
func (p *Plans) All(ctx context.Context, t Teacher) ([]view.KeptPlan, error) {
	return p.store.Plans(ctx, t, "")
}

// Find returns one of a teacher's plans. Somebody who is not signed in has nil, and no plans.
func (p *Plans) Find(ctx context.Context, t *Teacher, id string) (view.KeptPlan, error) {
	if t == nil || id == "" {
		return view.KeptPlan{}, play.ErrNoPlan()
	}
	found, err := p.store.Plans(ctx, *t, id)
	switch {
	case err != nil:
		return view.KeptPlan{}, err
	case found == nil:
		return view.KeptPlan{}, play.ErrNoPlan()
	}
	return found[0], nil
}

// Add checks a plan and keeps it. The key names the request, so that one which is sent again adds
// nothing, unless what it added has been changed since.
func (p *Plans) Add(ctx context.Context, t Teacher, key string, plan view.Plan) (view.KeptPlan, error) {
	kept := view.KeptPlan{Revision: 1}
	err := p.checking.DoInTurn(ctx, t.Username, func(context.Context) (err error) {
		kept.Plan, err = p.check(plan)
		return err
	})
	for changed := 0; err == nil; changed++ {
		kept.ID = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(File(kept.Plan), "%d %d %s", t.ID, changed, key)))[:24]
		err = p.save(t, kept)
		if !errors.Is(err, store.ErrPlanChanged) {
			break
		}
		var there view.KeptPlan
		there, err = p.Find(ctx, &t, kept.ID)
		if there.Revision == 1 {
			break
		}
	}
	return kept, err
}

// Change edits a plan, unless it is no longer at the revision that the teacher saw.
func (p *Plans) Change(ctx context.Context, t Teacher, id string, seen int, edit Edit) (view.KeptPlan, error) {
	kept, err := p.Find(ctx, &t, id)
	if err != nil {
		return kept, err
	}
	changed := rules.NotNow.Refuse("plan_changed", "The plan has changed since this page was drawn, so that did nothing. Here it is as it stands.")
	if seen != kept.Revision {
		return kept, changed
	}
	if err := edit(p, &kept.Plan); err != nil {
		return kept, err
	}
	kept.Revision++
	if err := p.save(t, kept); !errors.Is(err, store.ErrPlanChanged) {
		return kept, err
	}
	return kept, changed
}

// Delete takes a plan away. Rooms that have taken it up keep their copies.
func (p *Plans) Delete(t Teacher, id string) error { return p.store.DeletePlan(t, id) }

// save takes only a plan whose file could be opened again.
func (p *Plans) save(t Teacher, kept view.KeptPlan) error {
	switch {
	case p.full():
		return play.ErrServerFull()
	case len(kept.Steps) > view.MostSteps:
		return errTooManySteps()
	case len(File(kept.Plan)) > view.MostPlanKiB<<10:
		return ErrPlanTooLarge()
	}
	err := p.store.SavePlan(t, kept)
	if errors.Is(err, store.ErrTooManyPlans) {
		return rules.TooMany.Refuse("too_many_plans", "An account holds up to %[1]d plans, of %[2]d MiB in all. Delete one first.", store.MostPlans, store.MostPlansMiB)
	}
	return err
}

func errTooManySteps() error {
	return rules.BadInput.Refuse("bad_plan", "The most steps that a plan can have is %d.", view.MostSteps)
}

// ErrPlanTooLarge refuses a plan by the size of its file.
func ErrPlanTooLarge() error {
	return rules.BadInput.Refuse("bad_plan", "That plan is too large. The limit is %d KiB.", view.MostPlanKiB)
}
