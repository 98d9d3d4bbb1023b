package rules

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// An Option is something that the host may choose for a game: one of Choices
// or, where there are none, a whole number from Min to Max. The host's form and
// the validation are both made from it.
type Option struct {
	Name    string
	Label   string
	Hint    string
	Default string
	// Suggested, unless it is empty, is what the desk starts from. Programs get the Default.
	Suggested string
	// When says where the option makes a difference. The desk offers it nowhere else.
	When     When
	Choices  []Choice
	Min, Max int
	// MinInPuzzle, unless it is 0, takes the place of Min in a round of puzzles.
	MinInPuzzle int
	// Shapes is set if the option says which positions can be written.
	Shapes bool
	// Aliases are other ways to write values, such as "true" for "on".
	Aliases map[string]string
	// HeadToHead, unless it is nil, has the only Choices that are fair to two sides before an audience. The first is then the default.
	HeadToHead []string
}

// A Choice is one value of an Option.
type Choice struct {
	Value string
	Label string
	// Least is the smallest company that the choice makes sense in.
	Least Company
	// Together is set if the guessers then win or lose as one.
	Together bool
	// NoSetter is set if the guessers then choose the secrets, and so nobody can have that role.
	NoSetter bool
	// Caps lowers the Max of other options, by name, while this is chosen.
	Caps map[string]int
	// Needs are the values that other options must have for it.
	Needs map[string]string
}

// A Company is how many play one game.
type Company int

// The companies, from the smallest.
const (
	Alone Company = iota
	Group         // a few, at a table
	Class         // enough for teams
)

// When is a condition on a game. The zero When always holds.
type When struct {
	Least Company
	// Option, unless it is empty, names an earlier option, which must have one of the Values.
	Option string
	Values []string
}

// holds takes the value of the earlier option, if the condition names one.
func (w When) holds(company Company, earlier string) bool {
	return company >= w.Least && (w.Option == "" || slices.Contains(w.Values, earlier))
}

// Settings hold a value for each of a game's options, by name. An option that
// is newer than a stored game is missing from it, and must read as off.
type Settings map[string]string

// Int returns a numeric option's value.
func (s Settings) Int(name string) int {
	n, _ := strconv.Atoi(s[name]) // Settle has checked the value, and a missing one means 0.
	return n
}

// Seconds returns the time that each step may take, or 0 for no limit.
func (s Settings) Seconds() int { return s.Int("seconds") }

// Teams reports whether the game is played by the room's teams.
func (s Settings) Teams() bool { return s["sides"] == "teams" }

// Timer returns the option that every game has. The hint says what one step is.
func Timer(hint string) Option {
	return Option{Name: "seconds", Label: "Timer in seconds", Hint: hint + " 0 means no timer.", Default: "0", Max: 3600}
}

// Hints reports whether players are told what is left, or the odds, as they play.
func (s Settings) Hints() bool { return s["hints"] == "on" }

// Switch returns an option that is "off", unless it is "on". The label says what
// that does.
func Switch(name, title, label string) Option {
	return Option{
		Name: name, Label: title, Default: "off", Choices: []Choice{{Value: "off", Label: "Off"}, {Value: "on", Label: label}},
		Aliases: OnOrOff(),
	}
}

// OnOrOff returns the Aliases of an option that is "on" or "off".
func OnOrOff() map[string]string {
	return map[string]string{"true": "on", "1": "on", "false": "off", "0": "off"}
}

// Settle checks the host's choices and fills in the defaults.
func (b Rulebook) Settle(chosen map[string]string) (Settings, error) {
	settings := Settings{}
	for _, o := range b.Options {
		value, ok := chosen[o.Name]
		if !ok {
			value = o.Default
		}
		value, err := o.check(value)
		if err != nil {
			return nil, err
		}
		settings[o.Name] = value
	}
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		if _, ok := settings[name]; !ok {
			return nil, BadInput.Refuse("bad_option", "%[1]s has no option %.30[2]q. It has %[3]s.",
				Phrase{Format: b.Title}, name, AllOf(slices.Sorted(maps.Keys(settings))))
		}
	}
	if err := b.checkChoices(settings); err != nil || b.Check == nil {
		return settings, err
	}
	return settings, b.Check(settings)
}

// Option returns the zero Option if the game has none of that name.
func (b Rulebook) Option(name string) Option {
	if i := slices.IndexFunc(b.Options, func(o Option) bool { return o.Name == name }); i >= 0 {
		return b.Options[i]
	}
	return Option{}
}

