package play

import (
	"guessroom/rules"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
)

// These are the host's orders about the class list. Each name on the list has a personal code,
// and a seat that waits for its pupil.

type readList struct {
	view.Pasted
	err error
}

// HasList reports whether the order's Value is a class list.
func (o Order) HasList() bool { return actions()[o.Action].readsList }

// WithListRead returns the order with its class list read. That is slow, so a caller that
// holds a lock while it decides should do this first.
func (o Order) WithListRead() Order {
	if o.list == nil {
		vocabulary := o.Vocabulary
		if vocabulary == nil {
			vocabulary = names.NewVocabulary
		}
		list, err := names.ReadList(o.Value, o.Columns, vocabulary())
		if o.Ticked != nil {
			list.Names, err = names.CleanList(o.Ticked)
		}
		o.list = &readList{list, err}
	}
	return o
}

// seatList gives each name of an order's list the seat that it has or would get. It tells the
// host of the list even if it refuses it.
func seatList(d *draft, o Order) ([]view.Slip, error) {
	list := o.WithListRead().list
	d.Pasted = new(list.Pasted)
	switch {
	case list.err != nil:
		return nil, list.err
	case len(list.Names) > d.Limits.Players:
		return nil, rules.TooMany.Refuse("room_full", "That list has %[1]d names, and this room takes %[2]d.", len(list.Names), d.Limits.Players)
	}
	var slips []view.Slip
	inList, next := map[string]bool{}, d.seats.next()
	d.Pasted.Names = nil
	for _, name := range list.Names {
		name = names.Distinct(name, func(key string) bool { return inList[key] })
		inList[names.Key(name)] = true
		slip := view.Slip{Seat: d.seats.listedAs(names.Key(name)), Name: name}
		switch {
		case slip.Seat == rules.Nobody:
			slip = view.Slip{Seat: next, Name: names.Distinct(name, d.seats.takenBesides(next))}
			next++
		case d.seats.at(slip.Seat).Status == removed:
			d.Pasted.Removed++
			continue
		default:
			d.Pasted.Known++
		}
		slips, d.Pasted.Names = append(slips, slip), append(d.Pasted.Names, slip.Name)
	}
	return slips, checkRoomForList(d, slips)
}

// listedAs returns the seat that a name was pasted for, even if it has been renamed since, or
// else that of a pupil who has joined under the name.
func (s *seats) listedAs(key string) rules.Seat {
	pastedFor := s.where(func(s *seat) bool { return s.ListedAs == key })
	joinedAs := s.where(func(s *seat) bool { return s.Key == key && !s.isComputer() && (s.scored() || s.ListedAs != "") })
	for _, n := range append(pastedFor, joinedAs...) {
		if n != view.Host {
			return n
		}
	}
	return rules.Nobody
}

func checkRoomForList(d *draft, slips []view.Slip) error {
	needed := len(d.seats.where((*seat).occupies))
	for _, slip := range slips {
		if !d.seats.has(slip.Seat) || !d.seats.at(slip.Seat).occupies() {
			needed++
		}
	}
	if needed > d.Limits.Players {
		return rules.TooMany.Refuse("room_full", "With that list this room would have %[1]d players, and it takes %[2]d.", needed, d.Limits.Players)
	}
	return checkNewSeat(d)
}

func previewClass(d *draft, o Order) error {
	_, err := seatList(d, o)
	return err
}

func keepClass(d *draft, o Order) error {
	slips, err := seatList(d, o)
	if err != nil {
		return err
	}
	var e enlisted
	for _, slip := range slips {
		var known seat
		if d.seats.has(slip.Seat) {
			known = *d.seats.at(slip.Seat)
		}
		slip.Code = known.Code
		if slip.Code == "" {
			slip.Code = drawCode(d)
		}
		if known.listed() {
			slip.Name = known.Name
		} else {
			e.Pupils = append(e.Pupils, slip)
		}
		d.Pasted.Slips = append(d.Pasted.Slips, slip)
	}
	if e.Pupils != nil {
		d.Class, d.outlastsTheDay = true, true
		d.add(kindEnlisted, e)
	}
	if d.setup.Filing.Title != "" {
		return nil
	}
	return setTitle(d, o.ClassTitle)
}
