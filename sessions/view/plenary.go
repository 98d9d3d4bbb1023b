package view

import "guessroom/rules"

// PlenaryBoards is the most boards that a plenary shows.
const PlenaryBoards = 3

// A PlenaryChoice is the plenary that the host has asked for, or zero for none. It is stored as it is.
type PlenaryChoice struct {
	Round int `json:"round"`
	// Swaps count how often each of the boards has been swapped for another.
	Swaps [PlenaryBoards]int `json:"swaps"`
}

// A Plenary is what a class can talk over after a round.
type Plenary struct {
	Game string
	// Slip is the commonest, which Slipped of the Studied boards had. It is empty if too few did to say.
	Slip             rules.Slip
	Slipped, Studied int
	// Flawless is set if there was enough play to judge by, and no board had any slip.
	Flawless bool
	// Withheld is set if so few have played that some boards would be recognised.
	Withheld bool
	Boards   []TalkingPoint
}

// A TalkingPoint is one board of a Plenary.
type TalkingPoint struct {
	Specimen
	// Named are the players whom the projector may name, which is none unless the board was well reasoned.
	Named []rules.Seat
	Slip  rules.Slip // the Plenary's, if the board has it
}

// A Specimen is one side's board in a finished game, for drawing on its own.
type Specimen struct {
	*Public             // with that game's Round and Table
	Findings any        // with nobody else's play
	Seat     rules.Seat // one of those who played the board
}
