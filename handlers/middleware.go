package handlers

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/limit"
	"guessroom/sessions"
	"guessroom/views"
)

func contentSecurityPolicy(framers []string) string {
	inline := sha256.Sum256([]byte(views.InlineScript))
	return "default-src 'none'; script-src 'self' 'sha256-" + base64.StdEncoding.EncodeToString(inline[:]) + "'; " +
		"style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; " +
		"frame-ancestors " + cmp.Or(strings.Join(framers, " "), "'none'")
}

func secureHeaders(framers []string) echo.MiddlewareFunc {
	policy := contentSecurityPolicy(framers)
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			h := c.Response().Header()
			h.Set("Content-Security-Policy", policy)
			h.Set("X-Content-Type-Options", "nosniff")
			// Under no-referrer, a browser on plain HTTP sends "Origin: null" with
			// our own forms, and the cross-site check would refuse them.
			h.Set("Referrer-Policy", "same-origin")
			h.Set("Cache-Control", "no-store")
			return next(c)
		}
	}
}

func recoverPanics(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error { return recovering(func() error { return next(c) }) }
}

// recovering turns a panic into an error.
func recovering(work func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	return work()
}

func (s *Server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		began := time.Now()
		err := next(c)
		if err != nil {
			c.Error(err)
		}
		route, status := strings.TrimPrefix(c.Path(), s.site.Prefix), c.Response().Status
		if err == nil && !c.Response().Committed { // the connection was taken over
			status = http.StatusSwitchingProtocols
		}
		s.config.Observe(route, status, time.Since(began))
		return nil
	}
}

func (s *Server) countReplies(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Writer = limit.CountWrites(c.Response().Writer, s.limits.Unread)
		return next(c)
	}
}

func (s *Server) checkOrigin(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		s.guard.HeedProxy(c.Request())
		if err := s.guard.Check(c.Request()); err != nil {
			return err
		}
		return next(c)
	}
}

// While the server has more to do than it can, it turns new work away and holds everybody
// to a person's pace, so that those who are playing go on.

func (s *Server) overloaded() bool { return s.config.Overloaded != nil && s.config.Overloaded() }

func (s *Server) refuseUnderOverload(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if s.overloaded() {
			return limit.Overloaded()
		}
		return next(c)
	}
}

// checkPace refuses, under overload, a caller who asks faster than a person.
func (s *Server) checkPace(who sessions.ID) error {
	if !s.overloaded() {
		return nil
	}
	return s.limits.CountBrowser(limit.RequestUnderOverload, string(who))
}
