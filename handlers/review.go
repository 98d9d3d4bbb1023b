package handlers

import (
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"guessroom/rules"
	"guessroom/sessions/room"
	"guessroom/views"
)

// roundNumber returns 0, which no round has, for anything but a number.
func roundNumber(c echo.Context) int {
	n, _ := strconv.Atoi(c.Param("n"))
	return n
}

// visit says who is looking, and whom at. The seat is -1 if they did not say.
func visit(c echo.Context, r *room.Room) (views.Visit, error) {
	seat, err := queryInt(c, "seat")
	now := r.Views(caller(c))[0]
	v := views.Visit{Seat: rules.Seat(seat), Waiting: now.Round != nil && now.Round.Over}
	if now.You != nil {
		v.Viewer = now.You.Seat
	}
	return v, err
}

func (s *Server) review(c echo.Context, r *room.Room, number int) (*views.Review, error) {
	review, err := r.Review(c.Request().Context(), number)
	if err != nil {
		return nil, err
	}
	return &views.Review{Scene: s.scene(c, room.View{Public: review.Public}), Review: review.Review}, nil
}

func (s *Server) reviewPage(c echo.Context, r *room.Room) error {
	v, err := visit(c, r)
	if err != nil {
		return err
	}
	review, err := s.review(c, r, roundNumber(c))
	if err != nil {
		return err
	}
	if wantsJSON(c) {
		return c.JSON(http.StatusOK, reviewJSON{viewJSON: toJSON(review.View), Review: review.Findings})
	}
	if _, played := review.Skills[v.Viewer]; v.Seat < 0 && played {
		v.Seat = v.Viewer
	}
	v.Seat = max(v.Seat, rules.Nobody)
	if _, ok := review.Player(v.Seat); !ok && v.Seat != rules.Nobody {
		return rules.Missing.Refuse("no_board", "This room has no player in that seat.")
	}
	review.Visit = v
	return sendPage(c, http.StatusOK, views.ReviewPage(*review))
}

func (s *Server) replayPage(c echo.Context, r *room.Room) error {
	v, err := visit(c, r)
	if err != nil {
		return err
	}
	step, err := queryInt(c, "step")
	if err != nil {
		return err
	}
	v.Seat = max(v.Seat, rules.Nobody)
	replay, err := r.Replay(c.Request().Context(), roundNumber(c), step, v.Seat)
	if err != nil {
		return err
	}
	if wantsJSON(c) {
		reply := replayJSON{viewJSON: toJSON(replay.View), Step: replay.Step, Steps: replay.Steps}
		reply.You = nil // the hand is the followed seat's, not the caller's
		return c.JSON(http.StatusOK, reply)
	}
	scene := views.Scene{Site: s.siteFor(c), Games: s.config.Games, View: replay.View, Replaying: true}
	return sendPage(c, http.StatusOK, views.ReplayPage(scene, v, replay.Step, replay.Steps))
}
