package play

import (
	"guessroom/sessions"
	"guessroom/sessions/view"
)

// A setup is what the host has chosen for the room as a whole.
type setup struct {
	Filing      sessions.Filing
	Switches    switches
	DoorChanges int    // how often the way to join has changed
	FriendsGame string // empty unless the room is for friends
	Finished    bool   // the host has called the final scores
	Closed      bool
}

// switches are the host's choices that are on or off. They are stored as they are.
type switches struct {
	OnHomePage  bool `json:"listed"`
	Locked      bool `json:"locked"`
	PickedNames bool `json:"picked_names"`           // players cannot type their own names
	WatchingOff bool `json:"watching_off,omitempty"` // only those who have a seat may look
	NamesHidden bool `json:"names_hidden,omitempty"` // the projector and spectators get no names
	subject
}

// A subject is what the host has put on the projector in place of the room.
type subject struct {
	Reviewing  bool               `json:"reviewing"` // the latest round's review
	ReviewStep view.ReviewStep    `json:"review_step,omitzero"`
	Explaining string             `json:"explaining,omitempty"` // a game's rules
	Talk       string             `json:"talk,omitempty"`       // a question to talk over
	Plenary    view.PlenaryChoice `json:"plenary,omitzero"`
}

func (s *setup) file(f sessions.Filing) {
	if f.PIN != s.Filing.PIN || f.Host != s.Filing.Host {
		s.DoorChanges++
	}
	s.Filing = f
}

func (s *setup) applySwitched(e switches) error {
	if e.Locked != s.Switches.Locked {
		s.DoorChanges++
	}
	s.Switches = e
	return nil
}

// finish shows the final scores, in place of any subject.
func (s *setup) finish() { s.Finished, s.Switches.subject = true, subject{} }

// playOn puts the final scores and any subject away.
func (s *setup) playOn() { s.Finished, s.Switches.subject = false, subject{} }

// taught reports whether the room belongs to teachers' accounts.
func (s *setup) taught() bool { return s.Filing.Host == sessions.Teachers }

func (s *setup) door() view.Door { return view.Door{PIN: s.Filing.PIN, Key: s.Filing.Key} }
