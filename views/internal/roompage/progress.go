package roompage

import (
	"slices"
	"strings"

	"guessroom/rules"
	"guessroom/sessions/view"
	"guessroom/views/internal/cup"
	"guessroom/views/internal/kit"
	"guessroom/views/locale"
)

// progressWords says in a few words how far the room, the round or the game has got.
func progressWords(s *kit.Scene) string {
	switch {
	case s.InCup():
		return cup.Progress(s)
	case s.Playing() && s.Overview():
		return overviewProgress(s)
	case s.Playing() && s.Round.ManyTables():
		return tableProgress(s)
	case s.Playing():
		return s.Game().Progress(s)
	case s.Round != nil:
		return s.N("%d round played", "%d rounds played", s.RoundsPlayed)
	case s.Closed:
		return ""
	case s.Archived:
		return s.T("Archived")
	case s.Shut:
		return s.T("No lesson is on")
	case len(s.Players) == 0:
		return s.T("Waiting for players")
	}
	counts := []string{s.N("%d player", "%d players", len(s.Players))}
	if away := len(slices.DeleteFunc(slices.Clone(s.Players), func(p view.Player) bool { return p.Present })); away > 0 {
		counts = append(counts, s.N("%d away", "%d away", away))
	}
	return s.Commas(counts)
}

// tableProgress names the table and its game. Among friends there is only one table.
func tableProgress(s *kit.Scene) string {
	words := []string{gameCount(s, s.Table)}
	if s.Friends == "" && !s.Solo && (s.Round.Seating == view.InGroups || s.Tables != nil) {
		words = []string{locale.Isolate(s.TableName(s.Round.Seating, s.Table.Number)), words[0]}
	}
	return strings.Join(words, " · ")
}

func overviewProgress(s *kit.Scene) string {
	if s.Round.Ended {
		return s.N("%d player", "%d players", len(s.Players))
	}
	played := 0
	for _, t := range s.Tables {
		played += gamesPlayed(t)
	}
	if s.Round.Level != 0 {
		return s.N("%d puzzle answered", "%d puzzles answered", played)
	}
	return s.N("%d game played", "%d games played", played)
}

func gameCount(s *kit.Scene, t *view.Table) string {
	switch puzzle := s.Round.Level != 0 || t.Puzzle; {
	case puzzle && s.Round.Games == 0:
		return s.T("Puzzle %d", t.GameNumber)
	case puzzle:
		return s.T("Puzzle %[1]d of %[2]d", t.GameNumber, s.Round.Games)
	case s.Round.Games == 0:
		return s.T("Game %d", t.GameNumber)
	}
	return s.T("Game %[1]d of %[2]d", t.GameNumber, s.Round.Games)
}

func gamesPlayed(t *view.Table) int {
	if t.Over {
		return t.GameNumber
	}
	return t.GameNumber - 1
}

// progressAt says how far one table's game has got.
func progressAt(s *kit.Scene, t *view.Table) string {
	switch {
	case t.Over && t.Last:
		return s.T("finished")
	case t.Covered, s.Round.Seating == view.Alone && (!s.Spectating || !t.Over):
		return ""
	case s.Round.Seating == view.Alone:
		return s.N("+%d point", "+%d points", t.Earned[rules.Seat(t.Number)])
	case t.Over:
		return s.T("between games")
	case t.AwaitsSetter:
		return s.T("waiting for the %s", s.About().Setter)
	}
	return s.Game().Progress(s.At(t))
}
