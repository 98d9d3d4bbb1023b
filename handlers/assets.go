package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

func (s *Server) asset(c echo.Context) error {
	file, ok := s.files.ByName[c.Param("*")]
	if !ok {
		return echo.ErrNotFound
	}
	h := c.Response().Header()
	// A page from before an upgrade asks under the old hash. It gets today's
	// file, which must not be kept under that name.
	if c.Param("hash") == s.files.Hash {
		h.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	h.Set("Vary", "Accept-Encoding")
	if takesGzip(c) {
		h.Set("Content-Encoding", "gzip")
		return c.Blob(http.StatusOK, file.Type, file.Gzipped())
	}
	return c.Blob(http.StatusOK, file.Type, file.Body)
}
