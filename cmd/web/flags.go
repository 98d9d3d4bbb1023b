package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/net/idna"

	"guessroom/handlers"
	"guessroom/sessions"
	"guessroom/views"
)

// classesAreKept is over a year, so that no holiday deletes a class.
const classesAreKept = 400 * 24 * time.Hour

type serveCommand struct {
	Listen       string `placeholder:"ADDRESS" help:"Where to serve (default :8080, or :443 with HTTPS)."`
	HostPassword string `placeholder:"TEXT" help:"Let only those who know this host a room."`
	Retain       string `placeholder:"DAYS" help:"Delete rooms that have not been used for so long (default 400 with a class list, and else 90; 0 keeps them)."`

	Domain         string `group:"HTTPS" placeholder:"NAME" help:"Serve HTTPS for this domain, with a free certificate. This accepts the terms of its authority."`
	ACMEEmail      string `group:"HTTPS" name:"acme-email" placeholder:"EMAIL" help:"A contact to give the authority."`
	ACMEDirectory  string `group:"HTTPS" name:"acme-directory" default:"${authority}" placeholder:"URL" help:"The authority (default Let's Encrypt)."`
	TLSCert        string `group:"HTTPS" placeholder:"FILE" help:"Serve HTTPS with your own certificate chain, in PEM."`
	TLSKey         string `group:"HTTPS" placeholder:"FILE" help:"The key of --tls-cert, in PEM."`
	RedirectListen string `group:"HTTPS" placeholder:"ADDRESS" help:"Where to redirect HTTP from, or off (default :80 when serving on 443)."`

	BaseURL      string   `group:"Proxy" placeholder:"URL" help:"The address that players use. A path in it is the prefix of every route."`
	TrustedProxy []string `group:"Proxy" placeholder:"IP" help:"Believe X-Forwarded headers from these addresses or ranges."`

	EmbedOrigin []string `placeholder:"URL" help:"Let these sites, such as https://school.example, put Guessroom in a frame."`

	Metrics   string     `group:"Watching" placeholder:"ADDRESS" help:"Serve /metrics and /debug/pprof here, such as 127.0.0.1:9090."`
	LogFormat string     `group:"Watching" enum:"text,json" default:"text" help:"text or json."`
	LogLevel  slog.Level `group:"Watching" default:"info" help:"debug, info, warn or error."`

	MaxRooms      int `group:"Limits" default:"${rooms}" help:"Rooms stored on the server."`
	MaxPlayers    int `group:"Limits" default:"${players}" help:"Players in a room."`
	MaxSpectators int `group:"Limits" default:"${spectators}" help:"Spectators connected to a room."`
	MaxAudience   int `group:"Limits" default:"${audience}" help:"Spectators connected to the whole server."`
	MaxRounds     int `group:"Limits" default:"${rounds}" help:"Rounds in a lesson. A room holds 15 times as many."`
	MaxStorage    int `group:"Limits" default:"${storage}" help:"MiB that the database may take."`
	MaxMemory     int `group:"Limits" default:"${memory}" help:"MiB that the rooms in memory may take."`
}

func defaults() kong.Vars {
	return kong.Vars{
		"rooms": strconv.Itoa(sessions.DefaultRooms), "players": strconv.Itoa(sessions.DefaultPlayers), "rounds": strconv.Itoa(sessions.DefaultRounds),
		"spectators": strconv.Itoa(sessions.DefaultSpectators), "audience": strconv.Itoa(sessions.DefaultAudience),
		"storage": strconv.Itoa(sessions.DefaultStorage), "memory": strconv.Itoa(sessions.DefaultMemory),
		"authority": autocert.DefaultACMEDirectory,
	}
}

func (c *serveCommand) https() bool { return c.Domain != "" || c.TLSCert != "" }

// configure checks the flags, fills in the defaults that depend on others, and
// returns what they say of the app.
func (c *serveCommand) configure() (config handlers.Config, err error) {
	config = handlers.Config{Games: views.AllGames(), Log: c.logger(), HostPassword: c.HostPassword}
	config.Limits = sessions.Limits{Rooms: c.MaxRooms, Players: c.MaxPlayers, Spectators: c.MaxSpectators, Audience: c.MaxAudience, Rounds: c.MaxRounds, Storage: c.MaxStorage, Memory: c.MaxMemory}
	for name, most := range map[string]int{"rooms": c.MaxRooms, "players": c.MaxPlayers, "spectators": c.MaxSpectators, "audience": c.MaxAudience, "rounds": c.MaxRounds, "storage": c.MaxStorage, "memory": c.MaxMemory} {
		if most < 1 {
			return config, fmt.Errorf("--max-%s must be 1 or more", name)
		}
	}
	switch {
	case c.MaxPlayers > sessions.MostPlayers:
		return config, fmt.Errorf("--max-players can be at most %d", sessions.MostPlayers)
	case (c.TLSCert == "") != (c.TLSKey == ""):
		return config, errors.New("--tls-cert and --tls-key go together; give both")
	case !c.https() && c.RedirectListen != "":
		return config, errors.New("--redirect-listen needs HTTPS to redirect to; add --domain or --tls-cert")
	case c.HostPassword != "" && strings.TrimSpace(c.HostPassword) == "":
		return config, errors.New("--host-password is only spaces; choose a real one, or leave it out")
	}
	c.Domain, err = parseDomain(c.Domain)
	if err != nil {
		return config, err
	}
	if c.Retain == "" {
		c.Retain, config.Limits.RetainClass = "90", classesAreKept
	}
	config.Limits.Retain, err = parseRetain(c.Retain)
	if err != nil {
		return config, err
	}
	config.Proxies, err = parseProxies(c.TrustedProxy)
	if err != nil {
		return config, err
	}
	config.EmbedOrigins, err = parseOrigins(c.EmbedOrigin)
	if err != nil {
		return config, err
	}
	config.BaseURL, err = parseBaseURL(c.BaseURL)
	if err != nil {
		return config, err
	}
	if base := config.BaseURL; base != nil && c.https() && (base.Scheme != "https" || base.Hostname() != cmp.Or(c.Domain, base.Hostname())) {
		return config, fmt.Errorf("--base-url is %s, which is not where HTTPS is served; leave it out, or start it with https://%s", base, c.Domain)
	}
	c.defaultAddresses()
	return config, nil
}

