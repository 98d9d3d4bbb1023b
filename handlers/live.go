package handlers

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"guessroom/handlers/hub"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/views"
)

func (s *Server) newUpgrader() *websocket.Upgrader {
	return &websocket.Upgrader{
		HandshakeTimeout: 10 * time.Second,
		// Pages send nothing, and an idle socket needs no write buffer.
		ReadBufferSize:  512,
		WriteBufferPool: &sync.Pool{},
		CheckOrigin:     func(*http.Request) bool { return true }, // socket has checked
	}
}

func (s *Server) socket(c echo.Context, r *room.Room) error {
	// The check lets any GET through, but a socket reads with the seat's cookie.
	asPost := *c.Request()
	asPost.Method = http.MethodPost
	if s.origins.Check(&asPost) != nil {
		return errCrossSite()
	}
	if !websocket.IsWebSocketUpgrade(c.Request()) {
		return &problem{http.StatusUpgradeRequired, "not_a_socket", "This address takes only WebSocket connections."}
	}
	audience, leave, err := s.connect(c, r)
	if err != nil {
		return err
	}
	conn, err := s.upgrader.Upgrade(c.Response(), c.Request(), nil)
	if err != nil {
		leave()
		return nil //nolint:nilerr // Upgrade has answered the request
	}
	s.hub.Serve(r.ID(), audience, conn, leave)
	return nil
}

// connect enters the caller among a room's viewers.
func (s *Server) connect(c echo.Context, r *room.Room) (a hub.Audience, leave func(), err error) {
	var who sessions.ID
	// The watch and projector pages are public, whoever's browser they are in.
	if c.QueryParam("view") == "" {
		who = caller(c)
	}
	seat, leave, err := r.Connect(who)
	a = hub.Audience{Seat: int(seat), Follow: followed(c, seat != rules.Computer)}
	if seat == room.Host {
		a.Origin = s.origin(c)
	}
	return a, leave, err
}

func (s *Server) roomChanged(c room.Change) {
	if c.Gone {
		s.hub.Drop(c.Room)
	} else {
		s.hub.Signal(c.Room, int(c.Seat), c.Urgent)
	}
}

// paint is the hub's Painter.
func (s *Server) paint(id string, shared bool, audiences []hub.Audience) (hub.Picture, error) {
	r, err := s.rooms.Get(context.Background(), id)
	if err != nil {
		return hub.Picture{}, err
	}
	seats := make([]rules.Seat, len(audiences), len(audiences)+1)
	for i, a := range audiences {
		seats[i] = rules.Seat(a.Seat)
	}
	seen := r.Views(append(seats, rules.Computer)...)
	public := seen[len(audiences)]
	picture := hub.Picture{Stamp: stamp(public.Public), Own: make([][]hub.Region, len(audiences))}
	for i, a := range audiences {
		scene := views.Scene{Site: s.siteAt(a.Origin), Games: s.config.Games, View: seen[i], Follow: a.Follow}
		if picture.Own[i], err = renderRegions(scene.Own()); err != nil {
			return picture, err
		}
	}
	if shared {
		picture.Shared, err = renderRegions(views.Scene{Site: s.site, Games: s.config.Games, View: public}.Shared())
	}
	return picture, err
}
