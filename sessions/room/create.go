package room

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"slices"
	"strings"

	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/names"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

// Create makes a room for a host. The key may be empty. With a key that the host has given
// before, it returns the same room, so a request may come twice.
func (g *Registry) Create(ctx context.Context, host sessions.ID, title, key string) (*Room, error) {
	title, err := names.CleanTitle(title)
	if err != nil {
		return nil, err
	}
	return g.create(ctx, host, key, play.Open{Title: title})
}

// CreateForFriends is Create for a room in which the host plays a game, under a name.
func (g *Registry) CreateForFriends(ctx context.Context, host sessions.ID, name, game, key string) (*Room, error) {
	if _, _, err := g.books.Choose(game, nil); err != nil {
		return nil, err
	}
	name, err := names.Clean(name)
	if err != nil {
		return nil, err
	}
	return g.create(ctx, host, key, play.Open{FriendsGame: game, Name: name})
}

// Practise starts a round against the computer in a device's own room for that, which nobody else
// can join. If the device has no such room to go on with, it gets one, with a name in its language.
func (g *Registry) Practise(ctx context.Context, l names.Language, who sessions.ID, game string, options map[string]string) (*Room, error) {
	if _, _, err := g.books.Choose(game, options); err != nil {
		return nil, err
	}
	hosted, err := g.store.Hosted(ctx, who)
	if err != nil {
		return nil, err
	}
	start := Start{Game: game, Options: options}
	if i := slices.IndexFunc(hosted, func(s store.Summary) bool { return s.Solo }); i >= 0 {
		if r, err := g.Get(ctx, hosted[i].ID); err == nil && r.startOver(who, start) == nil {
			return r, nil
		}
	}
	r, err := g.create(ctx, who, "", play.Open{Solo: true, Language: l})
	if err != nil {
		return nil, err
	}
	return r, r.startOver(who, start)
}

// startOver starts a round in place of any that is live in class.
func (r *Room) startOver(host sessions.ID, start Start) error {
	seen, err := r.View(host, view.Focus{})
	if err == nil && seen.InClass != 0 {
		_, err = r.Do(Request{Who: host}, Order{Action: "end", Round: seen.InClass})
	}
	if err == nil {
		_, err = r.Do(Request{Who: host}, start)
	}
	return err
}

func (g *Registry) create(ctx context.Context, host sessions.ID, key string, open play.Open) (*Room, error) {
	r := g.slot(roomID(host, key))
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.gone {
		return nil, play.ErrTryAgain()
	}
	if r.state.Version() > 0 {
		return r, nil
	}
	if err := r.open(ctx, host, open); err != nil {
		r.unload()
		return nil, err
	}
	r.ready.Store(true)
	return r, nil
}

// roomID returns an id that nobody can guess. It is new, unless the key is not.
func roomID(host sessions.ID, key string) string {
	const length = 26
	hash := sha256.Sum256([]byte(string(host) + " " + cmp.Or(key, rand.Text())))
	return strings.ToLower(base32.StdEncoding.EncodeToString(hash[:])[:length])
}

// open stores a new room's first entries, or loads the room if it has been made before.
func (r *Room) open(ctx context.Context, host sessions.ID, open play.Open) error {
	missing, err := r.registry.store.Missing(ctx, r.id)
	switch {
	case err != nil:
		return err
	case missing == nil:
		return r.load(ctx)
	}
	if err := r.registry.keeper.MakeRoomFor(ctx, open.Solo); err != nil {
		return err
	}
	if err := r.registry.store.PurgeRoom(ctx, r.id); err != nil {
		return err
	}
	_, err = r.enact(play.Sender{Who: host}, open, nil)
	return err
}