// announce logs how the server is set up, and what is allowed but looks like a slip.
func (c *serveCommand) announce(config handlers.Config, data folder, listen net.Addr, unknown misspelt) {
	if unknown != nil {
		config.Log.Warn("these variables are no flag's, and are ignored; guessroom --help lists the real ones", "variables", strings.Join(unknown, " "))
	}
	if slices.ContainsFunc(config.Proxies, func(p netip.Prefix) bool { return p.Bits() == 0 }) {
		config.Log.Warn("--trusted-proxy trusts everybody, so a caller can dodge the limits by address; name only the proxy")
	}
	config.Log.Info("started", "version", release(), "listen", listen.String(), "data", string(data), "anyone_may_host", c.HostPassword == "", "retain", c.Retain)
}

func (c *serveCommand) defaultAddresses() {
	if !c.https() {
		c.Listen = cmp.Or(c.Listen, ":8080")
		return
	}
	c.Listen = cmp.Or(c.Listen, ":443")
	switch host, port, _ := net.SplitHostPort(withColon(c.Listen)); { // listening reports a bad one
	case c.RedirectListen == "off":
		c.RedirectListen = ""
	case c.RedirectListen == "" && port == "443":
		c.RedirectListen = net.JoinHostPort(host, "80")
	}
}

func (c *serveCommand) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

func parseDomain(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	name, err := idna.Lookup.ToASCII(strings.TrimSuffix(text, "."))
	if err != nil || !strings.Contains(strings.Trim(name, "."), ".") || net.ParseIP(name) != nil {
		return "", fmt.Errorf("--domain is %q, but must be just a name, such as games.school.example", text)
	}
	return name, nil
}

// parseRetain takes days, as 90 or 90d, or a duration such as 12h. It takes no m
// alone, which could as well be meant for months.
func parseRetain(text string) (time.Duration, error) {
	const day, most = 24 * time.Hour, 36_500
	if days, err := strconv.Atoi(strings.TrimSuffix(text, "d")); err == nil && days >= 0 && days <= most {
		return time.Duration(days) * day, nil
	}
	if span, err := time.ParseDuration(text); err == nil && span >= 0 && strings.ContainsAny(text, "hs") {
		return span, nil
	}
	return 0, fmt.Errorf("--retain is %q, but must be a number of days such as 90, hours such as 12h, or 0 to keep rooms", text)
}

func parseProxies(texts []string) (proxies []netip.Prefix, err error) {
	for _, text := range texts {
		text = strings.TrimSpace(text)
		network, err := netip.ParsePrefix(text)
		if ip, notOne := netip.ParseAddr(text); notOne == nil {
			network, err = ip.Unmap().Prefix(ip.Unmap().BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxy is %q, but must be an address such as 127.0.0.1, or a range such as 172.17.0.0/16", text)
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

// plainHost is all that a Content-Security-Policy can name, but for its wildcards.
var plainHost = regexp.MustCompile(`^[a-z0-9-]+(\.[a-z0-9-]+)*(:\d{1,5})?$`)

func parseOrigins(texts []string) (origins []string, err error) {
	for _, text := range texts {
		u, err := parseBaseURL(strings.TrimSpace(text))
		if err != nil || u == nil || u.Path != "" || !plainHost.MatchString(u.Host) {
			return nil, fmt.Errorf("--embed-origin is %q, but each site must be just a scheme and a host, such as https://www.school.example, with commas between them", text)
		}
		origins = append(origins, u.String())
	}
	return origins, nil
}

var plainPath = regexp.MustCompile(`^[\w/.~-]*$`)

// parseBaseURL writes the origin as a browser would, which is what it is compared with.
func parseBaseURL(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	u, err := url.Parse(text)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Hostname() == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "" || !plainPath.MatchString(u.EscapedPath()) {
		return nil, fmt.Errorf("--base-url is %q, but must look like https://school.example or https://school.example/games", text)
	}
	return publicURL(u.Scheme, strings.ToLower(u.Host), u.Path), nil
}

func publicURL(scheme, host, prefix string) *url.URL {
	usual := map[string]string{"http": ":80", "https": ":443"}[scheme]
	return &url.URL{Scheme: scheme, Host: strings.TrimSuffix(host, usual), Path: strings.TrimSuffix(path.Clean("/"+prefix), "/")}
}
