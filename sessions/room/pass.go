package room

import (
	"fmt"
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
)

// PassLength is the number of digits in a Pass's code: few enough to type in
// place of a PIN, and too many to find at the rate at which PINs may be tried.
const PassLength = 12

// PassHandle returns what the Registry finds a pass's room by.
func PassHandle(code string) string { return string(sessions.Token(code).ID()) }

func (r *Room) issuePass(d *draft, o Order) error {
	n, err := r.chosenOne(o)
	if err != nil {
		return err
	}
	if r.seat(n).strength != "" {
		return rules.BadInput.Refuse("bad_seat", "A computer player has no device.")
	}
	if r.seat(n).standing == removed {
		return rules.NotNow.Refuse("removed", "That player has been removed. Readmit them first.")
	}
	code := r.drawCode()
	d.outcome.Pass = &Pass{Code: code, Seat: n, Name: r.seat(n).name, Replaces: r.seat(n).pass != ""}
	hash := sessions.ID(PassHandle(code))
	d.passes = append(d.passes, hash)
	d.room(kindPassIssued, passed{Seat: n, Hash: hash})
	return nil
}

func (r *Room) drawCode() string { return fmt.Sprint(100_000_000_000 + r.rng.Int64N(900_000_000_000)) }

// Redeem is Redeem for a caller who may be a program. A listed seat is then a program's.
func (r *Room) Redeem(who sessions.ID, code string, program bool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	hash := sessions.ID(PassHandle(code))
	i := slices.IndexFunc(r.seats, func(s seat) bool { return (s.pass == hash || s.listed() && s.code == code) && s.standing != removed })
	n, old := Host+rules.Seat(i), r.holders[who]
	switch {
	case r.gone:
		return errReloading()
	case i < 0:
		return rules.Missing.Refuse("no_pass", "That code has been used or replaced. Ask the host for a new one.")
	case old == n && r.seat(n).unproven:
		return r.enact(n, func(d *draft) error {
			d.urgent = true
			d.room(kindPassUsed, passed{Seat: n, Hash: who, Program: program})
			return nil
		})
	case old == n:
		return nil // trying a pass out on its own device must not spend it
	case old == Host:
		return rules.NotNow.Refuse("host_stays", "This is the host’s device. Use the code on the player’s new one.")
	}
	if err := r.checkBudget(); err != nil && n != Host {
		return err
	}
	return r.enact(n, func(d *draft) error { return r.moveSeat(d, passed{Seat: n, Hash: who, Program: program}) })
}

// moveSeat gives a seat to a device, which leaves any other that it had.
func (r *Room) moveSeat(d *draft, e passed) error {
	n, who := e.Seat, e.Hash
	d.urgent = true
	if old := r.holding(who); old != rules.Nobody {
		if err := r.depart(d, old); err != nil {
			return err
		}
	}
	d.room(kindPassUsed, e)
	if n == Host {
		entry := entrySet(r.entry)
		entry.Host = who
		d.setEntry(entry)
	}
	if r.seat(n).standing != departed {
		return nil
	}
	r.presence.keep(n, requestPresence)
	return r.admitKnowing(d, r.knowledgeOf(who), n)
}
