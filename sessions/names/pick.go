package names

import (
	"math/rand/v2"
	"strings"
)

// Short words, so that a name fits a tile, and none that could be used to tease.
const (
	qualities = `Able Amber Bold Brave Bright Brisk Calm Cosmic Daring Eager Epic Fair Fleet Gentle Golden Grand Happy Jade
		Jolly Keen Kind Lively Loyal Lucky Lunar Merry Mighty Noble Polar Quick Royal Ruby Silver Solar Sunny Swift True Wise Witty Zesty`
	animals = `Badger Bison Cobra Condor Crane Dingo Eagle Falcon Finch Fox Gecko Hare Hawk Heron Ibis Jaguar Kiwi Koala
		Lark Lemur Lion Llama Lynx Moose Newt Orca Otter Owl Panda Puffin Puma Raven Robin Seal Stag Swan Tiger Wolf Wren Zebra`
)

// Pick returns a friendly name whose Key is not taken, such as "Brave Otter".
func Pick(rng *rand.Rand, taken func(key string) bool) string {
	first, second := strings.Fields(qualities), strings.Fields(animals)
	var name string
	for range 20 {
		name = first[rng.IntN(len(first))] + " " + second[rng.IntN(len(second))]
		if !taken(Key(name)) {
			break
		}
	}
	return Distinct(name, taken)
}
