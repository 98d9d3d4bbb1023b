package play

import (
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

// A cover link gives the host's seat to other devices for some hours, beside the host's own.

const (
	mostCoverHours = 14 * 24
	mostCovers     = 20
)

// A cover is one link. It is stored as it is.
type cover struct {
	Hash  sessions.ID `json:"hash"`
	Until int64       `json:"until"` // in Unix milliseconds
}

func (c cover) end() time.Time { return time.UnixMilli(c.Until) }

func issueCover(d *draft, o Order) error {
	hours := o.Number
	switch {
	case o.Value == "":
		hours = view.CoverHours
	case hours < 1 || hours > mostCoverHours:
		return rules.BadInput.Refuse("bad_hours", "A cover link lasts for a whole number of hours, from 1 to %d.", mostCoverHours)
	}
	if len(d.seats.Covers) >= mostCovers {
		return rules.TooMany.Refuse("too_many_covers", "This room has too many cover links. End them, and make a new one.")
	}
	code := drawCode(d)
	link := cover{Hash: CodeHash(code), Until: d.Now.Add(time.Duration(hours) * time.Hour).UnixMilli()}
	d.Pass = &view.Pass{Sort: view.Cover, Code: code, Seat: view.Host, Until: link.end()}
	d.add(kindCovered, link)
	return nil
}

func endCovers(d *draft, _ Order) error {
	for _, link := range d.seats.Covers {
		d.add(kindCoverEnded, link)
	}
	return nil
}

// endLapsedCovers signs out the devices of each link whose time has come.
func (r *runner) endLapsedCovers() {
	for _, link := range slices.Clone(r.seats.Covers) {
		if r.dueElseWake(link.end()) {
			r.do(func(d *draft) error {
				d.Urgent = true
				d.add(kindCoverEnded, link)
				return nil
			})
		}
	}
}

func (s *seats) applyCovered(e cover) error {
	s.Covers = append(s.Covers, e)
	return nil
}

func (s *seats) applyCoverEnded(e cover) error {
	s.Covers = slices.DeleteFunc(s.Covers, func(link cover) bool { return link == e })
	s.dropDevices(view.Host, func(dev device) bool { return dev.Cover == e.Hash })
	return nil
}

// coverUntil returns when the last link ends, or zero if there is none.
func (s *seats) coverUntil() (until time.Time) {
	for _, link := range s.Covers {
		if link.end().After(until) {
			until = link.end()
		}
	}
	return until
}
