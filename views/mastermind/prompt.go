package mastermind

import (
	"cmp"

	"guessroom/rules"
	"guessroom/views/internal/kit"
)

// Prompt says what to do now.
func (views) Prompt(s *play) kit.Prompt {
	b, h := &s.Board, &s.Hand
	guesses := h.Guesses
	if b.Shared {
		guesses = b.Guesses
	}
	p := kit.Prompt{Title: title(s), Typing: entering(s)}
	if n := len(guesses); n > 0 {
		last := guesses[n-1]
		p.Said = s.T("Guess %[1]d, %[2]s: %[3]d exact, %[4]d near.", n, kit.Spelt(last.Code), last.Complete, last.Partial)
		if h.Hint != nil && !h.Done {
			p.Said = s.Sentences(p.Said, codesLeftSaid(s.Language, h.Hint.Count()))
		}
	}
	guessing := b.Shared || (h.Role == rules.Guesser && !h.Done)
	switch {
	case s.Table.Over:
		p.Said = kit.When(h.Code+b.Code != "", s.T("The code was %s.", kit.Spelt(cmp.Or(h.Code, b.Code))))
	case !b.CodeSet:
		p.Advance = s.T("Let the computer choose")
	case h.Solved:
		p.Detail = s.Gained()
	case guessing && b.Limit > 0:
		p.Detail = s.T("Guess %[1]d of %[2]d", len(guesses)+1, b.Limit)
	case guessing:
		p.Detail = s.T("Guess %d", len(guesses)+1)
	}
	if len(b.Proposals) > 0 {
		p.Advance = s.T("Play the leading guess")
	} else if s.Round.Teams && b.CodeSet {
		p.Advance = s.T("Play leading guesses")
	}
	return p
}

func title(s *play) string {
	b, h := &s.Board, &s.Hand
	switch {
	case crackedTogether(s):
		return s.N("Cracked together in %d!", "Cracked together in %d!", len(b.Guesses))
	case h.Solved && s.Round.Teams:
		return s.N("Your team cracked it in %d!", "Your team cracked it in %d!", len(h.Guesses))
	case h.Solved:
		return s.N("You cracked it in %d!", "You cracked it in %d!", len(h.Guesses))
	case s.Table.Over && !b.CodeSet:
		return s.T("The game was called off")
	case s.Table.Over && (h.Role == rules.Guesser || b.Shared):
		return unsolved(s)
	case b.Duel && !h.Done:
		return duelTitle(s)
	case s.Table.Over && s.ChoseSecret():
		return s.T("Your code is out")
	case s.Table.Over:
		return s.ByAuthor(s.T("The computer’s code"), s.T("The host’s code"), s.T("%s’s code", s.AuthorName()))
	case !b.CodeSet && h.Role == rules.Setter:
		return s.T("Choose a secret code")
	case !b.CodeSet:
		return s.BySetter(s.T("Waiting for the computer to choose"), s.T("Waiting for the host to choose"), s.T("Waiting for %s to choose", s.SetterName()))
	case s.ChoseSecret():
		return s.T("They’re after your code")
	case h.Role == rules.Setter:
		return s.ByAuthor(s.T("The computer’s code"), s.T("The host’s code"), s.T("%s’s code", s.AuthorName()))
	case h.Done:
		return s.T("Out of guesses")
	case h.Backing != "":
		return s.OwnVote(kit.Spelt(h.Backing))
	}
	return s.ByAuthor(s.T("Crack the computer’s code"), s.T("Crack the host’s code"), s.T("Crack %s’s code", s.AuthorName()))
}

func duelTitle(s *play) string {
	switch b, h := &s.Board, &s.Hand; {
	case h.Role != rules.Guesser:
		return s.T("A duel")
	case entering(s) && !b.CodeSet:
		return s.T("Choose a code for your opponent")
	case !b.CodeSet:
		return s.T("Waiting for your opponent to choose")
	case h.Backing != "":
		return s.OwnVote(kit.Spelt(h.Backing))
	}
	return s.T("Crack the code that was set for you")
}

// unsolved says why the viewer's board, or the shared one, ended without the code.
func unsolved(s *play) string {
	switch b := &s.Board; {
	case s.Hand.Done || b.Shared && len(b.Sides) > 0 && b.Sides[0].Done:
		return s.T("Out of guesses")
	case s.Table.TimedOut:
		return s.T("Time ran out")
	}
	return s.T("The game was stopped")
}

func crackedTogether(s *play) bool {
	return s.Board.Shared && len(s.Board.Sides) > 0 && s.Board.Sides[0].Solved
}
