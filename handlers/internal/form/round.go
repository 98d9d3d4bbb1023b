package form

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a host's zone must be known on a server that has no list of its own

	"guessroom/rules"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

// The desk's form has a way to play in place of a format, and keeps the fields of each
// way apart, as "tables-games", since it sends them all.
const wayField = "way"

// Start reads the round that a host asks for, from a program's fields or those of the desk's form.
func (f Fields) Start() (r room.Start, err error) {
	if f.Word(wayField) == "" {
		return room.Start{Game: f.Word("game"), Setter: f.Word("setter"), Options: f.Options()}, nil
	}
	r, err = f.picked()
	if f.Word(wayField) != view.HomeworkWay {
		return r, err
	}
	due, dueErr := f.due()
	r.Options["due"] = due
	return r, cmp.Or(dueErr, err)
}

// PlannedRound reads the desk's form as it is on a plan's page, where homework has days in place of a date.
func (f Fields) PlannedRound() (r room.Start, days int, err error) {
	if f.Word(wayField) == view.HomeworkWay {
		days, _ = strconv.Atoi(f.Word("homework-days"))
		days = cmp.Or(days, -1) // which is refused, where 0 would be a round in class
	}
	r, err = f.picked()
	return r, days, err
}

// picked reads all of the desk's form but when homework is due.
func (f Fields) picked() (room.Start, error) {
	way := f.Word(wayField)
	own := f.Under(way + "-")
	r := room.Start{Game: f.Word("game"), Setter: own.Word("setter"), Options: f.Options(), FromDesk: true}
	if way == view.QuestionWay { // The form sends its fields for whole games even while they are hidden.
		r.Options = map[string]string{"seconds": r.Options["seconds"]}
	}
	if way == string(view.Cup) { // A cup has fields of its own for all of a game's options.
		r.Options = map[string]string{}
	}
	maps.Copy(r.Options, own.Options())
	r.Options["format"] = way
	if r.Options["level"] == view.NoLevel || r.Options["puzzle"] != "" {
		delete(r.Options, "level")
	}
	if r.Options["level"] != "" {
		r.Setter, r.Options["games"] = "", cmp.Or(own.Word("puzzles"), r.Options["games"])
	}
	delete(r.Options, "puzzles")
	delete(r.Options, "days")
	switch way {
	case view.QuestionWay:
		r.Options["format"] = string(view.WholeClass)
	case view.LadderWay:
		r.Options["format"], r.Options["level"], r.Options["seconds"] = string(view.OwnPace), view.AutoLevel, "0"
	case view.HomeworkWay:
		r.Options["format"], r.Options["seconds"] = string(view.OwnPace), own.Word("seconds")
		if games, err := strconv.Atoi(r.Options["games"]); err == nil && games == 0 {
			return r, rules.BadInput.Refuse("bad_games", "Homework needs a number of games, so that pupils can finish it.")
		}
	}
	return r, nil
}

// Options returns the fields that are a round's or its game's own.
func (f Fields) Options() map[string]string {
	options := map[string]string{}
	for name := range f {
		forTheDesk := f[wayField] != "" && (strings.Contains(name, "-") || name == wayField || name == "zone" || name == "instant")
		if value := f.Word(name); value != "" && !forTheDesk && !slices.Contains([]string{"game", "setter", Drawn}, name) {
			options[name] = value
		}
	}
	if due, given := options["due"]; given {
		options["due"] = strings.ToUpper(due)
	}
	return options
}

// due returns the instant that a host has typed as a local date and time. A page's script
// works it out, since a browser's rules for time zones may be newer than the server's.
func (f Fields) due() (string, error) {
	if instant := f["instant"]; instant != "" {
		return instant, nil
	}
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
