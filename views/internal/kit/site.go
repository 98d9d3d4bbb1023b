package kit

import (
	"cmp"
	"net/url"
	"strings"
	"time"

	"guessroom/views/locale"
)

// A Site is the server as one viewer reaches it.
type Site struct {
	Prefix string // begins every path, and is empty or like "/games"
	Assets string // the path of the folder of static files
	// Origin is the scheme and host at which phones reach the server.
	Origin string
	// Framable is set if some other site may put the pages in a frame.
	Framable bool
	// Language is the viewer's, or nil for English.
	*locale.Language
	// Zone is the viewer's, or nil for the server's.
	Zone *time.Location
	// Picker is nil unless a whole page is being drawn.
	Picker *Picker
}

// A Picker leads to the same page in other languages.
type Picker struct {
	Languages []*locale.Language
	Page      url.URL // the address at which a GET fetches the page
}

// Link returns the page's address in a language.
func (p *Picker) Link(l *locale.Language) string {
	query := p.Page.Query()
	query.Set("lang", l.Tag())
	return p.Page.EscapedPath() + "?" + query.Encode()
}

// Day writes the date that an instant has for the viewer.
func (s Site) Day(at time.Time) string { return s.Date(at.In(cmp.Or(s.Zone, time.Local))) }

// Home returns the path of the home page.
func (s Site) Home() string { return s.Prefix + "/" }

// HomeAddress returns the home page's address as somebody would type it.
func (s Site) HomeAddress() string {
	_, host, _ := strings.Cut(s.Origin, "://")
	return host + s.Prefix
}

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
