package room

import (
	"hash/fnv"
	"time"

	"golang.org/x/time/rate"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/view"
)

type (
	// A Command asks for one change in a room. It is one of the types that follow.
	Command = play.Command
	// A Move is a seat's move in the game at its table.
	Move = play.Move
	// ChooseTeam puts a seat in a team, while the host lets players choose.
	ChooseTeam = play.ChooseTeam
	// Leave gives a seat up.
	Leave = play.Leave
	// Start is the host's command to begin a round.
	Start = play.Start
	// An Order is any other command of the host's.
	Order = play.Order

	// A Claim asks for a seat.
	Claim = play.Claim
	// A Call is a spectator's call on a game.
	Call = play.Call
	// An Outcome is what the sender of a command must be told, besides their new view.
	Outcome = play.Outcome
)

// These are the numbers of digits in a PIN, and in a pass or a personal code.
const (
	PINLength  = play.PINLength
	CodeLength = play.CodeLength
)

// These limits are a seat's own, so that one pupil's loop slows nobody else. No person comes
// near them, and a program does only when it has run away.
const (
	changesPerSecond = 20
	changesAtOnce    = 300
)

// A Request says whom a command comes from.
type Request struct {
	Who sessions.ID
	// Key is the caller's own name for the request, and may be empty. A request that has the key of one of
	// its seat's last few changes succeeds and changes nothing, so it is safe to send again, even after a crash.
	Key string
	// FromPage is set for a browser, which may be refused until the room has an account.
	FromPage bool
}

// Do carries out a command for a device that has a seat.
func (r *Room) Do(request Request, c Command) (Outcome, error) {
	who := request.Who
	// Reading a class list is too slow to do under the lock, and only the host's is worth the time.
	if o, ok := c.(Order); ok && o.HasList() && r.Seat(who) == view.Host {
		c = o.WithListRead()
	}
	move, isMove := c.(Move) // any other command names no round
	if !isMove {
		r.stockUp(who, c)
	}
	if request.FromPage {
		c = play.FromPage{Command: c}
	}
	from := play.Sender{Who: who, Key: hashKey(request.Key)}
	r.mu.Lock()
	defer r.mu.Unlock()
	seat, err := r.identify(who, move.Round)
	if err != nil || r.state.Repeats(seat, from.Key) {
		return Outcome{}, err
	}
	if err := r.spend(seat); err != nil {
		return Outcome{}, err
	}
	return r.enact(from, c, nil)
}

// hashKey returns 0 only for the empty key.
func hashKey(key string) int64 {
	if key == "" {
		return 0
	}
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(key)) // documented never to fail
	return int64(hash.Sum64() | 1) //nolint:gosec // any 64 bits will do
}

// spend takes one change from a seat's allowance.
func (r *Room) spend(s rules.Seat) error {
	if r.allowances[s] == nil {
		r.allowances[s] = rate.NewLimiter(changesPerSecond, changesAtOnce)
	}
	if !r.allowances[s].Allow() {
		return rules.TooMany.RefuseN("too_fast", "That is more than %d request a second. Wait a moment and try again.", "That is more than %d requests a second. Wait a moment and try again.", changesPerSecond)
	}
	return nil
}

// An Allowance limits a caller who has no seat to be limited by. It runs commit, or else refuses.
// It is called under the room's lock.
type Allowance func(commit func() error) error

// Claim is Do for a device that asks for a seat. The allowance, which may be nil, is used only if
// the claim would change the room.
func (r *Room) Claim(who sessions.ID, c Claim, allow Allowance) (Outcome, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.enact(play.Sender{Who: who}, c, allow)
}

// Renew puts off the deletion of a room that its host has opened. It stores nothing if that would
// gain next to nothing.
func (r *Room) Renew(who sessions.ID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	retain := r.registry.limits.Retain
	if r.state.Projects(who) && retain > 0 && time.Since(r.state.Updated()) >= retain/100 {
		_, _ = r.enact(play.Sender{Who: who}, play.Keep{}, nil) // a failure is logged, and must not hide the results
	}
}

// GiveCode gives a device's seat a personal code, if it has none yet.
func (r *Room) GiveCode(who sessions.ID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, _ = r.enact(play.Sender{Who: who}, play.GiveCode{}, nil) // a failure is logged, and the seat's next page tries again
}

// Entrust makes sessions.Teachers the host of a room that has been given a teacher, if it is not yet.
func (r *Room) Entrust() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, err := r.enact(play.Sender{}, play.Entrust{}, nil)
	return err
}

// CallAlong takes a spectator's call, and returns all their calls on that game.
func (r *Room) CallAlong(who sessions.ID, call Call) (view.Calls, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.gone {
		return view.Calls{}, play.ErrTryAgain()
	}
	defer r.weigh()
	return play.CallAlong(r.state, r.moment(), who, call)
}
