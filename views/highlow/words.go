package highlow

import (
	"strconv"
	"strings"

	"guessroom/rules/highlow"
	"guessroom/views/locale"
)

// heart is drawn as text, not as an emoji.
const heart = "♥\ufe0e"

func signed(n int) string { return strings.Replace(strconv.Itoa(n), "-", "−", 1) }

// byCall chooses among three sentences.
func byCall(call highlow.Call, lower, equal, higher string) string {
	switch call {
	case highlow.Lower:
		return lower
	case highlow.Equal:
		return equal
	default:
		return higher
	}
}

func callName(l *locale.Language, call highlow.Call) string {
	return byCall(call, l.T("lower"), l.T("equal"), l.T("higher"))
}

func valueName(l *locale.Language, c highlow.Card) string {
	switch c.Value {
	case highlow.Ace:
		return l.T("Ace")
	case highlow.Jack:
		return l.T("Jack")
	case highlow.Queen:
		return l.T("Queen")
	case highlow.King:
		return l.T("King")
	}
	return strconv.Itoa(c.Value)
}

func cardName(l *locale.Language, c highlow.Card) string {
	switch value := valueName(l, c); c.Suit {
	case highlow.Clubs:
		return l.T("%s of Clubs", value)
	case highlow.Diamonds:
		return l.T("%s of Diamonds", value)
	case highlow.Hearts:
		return l.T("%s of Hearts", value)
	default:
		return l.T("%s of Spades", value)
	}
}

func chances(l *locale.Language, odds *highlow.Split) (lower, equal, higher string) {
	return l.Percent(odds.Chance(highlow.Lower)), l.Percent(odds.Chance(highlow.Equal)), l.Percent(odds.Chance(highlow.Higher))
}

func oddsWords(l *locale.Language, odds *highlow.Split) string {
	lower, equal, higher := chances(l, odds)
	return l.T("Lower %[1]s · equal %[2]s · higher %[3]s", lower, equal, higher)
}
