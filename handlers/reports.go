package handlers

import (
	"encoding/json"
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/handlers/internal/export"
	"guessroom/rules"
	"guessroom/sessions/record"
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

// build returns what a host's report is made into. It holds the report no longer than that takes.
func (s *Server) build(c echo.Context, r *room.Room, wait time.Duration, from func(record.Report) ([]byte, error)) (built []byte, err error) {
	s.renew(c, r)
	err = s.archive.Report(c.Request().Context(), r, caller(c), wait, func(report record.Report) (err error) {
		built, err = from(report)
		return err
	})
	return built, err
}

func (s *Server) resultsPage(c echo.Context, r *room.Room) error {
	body, err := s.build(c, r, 0, func(report record.Report) ([]byte, error) {
		if wantsJSON(c) {
			return json.Marshal(api.Results(report.Results))
		}
		return render(reports.Results(s.siteFor(c), s.config.Games, report.Results))
	})
	switch {
	case err != nil:
		return err
	case wantsJSON(c):
		return c.JSONBlob(http.StatusOK, append(body, '\n'))
	}
	return sendHTML(c, http.StatusOK, body)
}

// waitForSkills is how long a request waits for rounds to be rated. A browser is soon told how far that has got.
func waitForSkills(c echo.Context) time.Duration {
	if fromBrowser(c) {
		return 2 * time.Second
	}
	return 20 * time.Second
}

func (s *Server) resultsFile(c echo.Context, r *room.Room) error {
	return s.download(c, r, ".csv", "text/csv; charset=utf-8", func(report record.Report) ([]byte, error) {
		return export.CSV(report.Results, report.Skills), nil
	})
}

func (s *Server) resultsWorkbook(c echo.Context, r *room.Room) error {
	return s.download(c, r, ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", func(report record.Report) ([]byte, error) {
		return export.Workbook(s.language(c), s.config.Games.Rulebooks(), report, s.config.Store.Scratch())
	})
}

// download sends a file of results, once it can have every round's skills.
func (s *Server) download(c echo.Context, r *room.Room, extension, contentType string, write func(record.Report) ([]byte, error)) error {
	var title string
	file, err := s.build(c, r, waitForSkills(c), func(report record.Report) ([]byte, error) {
		if !report.Complete() {
			return nil, rules.NotStored.Refuse("reviewing", "Rounds reviewed so far: %[1]d of %[2]d. The download starts by itself when all are.", report.Rated, report.Finished)
		}
		title = report.Title
		return write(report)
	})
	if err != nil {
		return err
	}
	name := strings.Join(strings.Fields("Guessroom "+title+" "+time.Now().Format(time.DateOnly)), " ") + extension
	c.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return c.Blob(http.StatusOK, contentType, file)
}

func (s *Server) progressPage(c echo.Context, r *room.Room) error {
	s.renew(c, r)
	progress, err := s.archive.Progress(c.Request().Context(), r, caller(c), waitForSkills(c))
	if err != nil {
		return err
	}
	if !progress.Complete() {
		c.Response().Header().Set("Refresh", "2")
	}
	seen, err := r.View(caller(c), view.Focus{})
	if err != nil {
		return err
	}
	return sendPage(c, http.StatusOK, reports.Progress(s.scene(c, seen), progress))
}
