package handlers

import (
	"errors"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/hub"
	"guessroom/handlers/internal/limit"
	"guessroom/handlers/internal/paint"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

func newUpgrader() *websocket.Upgrader {
	return &websocket.Upgrader{
		HandshakeTimeout: 10 * time.Second,
		// Pages send little, and an idle socket needs no write buffer.
		ReadBufferSize:  128,
		WriteBufferPool: &sync.Pool{},
		CheckOrigin:     func(*http.Request) bool { return true }, // the route has checked the origin
	}
}

func (s *Server) socket(c echo.Context, r *room.Room) error {
	if err := s.guard.CheckSocket(c.Request()); err != nil {
		return err
	}
	if !websocket.IsWebSocketUpgrade(c.Request()) {
		s.guard.NoteMissingUpgrade(c.Request())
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
	s.hub.Connect(p.Variant(), p.audience, conn, s.listener(p), leave)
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
	frame, next, err := s.hub.Poll(c.Request().Context(), p.Variant(), p.audience, cursor(c))
	return sendPolled(c, frame, next, err)
}

// sendWithFrame sends a page without a socket its next frame, with an answer in it.
func (s *Server) sendWithFrame(c echo.Context, p livePage, answer hub.Answer) error {
	frame, next, err := s.hub.PollWithAnswer(c.Request().Context(), p.Variant(), p.audience, cursor(c), answer)
	return sendPolled(c, frame, next, err)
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

// stir hears that a player is working on their move.
func stir(c echo.Context, r *room.Room) error {
	if err := r.Stir(caller(c)); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// startWaiting counts a spectator's waiting request. A seat's are counted in its room.
func (s *Server) startWaiting(c echo.Context, r *room.Room) (done func(), err error) {
	if r.Seat(caller(c)) != rules.Nobody {
		return func() {}, nil
	}
	return s.limits.Polls.Acquire(r.ID())
}

// connect enters the caller among a room's viewers.
func (s *Server) connect(c echo.Context, r *room.Room) (p livePage, leave func(), err error) {
	// The watch and projector pages are public, whoever's browser they are in.
	f, _ := focus(c) // the page itself has been refused a bad focus
	seat, leaveRoom, err := r.Connect(caller(c), f.Round, c.QueryParam("view") != "")
	if err != nil {
		return p, nil, err
	}
	p = s.livePage(c, r, seat)
	// A seat's page names its seat, and must not turn into another's unawares.
	if expected := c.QueryParam("seat"); expected != "" && expected != strconv.Itoa(int(seat)) {
		leaveRoom()
		return p, nil, errOtherSeat()
	}
	if p.Reader == paint.Seated {
		r.SetLanguage(caller(c), p.Language)
	}
	if p.Reader != paint.Spectator {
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
	if s.overloaded() && cursor(c) == 0 { // a spectator with a cursor is watching already
		return nil, limit.Overloaded()
	}
	if p.audience == (hub.Audience{}) { // a spectator who has chosen no board is never refused
		return func() {}, nil
	}
	return s.limits.Boards.Share(r.ID(), p.audience)
}

func errOtherSeat() error {
	return rules.NotYours.Refuse("no_seat", "This device no longer has that seat.")
}

// A livePage is a page that is kept up to date. It holds nothing of the request that
// opened it, which a socket would keep in memory.
type livePage struct {
	paint.Channel
	audience hub.Audience
	// spectator is who calls along from it. Without a cookie, that is the page itself.
	spectator sessions.ID
	inBrowser bool
}

func (p livePage) seat() rules.Seat { return rules.Seat(p.audience.Seat) }

func (s *Server) livePage(c echo.Context, r *room.Room, seat rules.Seat) livePage {
	p := livePage{Channel: paint.Channel{Room: r.ID(), Language: s.language(c)}, inBrowser: fromBrowser(c)}
	switch {
	case seat != rules.Nobody:
		p.Reader, p.audience = paint.Seated, hub.Audience{Seat: int(seat), Holder: string(caller(c)), Follow: followed(c)}
	case c.QueryParam("view") == "screen" && r.Projects(caller(c)):
		p.Reader, p.audience = paint.Projector, hub.Audience{Holder: string(caller(c))}
	default:
		p.Reader, p.audience, p.spectator = paint.Spectator, hub.Audience{Follow: followed(c)}, tokenOrNew(c).ID()
	}
	if p.audience.Holder == string(sessions.Teachers) {
		p.audience.SignIn = string(signInToken(c).ID())
	}
	f, _ := focus(c) // the page itself has been refused a bad focus
	p.audience.Round, p.audience.Table = f.Round, f.Table
	if seat == view.Host {
		p.audience.Pupil, p.audience.Origin = int(f.Pupil), s.guard.Public(c.Request())
	}
	return p
}
