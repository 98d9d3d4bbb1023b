package handlers

import (
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
	"guessroom/views"
)

// mostListed bounds the home page's list of rooms to watch.
const mostListed = 30

func (s *Server) home(c echo.Context) error {
	if wantsJSON(c) {
		return s.liveRooms(c)
	}
	return s.sendHome(c, http.StatusOK, views.JoinForm{PIN: c.QueryParam("pin")}, views.Lobby{})
}

// sendHome shows the home page, with any problem that there was with joining or hosting.
func (s *Server) sendHome(c echo.Context, status int, form views.JoinForm, refused views.Lobby) error {
	lobby := s.lobby()
	lobby.Password, lobby.HostProblem, lobby.Friends = !s.mayHost(c), refused.HostProblem, refused.Friends
	if who := caller(c); who != "" {
		hosted, err := s.config.Store.Hosted(c.Request().Context(), who)
		if err != nil {
			return err
		}
		for _, r := range hosted {
			lobby.Hosted = append(lobby.Hosted, views.HostedRoom{ID: r.ID, Title: r.Title, PIN: r.PIN, Solo: r.Solo, Changed: r.Changed, Expiry: s.config.Limits.Expiry(r.Used)})
		}
	}
	if r := s.lastRoom(c); r != nil {
		lobby.Seat, lobby.Projected = wayBack(r, caller(c))
	}
	site := s.siteFor(c)
	site.Picker.Page = s.pageOfJoining(c, form)
	return s.sendFront(c, status, views.Home(site, form, lobby))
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
	r, _ := s.rooms.Get(c.Request().Context(), cookie.Value) // it may have been deleted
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

func (s *Server) lobby() views.Lobby {
	listed := s.rooms.Listed()
	return views.Lobby{Games: s.config.Games, Listed: listed[:min(len(listed), mostListed)]}
}

func (s *Server) liveRooms(c echo.Context) error {
	lobby := s.lobby()
	if !wantsJSON(c) {
		return sendFrame(c, http.StatusOK, views.LiveRooms(s.siteFor(c), lobby))
	}
	rooms := make([]listingJSON, len(lobby.Listed))
	for i, r := range lobby.Listed {
		rooms[i] = listingJSON{Room: r.ID, Title: r.Title, Players: len(r.Players)}
	}
	return c.JSON(http.StatusOK, map[string]any{"rooms": rooms})
}

func (s *Server) createRoom(c echo.Context) error {
	return s.create(c, func(host sessions.ID, f fields) (*room.Room, error) {
		return s.rooms.Create(c.Request().Context(), host, f["title"], f[drawnField])
	})
}

func (s *Server) createForFriends(c echo.Context) error {
	return s.create(c, func(host sessions.ID, f fields) (*room.Room, error) {
		return s.rooms.CreateForFriends(c.Request().Context(), host, f["name"], f.word("game"), f[drawnField])
	})
}

// create makes a room for a caller who may host, or gives their form back.
func (s *Server) create(c echo.Context, open func(sessions.ID, fields) (*room.Room, error)) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	if err := checkCookies(c, f); err != nil {
		return err
	}
	t := tokenOrNew(c)
	if err := s.checkPassword(c, t, f["password"]); err != nil {
		return s.refuseHosting(c, f, err)
	}
	var r *room.Room
	err = s.throttles.rooms.charge(c).attempt(errTooManyRooms(), func() (err error) {
		r, err = open(t.ID(), f)
		return err
	})
	if err != nil {
		return s.refuseHosting(c, f, err)
	}
	return s.admit(c, r, t)
}

func (s *Server) refuseHosting(c echo.Context, f fields, err error) error {
	p, friends := explain(err), strings.HasSuffix(c.Path(), "/friends")
	if p == nil || wantsJSON(c) || !friends && !strings.Contains(p.code, "password") {
		return err
	}
	p.setHeaders(c)
	problem := s.language(c).Phrase(p.phrase)
	if friends {
		return s.sendHome(c, p.status, views.JoinForm{}, views.Lobby{Friends: views.JoinForm{Name: f["name"], Problem: problem}})
	}
	return s.sendHome(c, p.status, views.JoinForm{}, views.Lobby{HostProblem: problem})
}

func (s *Server) practise(c echo.Context) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	if err := checkCookies(c, f); err != nil {
		return err
	}
	t := tokenOrNew(c)
	var r *room.Room
	err = s.throttles.practice.charge(c).attempt(errTooManyRooms(), func() (err error) {
		r, err = s.rooms.Practise(c.Request().Context(), s.namesFor(c), t.ID(), f.word("game"), f.options())
		return err
	})
	if err != nil {
		return err
	}
	return s.admit(c, r, t)
}

func errTooManyRooms() error {
	return rules.TooMany.Refuse("too_many_rooms", "Too many rooms have been made from this network. Try again in a few seconds.")
}
