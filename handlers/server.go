// Package handlers serves Guessroom over HTTP. One set of routes answers pages,
// htmx and programs.
package handlers

import (
	"context"
	"crypto/rand"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"guessroom/handlers/hub"
	"guessroom/sessions/room"
	"guessroom/sessions/store"
	"guessroom/static"
	"guessroom/views"
	"guessroom/views/locale"
)

// Config is what a Server is made from.
type Config struct {
	Store *store.Store
	Games views.Games
	Log   *slog.Logger
	// BaseURL is the public address, or nil to go by each request's Host.
	BaseURL *url.URL
	// LAN is the host and port that stand in for localhost in the address that
	// pupils are given. It may be empty.
	LAN    string
	Limits room.Limits
	// Proxies are the addresses whose X-Forwarded headers are believed.
	Proxies []netip.Prefix
	// EmbedOrigins are the sites that may put the pages in a frame, each as a browser
	// writes it in the Origin header.
	EmbedOrigins []string
	// HostPassword, unless it is empty, is needed to make a room.
	HostPassword string
	// Observe, unless it is nil, is told of each answered request. A route is like
	// "/rooms/:id", and holds nothing that the caller typed.
	Observe func(route string, status int, took time.Duration)
	// Overloaded, unless it is nil, reports whether the server has more to do than it can.
	Overloaded func() bool
	// Catalogues are .po files that add to, or replace, those built in.
	Catalogues [][]byte
}

// A Server is an http.Handler.
type Server struct {
	config                   Config
	site                     views.Site // without an Origin or a Language, which differ between requests
	languages                locale.Languages
	files                    static.Files
	rooms                    *room.Registry
	hub                      *hub.Hub
	echo                     *echo.Echo
	upgrader                 *websocket.Upgrader
	origins                  *http.CrossOriginProtection
	throttles                throttles
	reports, practiceReports *quota
	unread                   unread
	following                *following
	waiting                  chan struct{} // has an element for each waiting spectator
	largeMessages            chan struct{} // and one for each large message that is arriving
	key                      []byte        // signs the hostCookie
	// Each hint about a proxy is logged once.
	hostHint, upgradeHint, proxyHint sync.Once
	unhealthy                        rate.Sometimes

	draining context.Context
	drain    context.CancelFunc
}

// New returns a server. The caller closes it, and then the store.
func New(config Config) (*Server, error) {
	files, err := static.Load()
	if err != nil {
		return nil, err
	}
	languages, err := locale.Load(config.Catalogues...)
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, languages: languages, files: files, echo: echo.New(), origins: http.NewCrossOriginProtection(), throttles: newThrottles(), key: []byte(rand.Text())}
	if base := config.BaseURL; base != nil {
		s.site.Prefix = strings.TrimRight(base.EscapedPath(), "/")
		if err := s.origins.AddTrustedOrigin(base.Scheme + "://" + base.Host); err != nil {
			return nil, err
		}
	}
	s.site.Framable = len(config.EmbedOrigins) > 0
	s.site.Assets = s.site.Prefix + "/static/" + files.Hash
	s.draining, s.drain = context.WithCancel(context.Background())
	s.reports, s.practiceReports = newQuota(reportsInARoom, reportsInAll), newQuota(reportsInARoom, reportsInAll)
	s.following = newFollowing()
	s.waiting = make(chan struct{}, mostWaiting)
	s.largeMessages = make(chan struct{}, mostLargeMessages)
	s.unhealthy.Interval = 10 * time.Second
	s.upgrader = s.newUpgrader()
	s.hub = hub.New(s.newPainter, config.Log)
	s.rooms = room.NewRegistry(config.Store, config.Games.Rulebooks(), config.Limits, s.roomChanged, config.Log)
	s.route()
	return s, nil
}

