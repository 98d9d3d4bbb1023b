package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"

	"guessroom/handlers"
	"guessroom/sessions/store"
)

// Run serves until the context ends.
func (c *serveCommand) Run(ctx context.Context, data folder, unknown misspelt) (err error) {
	config, err := c.configure()
	if err != nil {
		return err
	}
	config.Catalogues, err = readCatalogues(data)
	if err != nil {
		return err
	}
	secure, err := c.newHTTPS(data, config.Log)
	if err != nil {
		return err
	}
	// The folder comes before the ports, so that a second server is told the real trouble.
	config.Store, err = store.Open(ctx, string(data), config.Log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, config.Store.Close()) }()
	config.Store.KeepReserve()

	ports := ports{log: config.Log}
	defer ports.close()
	site, redirect, metrics := ports.open(ctx, "--listen", c.Listen), ports.open(ctx, "--redirect-listen", c.RedirectListen), ports.open(ctx, "--metrics", c.Metrics)
	if ports.err != nil {
		return ports.err
	}

	at := locate(site.address(), secure != nil)
	config.LAN = at.lan
	if config.BaseURL == nil && c.Domain != "" {
		config.BaseURL = publicURL("https", net.JoinHostPort(c.Domain, strconv.Itoa(site.address().Port)), "")
	}
	watch := newMonitor(metrics != nil, config.Log)
	config.Observe = watch.observer(ctx)
	config.Overloaded = watchLoad(ctx, config.Log).overloaded.Load
	app, err := handlers.New(config)
	if err != nil {
		return err
	}
	defer app.Close()

	site.Handler = app
	site.RegisterOnShutdown(app.Drain)
	if secure != nil {
		secure.protect(site, redirect, config.BaseURL)
		go secure.prepare(config.BaseURL)
	}
	if metrics != nil {
		metrics.Handler, metrics.WriteTimeout = watch.handler(app, config.Store), 0 // a profile takes as long as it is asked to
	}
	defer at.publish(data, config.Log)()

	c.announce(config, data, site.address(), unknown)
	fmt.Print(at.banner(config.BaseURL, metrics))
	return ports.serve(ctx)
}
