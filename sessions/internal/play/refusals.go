package play

import "guessroom/rules"

// These are the refusals that more than one command can get.

// ErrServerFull refuses what a server has no storage for.
func ErrServerFull() error {
	return rules.TooMany.Refuse("server_stored_full", "This server is running out of storage. Results can still be downloaded. Delete old rooms, or ask whoever runs it to allow more.")
}

// ErrTryAgain refuses a request that met its room at a bad instant, and may be sent again.
func ErrTryAgain() error {
	return rules.NotStored.Refuse("not_stored", "The room is being reloaded, so nothing was saved. Try again.")
}

func errNoLesson() error {
	return rules.NotYours.Refuse("no_lesson", "This class has no lesson on just now. If you are in it, type your own code of 12 digits as the PIN.")
}

func errCoverOnly() error {
	return rules.NotYours.Refuse("cover_only", "A cover link is for teaching a lesson. Only the class’s own teachers can do that.")
}

func errNotListed() error {
	return rules.BadInput.Refuse("bad_seat", "That is only for pupils on the class list.")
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
