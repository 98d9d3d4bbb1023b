package views

import (
	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/sessions/view"
	"guessroom/views/desk"
	"guessroom/views/internal/kit"
	"guessroom/views/internal/roompage"
	"guessroom/views/locale"
	"guessroom/views/pupil"
	"guessroom/views/wall"
)

// These are the parts of the internal kit that a server makes or handles.
type (
	// Games are the games that a server offers.
	Games = kit.Games
	// A Site is the server as one viewer reaches it.
	Site = kit.Site
	// A Picker leads to the same page in other languages.
	Picker = kit.Picker
	// A Scene is all that a room's pages are drawn from.
	Scene = kit.Scene
	// A Region is one element of a room's page, which can be sent on its own.
	Region = kit.Region
	// A Plain component draws the same whenever it is equal.
	Plain = kit.Plain
)

// InlineScript is the one script that a page has inline, for the security policy to allow.
const InlineScript = kit.InlineScript

// Room returns the room's page for the scene's viewer: a spectator, the host or a pupil.
func Room(s *Scene) templ.Component {
	switch {
	case s.You == nil:
		return wall.Watch(s)
	case s.Hosting():
		return desk.Page(s)
	}
	return pupil.Page(s)
}

// Shared returns the regions that are the same for every viewer of a room who
// reads the scene's language.
func Shared(s *Scene) []Region {
	if s.Spectating {
		return wall.Shared(s)
	}
	return roompage.Shared(s)
}

// Own returns the regions that depend on the viewer.
func Own(s *Scene) []Region {
	switch {
	case s.You == nil:
		return wall.Own(s)
	case s.Hosting():
		return desk.Own(s)
	}
	return pupil.Own(s)
}

// Apart reports whether the viewer's own regions show nothing of how others are
// getting on. They then change only with the viewer's move or an urgent change.
func Apart(s *Scene) bool {
	switch {
	case s.You == nil || s.Hosting():
		return false
	case s.Round == nil:
		return true
	case seesClassmates(s):
		return false
	}
	return s.Live() && s.AtGame() && s.Game().Apart(s)
}

// Secluded reports whether the viewer's page shows one of many tables, and nothing that
// the others can change.
func Secluded(s *Scene) bool {
	return s.You != nil && !s.Hosting() && s.RoundLive() && s.Table.Number != view.ClassTable
}

// InPart reports whether the viewer's Shared regions belong to only a part of the room,
// since their page shows one of many tables, homework beside a round in class, or the tiles of a class that is playing.
func InPart(s *Scene) bool {
	return s.Round != nil && (!s.Front || s.Table.Number != view.ClassTable || seesClassmates(s))
}

// seesClassmates reports whether the viewer has the tiles of a class's game, which those who are playing it are not sent.
func seesClassmates(s *Scene) bool { return roompage.InClassGame(s) && !roompage.Absorbed(s) }

// Typing reports whether the viewer has something to type or a fold open, so that without a script
// their page does not reload itself.
func Typing(s *Scene) bool { return s.Held != "" || roompage.Prompt(s).Typing }

// Notice returns the region that explains a refusal. Only an answer carries it.
func Notice(text string) Region { return roompage.Notice(text) }

// Alias returns what the projector and spectators call a player while names are hidden.
func Alias(l *locale.Language, seat rules.Seat) string { return kit.Alias(l, seat) }

// TeamName returns what the host has called a team, or else its number as a team's or a table's.
func TeamName(l *locale.Language, team view.Team) string { return kit.TeamOrTable(l, team) }
