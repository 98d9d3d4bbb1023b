package play

import (
	"cmp"

	"guessroom/rules"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
)

// shortenNames gives each seat of a class its short name. Those on the list are told apart only
// from each other, so that nobody can draw a surname out by joining under a name that is like it.
func (s *seats) shortenNames() {
	if !s.Class {
		return
	}
	listed := s.where(func(s *seat) bool { return s.ListedAs != "" })
	unlisted := s.where(func(s *seat) bool { return s.ListedAs == "" && s.Status != void })
	taken := map[string]bool{}
	for _, n := range listed {
		if corrected := s.at(n).Corrected; corrected != "" {
			taken[names.Key(corrected)] = true
		}
	}
	known := s.shorten(listed, nil, taken)
	s.shorten(unlisted, known, taken)
}

// shorten gives some seats short names that are apart from those that are known or taken. It
// returns the new names, which are then taken too.
func (s *seats) shorten(some []rules.Seat, known []string, taken map[string]bool) []string {
	whole := make([]string, len(some))
	for i, n := range some {
		whole[i] = s.at(n).Name
	}
	short := names.Short(append(whole, known...))[:len(some)]
	for i, n := range some {
		seat := s.at(n)
		if n == view.Host || seat.isComputer() || seat.Picked {
			short[i] = seat.Name
		}
		short[i] = cmp.Or(seat.Corrected, names.Distinct(short[i], func(key string) bool { return taken[key] }))
		seat.Short, taken[names.Key(short[i])] = short[i], true
	}
	return short
}

// listedUnder returns the seat on the class list that has a name, whole or else short.
func (s *seats) listedUnder(key string) rules.Seat {
	return cmp.Or(
		s.first(func(s *seat) bool { return s.listed() && s.Key == key }),
		s.first(func(s *seat) bool { return s.listed() && names.Key(s.Short) == key }),
	)
}

// correctShortName is the order that sets the name by which the class knows a pupil.
func correctShortName(d *draft, o Order) error {
	n, err := chosenSeat(d, o)
	if err != nil {
		return err
	}
	name, err := names.Clean(o.Value)
	switch other := d.seats.listedUnder(names.Key(name)); {
	case !d.seats.at(n).listed():
		return errNotListed()
	case err != nil:
		return err
	case other != rules.Nobody && other != n:
		return rules.BadInput.Refuse("bad_name", "Another pupil on the list is called %s. Choose a short name that tells them apart.", name)
	case name != d.seats.at(n).Short:
		d.add(kindShortened, renamed{Seat: n, Name: name})
	}
	return nil
}
