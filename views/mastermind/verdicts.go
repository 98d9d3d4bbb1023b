package mastermind

import (
	"math"
	"slices"

	"guessroom/rules"
	"guessroom/rules/mastermind"
	"guessroom/views/internal/kit"
	"guessroom/views/locale"
)

// Where the words about a guess change.
const (
	notableLuck    = 0.9 // in bits: about half as many codes left as usual
	notableBadLuck = 0.6 // Bad luck is never as large, since the usual answers are the common ones.
)

// rough writes a count for the middle of a sentence, and an estimate to two figures.
func rough(l *locale.Language, c mastermind.Count) string {
	if c.Exact {
		return l.Number(c.Remaining)
	}
	unit := math.Pow10(max(0, int(math.Log10(float64(c.Remaining)))-1))
	return l.T("about %d", int(math.Round(float64(c.Remaining)/unit)*unit))
}

func codesLeft(l *locale.Language, c mastermind.Count) string {
	return l.N("%d code left", "%d codes left", c.Remaining)
}

// codesLeftSaid is codesLeft as a sentence, for a screen reader.
func codesLeftSaid(l *locale.Language, c mastermind.Count) string {
	return l.N("%d code left.", "%d codes left.", c.Remaining)
}

// left is codesLeft where there is less room.
func left(l *locale.Language, c mastermind.Count) string {
	return l.N("%d left", "%d left", c.Remaining)
}

func narrowed(l *locale.Language, before, after mastermind.Count) string {
	return l.N("%[2]d → %[1]d code left", "%[2]d → %[1]d codes left", after.Remaining, before.Remaining)
}

func won(g mastermind.ReviewedGuess) bool { return g.Complete == len(g.Code) }

// judgement says how good a guess was, whatever came of it.
func judgement(l *locale.Language, g mastermind.ReviewedGuess, number int) string {
	switch {
	case g.Before.Remaining == 1 && won(g):
		return l.T("The only code left that fitted every answer.")
	case won(g) && number == 1:
		return l.T("The code, at the very first guess!")
	case won(g) && !strong(g):
		return l.T("It fitted every answer so far, and it was the code.")
	case g.Before.Remaining == 1:
		return l.T("The answers so far already left just one code, so there was nothing more to test.")
	case g.Information == 0:
		return l.T("Its answer was known already, so it could not rule anything out.")
	case g.Quality >= mastermind.StrongGuess && number == 1:
		return l.T("A strong opening.")
	case g.Quality >= mastermind.StrongGuess && g.RuledOutBy > 0:
		return l.T("A strong test, even though guess %d showed that it was not the code.", g.RuledOutBy)
	case !g.Fitted && g.RuledOutBy == 0 && g.Quality >= mastermind.UsefulGuess: // It has a colour twice, which the code cannot.
		return l.T("Useful as a test, but it could not win.")
	case g.Quality >= mastermind.StrongGuess:
		return l.T("A strong guess that fitted every answer so far.")
	case g.Before.Remaining == 2:
		return l.T("Two codes were left. Trying either would have told as much, and might have won.")
	case g.Quality >= mastermind.UsefulGuess && number == 1:
		return l.T("A fair opening.")
	case g.Quality >= mastermind.UsefulGuess && g.RuledOutBy > 0:
		return l.T("Useful as a test, but it could not win.")
	case g.Quality >= mastermind.UsefulGuess:
		return l.T("A useful guess that fitted every answer so far.")
	case number == 1:
		return l.T("More colours in an opening would tell more.")
	case g.Fitted:
		return l.T("It could have been the code, but other guesses would usually rule out more.")
	}
	return l.T("Other guesses would usually rule out more.")
}

func fortune(l *locale.Language, g mastermind.ReviewedGuess) string {
	switch {
	case won(g) && g.Before.Remaining > 1:
		return l.T("It had 1 chance in %s of being right.", rough(l, g.Before))
	case g.Luck > notableLuck:
		return l.T("Lucky: this answer ruled out more than usual.")
	case g.Luck < -notableBadLuck:
		return l.T("Unlucky: this answer ruled out less than usual.")
	}
	return ""
}

func strong(g mastermind.ReviewedGuess) bool { return g.Quality >= mastermind.StrongGuess }

