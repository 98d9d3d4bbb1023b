// Package handlers serves Guessroom over HTTP. One set of routes answers pages,
// htmx and programs.
package handlers

import (
	"context"
	cryptorand "crypto/rand"
	"crypto/tls"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"guessroom/handlers/internal/gate"
	"guessroom/handlers/internal/hub"
	"guessroom/handlers/internal/limit"
	"guessroom/handlers/internal/origin"
	"guessroom/handlers/internal/paint"
	"guessroom/sessions"
	"guessroom/sessions/record"
	"guessroom/sessions/room"
	"guessroom/sessions/store"
	"guessroom/sessions/teacher"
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
	Limits sessions.Limits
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
	// Chance is as in room.Config. Only a test sets it.
	Chance func() *rand.Rand
}

// A Server is an http.Handler.
type Server struct {
	*reception
	accountRoutes *accountRoutes
	performer     *performer
	files         static.Files
	rooms         *room.Registry
	plans         *teacher.Plans
	workshop      *teacher.Workshop
	archive       *record.Archive
	hub           *hub.Hub
	studio        *paint.Studio
	echo          *echo.Echo
	upgrader      *websocket.Upgrader
	unhealthy     rate.Sometimes
	guessing      rate.Sometimes // the warning that PINs are being guessed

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
	guard, err := origin.NewGuard(config.BaseURL, config.LAN, config.Proxies, config.Log)
	if err != nil {
		return nil, err
	}
	s := &Server{files: files, upgrader: newUpgrader()}
	s.reception = &reception{config: config, languages: languages, guard: guard, limits: limit.New(), key: []byte(cryptorand.Text())}
	if base := config.BaseURL; base != nil {
		s.site.Prefix = strings.TrimRight(base.EscapedPath(), "/")
	}
	s.site.Framable = len(config.EmbedOrigins) > 0
	s.site.Assets = s.site.Prefix + "/static/" + files.Hash
	s.draining, s.drain = context.WithCancel(context.Background())
	s.unhealthy.Interval, s.guessing.Interval = 10*time.Second, 10*time.Minute
	s.accounts = teacher.New(config.Store, config.Limits.OrDefaults().Rooms)
	s.studio = &paint.Studio{Accounts: s.accounts, Games: config.Games, Site: s.site, Languages: languages, Overloaded: s.overloaded}
	s.hub = hub.New(s.studio.NewPainter, config.Log)
	s.rooms = room.NewRegistry(room.Config{
		Store: config.Store, Books: config.Games.Rulebooks(), Limits: config.Limits, Log: config.Log, Chance: config.Chance,
		Notify: func(change room.Change) { paint.Signal(s.hub, change) },
	})
	s.studio.Rooms = s.rooms
	s.archive = record.New(config.Store, config.Games.Rulebooks(), config.Log)
	s.plans = teacher.NewPlans(config.Store, config.Games.Rulebooks(), s.rooms.Full)
	s.workshop = teacher.NewWorkshop(config.Games.Rulebooks())
	s.performer = newPerformer(languages, s.accounts, s.plans, s.hub)
	s.accountRoutes = &accountRoutes{reception: s.reception, performer: s.performer, rooms: s.rooms, hub: s.hub}
	s.mount()
	return s, nil
}

// Serve is server.Serve with a bound on the requests that are still arriving, and with TLS and
// HTTP/2 if there is a config for them. It takes the server over. The listener must be one for TCP.
func Serve(server *http.Server, listener net.Listener, config *tls.Config) error {
	return gate.Serve(server, listener, config)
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
	s.archive.Close()
	s.plans.Close()
	s.workshop.Close()
	s.accounts.Close()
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
