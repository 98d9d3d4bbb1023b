package rules

// A Refusal says why a request changed nothing.
type Refusal struct {
	Reason Reason
	Code   string // a name for programs, which never changes
	Phrase Phrase // a sentence for the player, which a page translates
}

func (r *Refusal) Error() string { return r.Phrase.String() }

// A Reason is a class of refusals that callers treat alike.
type Reason int

// The reasons for a refusal.
const (
	BadInput  Reason = iota // the request is malformed
	NotNow                  // the request could be right at another time
	NotYours                // the request is somebody else's to make
	Stranger                // the caller did not say who they are
	Missing                 // there is no such thing
	TooMany                 // a limit is reached
	NotStored               // the request could not be saved, and may be sent again
)

// Refuse returns a *Refusal whose message is formatted as by fmt.Sprintf. The
// format must be a literal, for translators to be given it.
func (r Reason) Refuse(code, format string, args ...any) error {
	return r.refuse(code, Phrase{Format: format, Args: args})
}

// RefuseN is Refuse for a message that depends on a count, its first argument.
func (r Reason) RefuseN(code, one, other string, n int, args ...any) error {
	return r.refuse(code, Phrase{Format: one, Plural: other, Args: append([]any{n}, args...)})
}

func (r Reason) refuse(code string, p Phrase) error {
	return &Refusal{Reason: r, Code: code, Phrase: p}
}

// RoundOver is the refusal of any move in a finished game or round. Its code and its
// message call both a round.
func RoundOver() error {
	return NotNow.Refuse("round_over", "This round is over.")
}
