// Package bikelock is the game of opening a combination lock.
//
// A [Lock] is usable on its own. [Rulebook] builds a game for a class on it.
package bikelock

// FactorySetting is what the wheels of a new lock show.
const FactorySetting = 9999

// A Lock has a secret combination, and wheels that anyone can spin.
type Lock struct {
	combination int
	wheels      int
	locked      bool
}

// New returns a lock that is locked.
func New(combination int) *Lock {
	return &Lock{combination: combination, wheels: FactorySetting, locked: true}
}

// NewOpen returns a lock that is open.
func NewOpen(combination int) *Lock {
	return &Lock{combination: combination, wheels: FactorySetting}
}

// Locked reports whether the lock is locked.
func (l *Lock) Locked() bool { return l.locked }

// Wheels returns what the wheels show.
func (l *Lock) Wheels() int { return l.wheels }

// Spin turns the wheels to any number. That neither opens nor locks the lock.
func (l *Lock) Spin(to int) { l.wheels = to }

// Lock snaps the lock shut, whatever the wheels show.
func (l *Lock) Lock() { l.locked = true }

// Unlock opens the lock if the wheels show the combination, and reports whether
// they do. A failed try changes nothing.
func (l *Lock) Unlock() bool {
	if l.wheels != l.combination {
		return false
	}
	l.locked = false
	return true
}
