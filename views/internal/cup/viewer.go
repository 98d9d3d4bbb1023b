package cup

import (
	"guessroom/sessions/view"
	"guessroom/views/internal/kit"
)

// Shown returns the match that the page is about: the one at its table, or else the featured one.
func Shown(s *kit.Scene) (view.Match, bool) {
	if s.Overview() {
		return s.Cup.At(s.Featured)
	}
	return s.Cup.At(s.Table.Number)
}

// ownSide returns the viewer's side, or 0.
func ownSide(s *kit.Scene) int {
	if s.You == nil {
		return 0
	}
	return s.Cup.SideOf(s.You.Seat)
}

// Following reports whether the page shows a match that the viewer is not in.
func Following(s *kit.Scene) bool {
	m, shown := Shown(s)
	return shown && m.IndexOf(ownSide(s)) < 0
}

// Ahead returns the match that the viewer is playing or has yet to play, if they have one. The scene must have a cup.
func Ahead(s *kit.Scene) (view.Match, bool) { return s.Cup.Ahead(ownSide(s)) }

// IsChampion reports whether the viewer has won the page's cup.
func IsChampion(s *kit.Scene) bool {
	return s.InCup() && ownSide(s) != 0 && ownSide(s) == s.Cup.Champion()
}
