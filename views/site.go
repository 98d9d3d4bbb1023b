// Package views draws pages and their regions from plain snapshots.
package views

import (
	"net/url"
	"strings"
)

// A Site is where the server lives.
type Site struct {
	Prefix string // of every path; empty, or like "/games"
	Assets string // the path of the folder of static files
	// Origin is the scheme and host at which phones reach the server.
	Origin string
}

// Home returns the path of the home page.
func (s Site) Home() string { return s.Prefix + "/" }

// Room returns the path of a room's page, or of one of its other routes.
func (s Site) Room(id string, route ...string) string {
	return strings.Join(append([]string{s.Prefix, "rooms", id}, route...), "/")
}

// JoinLink returns the address that seats whoever opens it.
func (s Site) JoinLink(key string) string { return s.Origin + s.Prefix + "/join?key=" + key }

// PassLink returns the address that moves a seat to the device that opens it.
func (s Site) PassLink(code string) string {
	return s.Origin + s.Prefix + "/join?pin=" + url.QueryEscape(code)
}

// address returns the home page's address as somebody would type it.
func (s Site) address() string {
	_, host, _ := strings.Cut(s.Origin, "://")
	return host + s.Prefix
}

func (s Site) asset(name string) string { return s.Assets + "/" + name }
