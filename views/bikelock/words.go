package bikelock

import (
	"guessroom/rules/bikelock"
	"guessroom/rules/mastermind"
	"guessroom/views/internal/kit"
	"guessroom/views/locale"
)

func pulls(l *locale.Language, n int) string { return l.N("%d pull", "%d pulls", n) }

func repeats(l *locale.Language, n int) string { return l.N("%d repeat", "%d repeats", n) }

func sayProposal(l *locale.Language, code string) string {
	if code == bikelock.Pass {
		return l.T("Pass")
	}
	return kit.Spelt(code)
}

func clueWords(l *locale.Language, f mastermind.Feedback) string {
	type digits struct{ right, inPlace int }
	switch (digits{f.Complete + f.Partial, f.Complete}) {
	case digits{1, 0}:
		return l.T("One digit right, in the wrong place")
	case digits{1, 1}:
		return l.T("One digit right, in the right place")
	case digits{2, 0}:
		return l.T("Two digits right, both in the wrong place")
	case digits{2, 1}:
		return l.T("Two digits right, one in the right place")
	case digits{2, 2}:
		return l.T("Two digits right, both in the right place")
	case digits{3, 0}:
		return l.T("Three digits right, all in the wrong place")
	case digits{3, 1}:
		return l.T("Three digits right, one in the right place")
	case digits{3, 2}:
		return l.T("Three digits right, two in the right place")
	case digits{3, 3}:
		return l.T("Three digits right, all in the right place")
	case digits{4, 0}:
		return l.T("Four digits right, all in the wrong place")
	case digits{4, 1}:
		return l.T("Four digits right, one in the right place")
	case digits{4, 2}:
		return l.T("Four digits right, two in the right place")
	case digits{4, 4}:
		return l.T("Four digits right, all in the right place")
	}
	return l.T("No digit is right")
}
