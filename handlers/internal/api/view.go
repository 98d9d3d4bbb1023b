package api

import (
	"math"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

type viewJSON struct {
	Room     string         `json:"room"`
	Version  int            `json:"version"`
	Title    string         `json:"title"`
	Finished bool           `json:"finished"`
	Closed   bool           `json:"closed"`
	Paused   bool           `json:"paused"`
	Locked   bool           `json:"locked"`
	Watching bool           `json:"watching"`            // watching is allowed
	InLesson *bool          `json:"in_lesson,omitempty"` // only a class has it
	Archived bool           `json:"archived,omitempty"`
	Talk     string         `json:"talk,omitempty"` // what the class is talking over
	Pass     *passJSON      `json:"pass,omitempty"`
	Token    sessions.Token `json:"token,omitempty"`
	Lesson   int            `json:"lesson"`
	Names    []string       `json:"names,omitempty"`
	Codes    []view.Slip    `json:"codes,omitempty"`
	LeftOut  *[]string      `json:"left_out,omitempty"`
	Taps     []tapJSON      `json:"taps,omitempty"`
	*joiningJSON
	*deskJSON
	You     *youJSON     `json:"you,omitempty"`
	Players []playerJSON `json:"players"`
	Teams   []teamJSON   `json:"teams"`
	Round   *roundJSON   `json:"round"`
	Tables  []tableJSON  `json:"tables,omitzero"`
	*cupJSON
	Homework    *homeworkJSON  `json:"homework,omitempty"` // the first of AllHomework
	AllHomework []homeworkJSON `json:"all_homework,omitempty"`
}

type tableJSON struct {
	Table      int          `json:"table"`
	Seats      []rules.Seat `json:"seats"`
	Setter     rules.Seat   `json:"setter"`
	GameNumber int          `json:"game_number"`
	Over       bool         `json:"over"`
}

type cupJSON struct {
	Bracket  []matchJSON `json:"bracket"`
	Champion int         `json:"champion,omitempty"`
	OfTeams  bool        `json:"cup_of_teams,omitempty"`
	Featured int         `json:"featured,omitempty"`
}

type matchJSON struct {
	Stage     int           `json:"stage"`
	Table     int           `json:"table"`
	Sides     [2]int        `json:"sides"`
	Winner    int           `json:"winner"`
	DecidedBy view.Deciding `json:"decided_by"`
	Playing   bool          `json:"playing"`
}

// toCupJSON is nil for nil.
func toCupJSON(b *view.Bracket, featured int) *cupJSON {
	if b == nil {
		return nil
	}
	out := &cupJSON{Champion: b.Champion(), OfTeams: b.Teams, Featured: featured}
	for _, m := range b.Pairings() {
		out.Bracket = append(out.Bracket, matchJSON{m.Stage, m.Table, m.Sides, m.Winner, m.DecidedBy, m.Playing})
	}
	return out
}

type homeworkJSON struct {
	Round     int       `json:"round"`
	Game      string    `json:"game"`
	Games     int       `json:"games"`
	Due       time.Time `json:"due"`
	CatchesUp int       `json:"catches_up,omitempty"`
}

type teamJSON struct {
	Number int          `json:"team"`
	Seats  []rules.Seat `json:"seats"`
	Points int          `json:"points"`
	Rank   int          `json:"rank"`
	Name   string       `json:"name,omitempty"`
}

// joiningJSON is the part of the host's desk that the projector shows.
type joiningJSON struct {
	PIN string `json:"pin"`
	Key string `json:"key"`
}

type deskJSON struct {
	Listed  bool          `json:"listed"`
	Expires *time.Time    `json:"expires"`
	Seats   []seatJSON    `json:"seats"`
	Asks    []askJSON     `json:"asks"`
	Plan    *teachingJSON `json:"plan,omitempty"`
}

type askJSON struct {
	Number int        `json:"number"`
	Name   string     `json:"name"`
	Seat   rules.Seat `json:"seat"`
	InUse  bool       `json:"in_use"`
}

type seatJSON struct {
	Seat     rules.Seat     `json:"seat"`
	Name     string         `json:"name"`
	Short    string         `json:"short_name"`
	Withheld string         `json:"withheld"`
	State    view.State     `json:"state"`
	Team     int            `json:"team"`
	Solved   bool           `json:"solved"`
	Listed   bool           `json:"listed"`
	Levels   map[string]int `json:"levels,omitempty"`
}

type tapJSON struct {
	Tap     int       `json:"tap"`
	At      time.Time `json:"at"`
	Rounds  int       `json:"rounds"`
	Dropped bool      `json:"dropped"`
}

type passJSON struct {
	Code string `json:"code"`
	Link string `json:"link"`
}

type youJSON struct {
	Seat   rules.Seat     `json:"seat"`
	Name   string         `json:"name"`
	Turn   string         `json:"turn"`
	Host   bool           `json:"host"`
	Side   int            `json:"side"`
	Code   string         `json:"code,omitempty"`
	Levels map[string]int `json:"levels,omitempty"`
	Daily  view.Daily     `json:"daily,omitzero"`
}

type playerJSON struct {
	Seat rules.Seat `json:"seat"`
	Name string     `json:"name"`
	// Points and Rank are left out where the caller may not know them.
	Points  *int      `json:"points,omitempty"`
	Rank    *int      `json:"rank,omitempty"`
	Team    int       `json:"team"`
	Kind    view.Kind `json:"kind"`
	Present bool      `json:"present"`
	// LessonPoints is left out in the first lesson, when it is Points.
	LessonPoints *int `json:"lesson_points,omitempty"`
}

type roundJSON struct {
	Number      int         `json:"number"`
	Game        string      `json:"game"`
	Setter      rules.Seat  `json:"setter"`
	Over        bool        `json:"over"`
	Format      view.Format `json:"format"`
	Table       int         `json:"table"`
	GameNumber  int         `json:"game_number"`
	Games       int         `json:"games"`
	Level       int         `json:"level,omitempty"`
	Ended       bool        `json:"ended"`
	Next        bool        `json:"next"` // the caller may start the table's next game
	Due         time.Time   `json:"due,omitzero"`
	SecondsLeft *int        `json:"seconds_left"`
	Board       any         `json:"board"`
	Hand        any         `json:"hand,omitempty"`
	// Audience is how spectators called the card that was last turned.
	Audience map[string]int `json:"audience,omitempty"`
}

func toJSON(v view.View) viewJSON {
	out := viewJSON{Room: v.ID, Version: v.Version, Lesson: v.Lesson, Title: v.Title, Finished: v.Finished, Closed: v.Closed, Paused: v.Paused, Locked: v.Locked, Watching: !v.WatchingOff, Players: make([]playerJSON, len(v.Players))}
	for i, p := range v.Players {
		out.Players[i] = toPlayerJSON(v, p.Seat)
	}
	out.Archived, out.Talk = v.Archived, v.Talk
	if v.Class {
		out.InLesson = new(!v.Shut)
	}
	out.Teams = make([]teamJSON, len(v.Teams))
	for i, t := range v.Teams {
		t.Seats = rules.Share(t.Seats)
		out.Teams[i] = teamJSON{t.Number, t.Seats, t.Points, t.Rank, t.Name}
	}
	if r, t := v.Round, v.Table; r != nil {
		out.Round = &roundJSON{Number: r.Number, Game: r.Game, Setter: t.Setter, Over: t.Over, Board: t.Board}
		out.Round.Format, out.Round.Table, out.Round.GameNumber, out.Round.Games = r.Format, t.Number, t.GameNumber, r.Games
		out.Round.Ended, out.Round.Due, out.Round.Level = r.Ended, r.Due.UTC(), t.Level
		if t.Audience != nil {
			out.Round.Audience = t.Audience.Split
		}
		if due := v.Timer().Due; !due.IsZero() {
			out.Round.SecondsLeft = new(max(0, int(math.Ceil(time.Until(due).Seconds()))))
		}
	}
	out.Tables, out.cupJSON = toTablesJSON(v), toCupJSON(v.Cup, v.Featured)
	for _, h := range v.Homework {
		out.AllHomework = append(out.AllHomework, homeworkJSON{Round: h.Round, Game: h.Game, Games: h.Games, Due: h.Due.UTC(), CatchesUp: h.CatchesUp})
		out.Homework = &out.AllHomework[0]
	}
	if you := v.You; you != nil {
		out.You = &youJSON{Seat: you.Seat, Name: you.Name, Turn: you.Turn, Host: you.Desk != nil, Side: you.Side, Code: you.Code, Levels: levelsOf(you.Rungs), Daily: you.Daily}
		if d := you.Desk; d != nil {
			out.joiningJSON, out.deskJSON = new(joiningJSON(d.Door)), toDeskJSON(d)
		}
		if out.Round != nil {
			out.Round.Hand, out.Round.Next = you.Hand, you.Next != nil && you.Next.Allowed
		}
	}
	return out
}

func levelsOf(rungs map[string]rules.Rung) map[string]int {
	levels := make(map[string]int, len(rungs))
	for game, rung := range rungs {
		levels[game] = rung.Level
	}
	return levels
}

func toPlayerJSON(v view.View, seat rules.Seat) playerJSON {
	p, _ := v.Line(seat)
	out := playerJSON{Seat: p.Seat, Name: p.Name, Team: p.Team, Kind: p.Kind, Present: p.Present}
	if !p.AllHidden {
		out.Points, out.Rank = &p.AllPoints, &p.AllRank
	}
	if v.Lesson > 1 && !p.Hidden {
		out.LessonPoints = &p.Points
	}
	return out
}

// toTablesJSON is nil unless the view has the round's many tables.
func toTablesJSON(v view.View) []tableJSON {
	if v.Tables == nil {
		return nil
	}
	tables := make([]tableJSON, len(v.Tables))
	for i, t := range v.Tables {
		tables[i] = tableJSON{Table: t.Number, Seats: rules.Share(t.Seats), Setter: t.Setter, GameNumber: t.GameNumber, Over: t.Over}
	}
	return tables
}

func toDeskJSON(d *view.Desk) *deskJSON {
	out := &deskJSON{Listed: d.OnHomePage, Seats: make([]seatJSON, len(d.Pupils)), Asks: make([]askJSON, len(d.Asks))}
	if t := d.Teaching; t != nil {
		out.Plan = &teachingJSON{t.Plan, t.At}
	}
	if !d.Expiry.IsZero() {
		out.Expires = new(d.Expiry.UTC().Truncate(time.Second))
	}
	for i, p := range d.Pupils {
		out.Seats[i] = seatJSON{p.Seat, p.Name, p.Short, p.Withheld, p.State, p.Team, p.Solved, p.Listed, levelsOf(p.Rungs)}
	}
	for i, a := range d.Asks {
		out.Asks[i] = askJSON(a)
	}
	return out
}