// praise sums a board up.
func praise(l *locale.Language, side mastermind.ReviewedSide) string {
	n, strongOnes := len(side.Guesses), 0
	for _, g := range side.Guesses {
		if strong(g) {
			strongOnes++
		}
	}
	var strength, luck string
	switch {
	case strongOnes > 1 && 2*strongOnes >= n:
		strength = l.N("%[1]d of the %[2]d guesses was strong.", "%[1]d of the %[2]d guesses were strong.", strongOnes, n)
	case strongOnes > 0:
		strength = l.T("Guess %d was a strong one.", slices.IndexFunc(side.Guesses, strong)+1)
	}
	switch {
	case side.Luck > 2*notableLuck && !side.Solved:
		luck = l.T("The answers were lucky.")
	case side.Luck < -notableLuck && 2*strongOnes >= n:
		luck = l.T("The answers were unlucky.")
	}
	return l.Sentences(ending(l, side), strength, luck)
}

func ending(l *locale.Language, side mastermind.ReviewedSide) string {
	n := len(side.Guesses)
	all, last := side.Guesses[0].Before.Remaining, side.Guesses[n-1].Remaining
	switch {
	case !side.Solved:
		return l.N("%[1]d code narrowed down to %[2]d.", "%[1]d codes narrowed down to %[2]d.", all, last)
	case certainAfter(side) < n-1:
		return l.N("Cracked in %[1]d. The answers left only that code after guess %[2]d.", "Cracked in %[1]d. The answers left only that code after guess %[2]d.", n, certainAfter(side))
	case side.Luck > 2*notableLuck && 2*idleGuesses(side) < n:
		return l.N("Cracked in %d, with a lot of luck.", "Cracked in %d, with a lot of luck.", n)
	}
	return l.N("Cracked in %d.", "Cracked in %d.", n)
}

// certainAfter returns how many guesses it took to leave one code, or else all of them.
func certainAfter(side mastermind.ReviewedSide) int {
	if i := slices.IndexFunc(side.Guesses, func(g mastermind.ReviewedGuess) bool { return g.Remaining == 1 }); i >= 0 {
		return i + 1
	}
	return len(side.Guesses)
}

// idleGuesses counts those that ruled nothing out, and did not win.
func idleGuesses(side mastermind.ReviewedSide) (n int) {
	for _, g := range side.Guesses {
		if g.Remaining == g.Before.Remaining && !won(g) {
			n++
		}
	}
	return n
}

// tip is the one thing most worth trying next time, if there is one.
func tip(l *locale.Language, side mastermind.ReviewedSide) string {
	switch {
	case slices.ContainsFunc(side.Guesses, func(g mastermind.ReviewedGuess) bool { return !strong(g) && g.RuledOutBy > 0 }):
		return l.T("Next time: Before each guess, pretend that it is the code. Would every earlier row have got the pins that it did?")
	case side.Guesses[0].Quality < mastermind.UsefulGuess && !won(side.Guesses[0]):
		return l.T("Next time: Open with several colours: the more different answers a guess can get, the more it tells.")
	}
	return ""
}

// shapeWords names an opening by its pegs of each colour, the most first. Eight
// pegs have no other shapes with a repeat than these.
func shapeWords(l *locale.Language, shape []int) string {
	sets := map[int]int{} // how many sets there are of each size
	for _, pegs := range shape {
		sets[pegs]++
	}
	largest := shape[0]
	switch {
	case len(shape) == 1:
		return l.T("All one colour")
	case largest == 1:
		return l.T("All different")
	case sets[4] == 2:
		return l.T("2 fours")
	case largest > 3 && sets[3] == 1:
		return l.T("A set of %d and a triple", largest)
	case largest > 3 && sets[2] == 2:
		return l.T("A set of %d and 2 pairs", largest)
	case largest > 3 && sets[2] == 1:
		return l.T("A set of %d and a pair", largest)
	case largest > 3:
		return l.T("A set of %d", largest)
	case sets[3] == 2 && sets[2] == 1:
		return l.T("2 triples and a pair")
	case sets[3] == 2:
		return l.T("2 triples")
	case sets[3] == 1 && sets[2] == 2:
		return l.T("A triple and 2 pairs")
	case sets[3] == 1 && sets[2] == 1:
		return l.T("A triple and a pair")
	case sets[3] == 1:
		return l.T("A triple")
	case sets[2] == 1:
		return l.T("A pair")
	}
	return l.N("%d pair", "%d pairs", sets[2])
}

func slipInBrief(l *locale.Language, slip rules.Slip) kit.SlipWords {
	if slip == mastermind.NarrowOpening {
		return kit.SlipWords{Name: l.T("An opening with too few colours"), Advice: l.T("More colours in an opening would tell more.")}
	}
	return kit.SlipWords{Name: l.T("A code that a row had already ruled out"), Advice: l.T("Pretend that yours is the code. Would every row get its pins?")}
}
