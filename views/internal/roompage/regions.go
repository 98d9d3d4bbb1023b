// Package roompage draws what the live pages of a room have in common, whoever reads
// them: the frame that the script keeps up to date, the heading, the stage and the tiles.
package roompage

import (
	"slices"

	"guessroom/views/internal/cup"
	"guessroom/views/internal/kit"
)

// Regions are all of a page's regions, by id.
type Regions map[string]kit.Region

// ByID gathers a page's shared regions and its viewer's own.
func ByID(shared, own []kit.Region) Regions {
	regions := Regions{}
	for _, r := range slices.Concat(shared, own) {
		regions[r.ID] = r
	}
	return regions
}

// InClassGame reports whether a seat's page has the whole class's game, while that is being played.
func InClassGame(s *kit.Scene) bool {
	return s.Answering() && s.AtGame() && s.Front && !s.Round.ManyTables() && !s.Spectating
}

// Absorbed reports whether the viewer is a pupil who has a move to make in the whole class's game. They
// see their own game and a count, and not their classmates. Most seats do, so a scene without a seat is drawn that way too.
func Absorbed(s *kit.Scene) bool {
	if !InClassGame(s) {
		return false
	}
	return s.You == nil || !s.Hosting() && s.You.Seat != s.Table.Setter && s.Game().Controls(s) != nil
}

// Shared returns the regions that are the same on every Page in the scene's language, but that an Absorbed one has no tiles.
func Shared(s *kit.Scene) []kit.Region {
	absorbed := Absorbed(s)
	s = s.ForAnyone()
	tiles := kit.Region{ID: "tiles", Element: TileList(s, "")}
	if !absorbed {
		tiles = Tiles(s)
	}
	return []kit.Region{
		{ID: "about", Element: newAboutMenu(s)},
		Progress(s),
		Curtain(s),
		Table(s),
		Teams(s),
		tiles,
		{ID: "credit-note", Element: creditNote(s)},
		bracket(s),
	}
}

func bracket(s *kit.Scene) kit.Region {
	if s.InCup() {
		return cup.Bracket(s)
	}
	return cup.NoBracket()
}

// Match returns a spectator's region with a cup's match.
func Match(s *kit.Scene) kit.Region {
	if s.InCup() {
		return cup.Match(s)
	}
	return cup.NoMatch()
}

// Progress returns the region that says how far the room has got.
func Progress(s *kit.Scene) kit.Region { return kit.Region{ID: "progress", Element: progress(s)} }

// Curtain returns the region that covers the boards during a pause.
func Curtain(s *kit.Scene) kit.Region { return kit.Region{ID: "curtain", Element: curtain(s)} }

// Teams returns the region with the teams' scores.
func Teams(s *kit.Scene) kit.Region { return kit.Region{ID: "teams", Element: teamScores(s)} }

// Notice returns the region that explains a refusal.
func Notice(text string) kit.Region { return kit.Region{ID: "notice", Element: notice(text)} }
