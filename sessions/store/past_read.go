package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// A Selection is which of a room's finished rounds to read, and whose lines.
type Selection struct {
	First, Last int        // the rounds' numbers
	Seat        rules.Seat // the one seat whose lines are wanted, or rules.Nobody for all
}

// Rounds returns some of a room's finished rounds in order, and the skills of those that have been rated.
func (s *Store) Rounds(ctx context.Context, room string, which Selection) (rounds []view.Played, skills view.Skills, err error) {
	skills, index := view.Skills{}, map[int]int{}
	sealed, err := sealOf(ctx, s.bulk, room)
	if err != nil {
		return nil, nil, err
	}
	args := []any{room, which.First, which.Last}
	err = eachRow(ctx, s.bulk, `
		SELECT round, lesson, game, format, seating, games, started, due, false_start, last_seat, after_seq, skills,
			coalesce(set_for, 'null'), catches_up, prepared, level, bracket
		FROM rounds WHERE room = ? AND round BETWEEN ? AND ? ORDER BY round`, args, func(rows *sql.Rows) error {
		p := view.Played{Over: true, Lines: map[rules.Seat]view.Line{}, Efforts: map[rules.Seat]view.Effort{}}
		var started, due int64
		var rated []byte
		err := rows.Scan(&p.Number, &p.Lesson, &p.Game, &p.Format, &p.Seating, &p.Games, &started, &due, &p.FalseStart, &p.LastSeat, &p.After, &rated,
			asJSON{&p.SetFor}, &p.CatchesUp, &p.Prepared, &p.Level, sealedJSON{sealed, &p.Cup})
		p.Started = time.UnixMilli(started)
		if due != 0 {
			p.Due = time.UnixMilli(due)
		}
		if err == nil && rated != nil {
			var round map[rules.Seat]rules.Skill
			err = json.Unmarshal(rated, &round)
			skills[p.Number] = round
		}
		index[p.Number], rounds = len(rounds), append(rounds, p)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	var (
		round  int
		seat   rules.Seat
		l      storedLine
		handed view.Handed
		effort view.Effort
	)
	columns := []any{&round, (*int)(&seat), &l.Role, &l.Points, &l.Guesses, &l.Milliseconds, (*string)(&handed), &effort.Games, &effort.Solved, &effort.Guesses, &effort.WorstGuesses}
	err = eachRow(ctx, s.bulk, `
		SELECT round, seat, role, points, guesses, milliseconds, handed, games, solved, solved_in, worst
		FROM lines WHERE room = ? AND round BETWEEN ? AND ? AND ?4 IN (0, seat) ORDER BY round, seat`, append(args, int(which.Seat)), func(rows *sql.Rows) error {
		err := rows.Scan(columns...)
		if i, known := index[round]; known { // a round may have been saved since the first query
			addLine(&rounds[i], seat, l, handed, effort)
		}
		return err
	})
	return rounds, skills, err
}

func addLine(p *view.Played, seat rules.Seat, l storedLine, handed view.Handed, effort view.Effort) {
	if l.Role != "" {
		p.Lines[seat] = l.line()
	}
	if handed == view.HandedMissing {
		p.Idle = append(p.Idle, seat)
		return
	}
	effort.Done = handed == view.HandedDone
	p.Efforts[seat] = effort
}

// pageGames bounds how long a query of games keeps its connection, and how many games are in memory.
const pageGames = 200

// Games hands over the games of a round that had ended by a version of the room, the latest first,
// until more returns false.
func (s *Store) Games(ctx context.Context, room string, round, version int, more func(view.PlayedGame) bool) error {
	for {
		var page []view.PlayedGame
		err := eachRow(ctx, s.bulk, `
			SELECT last_seq, after_seq, table_number, number, setter, milliseconds, parts, nudges
			FROM games WHERE room = ? AND round = ? AND last_seq <= ? ORDER BY last_seq DESC LIMIT ?`, []any{room, round, version, pageGames}, func(rows *sql.Rows) error {
			g := view.PlayedGame{Round: round}
			var milliseconds int64
			var parts []storedPart
			err := rows.Scan(&g.Last, &g.After, &g.Table, &g.Number, (*int)(&g.Setter), &milliseconds, asJSON{&parts}, asJSON{&g.Nudges})
			g.Lasted = time.Duration(milliseconds) * time.Millisecond
			for _, part := range parts {
				g.Parts = append(g.Parts, view.GamePart{Seat: part.Seat, Line: part.line(), Counts: !part.Uncounted})
			}
			page = append(page, g)
			return err
		})
		if err != nil {
			return err
		}
		for _, game := range page {
			if !more(game) {
				return nil
			}
			version = game.Last - 1
		}
		if len(page) < pageGames {
			return nil
		}
	}
}

// LineUps returns the deals of teams that a room has finished with, in order.
func (s *Store) LineUps(ctx context.Context, room string) (lineUps []view.LineUp, err error) {
	sealed, err := sealOf(ctx, s.bulk, room)
	if err != nil {
		return nil, err
	}
	err = eachRow(ctx, s.bulk, `SELECT first_round, last_round, teams, names FROM line_ups WHERE room = ? ORDER BY first_round`, []any{room}, func(rows *sql.Rows) error {
		var l view.LineUp
		var teams []storedTeam
		var names []string
		err := rows.Scan(&l.First, &l.Last, asJSON{&teams}, sealedJSON{sealed, &names})
		for i, team := range teams {
			if i < len(names) {
				team.Name = names[i]
			}
			l.Teams = append(l.Teams, view.Team(team))
		}
		lineUps = append(lineUps, l)
		return err
	})
	return lineUps, err
}
