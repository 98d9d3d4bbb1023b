// Package attendance knows who is at their device. It is told of requests and open pages,
// and is handed the time. Nothing here is stored: what a score owes to attendance, the
// room writes to its log.
package attendance

import (
	"slices"
	"time"

	"guessroom/rules"
)

const (
	// RequestGrace is how long a request keeps a seat here.
	RequestGrace = 30 * time.Second
	// reconnectGrace lets a page connect again before a step goes on without its seat.
	reconnectGrace = 5 * time.Second
	// lingerGrace is for a page that has no script, and so is silent while its player thinks.
	lingerGrace = 5 * time.Minute
	// keptSpells bounds what is remembered of a seat that comes and goes.
	keptSpells = 16
)

// A Register is the attendance of one room's seats. It is not safe for concurrent use.
type Register struct {
	pages     map[rules.Seat]int       // how many live pages each seat has open
	until     map[rules.Seat]time.Time // when each seat's grace runs out
	spells    map[rules.Seat][]spell   // the latest last
	following map[rules.Seat]int       // how many of those pages follow the class
	attention map[rules.Seat]Attention // that of each seat's last request
	stirred   map[rules.Seat]time.Time // when each seat's page was last touched
	restored  time.Time                // when the room came back into memory, or zero

	unheard      []rules.Seat // who has yet to answer the roll call
	rollCallEnds time.Time
}

// Attention is what a seat is looking at.
type Attention int

// The kinds of Attention.
const (
	OnClass    Attention = iota
	OnHomework           // the seat's page stays there whatever the class does
	onOldPage            // the seat's page will hear no news until it is sent
)

// A spell is a stretch of time in which a seat was here.
type spell struct{ from, to time.Time }

// New returns a register in which nobody is here.
func New() *Register {
	return &Register{
		pages: map[rules.Seat]int{}, until: map[rules.Seat]time.Time{}, spells: map[rules.Seat][]spell{},
		following: map[rules.Seat]int{}, attention: map[rules.Seat]Attention{}, stirred: map[rules.Seat]time.Time{},
	}
}

// Restore notes that the room has just come back into memory, and so knows of nobody.
func (r *Register) Restore(now time.Time) { r.restored = now }

// Restored returns the time that Restore was given, or zero.
func (r *Register) Restored() time.Time { return r.restored }

// Here reports whether a seat is known to be at its device.
func (r *Register) Here(s rules.Seat, now time.Time) bool {
	return r.pages[s] > 0 || now.Before(r.until[s])
}

// Present reports whether a step should wait for a seat: it is Here, or has not yet had time
// to come back after a restart.
func (r *Register) Present(s rules.Seat, now time.Time) bool {
	return r.Here(s, now) || now.Before(r.allBack())
}

func (r *Register) allBack() time.Time { return r.restored.Add(RequestGrace) }

// Following reports whether a seat that is Here would learn of a new game in class.
func (r *Register) Following(s rules.Seat) bool {
	return r.following[s] > 0 || r.attention[s] == OnClass
}

// AtHomework reports whether a seat is looking at nothing but homework.
func (r *Register) AtHomework(s rules.Seat) bool {
	return r.following[s] == 0 && r.attention[s] == OnHomework
}

// Stir notes that somebody has touched a seat's page, and so is working on their move.
func (r *Register) Stir(s rules.Seat, now time.Time) { r.stirred[s] = now }

// Stirred returns when Stir was last called for a seat, or zero.
func (r *Register) Stirred(s rules.Seat) time.Time { return r.stirred[s] }

// Hear notes a request from a seat.
func (r *Register) Hear(s rules.Seat, on Attention, now time.Time) {
	r.attention[s] = on
	r.keep(s, now, RequestGrace)
	r.unheard = slices.DeleteFunc(r.unheard, func(other rules.Seat) bool { return other == s })
}

// Linger keeps a seat here for some minutes, or until its next request.
func (r *Register) Linger(s rules.Seat, now time.Time) {
	r.keep(s, now, lingerGrace)
	if r.attention[s] == OnClass {
		r.attention[s] = onOldPage
	}
}

