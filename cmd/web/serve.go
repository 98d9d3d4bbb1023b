package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"time"

	"github.com/alecthomas/kong"

	"guessroom/handlers"
	"guessroom/sessions/room"
	"guessroom/sessions/store"
)

const shutdownTime = 10 * time.Second

type serveCommand struct {
	Listen  string `default:":8080" help:"The address and port to serve on."`
	Data    string `default:"./data" help:"The folder that holds the database. It is made if it is missing."`
	BaseURL string `placeholder:"URL" help:"The address at which players reach the server, if it is behind a proxy or in a container. A path in it is the prefix of every route."`

	MaxRooms      int `group:"Limits" default:"${rooms}" help:"Rooms stored on the server."`
	MaxPlayers    int `group:"Limits" default:"${players}" help:"Players in a room."`
	MaxSpectators int `group:"Limits" default:"${spectators}" help:"Spectators connected to a room."`
	MaxAudience   int `group:"Limits" default:"${audience}" help:"Spectators connected to the whole server."`
	MaxRounds     int `group:"Limits" default:"${rounds}" help:"Rounds in a room."`
}

func defaultLimits() kong.Vars {
	return kong.Vars{
		"rooms": strconv.Itoa(room.DefaultRooms), "players": strconv.Itoa(room.DefaultPlayers), "rounds": strconv.Itoa(room.DefaultRounds),
		"spectators": strconv.Itoa(room.DefaultSpectators), "audience": strconv.Itoa(room.DefaultAudience),
	}
}

// Run serves until the context ends.
func (c *serveCommand) Run(ctx context.Context) (err error) {
	base, err := parseBaseURL(c.BaseURL)
	if err != nil {
		return err
	}
	limits := room.Limits{Rooms: c.MaxRooms, Players: c.MaxPlayers, Spectators: c.MaxSpectators, Audience: c.MaxAudience, Rounds: c.MaxRounds}
	if min(limits.Rooms, limits.Players, limits.Spectators, limits.Audience, limits.Rounds) < 1 {
		return errors.New("each --max flag must be 1 or more")
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen, such as --listen :8081", err)
	}
	defer func() { _ = listener.Close() }() // Serve has closed it, unless it never ran

	db, err := store.Open(ctx, c.Data)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	local, lan := addresses(listener.Addr().(*net.TCPAddr))
	app, err := handlers.New(handlers.Config{Store: db, Games: games(), Log: log, BaseURL: base, LAN: lan, Limits: limits})
	if err != nil {
		return err
	}
	defer app.Close()

	fmt.Print(banner(base, local, lan))
	return serve(ctx, listener, app, log)
}

func serve(ctx context.Context, listener net.Listener, app *handlers.Server, log *slog.Logger) error {
	server := &http.Server{
		Handler:           app,
		ReadHeaderTimeout: 10 * time.Second,
		// Both outlast a request that waits for news. Sockets set their own.
		ReadTimeout:    40 * time.Second,
		WriteTimeout:   40 * time.Second,
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: 32 << 10,
		ErrorLog:       slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	server.RegisterOnShutdown(app.Drain)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
	defer cancel()
	if server.Shutdown(patience) != nil {
		return server.Close()
	}
	return nil
}

func parseBaseURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	u, err := url.Parse(text)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Hostname() == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return nil, fmt.Errorf("--base-url is %q, but must look like https://school.example or https://school.example/games", text)
	}
	return u, nil
}
