package rules

import "fmt"

// A Refusal says why a request changed nothing.
type Refusal struct {
	Reason  Reason
	Code    string // stable, for programs
	Message string // a sentence for the player
}

func (r *Refusal) Error() string { return r.Message }

// A Reason is a class of refusals that callers treat alike.
type Reason int

// The reasons for a refusal.
const (
	BadInput  Reason = iota // the request is malformed
	NotNow                  // it could be right at another time
	NotYours                // it is somebody else's to make
	Stranger                // the caller did not say who they are
	Missing                 // there is no such thing
	TooMany                 // a limit is reached
	NotStored               // it could not be saved, and may be sent again
)

// Refuse returns a *Refusal whose message is formatted as by fmt.Sprintf.
func (r Reason) Refuse(code, format string, args ...any) error {
	return &Refusal{Reason: r, Code: code, Message: fmt.Sprintf(format, args...)}
}

// RoundOver is the refusal of any move in a finished round.
func RoundOver() error {
	return NotNow.Refuse("round_over", "This round is over.")
}
