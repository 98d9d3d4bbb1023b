package store

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// These are the roles that a row of lines, or a part in a game, can have.
const (
	roleGuessed = "guessed"
	roleSet     = "set"
	roleBoth    = "both"
)

func roleOf(line view.Line) string {
	switch {
	case line.Set:
		return roleSet
	case line.AlsoSet:
		return roleBoth
	}
	return roleGuessed
}

// A storedLine is a view.Line as a row or a game's JSON has it.
type storedLine struct {
	Role         string `json:"role"`
	Points       int    `json:"points,omitempty"`
	Guesses      int    `json:"guesses,omitempty"`
	Milliseconds int64  `json:"ms,omitempty"`
}

func storeLine(l view.Line) storedLine {
	return storedLine{roleOf(l), l.Points, l.Guesses, l.Time.Milliseconds()}
}

func (l storedLine) line() view.Line {
	return view.Line{Set: l.Role == roleSet, AlsoSet: l.Role == roleBoth, Points: l.Points, Guesses: l.Guesses, Time: time.Duration(l.Milliseconds) * time.Millisecond}
}

type storedPart struct {
	Seat rules.Seat `json:"seat"`
	storedLine
	Uncounted bool `json:"uncounted,omitempty"`
}

type storedTeam struct {
	Number  int          `json:"team"`
	Seats   []rules.Seat `json:"seats"`
	Points  int          `json:"points"`
	Rank    int          `json:"rank"`
	IsTable bool         `json:"table,omitempty"`
	Name    string       `json:"-"` // which is sealed, in a column of its own
}

// Save stores a room's checkpoint, together with all that the room has finished since the last. What
// is stored of the past already stays as it is.
func (s *Store) Save(room string, c Checkpoint, past view.Past) error {
	err := s.writer.submit("", func(tx *sql.Tx) error {
		sealed, err := sealOf(context.Background(), tx, room)
		if err != nil {
			return err
		}
		w := pastWriter{tx: tx, room: room, seal: sealed, prepared: map[string]*sql.Stmt{}}
		w.exec(`INSERT OR REPLACE INTO checkpoints (room, format, version, state) VALUES (?, ?, ?, ?)`, c.Format, c.Version, sealed.encrypt(c.State))
		for _, round := range past.Rounds {
			w.writeRound(round)
		}
		for _, game := range past.Games {
			w.writeGame(game)
		}
		for _, lineUp := range past.LineUps {
			w.writeLineUp(lineUp)
		}
		return w.err
	})
	if err == nil && len(past.Rounds) > 0 {
		select {
		case s.roundsSaved <- struct{}{}:
		default:
		}
	}
	return err
}

// RoundsSaved returns a channel, for one reader, that is ready after a Save has brought new rounds.
func (s *Store) RoundsSaved() <-chan struct{} { return s.roundsSaved }

// A pastWriter adds a room's rows. After its first error it does nothing.
type pastWriter struct {
	tx       *sql.Tx
	room     string
	seal     seal
	prepared map[string]*sql.Stmt // these close with the transaction
	err      error
}

// exec runs a statement whose first parameter is the room, and reports whether that changed a row.
func (w *pastWriter) exec(query string, args ...any) (changed bool) {
	if w.err == nil && w.prepared[query] == nil {
		w.prepared[query], w.err = w.tx.Prepare(query)
	}
	if w.err != nil {
		return false
	}
	var result sql.Result
	result, w.err = w.prepared[query].Exec(append([]any{w.room}, args...)...)
	if w.err != nil {
		return false
	}
	rows, _ := result.RowsAffected() // SQLite always knows
	return rows > 0
}

func (w *pastWriter) writeRound(p view.Played) {
	var due int64
	if !p.Due.IsZero() {
		due = p.Due.UnixMilli()
	}
	isNew := w.exec(`
		INSERT OR IGNORE INTO rounds (room, round, lesson, game, format, seating, games, started, due, false_start, last_seat, after_seq, set_for, catches_up, prepared, level, bracket)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 'null'), ?, ?, ?, ?)`,
		p.Number, p.Lesson, p.Game, string(p.Format), int(p.Seating), p.Games, p.Started.UnixMilli(), due, p.FalseStart, int(p.LastSeat), p.After,
		asJSON{p.SetFor}, p.CatchesUp, p.Prepared, p.Level, sealedJSON{w.seal, p.Cup})
	for seat := view.Host; isNew && seat <= p.LastSeat; seat++ {
		line, scored := p.Lines[seat]
		effort, started := p.Efforts[seat]
		if _, idle := slices.BinarySearch(p.Idle, seat); !scored && !started && !idle {
			continue
		}
		var l storedLine
		if scored {
			l = storeLine(line)
		}
		w.exec(`
			INSERT INTO lines (room, round, seat, role, points, guesses, milliseconds, handed, games, solved, solved_in, worst)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			p.Number, int(seat), l.Role, l.Points, l.Guesses, l.Milliseconds, string(p.Handed(seat)), effort.Games, effort.Solved, effort.Guesses, effort.WorstGuesses)
	}
}

func (w *pastWriter) writeGame(g view.PlayedGame) {
	parts := make([]storedPart, len(g.Parts))
	for i, part := range g.Parts {
		parts[i] = storedPart{part.Seat, storeLine(part.Line), !part.Counts}
	}
	w.exec(`
		INSERT OR IGNORE INTO games (room, round, last_seq, after_seq, table_number, number, setter, milliseconds, parts, nudges)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		g.Round, g.Last, g.After, g.Table, g.Number, int(g.Setter), g.Lasted.Milliseconds(), asJSON{parts}, asJSON{g.Nudges})
}

func (w *pastWriter) writeLineUp(l view.LineUp) {
	teams := make([]storedTeam, len(l.Teams))
	names := make([]string, len(l.Teams))
	for i, team := range l.Teams {
		teams[i], names[i] = storedTeam(team), team.Name
	}
	w.exec(`INSERT OR IGNORE INTO line_ups (room, first_round, last_round, teams, names) VALUES (?, ?, ?, ?, ?)`, l.First, l.Last, asJSON{teams}, sealedJSON{w.seal, names})
}
