package handlers

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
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
		ReadBufferSize:  128,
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
	s.hub.Serve(r.ID(), audience, pageID(c.QueryParam("page")), conn, leave)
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
	done, err := s.startWaiting(c, r)
	if err != nil {
		return err
	}
	defer done()
	frame, next, err := s.hub.Poll(c.Request().Context(), r.ID(), audience, hub.Cursor(seen))
	if errors.Is(err, hub.ErrDropped) {
		return c.NoContent(http.StatusNoContent)
	}
	if err != nil {
		return err
	}
	c.Response().Header().Set("Guessroom-Cursor", strconv.FormatInt(int64(next), 10))
	return sendHTML(c, http.StatusOK, frame)
}

// mostWaiting bounds spectators' waiting requests, each of which takes several
// times the memory of a socket.
const mostWaiting = 3000

func (s *Server) startWaiting(c echo.Context, r *room.Room) (done func(), err error) {
	if r.Seat(caller(c)) != rules.Computer {
		return func() {}, nil
	}
	select {
	case s.waiting <- struct{}{}:
		return func() { <-s.waiting }, nil
	default:
		return nil, rules.TooMany.Refuse("no_room_to_watch", "This server has all the %d spectators without WebSockets that it takes. Try again later.", mostWaiting)
	}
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
	return s.audience(c, seat, who), leave, nil
}

func (s *Server) audience(c echo.Context, seat rules.Seat, who sessions.ID) (a hub.Audience) {
	if seat != rules.Computer {
		a = hub.Audience{Seat: int(seat), Holder: string(who), Follow: followed(c, true)}
	}
	if seat == room.Host {
		a.Origin = s.origin(c)
	}
	return a
}

// pageID is the name that a page has made up for its socket. It is copied, so
// that the socket does not keep its whole request in memory.
func pageID(text string) string { return strings.Clone(text[:min(len(text), 20)]) }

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
		scene := views.Scene{Site: s.siteAt(a.Origin), Games: s.config.Games, View: seen[i], Follow: a.Follow}
		if picture.Own[i], err = renderOwn(scene); err != nil {
			return picture, err
		}
	}
	if shared {
		picture.Shared, err = last.render(views.Scene{Site: s.site, Games: s.config.Games, View: public}.Shared())
	}
	return picture, err
}
