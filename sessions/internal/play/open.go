package play

import (
	cryptorand "crypto/rand"
	"strconv"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
)

// PINLength is the number of digits in a PIN.
const PINLength = 6

// Open is a room's first command. Its sender becomes the host.
type Open struct {
	Title string
	// FriendsGame makes the room one for friends, in which the host plays under the Name.
	FriendsGame, Name string
	// Solo makes it one for the host to practise in, under a name that is picked in the Language.
	Solo     bool
	Language names.Language
	Carried  Carried // from the host's last such room
}

func (o Open) decide(d *draft) error {
	d.actor = view.Host
	switch {
	case o.Solo:
		d.file(sessions.Filing{Title: view.PracticeTitle, Host: d.Who, Solo: true})
		o.Name = names.Pick(o.Language, d.Chance, d.seats.takenBesides(view.Host))
	case o.FriendsGame != "":
		fileWithNewPIN(d, sessions.Filing{Host: d.Who})
		d.add(kindBefriended, befriended{o.FriendsGame})
	default:
		fileWithNewPIN(d, sessions.Filing{Title: o.Title, Host: d.Who})
		return nil
	}
	d.add(kindRenamed, renamed{Seat: view.Host, Name: o.Name})
	d.add(kindSeated, someSeats{[]rules.Seat{view.Host}})
	o.Carried.giveToHost(d)
	return nil
}

// fileWithNewPIN draws a PIN and a join key. No PIN starts with 0, which a spreadsheet or a
// JSON number would lose.
func fileWithNewPIN(d *draft, f sessions.Filing) {
	for old := f.PIN; f.PIN == old; {
		f.PIN = strconv.Itoa(100_000 + d.Chance.IntN(900_000))
	}
	f.Key = cryptorand.Text()
	d.file(f)
}

// Keep changes nothing but when the room was last used, and so its expiry. Its sender may be
// any device that Projects.
type Keep struct{}

func (Keep) decide(d *draft) error {
	d.actor = view.Host
	d.add(kindKept, struct{}{})
	return nil
}
