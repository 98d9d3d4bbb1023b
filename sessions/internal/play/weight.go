package play

// These are about how many bytes of memory each part of a room takes.
// TestARoomsWeightIsNearItsMemory holds them to the heap.
const (
	roomWeight   = 12 << 10
	seatWeight   = 600
	stepWeight   = 400 // of a plan, without its text
	tableWeight  = 3 << 10
	eventWeight  = 200     // an event of a table's latest game
	callerWeight = 1 << 10 // a spectator who calls along on such a game
)

// Weight estimates how many bytes of memory a room takes, in the same time however large it is.
func Weight(s *State, u *Unlogged) int {
	seats := seatWeight * len(s.seats.List)
	weight := roomWeight + seats + s.teaching.Bytes + stepWeight*len(s.teaching.Steps)
	for _, rd := range s.rounds.Held {
		weight += seats + tableWeight*len(rd.Tables) + eventWeight*rd.Events + callerWeight*u.callers[rd.number()]
		if rd.Ladder != nil {
			weight += tableWeight*len(rd.Ladder.Tables) + eventWeight*rd.Ladder.Events
		}
	}
	return weight
}
