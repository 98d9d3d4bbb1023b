package room

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
)

// Join gives the caller a seat, and a part in the round that is being played.
// One who has a seat keeps it, whatever name they give, and a host who joins
// becomes a player too.
func (r *Room) Join(who sessions.ID, name string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.gone {
		return errReloading()
	}
	seat, seated := r.holders[who]
	if seated {
		r.touch(seat)
		if r.seat(seat).playing || name == "" {
			return nil
		}
		return r.enact(seat, func(d *draft) error { return r.play(d, Order{Value: name}) })
	}
	seat = r.nextSeat()
	return r.enact(seat, func(d *draft) error {
		name, err := r.freeName(seat, name)
		if err != nil {
			return err
		}
		r.presence.keep(seat, requestPresence)
		d.room(kindJoined, joined{Seat: seat, Name: name, Holder: who})
		return r.tell(d, rules.Join, seat)
	})
}

// freeName returns a typed name as the seat can bear it: clean, and unlike any
// other in the room.
func (s *state) freeName(n rules.Seat, typed string) (string, error) {
	name, err := names.Clean(typed)
	if err != nil {
		return "", err
	}
	return names.Distinct(name, func(key string) bool {
		i := slices.IndexFunc(s.seats, func(other seat) bool { return other.key == key })
		return i >= 0 && Host+rules.Seat(i) != n
	}), nil
}

// play makes the host a player, under the name in the order if it has one.
func (r *Room) play(d *draft, o Order) error {
	if o.Value != "" {
		name, err := r.freeName(Host, o.Value)
		if err != nil {
			return err
		}
		d.room(kindRenamed, renamed{Seat: Host, Name: name})
	}
	if r.seat(Host).playing {
		return nil
	}
	d.room(kindPlaying, playing{On: true})
	return r.tell(d, rules.Join, Host)
}

// sitOut takes the host off the scoreboard. Their points wait for their return.
func (r *Room) sitOut(d *draft, _ Order) error {
	if !r.seat(Host).playing {
		return nil
	}
	d.room(kindPlaying, playing{On: false})
	return r.tell(d, rules.Leave, Host)
}
