package main

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the database/sql driver
)

// databaseName is the name of the database in a data folder.
const databaseName = "guessroom.db"

func openDatabase(folder string) (*sql.DB, error) {
	return sql.Open("sqlite", filepath.Join(folder, databaseName)+"?_pragma=synchronous(off)")
}

// databaseFormat returns the number of the last migration that a data folder has had.
func databaseFormat(ctx context.Context, folder string) (format int, err error) {
	db, err := openDatabase(folder)
	if err != nil {
		return 0, err
	}
	err = db.QueryRowContext(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&format)
	return format, errors.Join(err, db.Close())
}

// addCopies copies the classes in turn until there are so many, and returns them all. No server
// may be using the folder. A copy has its original's tokens, and no PIN, join key or passes.
func addCopies(ctx context.Context, folder string, played []oldClass, count int) (classes []oldClass, err error) {
	db, err := openDatabase(folder)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	statements, err := copyStatements(ctx, db)
	if err != nil {
		return nil, err
	}
	classes = played
	for len(classes) < count {
		original := played[len(classes)%len(played)]
		twin := original
		twin.Room = strings.ToLower(rand.Text())[:len(original.Room)]
		for _, statement := range statements {
			if _, err := db.ExecContext(ctx, statement, sql.Named("original", original.Room), sql.Named("copy", twin.Room)); err != nil {
				return nil, fmt.Errorf("%s: %w", statement, err)
			}
		}
		classes = append(classes, twin)
	}
	return classes, nil
}

// copyStatements returns the statements that copy the room :original as :copy. It reads the
// tables from the schema, so that it serves for every format.
func copyStatements(ctx context.Context, db *sql.DB) ([]string, error) {
	tables, err := queryNames(ctx, db, `
		SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND c.name = 'room' AND t.name != 'passes'`)
	if err != nil {
		return nil, err
	}
	var statements []string
	for _, table := range append([]string{"rooms"}, tables...) {
		columns, err := queryNames(ctx, db, `SELECT name FROM pragma_table_info(?)`, table)
		if err != nil {
			return nil, err
		}
		statements = append(statements, copyStatement(table, columns))
	}
	return statements, nil
}

func copyStatement(table string, columns []string) string {
	roomColumn := "room"
	if table == "rooms" {
		roomColumn = "id"
	}
	values := make([]string, len(columns))
	for i, column := range columns {
		switch column {
		case roomColumn:
			values[i] = ":copy"
		case "pin", "join_key":
			values[i] = "NULL"
		default:
			values[i] = `"` + column + `"`
		}
	}
	return fmt.Sprintf(`INSERT INTO "%[1]s" SELECT %[2]s FROM "%[1]s" WHERE %[3]s = :original`, table, strings.Join(values, ", "), roomColumn)
}

func queryNames(ctx context.Context, db *sql.DB, query string, args ...any) (names []string, err error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }() // rows.Err has any fault
	for rows.Next() {
		var name string
		if err := rows.Scan(&name); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, rows.Err()
}
