package handlers

import (
	"context"
	"net/http"

	"guessroom/handlers/hub"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/views"
)

func (s *Server) roomChanged(c room.Change) {
	if c.Gone {
		s.hub.Drop(c.Room)
	} else {
		s.hub.Signal(c.Room, c.Urgent)
	}
}

func (s *Server) painter(id string) hub.Painter {
	var last canvas
	return func(shared bool, audiences []hub.Audience) (hub.Picture, error) {
		return s.paint(id, &last, shared, audiences)
	}
}

func (s *Server) paint(id string, last *canvas, shared bool, audiences []hub.Audience) (hub.Picture, error) {
	r, err := s.rooms.Get(context.Background(), id)
	if p := explain(err); p != nil && p.status == http.StatusNotFound { // it has just been deleted
		return hub.Picture{Own: make([]hub.Own, len(audiences))}, nil
	}
	if err != nil {
		return hub.Picture{}, err
	}
	people := make([]sessions.ID, len(audiences)+1) // and a spectator, for the shared regions
	for i, a := range audiences {
		people[i] = sessions.ID(a.Holder)
	}
	seen := r.Views(people...)
	public := seen[len(audiences)]
	picture := hub.Picture{Version: public.Version, Own: make([]hub.Own, len(audiences))}
	for i, a := range audiences {
		if you := seen[i].You; a.Seat != 0 && (you == nil || int(you.Seat) != a.Seat) {
			continue // removed, left, or moved to another device
		}
		picture.Own[i], err = renderOwn(s.sceneFor(a, seen[i]))
		if err != nil {
			return picture, err
		}
	}
	if shared {
		picture.Shared, err = last.render(s.sceneFor(hub.Audience{}, public).Shared())
	}
	return picture, err
}

func (s *Server) sceneFor(a hub.Audience, view room.View) views.Scene {
	return views.Scene{Site: s.siteAt(a.Origin), Games: s.config.Games, View: view, Follow: a.Follow}
}
