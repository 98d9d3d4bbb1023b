package handlers

import (
	"cmp"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // a host's zone must be known on a server that has no list of its own

	"guessroom/rules"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

// The desk's form has a way to play in place of a format, and keeps the fields of each
// way apart, as "tables-games", since it sends them all.
const (
	wayField    = "way"
	homeworkWay = "homework"
)

func (s *Server) startRound(q room.Request, f fields) (room.Outcome, error) {
	game, setter, options := f.word("game"), f.word("setter"), f.options()
	way := f.word(wayField)
	if way == "" {
		return room.Outcome{}, q.Start(game, setter, options)
	}
	setter, options["format"], options["games"] = f.word(way+"-setter"), way, f.word(way+"-games")
	if way != string(view.WholeClass) && rules.Settings(options).Teams() { // left over from a race of teams
		delete(options, "sides")
	}
	switch way {
	case string(view.WholeClass), string(view.AtTables): // where players share a secret
		s.suggest(game, options)
	case homeworkWay:
		due, err := f.due()
		if err != nil {
			return room.Outcome{}, err
		}
		options["format"], options["due"], options["seconds"] = string(view.OwnPace), due, cmp.Or(f.word("homework-seconds"), "0")
	}
	return room.Outcome{}, q.Start(game, setter, options)
}

func (s *Server) suggest(game string, options map[string]string) {
	for _, book := range s.config.Games.Rulebooks() {
		if book.Name == game {
			book.Suggest(options)
		}
	}
}

// options returns the fields that are a round's or its game's own.
func (f fields) options() map[string]string {
	options := map[string]string{}
	for name := range f {
		forTheDesk := f[wayField] != "" && (strings.Contains(name, "-") || name == wayField || name == "zone")
		if value := f.word(name); value != "" && !forTheDesk && !slices.Contains([]string{"game", "setter", drawnField}, name) {
			options[name] = value
		}
	}
	if due, given := options["due"]; given {
		options["due"] = strings.ToUpper(due)
	}
	return options
}

// due returns the instant that a host has typed as a local date and time.
func (f fields) due() (string, error) {
	const layout = "2006-01-02T15:04"
	zone, err := time.LoadLocation(strings.TrimSpace(f["zone"]))
	if err != nil {
		return "", rules.BadInput.Refuse("bad_due", "There is no time zone %.40q. Give one such as Europe/London.", f["zone"])
	}
	typed := strings.Replace(strings.TrimSpace(f["homework-due"]), " ", "T", 1)
	typed = typed[:min(len(typed), len(layout))] // a browser may add seconds
	due, err := time.ParseInLocation(layout, typed, zone)
	switch {
	case err != nil:
		return "", rules.BadInput.Refuse("bad_due", "Homework needs the date and the time at which it is due.")
	case due.Format(layout) != typed:
		return "", rules.BadInput.Refuse("bad_due", "The clocks go forward over that time on that day. Choose another.")
	}
	return due.Format(time.RFC3339), nil
}
