package handlers

import (
	"context"
	"fmt"
	"strconv"
	"strings"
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
	plans    *teacher.Plans
	hub      *hub.Hub
}

func newPerformer(languages locale.Languages, accounts *teacher.Accounts, plans *teacher.Plans, pages *hub.Hub) *performer {
	vocabulary := sync.OnceValue(func() names.Vocabulary { return vocabularyOf(languages) })
	control := func(f form.Fields) (room.Command, error) {
		order, err := f.Order()
		order.Vocabulary = vocabulary
		return order, err
	}
	actions := map[string]action{"moves": makeMove, "rounds": startRound, "controls": control, "team": chooseTeam}
	return &performer{actions: actions, accounts: accounts, plans: plans, hub: pages}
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

// An asker is whom a command comes from, with what says which plans they can name.
type asker struct {
	room.Request
	signIn   sessions.ID
	language *locale.Language
}

// askerOf returns whom an HTTP request's command comes from.
func (s *reception) askerOf(c echo.Context) asker {
	request := room.Request{Who: caller(c), Key: c.Request().Header.Get("Idempotency-Key"), FromPage: fromBrowser(c)}
	return asker{request, signInToken(c).ID(), s.language(c)}
}

// perform runs the action of a route. A form that says which drawing of it was sent has all its fields for its key.
func (p *performer) perform(r *room.Room, route string, request asker, f form.Fields) (room.Outcome, error) {
	if f[form.Drawn] != "" {
		request.Key = fmt.Sprintf("%q", f)
	}
	command, err := p.actions[route](f)
	if err != nil {
		return room.Outcome{}, err
	}
	if order, ok := command.(room.Order); ok && order.NamesPlan() && r.CheckHost(request.Who) == nil {
		command, err = p.withPlan(order, request)
		if err != nil {
			return room.Outcome{}, err
		}
	}
	outcome, err := r.Do(request.Request, command)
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

// withPlan gives an order the plan that it names.
func (p *performer) withPlan(order room.Order, from asker) (room.Order, error) {
	t, err := p.accounts.Holding(context.Background(), from.signIn)
	if err != nil {
		return order, err
	}
	plan, err := findPlan(context.Background(), p.plans, t, from.language, strings.TrimSpace(order.Value))
	order.Plan = &plan.Plan
	return order, err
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
