package paint

import (
	"context"
	"errors"

	"guessroom/handlers/internal/hub"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
	"guessroom/views"
)

// A painter draws one channel.
type painter struct {
	studio  *Studio
	channel Channel
	shared  canvas
	// Pupils' own regions share a canvas, since most of them look alike. Bytes are used again only where
	// they are equal, so nothing passes from one viewer to another. The desk has its own, for its roster.
	desk, others canvas
	tables       map[int]*canvas // a table's number keeps its canvas from round to round, so there are no more than seats
}

func (p *painter) paint(shared bool, audiences []hub.Audience) (hub.Picture, error) {
	s, c := p.studio, p.channel
	r, err := s.Rooms.Get(context.Background(), c.Room)
	if gone(err) {
		return hub.Picture{Own: make([]hub.Own, len(audiences)), Gap: pace{reader: c.Reader}.gap}, nil
	}
	if err != nil {
		return hub.Picture{}, err
	}
	viewers := make([]room.Viewer, len(audiences), len(audiences)+1)
	holders := make([]sessions.ID, len(audiences))
	for i, a := range audiences {
		holders[i] = s.Holder(c.Room, a)
		viewers[i].Focus = FocusOf(a)
		viewers[i].Lean = true
		if c.Reader == Seated {
			viewers[i].Who = holders[i]
		}
	}
	if shared {
		viewers = append(viewers, room.Viewer{Focus: view.Focus{Page: true, Lean: true}})
	}
	seen := r.Views(viewers...)
	picture := hub.Picture{Version: seen[0].Version, Own: make([]hub.Own, len(audiences))}
	work := painting{renderer: newRenderer(), painter: p, parts: map[string][]hub.Region{}}
	defer work.close()
	for i, a := range audiences {
		if !c.Reader.keeps(a, holders[i], r, seen[i]) {
			continue
		}
		picture.Own[i], err = work.own(s.Scene(c, a, seen[i]))
		if err != nil {
			return picture, err
		}
	}
	if shared {
		picture.Gap = pace{reader: c.Reader, racing: allApart(picture.Own, audiences), overloaded: s.Overloaded()}.gap
		picture.Shared, err = work.render(views.Shared(s.Scene(c, hub.Audience{}, seen[len(audiences)])), &p.shared)
	}
	return picture, err
}

// gone reports whether a room has just been deleted.
func gone(err error) bool {
	refusal, ok := errors.AsType[*rules.Refusal](err)
	return ok && refusal.Reason == rules.Missing
}

// allApart reports whether every player is Apart. It needs only the audiences
// that were painted, since those that are not Apart always are.
func allApart(painted []hub.Own, audiences []hub.Audience) bool {
	for i, own := range painted {
		if !own.Apart && rules.Seat(audiences[i].Seat) != view.Host {
			return false
		}
	}
	return true
}

// A painting is the work on one picture.
type painting struct {
	renderer
	*painter
	parts map[string][]hub.Region // the tables that have been drawn, by their partName
}

func (p painting) own(scene *views.Scene) (own hub.Own, err error) {
	timer := scene.Timer()
	own = hub.Own{Stamp: hub.Stamp{Version: scene.Version, Due: timer.Due, Span: timer.Span}, Apart: views.Apart(scene)}
	on := &p.others
	if scene.Hosting() {
		on = &p.desk
	}
	own.Regions, err = p.render(views.Own(scene), on)
	if err == nil && views.InPart(scene) {
		own.Part, err = p.part(scene)
	}
	return own, err
}

func (p painting) part(scene *views.Scene) (_ hub.Part, err error) {
	table := scene.Table.Number
	if p.tables[table] == nil {
		p.tables[table] = new(canvas)
	}
	name := partName(scene.Round.Number, table)
	if p.parts[name] == nil {
		p.parts[name], err = p.render(views.Shared(scene), p.tables[table])
	}
	return hub.Part{Name: name, Regions: p.parts[name], Secluded: views.Secluded(scene)}, err
}
