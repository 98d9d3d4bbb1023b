package play

import (
	"fmt"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// These are the host's orders about the codes with which a device takes a seat.

// CodeLength is the number of digits in any such code: few enough to type in place of a PIN, and
// too many to find at the rate at which codes may be tried.
const CodeLength = 12

// drawCode returns a new code, by which the room can then be found.
func drawCode(d *draft) string {
	code := fmt.Sprint(100_000_000_000 + d.Chance.Int64N(900_000_000_000))
	d.Passes = append(d.Passes, CodeHash(code))
	return code
}

// checkHasDevices refuses a seat that no code can open.
func checkHasDevices(s *seat) error {
	switch {
	case s.isComputer():
		return rules.BadInput.Refuse("bad_seat", "A computer player has no device.")
	case s.Status == removed:
		return rules.NotNow.Refuse("removed", "That player has been removed. Readmit them first.")
	}
	return nil
}

func issuePass(d *draft, o Order) error {
	n, err := chosenSeat(d, o)
	if err != nil {
		return err
	}
	s := d.seats.at(n)
	if n == view.Host && d.setup.taught() {
		return rules.NotNow.Refuse("has_teachers", "This room belongs to an account. Sign in on the other device instead.")
	}
	if err := checkHasDevices(s); err != nil {
		return err
	}
	code := drawCode(d)
	d.Pass = &view.Pass{Code: code, Seat: n, Name: s.Name, Replaces: s.Pass != ""}
	d.add(kindPassIssued, passIssued{Seat: n, Hash: CodeHash(code)})
	return nil
}

// giveCode tells the host a player's personal code: the one that the seat has, unless it has none or must have a fresh one.
func giveCode(d *draft, n rules.Seat, fresh bool) error {
	s := d.seats.at(n)
	if n == view.Host {
		return rules.BadInput.Refuse("bad_seat", "The host has no personal code.")
	}
	if err := checkHasDevices(s); err != nil {
		return err
	}
	d.Pass = &view.Pass{Sort: view.PersonalCode, Code: s.Code, Seat: n, Name: s.Name, Replaces: fresh && s.Code != ""}
	if fresh || s.Code == "" {
		d.Pass.Code = drawCode(d)
		d.add(kindCoded, coded{n, d.Pass.Code})
	}
	return nil
}

func showCode(d *draft, o Order) error {
	n, err := chosenSeat(d, o)
	if err != nil {
		return err
	}
	return giveCode(d, n, false)
}

// replaceCodes signs out every device of the chosen seats. It shows the new code if there is just one.
func replaceCodes(d *draft, o Order) error {
	seats, err := chosenSeats(d, o)
	if err != nil {
		return err
	}
	for _, n := range seats {
		if err := giveCode(d, n, true); err != nil {
			return err
		}
	}
	if len(seats) > 1 {
		d.Pass = nil
	}
	return signOut(d, seats...)
}
