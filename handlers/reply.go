package handlers

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"mime"
	"strconv"
	"strings"
	"sync"

	"github.com/a-h/templ"
	"github.com/klauspost/compress/gzip"
	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/hub"
	"guessroom/handlers/internal/paint"
	"guessroom/views"
)

// sendPage renders before it writes, so that a failure can still be reported.
func sendPage(c echo.Context, status int, page templ.Component) error {
	buffer := templ.GetBuffer()
	defer templ.ReleaseBuffer(buffer)
	if err := page.Render(context.Background(), buffer); err != nil {
		return err
	}
	return sendHTML(c, status, buffer.Bytes())
}

// sendFrame sends a region that belongs to no version of a room.
func sendFrame(c echo.Context, status int, region views.Region) error {
	rendered, err := paint.Render(region)
	if err != nil {
		return err
	}
	return sendHTML(c, status, hub.AppendFrame(nil, hub.Stamp{}, rendered))
}

// worthPacking is the length from which HTML is compressed.
const worthPacking = 1000

// packers are large, so none is held while a slow client is written to.
var packers = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // it fails only for an unknown level
	return w
}}

// takesGzip is false where gzip is not named, or has a weight of 0.
func takesGzip(c echo.Context) bool {
	for coding := range strings.SplitSeq(c.Request().Header.Get("Accept-Encoding"), ",") {
		if name, parameters, _ := mime.ParseMediaType(coding); name == "gzip" {
			weight, _ := strconv.ParseFloat(cmp.Or(parameters["q"], "1"), 64) // a malformed one is 0
			return weight > 0
		}
	}
	return false
}

// sendHTML needs no Vary header, since nothing may cache what it sends.
func sendHTML(c echo.Context, status int, html []byte) error {
	if len(html) < worthPacking || !takesGzip(c) {
		return c.HTMLBlob(status, html)
	}
	packed, w := templ.GetBuffer(), packers.Get().(*gzip.Writer)
	defer templ.ReleaseBuffer(packed)
	w.Reset(packed)
	_, err := w.Write(html)
	err = errors.Join(err, w.Close())
	packers.Put(w)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Content-Encoding", "gzip")
	return c.HTMLBlob(status, packed.Bytes())
}

// render draws a page that is to be sent later.
func render(page templ.Component) ([]byte, error) {
	var html bytes.Buffer
	err := page.Render(context.Background(), &html)
	return html.Bytes(), err
}
