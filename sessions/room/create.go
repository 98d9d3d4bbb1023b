package room

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"strings"

	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/names"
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
	if _, err := g.books.Choose(game); err != nil {
		return nil, err
	}
	name, err := names.Clean(name)
	if err != nil {
		return nil, err
	}
	return g.create(ctx, host, key, play.Open{FriendsGame: game, Name: name})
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
