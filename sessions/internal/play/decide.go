package play

import (
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// A Command asks for one change in a room.
type Command interface {
	decide(*draft) error
}

// A chore is a Command that the room gives itself.
type chore func(*draft) error

func (c chore) decide(d *draft) error { return c(d) }

// A Sender is whom a Command comes from. The zero Sender is the room itself.
type Sender struct {
	Who sessions.ID
	Key int64 // by which the request is known if it is sent again, or 0
}

// A Decision is all that follows from a Command. Its Commit may have no entries.
type Decision struct {
	sessions.Commit
	Outcome
	// Urgent is set if everybody should see the change at once.
	Urgent bool
	Scope  Scope
	// Then has the commands that must be decided next, in turn, for the same sender.
	Then []Command

	arriving  rules.Seat // the seat that a device has just taken, if any
	moving    rules.Swap // a mend has taken somebody from seat A to seat B, unless B is rules.Nobody
	callsRoll bool
	roll      []rules.Seat // who must show that they are still there
}

// Changes reports whether the decision changes anything, logged or not.
func (d Decision) Changes() bool {
	return len(d.Entries) > 0 || d.arriving != rules.Nobody || d.callsRoll
}

// An Outcome is what the sender of a Command must be told, besides their new view.
type Outcome struct {
	view.Panel
	Pasted *view.Pasted // a class list, even if the order was refused
	// Deleted asks for a change that is no entry, since it takes the log away.
	Deleted bool
	// Teachers asks the sender for a change that is no entry, since accounts are not the room's.
	Teachers *TeacherChange
	// Question and Waiting are how a Claim ends if it does not seat its device.
	Question *Question
	Waiting  bool
}

// A Scope is the part of a room that a change concerns. The zero Scope is the whole room.
type Scope struct{ table.ID }

// Whole reports whether the scope is more than one table.
func (s Scope) Whole() bool { return s == Scope{} }

// Decide judges a command, and changes nothing. After a refusal, the Decision has only an Outcome.
func (s *State) Decide(m Moment, from Sender, c Command) (Decision, error) {
	d := &draft{situation: s.at(m), Sender: from, actor: s.seats.heldBy(from.Who)}
	if err := c.decide(d); err != nil {
		return Decision{Outcome: d.Outcome}, err
	}
	d.Room, d.After, d.arriving = s.id, s.log.Version, d.taking
	now := time.UnixMilli(m.Now.UnixMilli()) // as precise as the log, so that loading agrees
	for i := range d.Entries {
		d.Entries[i].At = now
		if d.Entries[i].Round == 0 {
			d.Entries[i].Seat = d.actor
		}
	}
	if len(d.Entries) > 0 {
		d.Entries[0].Request = d.Key
	}
	return d.Decision, nil
}

// A draft is a Decision in the making. Commands add to it, and only read its situation.
type draft struct {
	situation
	Sender
	Decision
	actor rules.Seat // whom the room's own events are put down to
	// outlastsTheDay is set if the change keeps something for later, such as homework.
	outlastsTheDay bool
}

// add drafts one of the room's own events.
func (d *draft) add(kind string, data any) {
	d.append(Scope{}, sessions.Entry{Event: rules.Fact(kind, data)})
}

// addAt drafts one of the room's own events that changes only one table.
func (d *draft) addAt(id table.ID, kind string, data any) {
	d.append(Scope{id}, sessions.Entry{Event: rules.Fact(kind, data)})
}

// addMove drafts the events that follow from a seat's move at a table.
func (d *draft) addMove(t *table.Table, mover rules.Seat, events []rules.Event) {
	for _, e := range events {
		d.append(Scope{t.ID()}, sessions.Entry{Event: e, Round: t.ID().Round, Table: t.Number(), Seat: mover})
	}
}

func (d *draft) append(scope Scope, e sessions.Entry) {
	if len(d.Entries) > 0 && d.Scope != scope {
		scope = Scope{}
	}
	d.Entries, d.Scope = append(d.Entries, e), scope
}

// file changes how the room is found.
func (d *draft) file(f sessions.Filing) {
	d.add(kindFiled, f)
	d.Filing = &f
}

// direct drafts one of the room's own moves at a table.
func (d *draft) direct(t *table.Table, m rules.Move) error {
	events, err := t.Direct(m, d.Chance)
	d.addMove(t, rules.Nobody, events)
	return err
}

// directAll drafts one of the room's own moves at each of a round's live tables.
func (d *draft) directAll(rd *round, move string, seats ...rules.Seat) error {
	for _, t := range rd.liveTables() {
		if err := d.direct(t, rules.Move{Name: move, Seats: seats}); err != nil {
			return err
		}
	}
	return nil
}

// asHost refuses a sender who is not the host. Everybody sees at once what the host does.
func (d *draft) asHost() error {
	d.Urgent = true
	return d.CheckHost(d.Who)
}

// checkStorage refuses what would add to a log or a server that is full. The room's own
// moves are never refused, so that its games end.
func (d *draft) checkStorage() error {
	most := sessions.RoomMiB
	if d.Solo() {
		most = sessions.PracticeMiB
	}
	switch {
	case d.log.Bytes >= most<<20:
		return rules.TooMany.Refuse("room_stored_full", "This room has stored all the %d MiB that it may. Its results can still be downloaded. Make a new room to play on.", most)
	case d.ServerFull:
		return ErrServerFull()
	}
	return nil
}
