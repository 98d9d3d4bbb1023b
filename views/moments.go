package views

import (
	"maps"
	"slices"
	"strconv"

	"guessroom/views/locale"
)

// A moment is something that the page marks once, when it first appears in the list.
type moment struct{ id, sound, words string }

func (s *page) moments() Region {
	var list []moment
	switch {
	case s.Round == nil:
		list = append(list, moment{id: "joined-" + strconv.Itoa(len(s.Players)), sound: "step"})
	case s.Finished:
		list = append(list, moment{id: s.RoundID("final"), sound: "final"})
	case s.atGame() && s.Table.Over && !s.Round.FalseStart:
		list = append(list, moment{id: s.RoundID("reveal"), sound: "reveal"})
	case s.Round.Ended:
		list = append(list, moment{id: s.RoundID("ended"), sound: "lead"})
	case s.atGame():
		list = append(list, moment{id: s.RoundID("step") + "-" + strconv.Itoa(s.Table.Step), sound: "step"})
		if leader := s.show().Leader; leader != 0 {
			list = append(list, moment{s.RoundID("lead") + "-" + strconv.Itoa(leader), "lead", s.T("%s takes the lead", locale.Isolate(s.SideName(leader)))})
		}
	}
	for _, at := range s.games() {
		tiles := at.gameTiles()
		for _, side := range slices.Sorted(maps.Keys(tiles)) {
			if cheer := tiles[side].Cheer; cheer != "" {
				list = append(list, moment{at.RoundID("cheer") + "-" + strconv.Itoa(side), "win", cheer})
			}
		}
	}
	return Region{ID: "moments", Element: momentList(s, list)}
}
