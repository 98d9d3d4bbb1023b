package highlow

import (
	"cmp"
	"slices"

	"guessroom/rules"
	"guessroom/rules/highlow"
	"guessroom/views/internal/kit"
	"guessroom/views/locale"
)

func called(l *locale.Language, call highlow.Call, sure bool) string {
	if sure {
		return byCall(call, l.T("Called lower, sure."), l.T("Called equal, sure."), l.T("Called higher, sure."))
	}
	return byCall(call, l.T("Called lower."), l.T("Called equal."), l.T("Called higher."))
}

// callVerdict judges a call by the cards that were left, and only then by the one that came.
func callVerdict(l *locale.Language, c highlow.ReviewedCall, call highlow.Call, sure bool) string {
	chance, worthIt := l.Percent(c.Chance(c.Likeliest())), l.Percent(highlow.SureAbove)
	best := byCall(c.Likeliest(), l.T("Lower had the best chance: %s.", chance), l.T("Equal had the best chance: %s.", chance), l.T("Higher had the best chance: %s.", chance))
	var verdict, risk string
	switch won := call == c.Answer; {
	case call == "":
		return l.Sentences(l.T("No call."), best)
	case c.Good(call) && sure && c.Chance(call) < highlow.SureAbove:
		return l.T("The likeliest call, but too risky to be sure of: that pays only above %s.", worthIt)
	case c.Good(call) && won:
		verdict = l.T("A good call, and it won.")
	case c.Good(call):
		verdict = l.T("A good call. It lost, but no other had a better chance.")
	case c.Chance(c.Likeliest())-c.Chance(call) < 0.1:
		verdict = l.Sentences(l.T("A close one."), best)
	case won:
		verdict = l.Sentences(l.T("A lucky win."), best)
	default:
		verdict = l.Sentences(l.T("The odds were against it."), best)
	}
	if sure && c.Chance(call) > highlow.SureAbove {
		risk = l.T("Being sure was worth the risk.")
	} else if sure && c.Chance(call) < highlow.SureAbove {
		risk = l.T("Being sure pays only above %s.", worthIt)
	}
	return l.Sentences(verdict, risk)
}

func bestCalls(r *review, me highlow.ReviewedGuesser) string {
	if me.Made < len(r.Findings.Calls) {
		return r.N("The best call on %[2]d of %[1]d card called.", "The best call on %[2]d of %[1]d cards called.", me.Made, me.Good)
	}
	return r.N("The best call on %[2]d of %[1]d card.", "The best call on %[2]d of %[1]d cards.", me.Made, me.Good)
}

// outOn returns the call that took a caller's last life, or 0.
func outOn(r *review, seat rules.Seat) int {
	for _, g := range r.Board.Guessers {
		if g.Seat == seat {
			return g.OutOn
		}
	}
	return 0
}

func luckWords(l *locale.Language, me highlow.ReviewedGuesser) string {
	switch {
	case me.Luck >= 1:
		return l.N("This time %d came right, so the cards were kind.", "This time %d came right, so the cards were kind.", me.Right)
	case me.Luck <= -1:
		return l.N("This time %d came right, so the cards were unkind.", "This time %d came right, so the cards were unkind.", me.Right)
	}
	return l.N("This time %d came right, so luck played little part.", "This time %d came right, so luck played little part.", me.Right)
}

// tellingCalls returns the calls, from 0, that the class got least from: by
// going against the odds, or by bad luck.
func tellingCalls(found *highlow.Review) []int {
	calls := make([]int, len(found.Calls))
	for i := range calls {
		calls[i] = i
	}
	interest := func(i int) float64 {
		c := &found.Calls[i]
		lost := c.Chance(c.Likeliest()) - c.Chance(c.Answer)
		for _, call := range highlow.EveryCall() {
			lost += 2 * c.Class.Chance(call) * (c.Chance(c.Likeliest()) - c.Chance(call))
		}
		return lost
	}
	slices.SortStableFunc(calls, func(a, b int) int { return cmp.Compare(interest(b), interest(a)) })
	return slices.Sorted(slices.Values(calls[:min(len(calls), 3)]))
}

// bestCallers returns the most skilful of the pupils who called on most of the cards.
func bestCallers(r *review) (seats []rules.Seat, skill int) {
	for _, g := range r.Findings.Guessers {
		switch rounded := rules.WholeSkill(g.Skill.Skill); {
		case !r.Pupil(g.Seat) || 2*g.Made <= len(r.Findings.Calls):
		case rounded > skill:
			seats, skill = []rules.Seat{g.Seat}, rounded
		case rounded == skill && skill > 0:
			seats = append(seats, g.Seat)
		}
	}
	return seats, skill
}

func slipInBrief(l *locale.Language, slip rules.Slip) kit.SlipWords {
	if slip == highlow.RashlySure {
		return kit.SlipWords{Name: l.T("Being sure on too small a chance"), Advice: l.T("Be sure only when more than 3 cards in 4 would win.")}
	}
	return kit.SlipWords{Name: l.T("A call against the odds"), Advice: l.T("The call with the most cards is the most likely.")}
}
