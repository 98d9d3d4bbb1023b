package highlow

import (
	"guessroom/rules"
	"guessroom/rules/highlow"
	"guessroom/views/internal/kit"
)

// Prompt says what to do now.
func (views) Prompt(s *play) kit.Prompt {
	b := &s.Board
	p := kit.Prompt{Title: title(s), Said: lastResult(s)}
	if b.Open {
		p.Detail = s.T("Call %[1]d of %[2]d", len(b.Reveals)+1, b.Calls)
		p.Said = s.Sentences(p.Said, s.T("Call %[1]d, on the %[2]s.", len(b.Reveals)+1, cardName(s.Language, *b.Card)))
	}
	if b.Hint != nil {
		lower, equal, higher := chances(s.Language, b.Hint)
		p.Said = s.Sentences(p.Said, s.T("Lower %[1]s, equal %[2]s, higher %[3]s.", lower, equal, higher))
	}
	if s.Hand.Role != rules.Setter {
		p.Advance = flipLabel(s)
	}
	return p
}

// lastResult tells a screen reader of the card that was last turned.
func lastResult(s *play) string {
	b, h, n := &s.Board, &s.Hand, len(s.Board.Reveals)
	if n == 0 {
		return ""
	}
	last := b.Reveals[n-1]
	name := cardName(s.Language, last.Card)
	turned := byCall(last.Answer, s.T("%s was lower.", name), s.T("%s was equal.", name), s.T("%s was higher.", name))
	if h.Role != rules.Guesser {
		return turned
	}
	verdict := byCall(h.Calls[n-1], s.T("You called lower."), s.T("You called equal."), s.T("You called higher."))
	switch h.Calls[n-1] {
	case last.Answer:
		verdict = s.T("You were right.")
	case "":
		verdict = s.T("You made no call.")
	default:
	}
	return s.Sentences(turned, verdict, kit.When(b.Stakes, s.T("Score: %s.", signed(h.Score))), kit.When(b.Lives > 0, s.T("Lives: %d.", h.Lives)))
}

func title(s *play) string {
	b, h := &s.Board, &s.Hand
	switch {
	case s.Table.Over:
		return ending(s)
	case h.Role == rules.Setter && b.Card == nil:
		return s.T("Shuffle, cut and deal")
	case h.Role == rules.Setter && b.Open && s.You.Early:
		return s.T("Wait for their calls")
	case h.Role == rules.Setter:
		return s.T("Turn the next card")
	case b.Card == nil:
		return s.BySetter(s.T("Waiting for the computer to deal"), s.T("Waiting for the host to deal"), s.T("Waiting for %s to deal", s.SetterName()))
	case !b.Open:
		return outcome(s)
	case h.Role == rules.Guesser || h.Call != "":
		return callerTitle(s)
	}
	return s.T("Higher, lower or equal?")
}

func ending(s *play) string {
	b, h, played := &s.Board, &s.Hand, len(s.Board.Reveals)
	switch {
	case played == 0:
		return s.T("The game was called off")
	case !hasCalls(s) && played < b.Calls:
		return s.N("Stopped after %[1]d of %[2]d calls", "Stopped after %[1]d of %[2]d calls", played, b.Calls)
	case !hasCalls(s):
		return s.T("That was the last card")
	case b.Lives > 0 && lasted(h.Tally):
		return s.T("You’re still standing!")
	case h.Out:
		return s.N("Out on call %[2]d, with %[1]d right", "Out on call %[2]d, with %[1]d right", h.Right, h.OutOn)
	}
	return s.N("You got %[1]d of %[2]d right", "You got %[1]d of %[2]d right", h.Right, played)
}

// callerTitle is for a caller while a call is open.
func callerTitle(s *play) string {
	h, n := &s.Hand, len(s.Hand.Calls)
	switch {
	case h.Call != "" && h.Sure:
		return byCall(h.Call, s.T("You called lower, for sure"), s.T("You called equal, for sure"), s.T("You called higher, for sure"))
	case h.Call != "":
		return byCall(h.Call, s.T("You called lower"), s.T("You called equal"), s.T("You called higher"))
	case h.Out:
		return s.T("You’re out. Call for fun")
	case s.Board.Pairs || n == 0 || h.Calls[n-1] == "":
		return s.T("Call the next card")
	case h.Calls[n-1] == s.Board.Reveals[n-1].Answer:
		return s.T("Right! Call the next card")
	}
	return s.T("Wrong. Call the next card")
}

// outcome announces the card that was last turned.
func outcome(s *play) string {
	last := s.Board.Reveals[len(s.Board.Reveals)-1]
	right := last.Split.Of(last.Answer)
	if right == 0 {
		return byCall(last.Answer, s.T("Lower! Nobody called it"), s.T("Equal! Nobody called it"), s.T("Higher! Nobody called it"))
	}
	switch last.Answer {
	case highlow.Lower:
		return s.N("Lower! %d got it right", "Lower! %d got it right", right)
	case highlow.Equal:
		return s.N("Equal! %d got it right", "Equal! %d got it right", right)
	default:
		return s.N("Higher! %d got it right", "Higher! %d got it right", right)
	}
}

func flipLabel(s *play) string {
	switch {
	case s.Board.Card == nil:
		return s.T("Deal the first card")
	case !s.Board.Open:
		return s.T("Deal the next pair")
	}
	return s.T("Turn the card")
}
