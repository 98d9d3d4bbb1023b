package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
)

func eachRow(ctx context.Context, db *sql.DB, query string, args []any, scan func(*sql.Rows) error) error {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // rows.Err reports what matters
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// column returns the values of a query that has one column.
func column[T any](ctx context.Context, db *sql.DB, query string, args ...any) (values []T, err error) {
	err = eachRow(ctx, db, query, args, func(rows *sql.Rows) error {
		var value T
		err := rows.Scan(&value)
		values = append(values, value)
		return err
	})
	return values, err
}

// asJSON writes a value to a column of JSON text, or reads such a column through a pointer.
type asJSON struct{ value any }

func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.value)
	return string(text), err
}

func (j asJSON) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return fmt.Errorf("%w: %T is not JSON", ErrDamagedRoom, column)
	}
	return json.Unmarshal([]byte(text), j.value)
}

// sealedJSON is asJSON for a column that is sealed with a room's key. It has NULL for JSON's null.
type sealedJSON struct {
	seal  seal
	value any
}

func (j sealedJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.value)
	if err != nil || string(text) == "null" {
		return nil, err
	}
	return j.seal.encrypt(text), nil
}

func (j sealedJSON) Scan(column any) error {
	sealed, isSet := column.([]byte)
	if !isSet {
		return nil
	}
	text, err := j.seal.decrypt(sealed)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, j.value)
}
