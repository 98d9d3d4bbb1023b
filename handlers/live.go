package handlers

import (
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
	"guessroom/sessions/view"
)

func (s *Server) newUpgrader() *websocket.Upgrader {
	return &websocket.Upgrader{
		HandshakeTimeout: 10 * time.Second,
		// Pages send little, and an idle socket needs no write buffer.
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
		return &problem{http.StatusUpgradeRequired, "not_a_socket", rules.Say("This address takes only WebSocket connections.")}
	}
	p, leave, err := s.connect(c, r)
	if err != nil {
		return err
	}
	conn, err := s.upgrader.Upgrade(c.Response(), c.Request(), nil)
	if err != nil {
		leave()
		return nil //nolint:nilerr // Upgrade has answered the request
	}
	s.hub.Connect(p.channelName(), p.audience, conn, s.listener(p), leave)
	return nil
}

// frames is the socket's stand-in: each request gets one frame.
func (s *Server) frames(c echo.Context, r *room.Room) error {
	p, leave, err := s.connect(c, r)
	if err != nil {
		return err
	}
	defer leave()
	done, err := s.startWaiting(c, r)
	if err != nil {
		return err
	}
	defer done()
	frame, next, err := s.hub.Poll(c.Request().Context(), p.channelName(), p.audience, cursor(c))
	return sendPolled(c, frame, next, err)
}

func asksForFrames(c echo.Context) bool {
	return strings.HasSuffix(c.Path(), "/socket") || strings.HasSuffix(c.Path(), "/frames")
}

// cursor returns how far a page without a socket has seen. Without one, its next
// frame is whole.
func cursor(c echo.Context) hub.Cursor {
	seen, _ := strconv.ParseInt(c.QueryParam("cursor"), 10, 64)
	return hub.Cursor(seen)
}

func sendPolled(c echo.Context, frame []byte, next hub.Cursor, err error) error {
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
	if r.Seat(caller(c)) != rules.Nobody {
		return func() {}, nil
	}
	select {
	case s.waiting <- struct{}{}:
		return func() { <-s.waiting }, nil
	default:
		return nil, rules.TooMany.RefuseN("no_room_to_watch", "This server has the %d spectator without WebSockets that it takes. Try again later.", "This server has all the %d spectators without WebSockets that it takes. Try again later.", mostWaiting)
	}
}

// connect enters the caller among a room's viewers.
func (s *Server) connect(c echo.Context, r *room.Room) (p livePage, leave func(), err error) {
	// The watch and projector pages are public, whoever's browser they are in.
	seat, leaveRoom, err := r.Connect(caller(c), c.QueryParam("view") != "")
	if err != nil {
		return p, nil, err
	}
	p = s.livePage(c, r, seat)
	// A seat's page names its seat, and must not turn into another's unawares.
	if expected := c.QueryParam("seat"); expected != "" && expected != strconv.Itoa(int(seat)) {
		leaveRoom()
		return p, nil, errOtherSeat()
	}
	if p.stand == atSeats {
		r.SetLanguage(caller(c), p.language)
	}
	if p.stand != watching {
		return p, leaveRoom, nil
	}
	leaveBoard, err := s.admitSpectator(c, r, p)
	if err != nil {
		leaveRoom()
		return p, nil, err
	}
	return p, func() { leaveBoard(); leaveRoom() }, nil
}

func (s *Server) admitSpectator(c echo.Context, r *room.Room, p livePage) (leave func(), err error) {
	if err := r.CheckWatch(); err != nil {
		return nil, err
	}
	if s.overloaded() && cursor(c) == 0 { // one with a cursor is watching already
		return nil, errOverloaded()
	}
	return s.following.open(followedBoard{r.ID(), p.audience})
}

func errOtherSeat() error {
	return rules.NotYours.Refuse("no_seat", "This device no longer has that seat.")
}

// A livePage is one that is kept up to date. It holds nothing of the request that
// opened it, which a socket would keep in memory.
type livePage struct {
	channel
	audience hub.Audience
	// spectator is who calls along from it. Without a cookie, that is the page itself.
	spectator sessions.ID
}

func (p livePage) seat() rules.Seat { return rules.Seat(p.audience.Seat) }

func (p livePage) holder() sessions.ID { return sessions.ID(p.audience.Holder) }

func (s *Server) livePage(c echo.Context, r *room.Room, seat rules.Seat) livePage {
	p := livePage{channel: channel{room: r.ID(), language: s.language(c)}}
	switch {
	case seat != rules.Nobody:
		p.stand, p.audience = atSeats, hub.Audience{Seat: int(seat), Holder: string(caller(c)), Follow: followed(c)}
	case c.QueryParam("view") == "screen" && r.Projects(caller(c)):
		p.stand, p.audience = onWall, hub.Audience{Holder: string(caller(c))}
	default:
		p.stand, p.audience, p.spectator = watching, hub.Audience{Follow: followed(c)}, tokenOrNew(c).ID()
	}
	f, _ := focus(c) // the page itself has been refused a bad one
	p.audience.Round, p.audience.Table = f.Round, f.Table
	if seat == view.Host {
		p.audience.Pupil, p.audience.Origin = int(f.Pupil), s.origin(c)
	}
	return p
}
