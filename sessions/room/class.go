package room

import (
	"fmt"
	"slices"
	"strings"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
)

// A class list. Each name on it has a seat, which waits for its pupil as one that
// has been left does, and a personal code.

// enlisted puts seats on the class list. One that is not there yet is made.
type enlisted struct {
	Pupils []Slip `json:"pupils"`
}

// expected reports whether the seat is listed, and its name is enough to take it.
func (s *seat) expected() bool { return s.code != "" && s.standing == departed }

// withListRead reads the list of an order that has one, which is too slow to do under the
// room's lock. Only the host's is worth the time.
func (q Request) withListRead(o Order) Order {
	if actions()[o.Action].readsList && q.room.Seat(q.who) == Host {
		list, err := names.ReadList(o.Value, o.Columns)
		o.read = &readList{list, err}
	}
	return o
}

type readList struct {
	list names.List
	err  error
}

func (o Order) pasted() (names.List, error) {
	if o.read == nil { // the caller has only just become the host
		return names.List{}, errReloading()
	}
	return o.read.list, o.read.err
}

// seatList gives the names of an order's list, each with the seat that it has or would get.
func (r *Room) seatList(o Order) (Pasted, []Slip, error) {
	list, err := o.pasted()
	pasted, most := Pasted{Names: list.Names, Chosen: view.ColumnChoice(list.Chosen)}, r.registry.limits.Players
	for _, c := range list.Columns {
		pasted.Columns = append(pasted.Columns, view.Column(c))
	}
	switch {
	case err != nil:
		return pasted, nil, err
	case len(list.Names) > most:
		return pasted, nil, rules.TooMany.Refuse("room_full", "That list has %[1]d names, and this room takes %[2]d.", len(list.Names), most)
	}
	var slips []Slip
	inList, next := map[string]bool{}, r.nextSeat()
	for _, name := range list.Names {
		name = names.Distinct(name, func(key string) bool { return inList[key] })
		inList[names.Key(name)] = true
		slip := Slip{Seat: r.seatListedAs(names.Key(name)), Name: name}
		switch {
		case slip.Seat == rules.Nobody:
			slip.Seat = next
			slip.Name = names.Distinct(name, r.taken(next))
			next++
		case r.seat(slip.Seat).standing == removed:
			pasted.Removed++
			continue
		default:
			pasted.Known++
		}
		slips = append(slips, slip)
	}
	pasted.Names = nil
	for _, slip := range slips {
		pasted.Names = append(pasted.Names, slip.Name)
	}
	return pasted, slips, r.checkRoomForList(slips)
}

// seatListedAs returns the seat that a name was pasted for, even if it has been renamed
// since, or else that of a pupil who has joined under it.
func (s *state) seatListedAs(key string) rules.Seat {
	found := s.where(func(seat *seat) bool { return seat.listedAs == key })
	found = append(found, s.where(func(seat *seat) bool {
		return seat.key == key && seat.strength == "" && (seat.scored() || seat.code != "")
	})...)
	found = slices.DeleteFunc(found, func(n rules.Seat) bool { return n == Host })
	if len(found) > 0 {
		return found[0]
	}
	return rules.Nobody
}

func (r *Room) checkRoomForList(slips []Slip) error {
	needed, most := len(r.where((*seat).occupies)), r.registry.limits.Players
	for _, slip := range slips {
		if !r.has(slip.Seat) || r.seat(slip.Seat).standing == departed && r.seat(slip.Seat).code == "" {
			needed++
		}
	}
	if needed > most {
		return rules.TooMany.Refuse("room_full", "With that list this room would have %[1]d players, and it takes %[2]d.", needed, most)
	}
	return r.checkSeats(true)
}

func (r *Room) previewClass(d *draft, o Order) error {
	pasted, _, err := r.seatList(o)
	d.outcome.Pasted = &pasted
	return err
}

func (r *Room) keepClass(d *draft, o Order) error {
	pasted, slips, err := r.seatList(o)
	d.outcome.Pasted = &pasted
	if err != nil {
		return err
	}
	var e enlisted
	for _, slip := range slips {
		if r.has(slip.Seat) && r.seat(slip.Seat).code != "" {
			slip = r.slipOf(slip.Seat)
		} else {
			slip.Code = r.drawPersonalCode(d)
			e.Pupils = append(e.Pupils, slip)
		}
		pasted.Slips = append(pasted.Slips, slip)
	}
	if e.Pupils != nil {
		d.room(kindEnlisted, e)
	}
	return nil
}

