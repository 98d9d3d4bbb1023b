// Package wall draws the pages of those who only look on: the projector and the watch page.
// The projector names those who are doing well, and has everybody else as a mark in a crowd.
package wall

import (
	"github.com/a-h/templ"

	"guessroom/sessions/view"
	"guessroom/views/internal/cup"
	"guessroom/views/internal/kit"
	"guessroom/views/internal/roompage"
)

// Shared returns the regions that are the same on every projector, or on every watch
// page, in the scene's language.
func Shared(s *kit.Scene) []kit.Region {
	s = s.ForAnyone()
	if s.Projector {
		return projectorRegions(s)
	}
	return append(roompage.Shared(s), roompage.Match(s), moments(s))
}

// Own returns the regions that depend on what the page follows.
func Own(s *kit.Scene) []kit.Region {
	prompt := prompt(s)
	regions := []kit.Region{
		{ID: "who", Element: who(s)},
		{ID: "headline", Element: roompage.Headline(prompt, leadersTitle(s))},
		{ID: "detail", Element: roompage.Detail(prompt)},
		{ID: "said", Element: roompage.Said(prompt)},
		{ID: "elsewhere", Element: roompage.Elsewhere(s)},
		{ID: "hand", Element: hand(s)},
		{ID: "controls", Element: roompage.Controls(callForms(s))},
		{ID: "gauge", Element: gauge(showOutsideCup(s))},
	}
	if !s.Projector {
		regions = append(regions, boards(s))
	}
	return regions
}

// showOutsideCup is the zero Show in a cup, whose match has its own region.
func showOutsideCup(s *kit.Scene) kit.Show {
	if s.InCup() {
		return kit.Show{}
	}
	return s.Show()
}

func prompt(s *kit.Scene) kit.Prompt {
	switch {
	case !s.Projector || !s.Playing() || s.Paused || !roompage.Gathering(s):
		return roompage.Prompt(s)
	case len(s.Players) > mostNames:
		return kit.Prompt{Title: s.T("Your own screen shows your team")}
	}
	return kit.Prompt{Title: s.T("Find your team")}
}

// callForms returns the forms with which a spectator calls along, or nil if they cannot.
func callForms(s *kit.Scene) templ.Component {
	if s.Projector || !s.Live() || !s.AtGame() || s.Table.Audience == nil {
		return nil
	}
	return s.Game().Controls(s)
}

func projectorRegions(s *kit.Scene) []kit.Region {
	var roll roll
	match, bracket := cup.NoMatch(), cup.NoBracket()
	switch {
	case s.Round == nil && s.Shut:
	case roompage.Gathering(s):
		roll = arrivals(s)
	case s.Finished:
	case s.InCup():
		match, bracket = cup.Match(s), cup.Tree(s)
	case s.OnTheWall():
		roll.class = "no-devices"
	case s.Round.Ended:
		roll = leaders(s, roompage.TotalOf)
		roll.aside = templ.Join(ofEnding(praised(s, s.Tiles(), widthWithoutLanes(s.Show()))), climbers(s))
	case s.Round.Seating == view.Alone:
		roll = leaders(s, func(p view.Player) int { return p.Gained })
		roll.crowd = crowdPlayingAlone(s)
	case s.Overview():
		roll.tiles = roompage.TableTiles(s)
		roll.class = "tables " + fit(len(roll.tiles))
	default:
		roll = rollInGame(s, s.Tiles(), s.Show())
	}
	return []kit.Region{
		roompage.Progress(s),
		roompage.Curtain(s),
		roompage.Table(s),
		roompage.Teams(s),
		{ID: "tiles", Element: roompage.TileList(s, roll.class), Parts: roll.tiles},
		{ID: "aside", Element: aside(roll.aside)},
		{ID: "crowd", Element: crowd(s, roll.crowd)},
		match,
		bracket,
		moments(s),
	}
}

// leadersTitle returns "" unless the projector has leaders to show after a round's ending.
func leadersTitle(s *kit.Scene) string {
	switch {
	case !s.Projector || !s.Playing() || !s.Round.Ended || roompage.Gathering(s) || s.OnTheWall() || s.InCup():
		return ""
	case len(roompage.Nameable(s, roompage.TotalOf)) == 0:
		return s.T("All to play for")
	}
	return s.N("The leaders after %d round", "The leaders after %d rounds", s.RoundsPlayed)
}
