package record

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"guessroom/rules"
	"guessroom/sessions/view"
)

const (
	// studiedGames is how many of a round's last games a plenary looks at.
	studiedGames = 60
	// playersToHide is the fewest pupils among whom a board that has no name is nobody's in particular.
	playersToHide = 4
	// playersToShare is the fewest pupils whose slip is the class's, and not one child's.
	playersToShare = 2
	// praisedSkill is the least that a board is praised for.
	praisedSkill = 60
)

// A candidate is a board that a plenary could show.
type candidate struct {
	view.Specimen
	seats []rules.Seat
	slips []rules.Slip
	skill rules.Skill
}

// praised needs enough play, and no luck. A puzzle is never praised, since it would tell its player's level.
func (c candidate) praised() bool {
	return c.skill.Rated && !c.skill.Puzzle && c.skill.Skill >= praisedSkill && c.slips == nil && !c.Round.OnTheWall()
}

// Plenary returns what the class can talk over after a round. Only the projector may be given it.
func (a *Archive) Plenary(ctx context.Context, rd Round, choice view.PlenaryChoice) (view.Plenary, error) {
	taken := 0
	games, err := a.games(ctx, rd, func(game view.PlayedGame) bool {
		moved := slices.ContainsFunc(game.Parts, func(part view.GamePart) bool { return part.Guesses > 0 })
		if moved {
			taken++
		}
		return moved && taken <= studiedGames
	})
	if err != nil {
		return view.Plenary{}, err
	}
	var boards []candidate
	for _, game := range games {
		found, err := a.study(ctx, rd, game)
		if err != nil {
			return view.Plenary{}, err
		}
		for _, board := range found.Boards {
			if rd.OnTheWall() || slices.ContainsFunc(board.Seats, rd.isPupil) {
				boards = append(boards, candidate{found.specimen(rd, board.Seats[0]), board.Seats, board.Slips, found.Skills[board.Seats[0]]})
			}
		}
	}
	plenary := weigh(boards, choice)
	plenary.Game = rd.Game
	return plenary, nil
}

// isPupil reports whether a seat is on the scoreboard, and is not the computer's.
func (rd Round) isPupil(seat rules.Seat) bool {
	p, scored := rd.Room.Player(seat)
	return scored && p.Kind != view.Computer
}

// weigh finds the commonest slip, and chooses the boards. With few players it shows only what is praised, or is the whole class's.
func weigh(boards []candidate, choice view.PlenaryChoice) (p view.Plenary) {
	p.Studied = len(boards)
	telling := slices.DeleteFunc(slices.Clone(boards), func(c candidate) bool { return !c.skill.Rated && c.slips == nil })
	switch {
	case len(boards) == 1 && boards[0].Round.OnTheWall():
	case countPlayers(boards) < playersToHide:
		p.Withheld = slices.ContainsFunc(telling, func(c candidate) bool { return !c.praised() })
		telling = slices.DeleteFunc(telling, func(c candidate) bool { return !c.praised() })
	default:
		p.Slip, p.Slipped = commonestSlip(boards)
		p.Flawless = !slices.ContainsFunc(boards, func(c candidate) bool { return c.slips != nil || !c.skill.Rated })
	}
	boards = telling
	hasSlip := func(c candidate) bool { return slices.Contains(c.slips, p.Slip) }
	// The best come first, so that a slip is shown on a board that is otherwise good.
	boards = slices.SortedStableFunc(slices.Values(boards), func(a, b candidate) int { return cmp.Compare(b.skill.Skill, a.skill.Skill) })
	unpraised := func(c candidate) bool { return !c.praised() }
	for place, suits := range [view.PlenaryBoards]func(candidate) bool{hasSlip, candidate.praised, unpraised} {
		if len(boards) == 0 {
			break
		}
		i := pick(boards, suits, choice.Swaps[place])
		point := view.TalkingPoint{Specimen: boards[i].Specimen}
		if boards[i].praised() {
			point.Named = boards[i].seats
		}
		if hasSlip(boards[i]) {
			point.Slip = p.Slip
		}
		p.Boards, boards = append(p.Boards, point), slices.Delete(boards, i, i+1)
	}
	return p
}

// pick returns the index of a board after some swaps, which go through those that suit and then through the rest.
func pick(boards []candidate, suits func(candidate) bool, swaps int) int {
	var suited, others []int
	for i, board := range boards {
		if suits(board) {
			suited = append(suited, i)
		} else {
			others = append(others, i)
		}
	}
	return append(suited, others...)[swaps%len(boards)]
}

// countPlayers counts the different pupils who have played some boards.
func countPlayers(boards []candidate) int {
	players := map[rules.Seat]bool{}
	for _, board := range boards {
		for _, seat := range board.seats {
			players[seat] = true
		}
	}
	return len(players)
}

// commonestSlip returns the slip that the most boards have, of those that several players have made.
func commonestSlip(boards []candidate) (commonest rules.Slip, count int) {
	with := map[rules.Slip][]candidate{}
	for _, board := range boards {
		for _, slip := range board.slips {
			with[slip] = append(with[slip], board)
		}
	}
	for _, slip := range slices.Sorted(maps.Keys(with)) {
		if len(with[slip]) > count && countPlayers(with[slip]) >= playersToShare {
			commonest, count = slip, len(with[slip])
		}
	}
	return commonest, count
}
