package mastermind_test

import (
	"fmt"

	"guessroom/rules/mastermind"
)

func ExampleEngine() {
	game, err := mastermind.WithCode("2521", mastermind.DefaultColors)
	if err != nil {
		panic(err)
	}
	for _, guess := range []string{"0011", "0233", "24", "2415", "0351", "2521", "0000"} {
		feedback, err := game.Guess(guess)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(guess, feedback.Complete, "complete,", feedback.Partial, "partial")
	}
	fmt.Println("over:", game.Over(), "after", game.Guesses(), "guesses")
	// Output:
	// 0011 1 complete, 0 partial
	// 0233 0 complete, 1 partial
	// "24": not a code of this game
	// 2415 1 complete, 2 partial
	// 0351 1 complete, 1 partial
	// 2521 4 complete, 0 partial
	// the game is over
	// over: true after 5 guesses
}
