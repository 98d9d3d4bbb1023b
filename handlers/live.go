package handlers

import (
	"context"
	"errors"
	"net/http"
	"strconv"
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
	if err := s.checkOrigin(&asPost); err != nil {
		return err
	}
	if !websocket.IsWebSocketUpgrade(c.Request()) {
		if c.Request().Header.Get("Sec-WebSocket-Key") != "" {
			s.upgradeHint.Do(func() {
				s.config.Log.Warn("a proxy drops the Upgrade header, so pages are using slower waiting requests. Have it pass Upgrade and Connection on (nginx: proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade)")
			})
		}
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

// frames is the socket's stand-in: each request gets one frame.
func (s *Server) frames(c echo.Context, r *room.Room) error {
	seen, _ := strconv.ParseInt(c.QueryParam("cursor"), 10, 64) // without one, the frame is whole
	audience, leave, err := s.connect(c, r)
	if err != nil {
		return err
	}
	defer leave()
	frame, next, err := s.hub.Poll(c.Request().Context(), r.ID(), audience, hub.Cursor(seen))
	if errors.Is(err, hub.ErrDropped) {
		return c.NoContent(http.StatusNoContent)
	}
	if err != nil {
		return err
	}
	c.Response().Header().Set("Guessroom-Cursor", strconv.FormatInt(int64(next), 10))
	return c.HTMLBlob(http.StatusOK, frame)
}

// connect enters the caller among a room's viewers.
func (s *Server) connect(c echo.Context, r *room.Room) (a hub.Audience, leave func(), err error) {
	// The watch and projector pages are public, whoever's browser they are in.
	who := caller(c)
	seat, leave, err := r.Connect(who, c.QueryParam("view") != "")
	if err != nil {
		return a, nil, err
	}
	// A seat's page names its seat, and must not turn into another's unawares.
	if expected := c.QueryParam("seat"); expected != "" && expected != strconv.Itoa(int(seat)) {
		leave()
		return a, nil, rules.NotYours.Refuse("no_seat", "This device no longer has that seat.")
	}
	if seat != rules.Computer {
		a = hub.Audience{Seat: int(seat), Holder: string(who), Follow: followed(c, true)}
	}
	if seat == room.Host {
		a.Origin = s.origin(c)
	}
	return a, leave, nil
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
	picture := hub.Picture{Own: make([]hub.Own, len(audiences))}
	for i, a := range audiences {
		if you := seen[i].You; a.Seat != 0 && (you == nil || int(you.Seat) != a.Seat) {
			continue // removed, left, or moved to another device
		}
		scene := views.Scene{Site: s.siteAt(a.Origin), Games: s.config.Games, View: seen[i], Follow: a.Follow}
		picture.Own[i].Stamp = stamp(seen[i])
		if picture.Own[i].Regions, err = renderRegions(scene.Own()); err != nil {
			return picture, err
		}
	}
	if shared {
		picture.Shared, err = renderRegions(views.Scene{Site: s.site, Games: s.config.Games, View: public}.Shared())
	}
	return picture, err
}
