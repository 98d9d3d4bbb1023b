package paint

import (
	"slices"

	"guessroom/handlers/internal/hub"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
	"guessroom/views"
	"guessroom/views/locale"
)

// A Reader is the sort of person whom a page is for. Each sort has its own painter and writers,
// so that neither a crowd nor the counting that it is shown keeps a move waiting.
type Reader string

// The sorts of reader.
const (
	Seated    Reader = "seated" // a player or the host
	Spectator Reader = "spectator"
	Projector Reader = "projector"
)

// Show makes a scene fit for the reader, and returns it.
func (reader Reader) Show(scene *views.Scene) *views.Scene {
	if reader != Seated {
		scene.Spectating, scene.Projector = true, reader == Projector
		scene.View = ForOutsiders(scene.View, scene.Language)
	}
	return scene
}

// keeps reports whether an audience may still read as this reader.
func (reader Reader) keeps(a hub.Audience, holder sessions.ID, r *room.Room, seen view.View) bool {
	switch reader {
	case Spectator:
		return !seen.WatchingOff && !seen.Shut
	case Projector:
		return r.Projects(holder)
	default: // The seat may have gone from the device. One that is Unheard enters its round as the page connects again.
		return seen.You != nil && int(seen.You.Seat) == a.Seat && !seen.You.Unheard
	}
}

// ForOutsiders returns a view as the projector and spectators may have it.
func ForOutsiders(seen view.View, l *locale.Language) view.View {
	if !seen.NamesHidden {
		return seen
	}
	public := *seen.Public
	public.Players = slices.Clone(public.Players)
	for i, p := range public.Players {
		if p.Kind != view.Computer {
			public.Players[i].Name = views.Alias(l, p.Seat)
		}
	}
	seen.Public = &public
	return seen
}
