package handlers

import (
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/sessions"
	"guessroom/sessions/names"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
	"guessroom/views/front"
)

// mostListed bounds the home page's list of rooms to watch.
const mostListed = 30

func (s *Server) home(c echo.Context) error {
	if wantsJSON(c) {
		return s.liveRooms(c)
	}
	return s.sendHome(c, http.StatusOK, front.JoinForm{PIN: c.QueryParam("pin")}, front.Lobby{})
}

// sendHome shows the home page, with any problem that there was with joining or hosting.
func (s *Server) sendHome(c echo.Context, status int, typed front.JoinForm, refused front.Lobby) error {
	lobby := s.lobby()
	lobby.Password, lobby.HostProblem, lobby.Friends = !s.mayHost(c), refused.HostProblem, refused.Friends
	if who := caller(c); who != "" {
		hosted, err := s.config.Store.Hosted(c.Request().Context(), who)
		if err != nil {
			return err
		}
		for _, r := range hosted {
			lobby.Hosted = append(lobby.Hosted, front.HostedRoom{ID: r.ID, Title: r.Title, PIN: r.PIN, Solo: r.Solo, Changed: r.Changed, Expiry: s.config.Limits.Expiry(r.Used)})
		}
	}
	if r := s.lastRoom(c); r != nil {
		lobby.Seat, lobby.Projected = wayBack(r, caller(c))
	}
	site := s.siteFor(c)
	site.Picker.Page = s.pageOfJoining(c, typed)
	return s.sendFront(c, status, front.Home(site, typed, lobby))
}

// sendFront sends a page with a form that takes a seat or makes a room.
func (s *Server) sendFront(c echo.Context, status int, page templ.Component) error {
	// With a token before the first form, a double tap takes only one seat.
	if !hasBearer(c) {
		s.setCookie(c, cookieName, string(tokenOrNew(c)))
	}
	if c.Request().Method == http.MethodPost { // Back cannot fetch it again
		c.Response().Header().Set("Cache-Control", "private, no-cache")
	}
	return sendPage(c, status, page)
}

// lastRoom returns the room that the caller last opened, or nil.
func (s *Server) lastRoom(c echo.Context) *room.Room {
	cookie, err := c.Cookie(lastRoomCookie)
	if err != nil {
		return nil
	}
	r, _ := s.rooms.Get(c.Request().Context(), cookie.Value) // the room may have been deleted
	return r
}

// wayBack returns a player's view of a room, or the room if the host has moved on
// from this device. A host's own rooms are listed anyway.
func wayBack(r *room.Room, who sessions.ID) (seat *view.View, projected *view.Public) {
	switch seen := r.Views(room.Viewer{Who: who})[0]; {
	case seen.Closed:
	case seen.You != nil && seen.You.Seat != view.Host:
		return &seen, nil
	case seen.You == nil && r.Projects(who):
		return nil, seen.Public
	}
	return nil, nil
}

func (s *Server) listed() []*view.Public {
	listed := s.rooms.OnHomePage()
	return listed[:min(len(listed), mostListed)]
}

// lobby has the rooms to watch, without any title that looks rude.
func (s *Server) lobby() front.Lobby {
	lobby := front.Lobby{Games: s.config.Games}
	for _, r := range s.listed() {
		line := front.ListedRoom{ID: r.ID, Players: len(r.Players)}
		if !names.Rude(r.Title) {
			line.Title = r.Title
		}
		if r.Round != nil {
			line.Game = r.Round.Game
		}
		lobby.Listed = append(lobby.Listed, line)
	}
	return lobby
}

func (s *Server) liveRooms(c echo.Context) error {
	if !wantsJSON(c) {
		return sendFrame(c, http.StatusOK, front.LiveRooms(s.siteFor(c), s.lobby()))
	}
	return c.JSON(http.StatusOK, api.Rooms(s.listed()))
}