func (s *Server) route() {
	s.echo.HTTPErrorHandler = s.fail
	s.echo.IPExtractor = clientIP(s.config.Proxies)
	if s.config.Observe != nil {
		s.echo.Use(s.observe)
	}
	s.echo.Use(recoverPanics, s.unread.middleware, secureHeaders(s.config.EmbedOrigins), s.heedProxy, s.refuseCrossSite, s.rememberLanguage)

	g := s.echo.Group(s.site.Prefix)
	read := []string{http.MethodGet, http.MethodHead}
	if s.site.Prefix != "" {
		g.Match(read, "", s.home)
		// These are for whoever reaches the server itself, and does not know the prefix.
		s.echo.Match(read, "/", func(c echo.Context) error { return c.Redirect(http.StatusFound, s.site.Home()) })
		s.echo.Match(read, "/healthz", s.health)
	}
	g.Match(read, "/", s.home)
	g.Match(read, "/healthz", s.health)
	g.Match(read, "/static/:hash/*", s.asset)
	g.Match(read, "/live", s.liveRooms, s.newWork)
	g.Match(read, "/join", s.joinPage)
	g.POST("/join", s.join)
	g.POST("/watch", s.watch, s.newWork)
	g.POST("/rooms", s.createRoom, s.newWork)
	g.POST("/friends", s.createForFriends, s.newWork)
	g.POST("/practice", s.practise, s.newWork)

	g.Match(read, "/rooms/:id", s.inRoom(s.roomPage))
	g.Match(read, "/rooms/:id/watch", s.inRoom(s.watchPage), s.newWork)
	g.Match(read, "/rooms/:id/screen", s.inRoom(s.screenPage))
	g.Match(read, "/rooms/:id/qr.png", s.inRoom(s.qrCode))
	g.GET("/rooms/:id/socket", s.inRoom(s.socket))
	g.GET("/rooms/:id/frames", s.inRoom(s.frames))
	g.Match(read, "/rooms/:id/rounds/:n", s.inRoom(s.reviewPage), s.newWork)
	g.Match(read, "/rooms/:id/rounds/:n/replay", s.inRoom(s.replayPage), s.newWork)
	g.Match(read, "/rooms/:id/results", s.inRoom(s.reporting(s.resultsPage)), s.newWork)
	g.Match(read, "/rooms/:id/results.csv", s.inRoom(s.reporting(s.resultsFile)), s.newWork)
	g.Match(read, "/rooms/:id/results.xlsx", s.inRoom(s.reporting(s.resultsWorkbook)), s.newWork)
	g.Match(read, "/rooms/:id/class", s.inRoom(s.classPage))
	g.POST("/rooms/:id/class", s.inRoom(s.pasteClass), s.newWork)
	g.Match(read, "/rooms/:id/progress", s.inRoom(s.reporting(s.progressPage)), s.newWork)
	g.Match(read, "/rooms/:id/rounds/:n/standings", s.inRoom(s.standingsPage), s.newWork)
	g.Match(read, "/rooms/:id/slips", s.inRoom(s.slipsPage))
	g.POST("/rooms/:id/leave", s.inRoom(s.leave))
	g.POST("/rooms/:id/ask", s.inRoom(s.askToJoin))
	g.POST("/rooms/:id/"+callsRoute, s.inRoom(s.postedCall), s.newWork)
	for route, act := range s.actions() {
		g.POST("/rooms/:id/"+route, s.inRoom(s.posted(act)))
	}
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.echo.ServeHTTP(w, r) }

// Census counts the rooms in memory and their viewers.
func (s *Server) Census() room.Census { return s.rooms.Census() }

// Drain stops the rooms' clocks, ends the requests that wait for news, and tells
// pages to connect again. http.Server.Shutdown would wait for those requests and
// overlook the sockets.
func (s *Server) Drain() {
	s.rooms.Freeze()
	s.drain()
	s.hub.Close()
}

// Close drains the server and stops its rooms' timers.
func (s *Server) Close() {
	s.Drain()
	s.rooms.Close()
}

func (s *Server) health(c echo.Context) error {
	if err := s.config.Store.Check(); err != nil {
		s.unhealthy.Do(func() {
			s.config.Log.Error("the health check could not write; check that the disk has room", "error", err)
		})
		return c.String(http.StatusServiceUnavailable, "The server cannot store moves.\n")
	}
	return c.String(http.StatusOK, "ok\n")
}
