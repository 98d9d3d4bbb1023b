package handlers

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/form"
	"guessroom/handlers/internal/limit"
	"guessroom/handlers/internal/origin"
	"guessroom/sessions/room"
	"guessroom/sessions/store"
	"guessroom/sessions/teacher"
	"guessroom/sessions/view"
	"guessroom/views"
	"guessroom/views/front"
	"guessroom/views/locale"
)

// A reception knows what every route must of its caller: who they are, whether they may
// host, which language they read and how they reach the server.
type reception struct {
	config    Config
	site      views.Site // each request adds its own Origin and Language
	languages locale.Languages
	guard     *origin.Guard
	limits    limit.Limits
	accounts  *teacher.Accounts
	traits    map[string]traits // the traits of each route, by its path
	key       []byte            // the key that signs the hostCookie
}

// siteFor returns the server as the caller reaches it.
func (s *reception) siteFor(c echo.Context) views.Site {
	site := s.site
	site.Origin, site.Language = s.guard.Public(c.Request()), s.language(c)
	site.Zone = zoneOf(c)
	site.Picker = &views.Picker{Languages: s.languages.All(), Page: s.pageOf(c)}
	return site
}

// pageOf returns where a GET finds the page that answers a request, or the form that it came from.
func (s *reception) pageOf(c echo.Context) url.URL {
	r := c.Request()
	switch id := c.Param("id"); {
	case r.Method == http.MethodGet && !strings.HasPrefix(r.URL.Path, "//"): // two slashes would name another site
		return url.URL{Path: r.URL.Path, RawQuery: r.URL.RawQuery}
	case s.is(c, ownForm):
		return url.URL{Path: r.URL.Path}
	case id != "":
		return url.URL{Path: s.site.Room(id)}
	}
	return url.URL{Path: s.site.Home()}
}

// pageOfJoining is pageOf for a step of joining, whose room only its form names.
func (s *reception) pageOfJoining(c echo.Context, typed front.JoinForm) url.URL {
	query := url.Values{}
	if typed.Name != "" {
		query.Set("name", typed.Name)
	}
	switch {
	case typed.Key != "":
		query.Set("key", typed.Key)
		return url.URL{Path: s.site.Prefix + "/join", RawQuery: query.Encode()}
	case typed.PIN != "" && len(form.Fields{"pin": typed.PIN}.Code("pin")) <= room.PINLength: // a personal code must not stay in the history
		query.Set("pin", typed.PIN)
		return url.URL{Path: s.site.Home(), RawQuery: query.Encode()}
	}
	return s.pageOf(c)
}

// is reports whether the route at the request's path has a trait.
func (s *reception) is(c echo.Context, trait traits) bool { return s.traits[c.Path()]&trait != 0 }

func (s *reception) scene(c echo.Context, seen view.View) *views.Scene {
	f, _ := focus(c) // a route that needs the focus has checked it
	return &views.Scene{Site: s.siteFor(c), Games: s.config.Games, View: seen, Follow: followed(c), Focus: f, Held: c.QueryParam("open")}
}

// sendFront sends a page with a form that takes a seat or makes a room.
func (s *reception) sendFront(c echo.Context, status int, page templ.Component) error {
	s.giveToken(c)
	if c.Request().Method == http.MethodPost && signInToken(c) == "" { // Back cannot fetch it again, but must not show a teacher's classes
		c.Response().Header().Set("Cache-Control", "private, no-cache")
	}
	return sendPage(c, status, page)
}

// sendAway answers a request after which the caller has no view of the room.
func (s *reception) sendAway(c echo.Context, what string) error {
	if wantsJSON(c) {
		return c.JSON(http.StatusOK, map[string]bool{what: true})
	}
	return c.Redirect(http.StatusSeeOther, s.site.Home())
}

func (s *reception) hostedRooms(stored []store.Summary) (rooms []front.HostedRoom) {
	for _, r := range stored {
		rooms = append(rooms, front.HostedRoom{ID: r.ID, Title: r.Title, PIN: r.PIN, Solo: r.Solo, Archived: r.Archived, Changed: r.Changed, Expiry: s.config.Limits.Expiry(r.Used, r.Class)})
	}
	return rooms
}
