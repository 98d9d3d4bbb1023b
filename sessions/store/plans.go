package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"guessroom/sessions/view"
)

// The most that one teacher can keep.
const (
	MostPlans    = 200
	MostPlansMiB = 2
)

// These are the errors about plans that the disk is not to blame for.
var (
	ErrPlanChanged  = errors.New("the plan has been changed or deleted since it was read")
	ErrTooManyPlans = errors.New("the teacher has no room for more plans")
)

func teachersSeal(ctx context.Context, db querier, t Teacher) (seal, error) {
	var key []byte
	err := db.QueryRowContext(ctx, `SELECT key FROM teachers WHERE id = ?`, t.ID).Scan(&key)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return seal{}, ErrNoTeacher
	case err != nil:
		return seal{}, err
	}
	return newSeal(key)
}

// Plans returns the one of a teacher's plans that has an id, if any does, or for "" all of them, the newest first.
func (s *Store) Plans(ctx context.Context, t Teacher, id string) (plans []view.KeptPlan, err error) {
	seal, err := teachersSeal(ctx, s.reader, t)
	if err != nil {
		return nil, err
	}
	const query = `SELECT id, revision, plan FROM plans WHERE teacher = ? AND ? IN (id, '') ORDER BY rowid DESC`
	err = eachRow(ctx, s.reader, query, []any{t.ID, id}, func(rows *sql.Rows) error {
		var kept view.KeptPlan
		var sealed []byte
		if err := rows.Scan(&kept.ID, &kept.Revision, &sealed); err != nil {
			return err
		}
		plain, err := seal.decrypt(sealed)
		if err == nil {
			err = json.Unmarshal(plain, &kept.Plan)
		}
		plans = append(plans, kept)
		return err
	})
	return plans, err
}

// SavePlan stores the first revision of a teacher's plan, or the one after that which is stored.
func (s *Store) SavePlan(t Teacher, p view.KeptPlan) error {
	plain, err := json.Marshal(p.Plan)
	if err != nil {
		return err
	}
	return s.writer.submit("", func(tx *sql.Tx) error {
		seal, err := teachersSeal(context.Background(), tx, t)
		if err != nil {
			return err
		}
		var others, bytes, revision int
		err = tx.QueryRow(`
			SELECT count(*), coalesce(sum(length(plan)), 0), coalesce((SELECT revision FROM plans WHERE teacher = ?1 AND id = ?2), 0)
			FROM plans WHERE teacher = ?1 AND id != ?2`, t.ID, p.ID).Scan(&others, &bytes, &revision)
		switch {
		case err != nil:
			return err
		case revision != p.Revision-1:
			return ErrPlanChanged
		case others >= MostPlans || bytes+len(plain) > MostPlansMiB<<20:
			return ErrTooManyPlans
		}
		_, err = tx.Exec(`
			INSERT INTO plans (id, teacher, revision, plan) VALUES (?1, ?2, ?3, ?4)
			ON CONFLICT DO UPDATE SET (revision, plan) = (?3, ?4) WHERE teacher = ?2`, p.ID, t.ID, p.Revision, seal.encrypt(plain))
		return err
	})
}

// DeletePlan takes away one of a teacher's plans, if they have it.
func (s *Store) DeletePlan(t Teacher, id string) error {
	return s.writer.submitToFree(func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM plans WHERE teacher = ? AND id = ?`, t.ID, id)
		return err
	})
}
