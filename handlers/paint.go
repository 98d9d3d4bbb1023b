package handlers

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"guessroom/handlers/hub"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/views"
	"guessroom/views/locale"
)

// A channel is the pages that share regions: those of one room in one language.
// The hub knows it by its name.
type channel struct {
	room     string
	language *locale.Language
}

func (c channel) channelName() string { return c.room + " " + c.language.Tag() }

func (s *Server) channelNamed(name string) channel {
	id, tag, _ := strings.Cut(name, " ")
	return channel{room: id, language: s.languages.Choose(tag)}
}

func (s *Server) roomChanged(change room.Change) {
	for _, l := range s.languages.All() {
		switch name := (channel{change.Room, l}).channelName(); {
		case change.Gone:
			s.hub.Drop(name)
		case change.Table != 0 && !change.Urgent:
			s.hub.SignalPart(name, partName(change.Round, change.Table))
		default:
			s.hub.Signal(name, change.Urgent)
		}
	}
}

// partName is the hub's for a table's pages.
func partName(round, table int) string { return strconv.Itoa(round) + "/" + strconv.Itoa(table) }

func focusOf(a hub.Audience) room.Focus {
	return room.Focus{Round: a.Round, Table: a.Table, Page: true}
}

func (s *Server) seatMoved(id string, seat rules.Seat) {
	for _, l := range s.languages.All() {
		s.hub.Moved(channel{id, l}.channelName(), int(seat), nil)
	}
}

func (s *Server) painter(name string) hub.Painter {
	c, last := s.channelNamed(name), new(canvas)
	return func(shared bool, audiences []hub.Audience) (hub.Picture, error) {
		return s.paint(c, last, shared, audiences)
	}
}

func (s *Server) paint(c channel, last *canvas, shared bool, audiences []hub.Audience) (hub.Picture, error) {
	r, err := s.rooms.Get(context.Background(), c.room)
	if p := explain(err); p != nil && p.status == http.StatusNotFound { // it has just been deleted
		return hub.Picture{Own: make([]hub.Own, len(audiences))}, nil
	}
	if err != nil {
		return hub.Picture{}, err
	}
	viewers := make([]room.Viewer, len(audiences), len(audiences)+1)
	for i, a := range audiences {
		viewers[i] = room.Viewer{Who: sessions.ID(a.Holder), Focus: focusOf(a)}
	}
	if shared {
		viewers = append(viewers, room.Viewer{Focus: room.Focus{Page: true}})
	}
	seen := r.ViewsOf(viewers...)
	picture := hub.Picture{Version: seen[0].Version, Own: make([]hub.Own, len(audiences))}
	for i, a := range audiences {
		if you := seen[i].You; a.Seat != 0 && (you == nil || int(you.Seat) != a.Seat) {
			continue // removed, left, or moved to another device
		}
		picture.Own[i], err = renderOwn(s.sceneFor(c, a, seen[i]))
		if err != nil {
			return picture, err
		}
	}
	if shared {
		picture.Shared, err = last.render(s.sceneFor(c, hub.Audience{}, seen[len(audiences)]).Shared())
	}
	return picture, err
}

func (s *Server) sceneFor(c channel, a hub.Audience, view room.View) views.Scene {
	return views.Scene{Site: s.siteAt(a.Origin, c.language), Games: s.config.Games, View: view, Follow: a.Follow, Focus: focusOf(a)}
}
