package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"guessroom/sessions/room"
)

// A route is one address and what answers it.
type route struct {
	methods []string
	path    string
	handle  echo.HandlerFunc
	traits  traits
}

// Traits are what the code that all routes share needs to know about a route.
type traits int

const (
	newWork   traits = 1 << iota // no game in play needs the route, so overload turns it away
	live                         // the route gives a page its frames
	projected                    // the route is the projector's page
	ownForm                      // the route takes a form from the page at its own address
)

func (s *Server) routes() []route {
	read, get, post := []string{http.MethodGet, http.MethodHead}, []string{http.MethodGet}, []string{http.MethodPost}
	account := s.accountRoutes
	class := &classRoutes{reception: s.reception, performer: s.performer, accountRoutes: account, rooms: s.rooms}
	past := &reportRoutes{reception: s.reception, archive: s.archive}
	prepare := &planRoutes{reception: s.reception, accountRoutes: account, plans: s.plans, workshop: s.workshop, rooms: s.rooms, archive: s.archive}
	routes := []route{
		{read, "/", s.home, 0},
		{read, "/healthz", s.health, 0},
		{read, "/static/:hash/*", s.asset, 0},
		{read, "/live", s.liveRooms, newWork},
		{read, "/join", s.joinPage, 0},
		{post, "/join", s.join, 0},
		{post, "/watch", s.watch, newWork},
		{post, "/rooms", s.createRoom, newWork},
		{post, "/friends", s.createForFriends, newWork},
		{post, "/practice", s.practise, newWork},

		{read, "/sign-in", account.signInPage, 0},
		{post, "/sign-in", account.signInAsTyped, ownForm},
		{post, "/sign-out", account.signOut, 0},
		{read, "/teachers", account.signUpPage, 0},
		{post, "/teachers", account.signUp, newWork | ownForm},
		{read, "/reset", account.resetPage, 0},
		{post, "/reset", account.reset, newWork},
		{read, "/account", account.asTeacher(account.accountPage), 0},
		{post, "/account", account.asTeacher(account.changeAccount), newWork | ownForm},
		{read, "/classes", account.asTeacher(s.classes), 0},
		{post, "/classes", account.asTeacher(s.addClass), newWork},

		{read, "/plans", prepare.plansPage, 0},
		{post, "/plans", account.asTeacher(prepare.newPlan), newWork | ownForm},
		{post, "/plans/files", account.asTeacher(prepare.openFile), newWork},
		{read, "/plans/:plan", prepare.planPage, 0},
		{post, "/plans/:plan", account.asTeacher(prepare.changePlan), newWork | ownForm},
		{read, "/plans/:plan/file", prepare.planFile, newWork},
		{read, "/puzzle", account.asTeacher(prepare.editorPage), newWork},
		{post, "/puzzle", account.asTeacher(prepare.tapInEditor), newWork},
		{read, "/worksheet", prepare.worksheetPage, newWork},

		{read, "/rooms/:id", s.inRoom(s.roomPage), 0},
		{read, "/rooms/:id/watch", s.inRoom(s.watchPage), newWork},
		{read, "/rooms/:id/screen", s.inRoom(s.screenPage), projected},
		{read, "/rooms/:id/qr.png", s.inRoom(s.qrCode), 0},
		{get, "/rooms/:id/socket", s.inRoom(s.socket), live},
		{get, "/rooms/:id/frames", s.inRoom(s.frames), live},
		{post, "/rooms/:id/stir", s.inRoom(stir), 0},
		{post, "/rooms/:id/leave", s.inRoom(s.leave), 0},
		{post, "/rooms/:id/ask", s.inRoom(s.askToJoin), 0},
		{post, "/rooms/:id/" + callsRoute, s.inRoom(s.postedCall), newWork},

		{read, "/rooms/:id/class", s.inRoom(class.classPage), 0},
		{post, "/rooms/:id/class", s.inRoom(class.pasteClass), newWork | ownForm},
		{post, "/rooms/:id/names", s.inRoom(class.correctNames), 0},
		{post, "/rooms/:id/account", s.inRoom(account.keepUnderAccount), 0},
		{read, "/rooms/:id/teachers", s.inRoom(class.teachersPage), 0},
		{post, "/rooms/:id/teachers", s.inRoom(class.changeTeachers), ownForm},
		{read, "/rooms/:id/levels", s.inRoom(class.levelsPage), 0},
		{post, "/rooms/:id/levels", s.inRoom(class.setLevels), ownForm},
		{read, "/rooms/:id/slips", s.inRoom(class.slipsPage), 0},
		{read, "/rooms/:id/" + plansRoute, s.inRoom(prepare.roomsPlansPage), 0},
		{post, "/rooms/:id/" + plansRoute, s.inRoom(prepare.keepLesson), newWork | ownForm},

		{read, "/rooms/:id/rounds/:n", s.inRoom(past.reviewPage), newWork},
		{read, "/rooms/:id/rounds/:n/replay", s.inRoom(past.replayPage), newWork},
		{read, "/rooms/:id/rounds/:n/standings", s.inRoom(past.standingsPage), newWork},
		{read, "/rooms/:id/results", s.inRoom(past.reporting(past.resultsPage)), newWork},
		{read, "/rooms/:id/results.csv", s.inRoom(past.reporting(past.resultsFile)), newWork},
		{read, "/rooms/:id/results.xlsx", s.inRoom(past.reporting(past.resultsWorkbook)), newWork},
		{read, "/rooms/:id/progress", s.inRoom(past.reporting(past.progressPage)), newWork},
		{read, "/rooms/:id/reports", s.inRoom(past.reporting(past.reportsPage)), newWork},
	}
	for name := range s.performer.actions {
		routes = append(routes, route{post, "/rooms/:id/" + name, s.inRoom(s.posted(name)), 0})
	}
	if s.site.Prefix == "" {
		return routes
	}
	for i := range routes {
		routes[i].path = s.site.Prefix + routes[i].path
	}
	return append(routes,
		route{read, s.site.Prefix, s.home, 0},
		// These are for whoever reaches the server itself, and does not know the prefix.
		route{read, "/", func(c echo.Context) error { return c.Redirect(http.StatusFound, s.site.Home()) }, 0},
		route{read, "/healthz", s.health, 0},
	)
}

// mount hands the middleware and the routes to Echo.
func (s *Server) mount() {
	s.echo, s.traits = echo.New(), map[string]traits{}
	s.echo.HTTPErrorHandler = s.fail
	if s.config.Observe != nil {
		s.echo.Use(s.observe)
	}
	s.echo.Use(finishRefusals, recoverPanics, s.countReplies, secureHeaders(s.config.EmbedOrigins), s.checkOrigin, s.markForeignFrame, s.rememberLanguage)
	for _, r := range s.routes() {
		if r.traits&newWork != 0 {
			r.handle = s.refuseUnderOverload(r.handle)
		}
		s.echo.Match(r.methods, r.path, r.handle)
		s.traits[r.path] |= r.traits
	}
}

type roomHandler func(echo.Context, *room.Room) error

func (s *Server) inRoom(next roomHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !s.is(c, live) { // other people set the pace of a page's frames
			if err := s.checkPace(device(c)); err != nil {
				return err
			}
		}
		r, err := s.room(c)
		if err != nil {
			return err
		}
		if err := s.identify(c, r); err != nil {
			return err
		}
		return next(c, r)
	}
}

func (s *Server) room(c echo.Context) (*room.Room, error) {
	return s.rooms.Get(c.Request().Context(), c.Param("id"))
}
