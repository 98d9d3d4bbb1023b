package handlers

import (
	"encoding/json"
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/handlers/internal/export"
	"guessroom/rules"
	"guessroom/sessions/record"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
	"guessroom/views"
	"guessroom/views/reports"
)

// reportRoutes answer for a room's past: results, progress, reviews and replays.
type reportRoutes struct {
	*reception
	archive *record.Archive
}

// reporting bounds the host's reports that are on their way. Anybody else is refused or sent little.
func (s *reportRoutes) reporting(next roomHandler) roomHandler {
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

func (s *reportRoutes) resultsPage(c echo.Context, r *room.Room) error {
	s.renew(c, r)
	var body []byte
	err := s.archive.Report(c.Request().Context(), r, caller(c), func(report record.Report) (err error) {
		if wantsJSON(c) {
			body, err = json.Marshal(api.Results(report.Results))
		} else {
			body, err = render(reports.Results(s.siteFor(c), s.config.Games, report.Results))
		}
		return err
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
	if fromBrowser(c) || withoutWaiting(c) {
		return 2 * time.Second
	}
	return 20 * time.Second
}

// withoutWaiting reports whether the caller wants a report even if skills are missing from it.
func withoutWaiting(c echo.Context) bool { return c.QueryParam("now") != "" }

func (s *reportRoutes) resultsFile(c echo.Context, r *room.Room) error {
	return s.download(c, r, ".csv", "text/csv; charset=utf-8", func(report record.Report) ([]byte, error) {
		return export.CSV(report.Results, report.Skills), nil
	})
}

func (s *reportRoutes) resultsWorkbook(c echo.Context, r *room.Room) error {
	return s.download(c, r, ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", func(report record.Report) ([]byte, error) {
		return export.Workbook(s.language(c), zoneOf(c), s.config.Games.Rulebooks(), report, s.config.Store.Scratch())
	})
}

// download sends a file of results, once it can have every round's skills. A browser that has been
// told to wait is first told that the wait is over, since a download leaves its page as it was.
func (s *reportRoutes) download(c echo.Context, r *room.Room, extension, contentType string, write func(record.Report) ([]byte, error)) error {
	s.renew(c, r)
	var title string
	var file []byte
	page := reports.Wait{Path: s.site.Room(r.ID(), "results"+extension), Back: s.site.Room(r.ID(), "results"), Download: true}
	hasWaited := c.QueryParam("waited") != ""
	err := s.archive.Export(c.Request().Context(), r, caller(c), waitForSkills(c), func(report record.Report) (err error) {
		title, page.RatingProgress, page.Ready = report.Title, report.RatingProgress, report.Complete() || withoutWaiting(c)
		if page.Ready && !hasWaited {
			file, err = write(report)
		}
		return err
	})
	if err != nil {
		return err
	}
	if file == nil {
		return s.sendWait(c, page)
	}
	name := strings.Join(strings.Fields("Guessroom "+title+" "+time.Now().In(zoneOf(c)).Format(time.DateOnly)), " ") + extension
	c.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return c.Blob(http.StatusOK, contentType, file)
}

// sendWait says how far a report's skills have got, and has a browser ask again.
func (s *reportRoutes) sendWait(c echo.Context, page reports.Wait) error {
	switch h := c.Response().Header(); {
	case page.Ready:
		if withoutWaiting(c) {
			page.Path = page.With("now")
		}
		h.Set("Refresh", "0; url="+page.Path)
		return sendPage(c, http.StatusOK, page.Page(s.siteFor(c)))
	case fromBrowser(c):
		h.Set("Refresh", "1; url="+page.With("waited"))
		return sendPage(c, http.StatusServiceUnavailable, page.Page(s.siteFor(c)))
	}
	return rules.NotStored.Refuse("reviewing", "Rounds reviewed so far: %[1]d of %[2]d.", page.Rated, page.Finished)
}

func (s *reportRoutes) progressPage(c echo.Context, r *room.Room) error {
	return s.withProgress(c, r, "progress", func(scene *views.Scene, progress view.Progress) (templ.Component, error) {
		return reports.Progress(scene, progress), nil
	})
}

func (s *reportRoutes) reportsPage(c echo.Context, r *room.Room) error {
	return s.withProgress(c, r, "reports", func(scene *views.Scene, progress view.Progress) (templ.Component, error) {
		pupils, err := s.archive.Reports(c.Request().Context(), r, caller(c), progress)
		return reports.Pupils(scene, pupils), err
	})
}

// withProgress sends the page of a route that draws the caller's Progress, or with ?seat= only one pupil's of that.
func (s *reportRoutes) withProgress(c echo.Context, r *room.Room, route string, draw func(*views.Scene, view.Progress) (templ.Component, error)) error {
	s.renew(c, r)
	seat, err := queryInt(c, "seat")
	if err != nil {
		return err
	}
	progress, err := s.archive.Progress(c.Request().Context(), r, caller(c), waitForSkills(c))
	if err != nil {
		return err
	}
	if !progress.Complete() && !withoutWaiting(c) {
		return s.sendWait(c, reports.Wait{RatingProgress: progress.RatingProgress, Path: s.site.Room(r.ID(), route), Back: s.site.Room(r.ID()), Seat: max(0, seat)})
	}
	if seat >= 0 {
		progress = progress.Only(rules.Seat(seat))
	}
	seen, err := r.View(caller(c), view.Focus{})
	if err != nil {
		return err
	}
	page, err := draw(s.scene(c, seen), progress)
	if err != nil {
		return err
	}
	return sendPage(c, http.StatusOK, page)
}
