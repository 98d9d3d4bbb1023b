package play

import (
	"guessroom/rules"
	"guessroom/sessions/view"
)

// These are the refusals that more than one command can get.

// CheckHost refuses any seat but the host's.
func CheckHost(n rules.Seat) error {
	if n != view.Host {
		return rules.NotYours.Refuse("not_host", "Only the room’s host can do that.")
	}
	return nil
}

// ErrServerFull refuses what a server has no storage for.
func ErrServerFull() error {
	return rules.TooMany.Refuse("server_stored_full", "This server is running out of storage. Results can still be downloaded. Delete old rooms, or ask whoever runs it to allow more.")
}

// ErrTryAgain refuses a request that met its room at a bad instant, and may be sent again.
func ErrTryAgain() error {
	return rules.NotStored.Refuse("not_stored", "The room is being reloaded, so nothing was saved. Try again.")
}

func errNoRound() error {
	return rules.NotNow.Refuse("no_round", "No round has started yet.")
}

func errRoundLive() error {
	return rules.NotNow.Refuse("round_live", "A round is still being played. End it first.")
}

func errPaused() error {
	return rules.NotNow.Refuse("paused", "The host has paused the game.")
}

func errClosed() error {
	return rules.NotNow.Refuse("closed", "The host has closed this room.")
}

func errPlayedOut() error {
	return rules.NotNow.Refuse("no_next", "That table has played all its games.")
}
