package handlers

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"
	"maps"
	"regexp"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"guessroom/handlers/internal/form"
	"guessroom/handlers/internal/hub"
	"guessroom/handlers/internal/paint"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/views"
	"guessroom/views/locale"
)

// A message on a page's socket is a line with the request's key and the action's
// route, and then what the body of the POST would be:
//
//	k7f3a9 moves
//	move=guess&turn=1.2.0&value=0123

var messageHead = regexp.MustCompile(`^([\w-]{1,64}) (\w{1,32})\n$`)

const (
	longestHead = 128
	// Every socket may be in the middle of a small message, but only so many of a
	// larger one. That bounds the memory of those that trickle in.
	smallMessage = 2 << 10
	// These are twice a seat's allowance, so they stop only what that does not
	// count, such as a spectator's messages or one that is sent again.
	messagesPerSecond = 40
	messagesAtOnce    = 600
)

func (s *Server) listener(p livePage) hub.Listener {
	allowance := rate.NewLimiter(messagesPerSecond, messagesAtOnce)
	return func(message io.Reader) hub.Answer {
		began := time.Now()
		body := bufio.NewReaderSize(message, longestHead)
		key, route := readHead(body)
		_, known := s.performer.actions[route]
		known = known || route == callsRoute
		var answer hub.Answer
		err := recovering(func() (err error) {
			if !allowance.Allow() {
				return rules.TooMany.Refuse("too_fast", "This page is sending too much. Wait a moment and try again.")
			}
			if !known {
				return rules.BadInput.Refuse("bad_message", "A message starts with a line that has its key and then %s.", rules.OneOf(slices.Sorted(maps.Keys(s.performer.actions))))
			}
			answer, err = s.takeMessage(p, route, key, body)
			return err
		})
		observed := "/rooms/:id/socket"
		if known {
			observed = "/rooms/:id/" + route
		}
		if err != nil {
			answer = s.refusal(p.Language, err, observed)
		}
		if s.config.Observe != nil {
			s.config.Observe(observed, answer.Status, time.Since(began))
		}
		answer.Key = key
		return answer
	}
}

// readHead returns nothing for a first line that is malformed.
func readHead(message *bufio.Reader) (key, route string) {
	line, _ := message.ReadSlice('\n') // a line without its end does not match
	match := messageHead.FindSubmatch(line)
	if match == nil {
		return "", ""
	}
	return string(match[1]), string(match[2])
}

func (s *Server) takeMessage(p livePage, route, key string, body io.Reader) (hub.Answer, error) {
	switch {
	case route == callsRoute && p.Reader != paint.Spectator:
		return hub.Answer{}, rules.NotYours.Refuse("not_watching", "Calling along is for the watch page.")
	case route != callsRoute && p.Reader != paint.Seated:
		return hub.Answer{}, rules.NotYours.Refuse("no_seat", "This page only watches. Join with the room’s PIN to play.")
	}
	f, err := s.readMessageFields(p.Room, body)
	if err != nil {
		return hub.Answer{}, err
	}
	r, err := s.rooms.Get(context.Background(), p.Room)
	if err != nil {
		return hub.Answer{}, err
	}
	if err := s.checkPace(cmp.Or(sessions.ID(p.audience.SignIn), sessions.ID(p.audience.Holder), p.spectator)); err != nil {
		return hub.Answer{}, err
	}
	if route == callsRoute {
		return answerCall(p, r, f)
	}
	// The room refuses a device that has lost its seat, but not one that has another.
	holder := s.studio.Holder(p.Room, p.audience)
	if now := r.Seat(holder); now != p.seat() && now != rules.Nobody {
		return hub.Answer{}, errOtherSeat()
	}
	from := asker{room.Request{Who: holder, Key: key, FromPage: p.inBrowser}, sessions.ID(p.audience.SignIn), p.Language}
	outcome, err := s.performer.perform(r, route, from, f)
	if needsAccount(err) {
		return s.wayToAccount(p, r, route, f)
	}
	if err != nil {
		return hub.Answer{}, err
	}
	return s.answer(p, r, outcome)
}

func (s *Server) readMessageFields(roomID string, message io.Reader) (form.Fields, error) {
	body, err := form.ReadBody(nil, io.LimitReader(message, smallMessage))
	if err == nil && len(body) == smallMessage {
		body, err = s.readLargeMessage(roomID, io.MultiReader(bytes.NewReader(body), message))
	}
	if err != nil {
		return nil, err
	}
	return form.Parse("", body)
}

func (s *Server) readLargeMessage(roomID string, message io.Reader) ([]byte, error) {
	release, err := s.limits.LargeMessages.Acquire(roomID)
	if err != nil {
		return nil, err
	}
	defer release()
	return form.ReadBody(nil, message)
}

// refusal returns what tells a page why its message changed nothing.
func (s *Server) refusal(l *locale.Language, err error, route string) hub.Answer {
	p := s.explainOrLog(err, "message", route)
	notice, err := paint.Render(views.Notice(l.Phrase(p.phrase)))
	if err != nil {
		s.config.Log.Error("a refusal could not be drawn", "error", err)
	}
	return hub.Answer{Status: p.status, Regions: notice}
}