// ChoicesFor returns the choices that make sense in a company.
func (o Option) ChoicesFor(company Company) []Choice {
	return slices.DeleteFunc(slices.Clone(o.Choices), func(c Choice) bool { return company < c.Least })
}

// Applying returns the options that apply in a company, given some choices. Each has its chosen
// value if that makes sense there, and otherwise the one that the desk starts from.
func (b Rulebook) Applying(chosen map[string]string, company Company) Settings {
	settings := Settings{}
	for _, o := range b.Options {
		if !o.When.holds(company, cmp.Or(settings[o.When.Option], b.Option(o.When.Option).Default)) {
			continue
		}
		value := chosen[o.Name]
		if slices.ContainsFunc(o.Choices, func(c Choice) bool { return c.Value == value && company < c.Least }) {
			value = ""
		}
		settings[o.Name] = cmp.Or(value, o.Suggested, o.Default)
	}
	return settings
}

func (o Option) term() Term { return Term{Name: o.Label + " (" + o.Name + ")", Label: o.Label} }

// check returns the value in its one stored spelling.
func (o Option) check(value string) (string, error) {
	if alias, ok := o.Aliases[value]; ok {
		value = alias
	}
	if o.Choices == nil {
		n, err := strconv.Atoi(value)
		if err != nil || n < o.Min || n > o.Max {
			return "", BadInput.Refuse("bad_option", "%[1]s must be a whole number from %[2]d to %[3]d.", o.term(), o.Min, o.Max)
		}
		return strconv.Itoa(n), nil
	}
	values := make([]string, len(o.Choices))
	for i, c := range o.Choices {
		values[i] = c.Value
	}
	if !slices.Contains(values, value) {
		return "", BadInput.Refuse("bad_option", "%[1]s must be %[2]s.", o.term(), OneOf(values))
	}
	return value, nil
}

func (b Rulebook) checkChoices(settings Settings) error {
	for _, o := range b.Options {
		i := slices.IndexFunc(o.Choices, func(c Choice) bool { return c.Value == settings[o.Name] })
		if i < 0 {
			continue
		}
		c := o.Choices[i]
		for name, most := range c.Caps {
			if settings.Int(name) > most {
				return BadInput.Refuse("bad_option", "When %[1]s is %[2]s, %[3]s can be at most %[4]d.", Term{o.Name, o.Label}, Term{c.Value, c.Label}, Term{name, b.Option(name).Label}, most)
			}
		}
		for name, value := range c.Needs {
			if settings[name] != value {
				return BadInput.Refuse("bad_option", "When %[1]s is %[2]s, %[3]s must be %[4]s.", o.Name, c.Value, name, value)
			}
		}
	}
	return nil
}

// joinWords joins words as a sentence does: "lower, equal or higher".
func joinWords(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// SharedSides reports whether guessers play a board together, as teams or as a class.
func (s Settings) SharedSides() bool { return s.Teams() || s["sides"] == "all" }

// OnOneBoard returns settings in which all guessers share a board, if the game has that choice.
func (b Rulebook) OnOneBoard(s Settings) Settings {
	s = maps.Clone(s)
	for _, c := range b.Option("sides").Choices {
		if c.Together {
			s["sides"] = c.Value
			maps.Copy(s, c.Needs)
		}
	}
	return s
}

// Together reports whether, under some settings, the guessers win or lose as one.
func (b Rulebook) Together(s Settings) bool {
	return b.hasChosen(s, func(c Choice) bool { return c.Together })
}

// NoSetter reports whether, under some settings, the guessers choose the secrets.
func (b Rulebook) NoSetter(s Settings) bool {
	return b.hasChosen(s, func(c Choice) bool { return c.NoSetter })
}

func (b Rulebook) hasChosen(s Settings, test func(Choice) bool) bool {
	return slices.ContainsFunc(b.Options, func(o Option) bool {
		return slices.ContainsFunc(o.Choices, func(c Choice) bool { return test(c) && c.Value == s[o.Name] })
	})
}

// HeadToHead returns the rulebook with only the choices that are fair to two sides before an audience.
func (b Rulebook) HeadToHead() Rulebook {
	b.Options = slices.Clone(b.Options)
	for i, o := range b.Options {
		if o.HeadToHead != nil {
			o.Default, o.Suggested = o.HeadToHead[0], ""
			o.Choices = slices.DeleteFunc(slices.Clone(o.Choices), func(c Choice) bool { return !slices.Contains(o.HeadToHead, c.Value) })
			b.Options[i] = o
		}
	}
	return b
}
