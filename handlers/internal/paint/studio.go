// Package paint turns a room into the regions of bytes that the hub sends to live pages.
package paint

import (
	"context"
	"strconv"

	"guessroom/handlers/internal/hub"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/teacher"
	"guessroom/sessions/view"
	"guessroom/views"
	"guessroom/views/locale"
)

// A Channel is the pages that share regions: those of one sort of reader of a room, in one language.
type Channel struct {
	Room     string
	Reader   Reader
	Language *locale.Language
}

// Variant returns the hub's name for the channel.
func (c Channel) Variant() hub.Variant {
	return hub.Variant{Room: c.Room, Reader: string(c.Reader), Language: c.Language.Tag()}
}

// A Studio is what all of a server's painters need.
type Studio struct {
	Rooms      *room.Registry
	Accounts   *teacher.Accounts
	Games      views.Games
	Site       views.Site // each page adds its own Origin and Language
	Languages  locale.Languages
	Overloaded func() bool
}

// Holder returns who an audience is to its room now. That is nobody once a teacher has signed out or
// been removed, and also if that cannot be found out.
func (s *Studio) Holder(roomID string, a hub.Audience) sessions.ID {
	if a.SignIn != "" {
		if teaches, _ := s.Accounts.Teaches(context.Background(), sessions.ID(a.SignIn), roomID); !teaches {
			return ""
		}
	}
	return sessions.ID(a.Holder)
}

// NewPainter returns the painter of a Channel's Variant.
func (s *Studio) NewPainter(v hub.Variant) hub.Painter {
	channel := Channel{Room: v.Room, Reader: Reader(v.Reader), Language: s.Languages.Choose(v.Language)}
	p := &painter{studio: s, channel: channel, tables: map[int]*canvas{}}
	return p.paint
}

// Scene returns what an audience of a channel is shown of a view.
func (s *Studio) Scene(c Channel, a hub.Audience, seen view.View) *views.Scene {
	site := s.Site
	site.Origin, site.Language = a.Origin, c.Language
	return c.Reader.Show(&views.Scene{Site: site, Games: s.Games, View: seen, Follow: a.Follow, Focus: FocusOf(a)})
}

// FocusOf returns what an audience has asked to see.
func FocusOf(a hub.Audience) view.Focus {
	return view.Focus{Round: a.Round, Table: a.Table, Pupil: rules.Seat(a.Pupil), Page: true}
}

// Signal tells the hub which of a room's pages a change has made stale.
func Signal(h *hub.Hub, change room.Change) {
	switch {
	case change.Gone:
		h.Drop(change.Room)
	case change.Table != 0 && !change.Urgent:
		h.SignalPart(change.Room, partName(change.Round, change.Table), change.UrgentAtTable)
	default:
		h.Signal(change.Room, change.Urgent)
	}
}

// partName returns the hub's name for the pages of one table.
func partName(round, table int) string { return strconv.Itoa(round) + "/" + strconv.Itoa(table) }
