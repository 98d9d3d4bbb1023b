// Package pupil draws the page of somebody who has a seat in a room.
package pupil

import (
	"github.com/a-h/templ"

	"guessroom/views/internal/kit"
	"guessroom/views/internal/roompage"
)

// Page returns a pupil's page.
func Page(s *kit.Scene) templ.Component {
	return roompage.Page(s, roompage.ByID(roompage.Shared(s), Own(s)))
}

// Own returns the regions that depend on the pupil.
func Own(s *kit.Scene) []kit.Region { return Seated(s, roompage.Prompt(s), roompage.Hand(s)) }

// Seated returns the regions that every seat has, given its prompt and the subject of its
// hand. The host has them too, since a host can play.
func Seated(s *kit.Scene, prompt kit.Prompt, subject templ.Component) []kit.Region {
	return []kit.Region{
		{ID: "who", Element: who(s)},
		{ID: "headline", Element: roompage.Headline(prompt, "")},
		{ID: "detail", Element: roompage.Detail(prompt)},
		{ID: "said", Element: roompage.Said(prompt)},
		{ID: "elsewhere", Element: roompage.Elsewhere(s)},
		{ID: "hand", Element: hand(s, subject)},
		{ID: "controls", Element: roompage.Controls(forms(s))},
		{ID: "nudge", Element: nudge(s)},
	}
}

// forms returns the forms for the seat's moves, or nil if it has none to make.
func forms(s *kit.Scene) templ.Component {
	var own templ.Component
	if s.Live() && s.AtGame() {
		own = s.Game().Controls(s)
	}
	switch {
	case own != nil:
		return own
	case s.InCup() && (s.You.Next != nil || s.You.MayClimb):
		return betweenMatches(s)
	case s.You.Next != nil:
		return nextGame(s, *s.You.Next)
	case s.You.MayClimb:
		return toLadder(s)
	case s.Solo && s.RoundEnded() && s.Hosting():
		return another(s)
	}
	return nil
}

// DeskHasReportLinks reports whether the links to a round's reports are on the desk, and not in the hand.
func DeskHasReportLinks(s *kit.Scene) bool {
	_, plays := s.Me()
	return s.Hosting() && !plays && s.RoundEnded() && !s.Shut
}