func (s *state) slipOf(n rules.Seat) Slip {
	return Slip{Seat: n, Name: s.seat(n).name, Code: s.seat(n).code}
}

func (r *Room) drawPersonalCode(d *draft) string {
	code := r.drawCode()
	d.passes = append(d.passes, sessions.ID(PassHandle(code)))
	return code
}

func (r *Room) chosenListed(o Order) ([]rules.Seat, error) {
	seats, err := r.chosen(o)
	if slices.ContainsFunc(seats, func(n rules.Seat) bool { return r.seat(n).code == "" }) {
		return nil, rules.BadInput.Refuse("bad_seat", "That is only for pupils on the class list.")
	}
	return seats, err
}

// replaceCodes signs nobody out. That is for freeSeats.
func (r *Room) replaceCodes(d *draft, o Order) error {
	seats, err := r.chosenListed(o)
	if err != nil {
		return err
	}
	var e enlisted
	for _, n := range seats {
		e.Pupils = append(e.Pupils, Slip{Seat: n, Name: r.seat(n).name, Code: r.drawPersonalCode(d)})
	}
	d.room(kindEnlisted, e)
	return nil
}

// freeSeats undoes a wrong tap.
func (r *Room) freeSeats(d *draft, o Order) error {
	seats, err := r.chosenListed(o)
	seats = slices.DeleteFunc(seats, func(n rules.Seat) bool { return r.seat(n).standing != inPlay })
	if len(seats) == 0 {
		return err
	}
	for _, rd := range r.openRounds() { // the pupil whose name it is has not been there
		moved := func(n rules.Seat) bool { return rd.tableOf(n).Part(n).Moved || rd.sheet[n].started }
		d.noteAttendance(kindAbsent, rd, slices.DeleteFunc(slices.Clone(seats), moved))
	}
	d.room(kindLeft, someSeats{seats})
	return r.withdraw(d, seats...)
}

func (s *state) applyEnlisted(e enlisted) error {
	for _, p := range e.Pupils {
		if p.Seat == s.nextSeat() {
			s.seats = append(s.seats, seat{name: p.Name, key: names.Key(p.Name), standing: departed, since: len(s.lessons)})
		}
		if p.Seat == Host || !s.has(p.Seat) {
			return fmt.Errorf("seat %d cannot be listed", p.Seat)
		}
		seat := s.seat(p.Seat)
		if seat.code == "" {
			seat.listedAs = names.Key(p.Name)
		}
		seat.code = p.Code
	}
	return nil
}

// freeSeatNamed returns the one that a typed name takes, or else rules.Nobody.
func (s *state) freeSeatNamed(typed string) rules.Seat {
	key := typedKey(typed)
	if found := s.where(func(seat *seat) bool { return seat.expected() && seat.key == key }); len(found) > 0 {
		return found[0]
	}
	return rules.Nobody
}

// OnList reports whether a typed name is on the list.
func OnList(l *ClassList, typed string) bool {
	key := typedKey(typed)
	return slices.ContainsFunc(l.Names, func(listed ListedName) bool { return names.Key(listed.Name) == key })
}

func typedKey(typed string) string {
	name, _ := names.Clean(typed) // one that is refused matches nothing
	return names.Key(name)
}

// ClassList is for somebody who has shown the PIN or the key. It is nil without one, and in a
// room that takes nobody new.
func (r *Room) ClassList() *ClassList {
	r.mu.Lock()
	defer r.mu.Unlock()
	seats := r.where((*seat).listed)
	if r.closed || r.switches.Locked || len(seats) == 0 {
		return nil
	}
	list := new(ClassList)
	for _, n := range seats {
		list.Names = append(list.Names, ListedName{Name: r.seat(n).name, Free: r.seat(n).expected()})
	}
	slices.SortFunc(list.Names, func(a, b ListedName) int { return strings.Compare(names.Key(a.Name), names.Key(b.Name)) })
	return list
}

func (s *seat) listed() bool { return s.code != "" && s.standing != removed }

// Slips returns the class list to the host.
func (r *Room) Slips(who sessions.ID) (slips []Slip, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.identifyHost(who); err != nil {
		return nil, err
	}
	for _, n := range r.where((*seat).listed) {
		slips = append(slips, r.slipOf(n))
	}
	return slips, nil
}
