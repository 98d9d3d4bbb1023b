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

// A stand is where in a room a page is. Each has its own painter and writers, so that
// neither a crowd nor the counting that it is shown keeps a move waiting.
type stand string

const (
	atSeats  stand = "seats"
	watching stand = "watch"
	onWall   stand = "wall"
)

// A channel is the pages that share regions: those of one stand of a room, in one
// language. The hub knows it by its name.
type channel struct {
	room     string
	stand    stand
	language *locale.Language
}

func (c channel) channelName() string { return c.room + " " + string(c.stand) + " " + c.language.Tag() }

func (s *Server) channelNamed(name string) channel {
	words := strings.Fields(name)
	return channel{room: words[0], stand: stand(words[1]), language: s.languages.Choose(words[2])}
}

func (s *Server) roomChanged(change room.Change) {
	for _, l := range s.languages.All() {
		for _, where := range []stand{atSeats, onWall, watching} {
			s.signal(channel{change.Room, where, l}.channelName(), change)
		}
	}
}

func (s *Server) signal(name string, change room.Change) {
	switch {
	case change.Gone:
		s.hub.Drop(name)
	case change.Table != 0 && !change.Urgent:
		s.hub.SignalPart(name, partName(change.Round, change.Table), change.UrgentAtTable)
	default:
		s.hub.Signal(name, change.Urgent)
	}
}

// partName is the hub's for a table's pages.
func partName(round, table int) string { return strconv.Itoa(round) + "/" + strconv.Itoa(table) }

func focusOf(a hub.Audience) room.Focus {
	return room.Focus{Round: a.Round, Table: a.Table, Pupil: rules.Seat(a.Pupil), Page: true}
}

func (s *Server) seatMoved(id string, seat rules.Seat) {
	for _, l := range s.languages.All() {
		s.hub.Moved(channel{id, atSeats, l}.channelName(), int(seat), nil)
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
	if p := explain(err); p != nil && (p.status == http.StatusNotFound || p.code == "no_memory") { // it has just been deleted, or put out
		return hub.Picture{Own: make([]hub.Own, len(audiences))}, nil
	}
	if err != nil {
		return hub.Picture{}, err
	}
	viewers := make([]room.Viewer, len(audiences), len(audiences)+1)
	for i, a := range audiences {
		viewers[i].Focus = focusOf(a)
		if c.stand == atSeats {
			viewers[i].Who = sessions.ID(a.Holder)
		}
	}
	if shared {
		viewers = append(viewers, room.Viewer{Focus: room.Focus{Page: true}})
	}
	seen := r.ViewsOf(viewers...)
	picture := hub.Picture{Version: seen[0].Version, Own: make([]hub.Own, len(audiences))}
	parts := partRegions{}
	for i, a := range audiences {
		if !c.stand.keeps(a, r, seen[i]) {
			continue
		}
		picture.Own[i], err = parts.renderOwn(s.sceneFor(c, a, seen[i]))
		if err != nil {
			return picture, err
		}
	}
	if shared {
		picture.Gap, picture.Rate = s.pace(c.stand, allApart(picture.Own, audiences))
		picture.Shared, err = last.render(s.sceneFor(c, hub.Audience{}, seen[len(audiences)]).Shared())
	}
	return picture, err
}

// keeps reports whether an audience may still see its stand.
func (where stand) keeps(a hub.Audience, r *room.Room, view room.View) bool {
	switch where {
	case watching:
		return !view.WatchingOff
	case onWall:
		return r.Projects(sessions.ID(a.Holder))
	default: // the seat may have been removed, left, or moved to another device
		return view.You != nil && int(view.You.Seat) == a.Seat
	}
}

func (s *Server) sceneFor(c channel, a hub.Audience, view room.View) views.Scene {
	return c.stand.show(views.Scene{Site: s.siteAt(a.Origin, c.language), Games: s.config.Games, View: view, Follow: a.Follow, Focus: focusOf(a)})
}

// show makes a scene the stand's.
func (where stand) show(scene views.Scene) views.Scene {
	if where != atSeats {
		scene.Spectating, scene.Projector = true, where == onWall
		scene.View = forOutsiders(scene.View, scene.Site.Language)
	}
	return scene
}
