// Package limit bounds what callers can ask of the server: how often, how many at once,
// and how much may be left waiting. Seats have limits of their own, in the room.
package limit

import (
	"time"

	"guessroom/rules"
)

// An Act is something that a caller can do too often.
type Act int

// The acts that have a rule.
const (
	NewRoom Act = iota
	Practice
	Worksheet
	EditorTap // in the editor of puzzles, which draws and judges the puzzle for each
	Join
	NewSeat // one browser can leave and join in a loop
	WrongPIN
	WrongCode // counted apart, so that a pupil with a slip gets in while PINs are being guessed
	WrongPassword
	HostsWrongPassword // a host is counted apart, so that no pupil's guessing shuts their teacher out
	// WrongPassphrase is counted for each account apart.
	WrongPassphrase
	// PassphraseAnywhere bounds guessing at one account from many addresses. No one address can use it up.
	PassphraseAnywhere
	RequestUnderOverload
)

// A pace allows a burst at once, and then one more at each interval.
type pace struct {
	burst    int
	interval time.Duration
}

// A rule gives an act three allowances. An address has two of them, so that a script in a
// loop uses up the second and leaves the browsers around it alone.
type rule struct {
	browser pace
	school  pace // an address's allowance for its browsers
	script  pace // an address's allowance for its other callers
	refusal error
}

// newRules returns the table of rules. A whole school can share one address, so the
// allowances by address are sized for 3,000 pupils who arrive at once.
func newRules() map[Act]*rule {
	const second = time.Second
	var (
		modest      = pace{10, time.Minute}
		rooms       = rules.TooMany.Refuse("too_many_rooms", "Too many rooms have been made from this network. Try again in a few seconds.")
		sheets      = rules.TooMany.Refuse("too_fast", "Too many worksheets have been made. Wait a few seconds.")
		taps        = rules.TooMany.Refuse("too_fast", "This page is sending too much. Wait a moment and try again.")
		joins       = rules.TooMany.Refuse("too_many_joins", "Too many people are joining from this network. Try again in a moment.")
		seats       = rules.TooMany.Refuse("too_many_joins", "This device has joined too many times. Try again in a few seconds.")
		pins        = rules.TooMany.Refuse("too_many_pins", "Too many wrong PINs have been tried. Scan the QR code, use your own code, or wait a minute.")
		codes       = rules.TooMany.Refuse("too_many_pins", "Too many wrong codes have been tried. Wait a few seconds.")
		passphrases = rules.TooMany.Refuse("too_many_passphrases", "Too many wrong passphrases have been tried. Wait a minute, or use a device on which you have signed in before.")
		passwords   = rules.TooMany.Refuse("too_many_passwords", "Too many wrong passwords have been tried. Wait a few seconds.")
	)
	return map[Act]*rule{
		NewRoom:              {modest, pace{300, 5 * second}, pace{300, 5 * second}, rooms},
		Practice:             {modest, pace{600, 2 * second}, pace{600, 2 * second}, rooms},
		Worksheet:            {pace{20, 3 * second}, pace{100, second}, pace{20, 3 * second}, sheets},
		EditorTap:            {pace{60, second / 10}, pace{300, second / 50}, pace{60, second / 10}, taps},
		Join:                 {modest, pace{6000, second / 20}, pace{6000, second / 20}, joins},
		NewSeat:              {browser: pace{20, 10 * second}, refusal: seats},
		WrongPIN:             {pace{10, 3 * second}, pace{600, 30 * second}, pace{30, time.Minute}, pins},
		WrongCode:            {pace{10, 3 * second}, pace{600, second}, pace{100, second}, codes},
		WrongPassword:        {pace{5, 5 * second}, pace{100, 2 * second}, pace{10, 5 * second}, passwords},
		HostsWrongPassword:   {browser: pace{5, 5 * second}, school: pace{10, 5 * second}, refusal: passwords},
		WrongPassphrase:      {pace{5, 30 * second}, pace{30, 3 * second}, pace{5, 30 * second}, passphrases},
		PassphraseAnywhere:   {script: pace{200, 2 * second}, refusal: passphrases},
		RequestUnderOverload: {browser: pace{20, second / 2}, refusal: Overloaded()},
	}
}

// Overloaded returns the refusal of a server that has more to do than it can.
func Overloaded() error {
	return rules.NotStored.Refuse("overloaded", "The server is very busy, so games that have begun go first. Try again in a few seconds.")
}

// mostPolls bounds spectators' waiting requests, each of which takes several times the memory of a socket.
const mostPolls = 3000

// Limits are all that one server keeps count of.
type Limits struct {
	*Rates
	// Reports are a room's results, which can run to megabytes and are held until their
	// caller has read them. Anybody can make a practice room, so those are counted apart.
	Reports, PracticeReports *Semaphore
	// Boards are those that spectators follow. Each costs a painting, and one caller could name thousands.
	Boards *Semaphore
	// Polls are spectators' waiting requests.
	Polls *Semaphore
	// LargeMessages are those that are still arriving on sockets.
	LargeMessages *Semaphore
	// Unread holds the replies that are being written, by their bytes. The oldest are those that nobody reads.
	Unread *Evictor
}

// New returns limits of which nothing is used.
func New() Limits {
	var (
		reports = rules.TooMany.Refuse("too_many_reports", "Too many results are being fetched at once. Try again in a moment.")
		boards  = rules.TooMany.Refuse("too_many_boards", "Too many different boards are being watched. Watch the whole room instead.")
		polls   = rules.TooMany.RefuseN("no_room_to_watch", "This server has the %d spectator without WebSockets that it takes. Try again later.", "This server has all the %d spectators without WebSockets that it takes. Try again later.", mostPolls)
		busy    = rules.NotStored.Refuse("busy", "The server is busy, so nothing changed. Try again.")
	)
	return Limits{
		Rates:           newRates(newRules()),
		Reports:         newSemaphore(4, 32, reports),
		PracticeReports: newSemaphore(4, 32, reports),
		Boards:          newSemaphore(250, 2000, boards),
		Polls:           newSemaphore(mostPolls, mostPolls, polls),
		LargeMessages:   newSemaphore(100, 100, busy),
		Unread:          NewEvictor(32<<20, 0),
	}
}