func (r *Register) keep(s rules.Seat, now time.Time, grace time.Duration) {
	spells := r.spells[s]
	if !r.Here(s, now) {
		spells = append(spells[max(0, len(spells)-keptSpells):], spell{from: now})
	}
	r.until[s] = now.Add(grace)
	spells[len(spells)-1].to = r.until[s]
	r.spells[s] = spells
}

// Move notes that whoever was here in one seat has been in another all along.
func (r *Register) Move(from, to rules.Seat, now time.Time) {
	if r.Here(from, now) && !r.Here(to, now) {
		r.spells[to], r.until[to], r.attention[to] = slices.Clone(r.spells[from]), now.Add(RequestGrace), r.attention[from]
	}
	delete(r.until, from)
}

// Open notes a live page, which keeps its seat here until Close. The seat must have been heard first.
func (r *Register) Open(s rules.Seat, on Attention) {
	r.pages[s]++
	if on == OnClass {
		r.following[s]++
	}
}

// Close notes that one of a seat's live pages has gone.
func (r *Register) Close(s rules.Seat, on Attention, now time.Time) {
	if on == OnClass {
		r.following[s]--
	}
	if r.pages[s] > 1 {
		r.pages[s]--
		if r.following[s] == 0 {
			r.attention[s] = OnHomework
		}
		return
	}
	r.keep(s, now, max(reconnectGrace, r.until[s].Sub(now)))
	delete(r.pages, s)
}

// Pages returns how many live pages a seat has open.
func (r *Register) Pages(s rules.Seat) int { return r.pages[s] }

// Connected returns how many seats have a live page open.
func (r *Register) Connected() int { return len(r.pages) }

// Count returns how many seats are Here.
func (r *Register) Count(now time.Time) int {
	here := len(r.pages)
	for s, until := range r.until {
		if r.pages[s] == 0 && now.Before(until) {
			here++
		}
	}
	return here
}

// TimeHere returns how long a seat that is here now has been here since a time.
func (r *Register) TimeHere(s rules.Seat, since, now time.Time) (total time.Duration) {
	for i, spell := range r.spells[s] {
		if i == len(r.spells[s])-1 {
			spell.to = now
		}
		total += max(0, min(spell.to.Sub(spell.from), spell.to.Sub(since)))
	}
	return total
}

// CallRoll asks for a sign of life from those of some seats that are here only by grace, since
// they may have gone already. It replaces any earlier roll call.
func (r *Register) CallRoll(seats []rules.Seat, now time.Time) {
	r.unheard = slices.DeleteFunc(slices.Clone(seats), func(s rules.Seat) bool { return r.pages[s] > 0 })
	r.rollCallEnds = now.Add(RequestGrace)
}

// TakeMissing returns the seats that have failed the roll call, each only once.
func (r *Register) TakeMissing(now time.Time) (missing []rules.Seat) {
	var waiting []rules.Seat
	for _, s := range r.unheard {
		if r.Here(s, now) && now.Before(r.rollCallEnds) {
			waiting = append(waiting, s)
		} else {
			missing = append(missing, s)
		}
	}
	r.unheard = waiting
	return missing
}

// TakeLapses reports whether any seat has stopped being here since it was last called.
func (r *Register) TakeLapses(now time.Time) (some bool) {
	for s, until := range r.until {
		if !until.After(now) {
			delete(r.until, s)
			some = some || r.pages[s] == 0
		}
	}
	return some
}

// NextChange returns when a grace or the roll call next runs out, or else zero.
func (r *Register) NextChange(now time.Time) (next time.Time) {
	consider := func(at time.Time) {
		if at.After(now) && (next.IsZero() || at.Before(next)) {
			next = at
		}
	}
	consider(r.allBack())
	if len(r.unheard) > 0 {
		consider(r.rollCallEnds)
	}
	for s, until := range r.until {
		if r.pages[s] == 0 {
			consider(until)
		}
	}
	return next
}
