package names

import (
	"math/rand/v2"
	"strings"
	"unicode"
	"unicode/utf8"

	"guessroom/rules"
)

// A Language translates the names that a room makes up. A nil one is English.
type Language interface {
	Phrase(rules.Phrase) string
}

// Translate returns a name in a language.
func Translate(l Language, name rules.Phrase) string {
	if l == nil {
		return name.String()
	}
	return l.Phrase(name)
}

// The words are short, so that a name fits a tile, and none could be used to tease.

func qualities() rules.Phrase {
	return rules.Say("Able Amber Bold Brave Bright Brisk Calm Cosmic Daring Eager Epic Fair Fleet Gentle Golden Grand Happy Jade Jolly Keen Kind Lively Loyal Lucky Lunar Merry Mighty Noble Polar Quick Royal Ruby Silver Solar Sunny Swift True Wise Witty Zesty")
}

func animals() rules.Phrase {
	return rules.Say("Badger Bison Cobra Condor Crane Dingo Eagle Falcon Finch Fox Gecko Hare Hawk Heron Ibis Jaguar Kiwi Koala Lark Lemur Lion Llama Lynx Moose Newt Orca Otter Owl Panda Puffin Puma Raven Robin Seal Stag Swan Tiger Wolf Wren Zebra")
}

// Pick returns a friendly name whose Key is not taken, such as "Brave Otter".
func Pick(l Language, rng *rand.Rand, taken func(key string) bool) string {
	first, second := strings.Fields(Translate(l, qualities())), strings.Fields(Translate(l, animals()))
	if len(first) == 0 || len(second) == 0 { // a school's own catalogue can be blank there
		return Pick(nil, rng, taken)
	}
	var name string
	for range 20 {
		name = joinWords(first[rng.IntN(len(first))], second[rng.IntN(len(second))])
		if !taken(Key(name)) {
			break
		}
	}
	return Distinct(name, taken)
}

func joinWords(first, second string) string {
	if letter, _ := utf8.DecodeRuneInString(second); unicode.Is(unicode.Han, letter) {
		return first + second
	}
	return first + " " + second
}
