package handlers

import (
	"context"
	"fmt"
	"strconv"
	"sync"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/form"
	"guessroom/handlers/internal/hub"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
	"guessroom/sessions/room"
	"guessroom/sessions/teacher"
	"guessroom/views/locale"
)

// A performer carries actions out, whichever way they have come.
type performer struct {
	actions  map[string]action // an action is named by its route in a room
	accounts *teacher.Accounts
	hub      *hub.Hub
}

func newPerformer(languages locale.Languages, accounts *teacher.Accounts, pages *hub.Hub) *performer {
	vocabulary := sync.OnceValue(func() names.Vocabulary { return vocabularyOf(languages) })
	control := func(f form.Fields) (room.Command, error) {
		order, err := f.Order()
		order.Vocabulary = vocabulary
		return order, err
	}
	actions := map[string]action{"moves": makeMove, "rounds": startRound, "controls": control, "team": chooseTeam}
	return &performer{actions: actions, accounts: accounts, hub: pages}
}

// An action reads the command of a request that changes a room. A POST and a message on a
// page's socket both come to one.
type action func(form.Fields) (room.Command, error)

func makeMove(f form.Fields) (room.Command, error) {
	aim, err := f.Aim()
	return room.Move{Round: aim.Round, Name: f.Word("move"), Value: f.Code("value"), Turn: f["turn"]}, err
}

func chooseTeam(f form.Fields) (room.Command, error) {
	team, _ := strconv.Atoi(f.Word("value")) // 0 is refused
	return room.ChooseTeam{Team: team}, nil
}

func startRound(f form.Fields) (room.Command, error) { return f.Start() }

// vocabularyOf knows a register's headings in every language, whichever its teacher reads.
func vocabularyOf(languages locale.Languages) names.Vocabulary {
	vocabulary := names.NewVocabulary()
	for _, l := range languages.All() {
		vocabulary.Learn(l.Briefly())
	}
	return vocabulary
}

// requestOf returns whom an HTTP request's command comes from.
func requestOf(c echo.Context) room.Request {
	return room.Request{Who: caller(c), Key: c.Request().Header.Get("Idempotency-Key"), FromPage: fromBrowser(c)}
}

// perform runs the action of a route. A form that says which drawing of it was sent has all its fields for its key.
func (p *performer) perform(r *room.Room, route string, request room.Request, f form.Fields) (room.Outcome, error) {
	if f[form.Drawn] != "" {
		request.Key = fmt.Sprintf("%q", f)
	}
	command, err := p.actions[route](f)
	if err != nil {
		return room.Outcome{}, err
	}
	outcome, err := r.Do(request, command)
	if err != nil {
		return outcome, err
	}
	if change := outcome.Teachers; change != nil {
		return outcome, p.changeTeachersOf(r, change.Username, change.Add)
	}
	if seat := r.Seat(request.Who); seat != rules.Nobody { // spectators hold no seat
		p.hub.Moved(r.ID(), int(seat))
	}
	return outcome, nil
}

// changeTeachersOf ends a room's cover links when a teacher is removed, since they may have made one.
func (p *performer) changeTeachersOf(r *room.Room, username string, add bool) error {
	err := p.accounts.ChangeTeachers(context.Background(), r.ID(), username, add)
	if err != nil || add {
		return err
	}
	p.hub.Signal(r.ID(), true) // which closes their pages
	_, err = r.Do(room.Request{Who: sessions.Teachers}, room.Order{Action: "end_cover"})
	return err
}
