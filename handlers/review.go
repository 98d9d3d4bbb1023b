package handlers

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/handlers/internal/paint"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/record"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
	"guessroom/views"
	"guessroom/views/reports"
)

// visit returns the round that the address names, with who is looking at it, and whom at. The seat is -1 if they did not say.
func (s *reportRoutes) visit(c echo.Context, r *room.Room) (record.Round, reports.Visit, error) {
	seat, err := queryInt(c, "seat")
	if err != nil {
		return record.Round{}, reports.Visit{}, err
	}
	round, err := s.archive.Round(c.Request().Context(), r, caller(c), roundNumber(c))
	v := reports.Visit{Seat: rules.Seat(seat), Sight: round.Sight}
	viewer := room.Viewer{Who: caller(c), Focus: view.Focus{Page: true}}
	now := r.Views(viewer)[0]
	isOpenHomework := slices.ContainsFunc(now.Homework, func(hw view.Homework) bool { return hw.Round == round.Number })
	if isOpenHomework && (now.Round == nil || now.Round.Number != round.Number) {
		v.Back.Round, viewer.Round = round.Number, round.Number
		now = r.Views(viewer)[0]
	}
	v.Waiting = now.Round != nil && now.Table.Over
	if now.You != nil {
		v.Viewer = now.You.Seat
	}
	return round, v, err
}

// pastScene returns the scene of a finished game, as a visitor may have it.
func (s *reportRoutes) pastScene(c echo.Context, v reports.Visit, seen view.View) *views.Scene {
	if v.Viewer == rules.Nobody {
		seen = paint.ForOutsiders(seen, s.language(c))
	}
	return &views.Scene{Site: s.siteFor(c), Games: s.config.Games, View: seen}
}

// chosenGame returns the game that the address names. Without a table, it is the latest
// that the followed seat played in, or else the caller.
func chosenGame(c echo.Context, v reports.Visit) (record.Choice, error) {
	table, tableErr := queryInt(c, "table")
	number, numberErr := queryInt(c, "game")
	game := view.GameID{Table: max(0, table), Number: max(0, number)}
	return record.Choice{GameID: game, Seat: cmp.Or(max(v.Seat, rules.Nobody), v.Sight.Own), ForPage: !wantsJSON(c)}, cmp.Or(tableErr, numberErr)
}

// gamesPage lists the games of a round at many tables, or those of one table.
func (s *reportRoutes) gamesPage(c echo.Context, round record.Round, v reports.Visit, table int) error {
	var page []byte
	err := s.archive.ListGames(c.Request().Context(), round, func(games []view.PlayedGame) (err error) {
		page, err = render(reports.Games(s.pastScene(c, v, view.View{Public: round.Room}), round.Played, games, v, table))
		return err
	})
	if err != nil {
		return err
	}
	return sendHTML(c, http.StatusOK, page)
}

func (s *reportRoutes) reviewPage(c echo.Context, r *room.Room) error {
	round, v, err := s.visit(c, r)
	if err != nil {
		return err
	}
	game, err := chosenGame(c, v)
	if err != nil {
		return err
	}
	if round.ManyTables() && c.QueryParam("game") == "" && !wantsJSON(c) {
		return s.gamesPage(c, round, v, game.Table)
	}
	review, err := s.archive.Review(c.Request().Context(), round, game)
	if err != nil {
		return err
	}
	scene := s.pastScene(c, v, view.View{Public: review.Public})
	if wantsJSON(c) {
		return c.JSON(http.StatusOK, api.Review(scene.View, review))
	}
	if _, played := review.Skills[v.Viewer]; v.Seat < 0 && played {
		v.Seat = v.Viewer
	}
	v.Seat = max(v.Seat, rules.Nobody)
	if _, ok := review.Player(v.Seat); !ok && v.Seat != rules.Nobody {
		return rules.Missing.Refuse("no_board", "This room has no player in that seat.")
	}
	scene.MayPlan = caller(c) == sessions.Teachers && !r.Solo()
	return sendPage(c, http.StatusOK, reports.Review(scene, review, v))
}

func (s *reportRoutes) replayPage(c echo.Context, r *room.Room) error {
	round, v, err := s.visit(c, r)
	if err != nil {
		return err
	}
	step, err := queryInt(c, "step")
	if err != nil {
		return err
	}
	if v.Seat < 0 && !v.Sight.All {
		v.Seat = v.Sight.Own
	}
	v.Seat = max(v.Seat, rules.Nobody)
	game, err := chosenGame(c, v)
	if err != nil {
		return err
	}
	replay, err := s.archive.Replay(c.Request().Context(), round, game, step, v.Seat)
	if err != nil {
		return err
	}
	scene := s.pastScene(c, v, replay.View)
	if wantsJSON(c) {
		return c.JSON(http.StatusOK, api.Replay(scene.View, replay.Step, replay.Steps))
	}
	scene.Replaying = true
	return sendPage(c, http.StatusOK, reports.Replay(scene, v, replay.Step, replay.Steps))
}

func (s *reportRoutes) standingsPage(c echo.Context, r *room.Room) error {
	round, v, err := s.visit(c, r)
	if err != nil {
		return err
	}
	standings, err := s.archive.Standings(c.Request().Context(), round)
	switch {
	case err != nil:
		return err
	case wantsJSON(c):
		return c.JSON(http.StatusOK, api.Standings(standings))
	}
	return sendPage(c, http.StatusOK, reports.Standings(s.pastScene(c, v, view.View{Public: standings.Public}), standings))
}
