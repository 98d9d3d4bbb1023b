package play

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// These steps have a round's games start from positions, which only the games can read.

// mostPositions bounds how long reading a round's positions can hold the room's lock.
const mostPositions = 50

// applying returns those of the desk's options that make a difference.
func applying(book rules.Rulebook, options map[string]string, company rules.Company) map[string]string {
	settings, timer := book.Applying(options, company), rules.Timer("").Name
	if level := options[optionLevel]; level != "" {
		return map[string]string{optionLevel: level, timer: settings[timer]}
	}
	if puzzle := options[optionPuzzle]; puzzle != "" {
		settings[optionPuzzle] = puzzle
	}
	return settings
}

// Check refuses a game, or options for it, that no round could start with.
func (books Books) Check(game string, options map[string]string) error {
	book, err := books.Choose(game)
	if err != nil {
		return err
	}
	return planGames(book, &started{Game: game}, options, rand.New(rand.NewPCG(0, 0)))
}

// planGames fills in a start's settings, and its level or positions, from the options that are not its format's.
func planGames(book rules.Rulebook, e *started, options map[string]string, rng *rand.Rand) (err error) {
	level, puzzles := options[optionLevel], options[optionPuzzle]
	options = maps.Clone(options)
	delete(options, optionLevel)
	delete(options, optionPuzzle)
	if puzzles != "" {
		book = book.ForPuzzles()
	}
	e.Settings, err = book.Settle(options)
	switch {
	case err != nil:
	case level != "" && puzzles != "":
		err = rules.BadInput.Refuse("bad_puzzle", "A round has either a level or puzzles of your own, and not both.")
	case level == view.AutoLevel:
		e.Level, err = view.OwnLevel, checkHasLadder(book)
	case level != "":
		e.Level, err = parseLevel(book, level)
	case puzzles != "":
		e.Positions, err = readPositions(book, e.Settings, strings.Split(puzzles, ","), rng)
		e.Written = strings.Join(strings.Fields(puzzles), " ")
	}
	return err
}

// ChooseLevel returns the rulebook of a game that somebody has asked for, and a level of its ladder.
func (books Books) ChooseLevel(game, typed string) (rules.Rulebook, int, error) {
	book, err := books.Choose(game)
	if err != nil {
		return book, 0, err
	}
	level, err := parseLevel(book, typed)
	return book, level, err
}

func checkHasLadder(book rules.Rulebook) error {
	if book.Positions.Levels == 0 {
		return rules.BadInput.Refuse("bad_level", "%s has no ladder, so it has no levels.", rules.Phrase{Format: book.Title})
	}
	return nil
}

func parseLevel(book rules.Rulebook, typed string) (int, error) {
	if err := checkHasLadder(book); err != nil {
		return 0, err
	}
	level, err := strconv.Atoi(typed)
	if err != nil || level < 1 || level > book.Positions.Levels {
		return 0, rules.BadInput.Refuse("bad_level", "In %[1]s the level must be a whole number from 1 to %[2]d.", rules.Phrase{Format: book.Title}, book.Positions.Levels)
	}
	return level, nil
}

func readPositions(book rules.Rulebook, settings rules.Settings, texts []string, rng *rand.Rand) (positions []rules.Position, err error) {
	if len(texts) > mostPositions {
		return nil, rules.BadInput.Refuse("bad_puzzle", "The most puzzles that a round can have is %d.", mostPositions)
	}
	for i, text := range texts {
		position, err := book.Positions.Read(text, settings, rng)
		if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
			return nil, rules.BadInput.Refuse("bad_puzzle", "Puzzle %[1]d cannot be played. %[2]s", i+1, refusal.Phrase)
		}
		if err != nil {
			return nil, err
		}
		positions = append(positions, position)
	}
	return positions, nil
}

// checkPrepared checks a start's level or positions against what its format has made of it.
func (s Start) checkPrepared(e started) error {
	switch hasPuzzle := e.Level != 0 || slices.ContainsFunc(e.Positions, rules.Position.IsPuzzle); {
	case !e.prepared():
	case s.Setter != setterComputer:
		return rules.BadInput.Refuse("bad_setter", "With a level or puzzles of your own, the setter must be computer.")
	case hasPuzzle && e.Settings.SharedSides():
		return rules.BadInput.Refuse("bad_option", "Each player answers a puzzle alone, so it cannot be played on shared boards (sides).")
	case e.Level == view.OwnLevel && e.Format != view.OwnPace:
		return rules.BadInput.Refuse("bad_level", "Only at own pace can each pupil have their own level (auto).")
	case e.Positions != nil && len(e.Positions) != max(1, e.Games):
		return rules.BadInput.Refuse("bad_puzzle", "A round needs one puzzle for each of its games. Puzzles: %[1]d. Games: %[2]d.", len(e.Positions), max(1, e.Games))
	}
	return nil
}

// pose drafts the position that a new game starts from, if its round has one for it.
func pose(d *draft, rd *round, t *table.Table) {
	var position rules.Position
	switch e, game := rd.Start, t.Setup().Game; {
	case game <= len(e.Positions):
		position = e.Positions[game-1]
	case e.Level == view.OwnLevel:
		position = d.Puzzle(e.Game, d.seats.rungOf(rd.soloist(t), e.Game).Level)
	case e.Level > 0:
		position = d.Puzzle(e.Game, e.Level)
	default:
		return
	}
	d.addMove(t, rules.Nobody, []rules.Event{rules.Event(position)})
}
