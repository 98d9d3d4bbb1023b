package room

import "guessroom/rules"

// The refusals that more than one request can get.

func errReloading() error {
	return rules.NotStored.Refuse("not_stored", "The room is being reloaded, so nothing was saved. Try again.")
}

func errNotHost() error {
	return rules.NotYours.Refuse("not_host", "Only the room’s host can do that.")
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

func errNoRoom() error {
	return rules.Missing.Refuse("no_room", "There is no room at this address. It may have been deleted.")
}
