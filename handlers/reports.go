package handlers

import (
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/handlers/internal/export"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
	"guessroom/views/reports"
)

// reporting bounds the host's reports that are on their way. Anybody else is refused or sent little.
func (s *Server) reporting(next roomHandler) roomHandler {
	return func(c echo.Context, r *room.Room) error {
		if r.Seat(caller(c)) != view.Host {
			return next(c, r)
		}
		reports := s.limits.Reports
		if r.Solo() {
			reports = s.limits.PracticeReports
		}
		release, err := reports.Acquire(r.ID())
		if err != nil {
			return err
		}
		defer release()
		return next(c, r)
	}
}

func (s *Server) resultsPage(c echo.Context, r *room.Room) error {
	s.renew(c, r)
	results, err := r.Results(caller(c))
	if err != nil {
		return err
	}
	if wantsJSON(c) {
		return c.JSON(http.StatusOK, api.Results(results))
	}
	return sendPage(c, http.StatusOK, reports.Results(s.siteFor(c), s.config.Games, results))
}

func (s *Server) reviewedResults(c echo.Context, r *room.Room) (view.Results, view.Skills, error) {
	s.renew(c, r)
	results, err := r.Results(caller(c))
	if err != nil {
		return view.Results{}, nil, err
	}
	rated, err := s.archive.Skills(c.Request().Context(), r.ID(), results.Rounds)
	return results, rated, err
}

func (s *Server) resultsFile(c echo.Context, r *room.Room) error {
	results, rated, err := s.reviewedResults(c, r)
	if err != nil {
		return err
	}
	return sendResults(c, results, ".csv", "text/csv; charset=utf-8", export.CSV(results, rated))
}

func (s *Server) resultsWorkbook(c echo.Context, r *room.Room) error {
	results, rated, err := s.reviewedResults(c, r)
	if err != nil {
		return err
	}
	file, err := export.Workbook(s.language(c), s.config.Games.Rulebooks(), results, rated)
	if err != nil {
		return err
	}
	return sendResults(c, results, ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", file)
}

func sendResults(c echo.Context, results view.Results, extension, contentType string, file []byte) error {
	name := strings.Join(strings.Fields("Guessroom "+results.Title+" "+time.Now().Format(time.DateOnly)), " ") + extension
	c.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return c.Blob(http.StatusOK, contentType, file)
}

func (s *Server) progressPage(c echo.Context, r *room.Room) error {
	s.renew(c, r)
	progress, err := s.archive.Progress(c.Request().Context(), r, caller(c))
	if err != nil {
		return err
	}
	seen, err := r.View(caller(c), view.Focus{})
	if err != nil {
		return err
	}
	return sendPage(c, http.StatusOK, reports.Progress(s.scene(c, seen), progress))
}
