package handlers

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/sessions"
	"guessroom/sessions/names"
	"guessroom/sessions/room"
	"guessroom/sessions/teacher"
	"guessroom/sessions/view"
	"guessroom/views/front"
)

// mostListed bounds the home page's list of rooms to watch.
const mostListed = 30

// mostOpened is how many of a teacher's latest rooms the home page looks into.
const mostOpened = 30

func (s *Server) home(c echo.Context) error {
	if wantsJSON(c) {
		return s.liveRooms(c)
	}
	return s.sendHome(c, http.StatusOK, front.JoinForm{PIN: c.QueryParam("pin"), Name: c.QueryParam("name")}, front.Lobby{})
}

// sendHome shows the home page, with any problem that there was with joining or hosting.
func (s *Server) sendHome(c echo.Context, status int, typed front.JoinForm, refused front.Lobby) error {
	lobby := s.lobby()
	lobby.Password, lobby.HostProblem, lobby.Friends = !s.mayHost(c), refused.HostProblem, refused.Friends
	if err := s.addOwnRooms(c, &lobby); err != nil {
		return err
	}
	if r := s.lastRoom(c); r != nil {
		lobby.Seat, lobby.Projected = wayBack(r, device(c))
	}
	site := s.siteFor(c)
	site.Picker.Page = s.pageOfJoining(c, typed)
	return s.sendFront(c, status, front.Home(site, typed, lobby))
}

// addOwnRooms gives a lobby the rooms of the caller's device, and of any account that they are signed in to.
func (s *Server) addOwnRooms(c echo.Context, lobby *front.Lobby) error {
	ctx := c.Request().Context()
	if who := device(c); who != "" {
		hosted, err := s.config.Store.Hosted(ctx, who)
		if err != nil {
			return err
		}
		lobby.Hosted = s.hostedRooms(hosted)
	}
	t, err := s.accounts.SignedIn(ctx, signInToken(c))
	if err != nil || t == nil {
		return err
	}
	taught, err := s.accounts.Rooms(ctx, *t)
	lobby.Teacher, lobby.Taught = t.Username, s.hostedRooms(taught)
	for i, stored := range taught[:min(len(taught), mostOpened)] {
		if stored.Class && !stored.Archived {
			lobby.Taught[i].Desk = s.glanceAt(ctx, stored.ID)
		}
	}
	return err
}

// glanceAt returns a teacher's view of their class, or nil if it cannot be opened. It does not count as their being there.
func (s *Server) glanceAt(ctx context.Context, id string) *view.View {
	r, err := s.rooms.Get(ctx, id)
	if err != nil || r.Entrust() != nil {
		return nil
	}
	return &r.Views(room.Viewer{Who: sessions.Teachers, Focus: view.Focus{Page: true}})[0]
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
	case seen.You != nil && (seen.You.Desk == nil || seen.You.Desk.Covering):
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
	lobby := front.Lobby{Games: s.config.Games, LongestTitle: names.MaxTitle}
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

func (s *Server) classes(c echo.Context, t teacher.Teacher) error {
	if !wantsJSON(c) {
		return s.home(c)
	}
	taught, err := s.accounts.Rooms(c.Request().Context(), t)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, api.Classes(taught))
}

// addClass gives a teacher one of the rooms that their browser hosts.
func (s *Server) addClass(c echo.Context, t teacher.Teacher) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	if err := s.accountRoutes.adopt(c.Request().Context(), t, device(c), f["room"]); err != nil {
		return err
	}
	if wantsJSON(c) {
		return s.classes(c, t)
	}
	return c.Redirect(http.StatusSeeOther, s.site.Home())
}
