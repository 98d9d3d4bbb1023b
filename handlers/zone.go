package handlers

import (
	"time"

	"github.com/labstack/echo/v4"
)

// zoneCookie is set by a page's script.
const zoneCookie = "guessroom_zone"

// zoneOf returns the caller's time zone, or else the server's.
func zoneOf(c echo.Context) *time.Location {
	if cookie, err := c.Cookie(zoneCookie); err == nil {
		if zone, err := time.LoadLocation(cookie.Value); err == nil {
			return zone
		}
	}
	return time.Local
}
