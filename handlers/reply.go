package handlers

import (
	"bytes"
	"context"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"guessroom/handlers/hub"
	"guessroom/sessions/room"
	"guessroom/views"
)

func wantsJSON(c echo.Context) bool {
	return strings.Contains(strings.ToLower(c.Request().Header.Get("Accept")), echo.MIMEApplicationJSON)
}

// wantsFrame reports whether a page's script is asking, for regions to swap in.
func wantsFrame(c echo.Context) bool { return c.Request().Header.Get("HX-Request") == "true" }

// sendPage renders before it writes, so that a failure can still be reported.
func sendPage(c echo.Context, status int, page templ.Component) error {
	html, err := render(page)
	if err != nil {
		return err
	}
	return c.HTMLBlob(status, html)
}

func sendFrame(c echo.Context, status int, stamp hub.Stamp, regions ...views.Region) error {
	rendered, err := renderRegions(regions)
	if err != nil {
		return err
	}
	return c.HTMLBlob(status, hub.Frame(stamp, rendered))
}

func render(component templ.Component) ([]byte, error) {
	buffer := templ.GetBuffer()
	defer templ.ReleaseBuffer(buffer)
	err := component.Render(context.Background(), buffer)
	return bytes.Clone(buffer.Bytes()), err
}

func renderRegions(regions []views.Region) ([]hub.Region, error) {
	rendered := make([]hub.Region, len(regions))
	for i, r := range regions {
		html, err := render(r.Element)
		if err != nil {
			return nil, err
		}
		parts, err := renderRegions(r.Parts)
		if err != nil {
			return nil, err
		}
		rendered[i] = hub.Region{ID: r.ID, HTML: html, Parts: parts}
	}
	return rendered, nil
}

func stamp(v room.View) hub.Stamp {
	return hub.Stamp{Version: v.Version, Due: v.Timer().Due, Span: v.Timer().Span}
}
