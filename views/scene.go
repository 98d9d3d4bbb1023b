package views

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"guessroom/sessions/view"
	"guessroom/views/internal/kit"
)

// A Scene is all that a room's page is drawn from.
type Scene struct {
	Site  Site
	Games Games
	view.View
	// Follow is the side whose board the viewer has opened, or 0.
	Follow int
	// Focus is the round and table that the page's address names, if any.
	Focus view.Focus
	// Notice and Typed are a refusal and the form that caused it, for a page
	// without scripts.
	Notice string
	Typed  map[string]string
	// Pass is one that the host has just asked for.
	Pass *view.Pass
	// Replaying is set for a step of a finished round, which takes no moves.
	Replaying bool
	// Spectating is set on the watch page and the projector, and Projector on the projector.
	Spectating, Projector bool
	// Calls are a spectator's own, for a page that is being loaded.
	Calls view.Calls
}

// public returns the scene as every viewer who reads its language has it.
func (s Scene) public() Scene {
	site := Site{Prefix: s.Site.Prefix, Language: s.Site.Language}
	var focus view.Focus
	if s.Round != nil && !s.Front { // its links must name it
		focus.Round = s.Round.Number
	}
	return Scene{
		Site: site, Games: s.Games, View: s.Spectator(), Focus: focus,
		Replaying: s.Replaying, Spectating: s.Spectating, Projector: s.Projector,
	}
}

// kit returns the part of the scene that a game is given.
func (s Scene) kit() kit.Scene {
	return kit.Scene{
		Language: s.Site.Language, View: s.View, Site: s.Site, Follow: s.Follow, Typed: s.Typed,
		Replaying: s.Replaying, Spectating: s.Spectating, Projector: s.Projector,
	}
}

// A page is a Scene made ready for this package's templates.
type page struct {
	kit.Scene
	given Scene
	game  Game // of the latest round, or nil before the first

	drawnTiles map[int]Tile // see gameTiles
}

func (s Scene) page() *page { return &page{Scene: s.kit(), given: s, game: s.Games.of(s.Public)} }

func (s *page) about() kit.About { return about(s.game, s.Language) }

// at returns the page of one of the round's many tables.
func (s *page) at(t *view.Table) *page {
	public, scene := *s.Public, s.given
	public.Table = t
	scene.View = view.View{Public: &public}
	return scene.page()
}

// playing reports whether the page shows a round, live or just over.
func (s *page) playing() bool { return s.Round != nil && !s.Finished }

// atGame reports whether it shows a game of that round, and not all its tables.
func (s *page) atGame() bool { return s.playing() && !s.Overview() }

// roundLive reports whether the page's round goes on, even if its game is over.
func (s *page) roundLive() bool { return s.Round != nil && !s.Round.Ended }

func (s *page) roundEnded() bool { return s.Round != nil && s.Round.Ended }

func (s *page) hosting() bool { return s.You != nil && s.You.Desk != nil }

// Address returns where the scene's page can be loaded again.
func (s Scene) Address() string { return s.page().address() }

func (s *page) address() string { return s.addressOf(s.given.Focus, s.Follow) }

func (s *page) addressOf(f view.Focus, board int) string {
	path := s.Path()
	if s.You == nil {
		path = s.Path("watch")
	}
	return path + query("round", f.Round, "table", f.Table, "board", board, "pupil", f.Pupil)
}

// query writes names and numbers, given in turn. It leaves out those that are 0.
func query(pairs ...any) string {
	values := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		if n := fmt.Sprint(pair[1]); n != "0" {
			values.Set(fmt.Sprint(pair[0]), n)
		}
	}
	return kit.When(len(values) > 0, "?"+values.Encode())
}

func (s *page) roundPath(route ...string) string {
	return s.Path(append([]string{"rounds", strconv.Itoa(s.Round.Number)}, route...)...)
}

// gameQuery names the page's game, if its round has many.
func (s *page) gameQuery() string {
	return kit.When(s.Table.Number != 0, query("table", s.Table.Number, "game", s.Table.GameNumber))
}

// homeAddress returns the home page's address as somebody would type it.
func (s *page) homeAddress() string {
	_, host, _ := strings.Cut(s.Site.Origin, "://")
	return host + s.Site.Prefix
}

// spaced writes a PIN as it is read aloud: 482 913.
func spaced(pin string) string {
	if len(pin) <= 3 {
		return pin
	}
	return pin[:3] + " " + spaced(pin[3:])
}
