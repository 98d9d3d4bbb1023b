package room

import (
	"context"
	cryptorand "crypto/rand"
	"math/rand/v2"
	"runtime"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/play"
)

const (
	// keptReady is how many puzzles of a level are made ahead, once that level is in use. It is about a class's worth.
	keptReady = 32
	// shelfSize is enough for the start of a round in a room of the usual greatest size.
	shelfSize = sessions.DefaultPlayers
)

// A stock makes puzzles ahead of need, so that a room's lock is seldom held for that. It is safe for concurrent use.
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
	s.taken = make(chan *shelf, keptReady*len(s.shelves))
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

// refill runs until the context ends.
func (s *stock) refill(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case shelf := <-s.taken:
			shelf.fill(ctx, keptReady)
		}
	}
}

// fill makes puzzles until so many are ready, or the shelf is full.
func (s *shelf) fill(ctx context.Context, count int) {
	for len(s.ready) < count && ctx.Err() == nil {
		select {
		case s.ready <- s.makeOne():
			runtime.Gosched() // Moves come first.
		default:
			return
		}
	}
}

// stockUp makes the puzzles that a command would take, away from the lock. It finds out which by a rehearsal, which changes nothing.
func (r *Room) stockUp(who sessions.ID, c Command) {
	for name, count := range r.puzzlesFor(who, c) {
		r.registry.stock.shelves[name].fill(context.Background(), count)
	}
}

func (r *Room) puzzlesFor(who sessions.ID, c Command) map[shelfName]int {
	r.mu.Lock()
	defer r.mu.Unlock()
	wanted, m := map[shelfName]int{}, r.moment()
	m.Puzzle = func(game string, level int) rules.Position {
		wanted[shelfName{game, level}]++
		return rules.Position{}
	}
	if rehearsal, needed := r.state.Rehearsal(m, who, c); needed {
		_, _ = r.state.Decide(m, play.Sender{Who: who}, rehearsal) // Do gives any refusal.
	}
	return wanted
}

// newChance returns chance that nobody can foresee.
func newChance() *rand.Rand {
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // documented never to fail
	return rand.New(rand.NewChaCha8(seed))
}
