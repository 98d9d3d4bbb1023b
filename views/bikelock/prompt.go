package bikelock

import (
	"guessroom/rules"
	"guessroom/views/internal/kit"
)

// Prompt says what to do now.
func (views) Prompt(s *play) kit.Prompt {
	b, h := &s.Board, &s.Hand
	p := kit.Prompt{Title: title(s), Said: lastResult(s), Typing: h.CanPull || h.Role == rules.Setter && !b.Shut}
	switch {
	case s.Table.Over:
		p.Said = kit.When(b.Shut, s.T("The combination was %s.", kit.Spelt(b.Combination)))
	case !b.Shut:
		p.Advance = s.T("Let the computer choose")
	case b.Search != nil:
		p.Advance = kit.When(!b.Search.Searching, s.T("Start the search"))
	case h.Role == rules.Guesser && !h.Locked:
		p.Detail, p.Advance = s.Gained(), clueLabel(s)
	default:
		p.Detail = kit.When(len(b.Clues) > 0, s.T("Clue %[1]d of %[2]d, worth %[3]d", len(b.Clues), b.LastClue, b.Worth))
		p.Advance = kit.When(h.Role != rules.Setter, clueLabel(s))
	}
	return p
}

// lastResult tells a screen reader of the viewer's pull, or else of the newest clue.
func lastResult(s *play) string {
	clues, made := s.Board.Clues, s.Hand.Pulls
	switch n := len(clues); {
	case !s.Hand.Locked:
	case len(made) > 0 && made[len(made)-1].Clue == n:
		return s.T("%s: still shut.", kit.Spelt(made[len(made)-1].Code))
	case n > 0:
		return s.T("Clue %[1]d, %[2]s: %[3]s.", n, kit.Spelt(clues[n-1].Code), clueWords(s.Language, clues[n-1].Feedback))
	}
	return ""
}

func clueLabel(s *play) string {
	switch len(s.Board.Clues) {
	case 0:
		return s.T("Show the first clue")
	case s.Board.LastClue:
		return s.T("Reveal the combination")
	}
	return s.T("Show the next clue")
}

func title(s *play) string {
	b, h := &s.Board, &s.Hand
	switch {
	case s.Table.Over && !b.Shut:
		return s.T("The game was called off")
	case !b.Shut && h.Role == rules.Setter:
		return s.T("Spin in a combination")
	case !b.Shut:
		return s.BySetter(s.T("Waiting for the computer to lock it"), s.T("Waiting for the host to lock it"), s.T("Waiting for %s to lock it", s.SetterName()))
	case b.Search != nil:
		return heistTitle(s)
	case h.Role == rules.Guesser && !h.Locked:
		return s.T("Open, on clue %d!", h.Pulls[len(h.Pulls)-1].Clue)
	case s.Table.Over && h.Role == rules.Guesser:
		return stayedShut(s)
	case s.Table.Over:
		return s.ByAuthor(s.T("The computer’s combination"), s.T("The host’s combination"), s.T("%s’s combination", s.AuthorName()))
	case h.Role == rules.Setter && s.You.Early && len(b.Clues) > 0:
		return s.T("Let them think")
	case h.Role == rules.Setter:
		return clueLabel(s)
	case len(b.Clues) == 0:
		return s.T("Waiting for the first clue")
	case h.Role == rules.Guesser && !h.CanPull && len(b.Clues) < b.LastClue:
		return s.T("Still shut. Wait for a clue")
	case h.Role == rules.Guesser && !h.CanPull:
		return s.T("Still shut. That was the last clue")
	case h.Backing != "":
		return s.OwnVote(sayProposal(s.Language, h.Backing))
	}
	return openTheLock(s)
}

// stayedShut says why the game is over for a guesser whose lock is not open.
func stayedShut(s *play) string {
	switch b := &s.Board; {
	case s.Table.TimedOut:
		return s.T("Time ran out")
	case len(b.Clues) == 0 || len(b.Clues) < b.LastClue:
		return s.T("The game was stopped")
	}
	return s.T("Still shut after the last clue")
}

func openTheLock(s *play) string {
	return s.ByAuthor(s.T("Open the computer’s lock"), s.T("Open the host’s lock"), s.T("Open %s’s lock", s.AuthorName()))
}

func heistTitle(s *play) string {
	search, role := s.Board.Search, s.Hand.Role
	opened, opener := search.Opener != rules.Nobody, s.Names(search.Opener)
	switch {
	case opened && s.You != nil && s.You.Seat == search.Opener:
		return s.T("You opened it!")
	case opened && opener == nil:
		return s.T("Somebody opened it!")
	case opened:
		return s.T("%s opened it!", opener[0])
	case s.Table.Over && !search.Searching:
		return s.T("The game was called off")
	case s.Table.Over && s.Table.TimedOut:
		return s.T("Time ran out. The lock held")
	case s.Table.Over:
		return s.T("The lock held")
	case role == rules.Setter:
		return s.T("They’re after your lock")
	case !search.Searching && role == rules.Guesser:
		return s.T("Claim your part of the search")
	case !search.Searching:
		return s.T("Share out the search")
	}
	return openTheLock(s)
}
