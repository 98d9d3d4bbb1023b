package room

import (
	"context"
	"fmt"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
)

// befriended makes a room one for friends, who all sit at one table. Its rounds are
// at tables, and of this game, unless its maker says otherwise.
type befriended struct {
	Game string `json:"game"`
}

// CreateForFriends is Create for a room in which its maker plays, under a name.
func (g *Registry) CreateForFriends(ctx context.Context, host sessions.ID, name, game, key string) (*Room, error) {
	if _, _, err := chooseGame(g.books, game, nil); err != nil {
		return nil, err
	}
	name, err := names.Clean(name)
	if err != nil {
		return nil, err
	}
	return g.create(ctx, roomID(host, key), false, func(r *Room, d *draft) {
		d.setEntry(entrySet{Host: host}.withNewPIN(r.rng))
		d.room(kindBefriended, befriended{game})
		d.room(kindRenamed, renamed{Seat: Host, Name: name})
		d.room(kindSeated, someSeats{[]rules.Seat{Host}})
	})
}

func (s *state) applyBefriended(e befriended) error {
	if _, ok := s.book(e.Game); !ok {
		return fmt.Errorf("unknown game %q", e.Game)
	}
	s.friendsGame = e.Game
	return nil
}
