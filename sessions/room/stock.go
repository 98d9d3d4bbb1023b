package room

import (
	"context"
	cryptorand "crypto/rand"
	"math/rand/v2"
	"runtime"

	"guessroom/rules"
)

// shelfSize is how many puzzles of a level are kept ready. It is about a class's worth.
const shelfSize = 32

// A stock makes puzzles ahead of need, so that no room's lock is held for that. It is safe for concurrent use.
type stock struct {
	shelves map[shelfName]*shelf // the map never changes
	taken   chan *shelf          // those that are to be filled up
}

type shelfName struct {
	game  string
	level int
}

type shelf struct {
	makeOne func() rules.Position
	ready   chan rules.Position
}

func newStock(books []rules.Rulebook) *stock {
	s := &stock{shelves: map[shelfName]*shelf{}}
	for _, book := range books {
		for level := 1; level <= book.Positions.Levels; level++ {
			makeOne := func() rules.Position { return book.Positions.Make(level, newChance()) }
			s.shelves[shelfName{book.Name, level}] = &shelf{makeOne, make(chan rules.Position, shelfSize)}
		}
	}
	s.taken = make(chan *shelf, shelfSize*len(s.shelves))
	return s
}

// take makes the puzzle itself if its shelf is empty, as it is until its level is first played.
func (s *stock) take(game string, level int) rules.Position {
	shelf := s.shelves[shelfName{game, level}]
	select {
	case s.taken <- shelf:
	default:
	}
	select {
	case position := <-shelf.ready:
		return position
	default:
		return shelf.makeOne()
	}
}

// refill runs until the context ends. It is the only one to put puzzles on the shelves.
func (s *stock) refill(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case shelf := <-s.taken:
			for len(shelf.ready) < shelfSize && ctx.Err() == nil {
				shelf.ready <- shelf.makeOne()
				runtime.Gosched() // Moves come first.
			}
		}
	}
}

// newChance returns chance that nobody can foresee.
func newChance() *rand.Rand {
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // documented never to fail
	return rand.New(rand.NewChaCha8(seed))
}
