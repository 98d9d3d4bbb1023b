package handlers

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"guessroom/handlers/hub"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
	"guessroom/views"
	"guessroom/views/locale"
)

// A stand is where in a room a page is. Each has its own painter and writers, so that
// neither a crowd nor the counting that it is shown keeps a move waiting.
type stand string

const (
	atSeats  stand = "seats"
	watching stand = "watch"
	onWall   stand = "wall"
)

// A channel is the pages that share regions: those of one stand of a room, in one
// language. The hub knows it by its name.
type channel struct {
	room     string
	stand    stand
	language *locale.Language
}

func (c channel) channelName() string {
	return c.room + hub.VariantMark + string(c.stand) + " " + c.language.Tag()
}

func (s *Server) channelNamed(name string) channel {
	id, variant, _ := strings.Cut(name, hub.VariantMark)
	where, tag, _ := strings.Cut(variant, " ")
	return channel{room: id, stand: stand(where), language: s.languages.Choose(tag)}
}

func (s *Server) roomChanged(change room.Change) {
	switch {
	case change.Gone:
		s.hub.Drop(change.Room)
	case change.Table != 0 && !change.Urgent:
		s.hub.SignalPart(change.Room, partName(change.Round, change.Table), change.UrgentAtTable)
	default:
		s.hub.Signal(change.Room, change.Urgent)
	}
}

// partName is the hub's for a table's pages.
func partName(round, table int) string { return strconv.Itoa(round) + "/" + strconv.Itoa(table) }

func focusOf(a hub.Audience) view.Focus {
	return view.Focus{Round: a.Round, Table: a.Table, Pupil: rules.Seat(a.Pupil), Page: true}
}

// A painter draws one channel.
type painter struct {
	server  *Server
	channel channel
	shared  canvas
	tables  map[int]*canvas // by number, whatever the round, so there are no more than seats
}

func (s *Server) newPainter(name string) hub.Painter {
	p := &painter{server: s, channel: s.channelNamed(name), tables: map[int]*canvas{}}
	return p.paint
}

func (p *painter) paint(shared bool, audiences []hub.Audience) (hub.Picture, error) {
	s, c := p.server, p.channel
	r, err := s.rooms.Get(context.Background(), c.room)
	if why := explain(err); why != nil && (why.status == http.StatusNotFound || why.code == "no_memory") { // it has just been deleted, or put out
		return hub.Picture{Own: make([]hub.Own, len(audiences))}, nil
	}
	if err != nil {
		return hub.Picture{}, err
	}
	viewers := make([]room.Viewer, len(audiences), len(audiences)+1)
	for i, a := range audiences {
		viewers[i].Focus = focusOf(a)
		viewers[i].TableOnly = true
		if c.stand == atSeats {
			viewers[i].Who = sessions.ID(a.Holder)
		}
	}
	if shared {
		viewers = append(viewers, room.Viewer{Focus: view.Focus{Page: true}})
	}
	seen := r.Views(viewers...)
	picture := hub.Picture{Version: seen[0].Version, Own: make([]hub.Own, len(audiences))}
	work := painting{renderer: newRenderer(), tables: p.tables, parts: map[string][]hub.Region{}}
	defer work.close()
	for i, a := range audiences {
		if !c.stand.keeps(a, r, seen[i]) {
			continue
		}
		picture.Own[i], err = work.own(s.sceneFor(c, a, seen[i]))
		if err != nil {
			return picture, err
		}
	}
	if shared {
		picture.Gap, picture.Rate = s.pace(c.stand, allApart(picture.Own, audiences))
		picture.Shared, err = work.render(s.sceneFor(c, hub.Audience{}, seen[len(audiences)]).Shared(), &p.shared)
	}
	return picture, err
}

// A painting is the work on one picture.
type painting struct {
	renderer
	tables map[int]*canvas
	parts  map[string][]hub.Region // the tables that it has drawn, by their partName
}

func (p painting) own(scene views.Scene) (own hub.Own, err error) {
	timer := scene.Timer()
	own = hub.Own{Stamp: hub.Stamp{Version: scene.Version, Due: timer.Due, Span: timer.Span}, Apart: scene.Apart()}
	own.Regions, err = p.render(scene.Own(), new(canvas))
	if err == nil && scene.Alone() {
		own.Part, err = p.part(scene)
	}
	return own, err
}

func (p painting) part(scene views.Scene) (_ hub.Part, err error) {
	table := scene.Table.Number
	if p.tables[table] == nil {
		p.tables[table] = new(canvas)
	}
	name := partName(scene.Round.Number, table)
	if p.parts[name] == nil {
		p.parts[name], err = p.render(scene.Shared(), p.tables[table])
	}
	return hub.Part{Name: name, Regions: p.parts[name], Secluded: scene.Secluded()}, err
}

// keeps reports whether an audience may still see its stand.
func (where stand) keeps(a hub.Audience, r *room.Room, seen view.View) bool {
	switch where {
	case watching:
		return !seen.WatchingOff
	case onWall:
		return r.Projects(sessions.ID(a.Holder))
	default: // the seat may have been removed, left, or moved to another device
		return seen.You != nil && int(seen.You.Seat) == a.Seat
	}
}

func (s *Server) sceneFor(c channel, a hub.Audience, seen view.View) views.Scene {
	return c.stand.show(views.Scene{Site: s.siteAt(a.Origin, c.language), Games: s.config.Games, View: seen, Follow: a.Follow, Focus: focusOf(a)})
}

// show makes a scene the stand's.
func (where stand) show(scene views.Scene) views.Scene {
	if where != atSeats {
		scene.Spectating, scene.Projector = true, where == onWall
		scene.View = forOutsiders(scene.View, scene.Site.Language)
	}
	return scene
}
