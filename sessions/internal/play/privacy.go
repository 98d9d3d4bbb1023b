package play

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

// This file decides who may see what. Views, reports and routes are made from its answers, and
// decide nothing of their own. A room that is no class has no secrets but its games', and its host's.

// CheckHost refuses a device that does not have the desk.
func (s *State) CheckHost(who sessions.ID) error {
	if s.seats.heldBy(who) != view.Host {
		return rules.NotYours.Refuse("not_host", "Only the room’s host can do that.")
	}
	return nil
}

// covers reports whether a device has the desk by a cover link.
func (s *State) covers(who sessions.ID) bool { return s.seats.device(who).Cover != "" }

// CheckTeacher is CheckHost for what a cover link does not give: results, codes, and lasting changes to the room.
func (s *State) CheckTeacher(who sessions.ID) error {
	if s.covers(who) {
		return errCoverOnly()
	}
	return s.CheckHost(who)
}

// CheckProgress refuses a device that may see nobody's progress. A pupil's may see their own, once it has proved whose it is.
func (s *State) CheckProgress(who sessions.ID) error {
	if s.seats.heldBy(who) == view.Host {
		return s.CheckTeacher(who)
	}
	if s.seats.device(who).Unproven {
		return rules.NotYours.Refuse("unproven", "Your progress is yours alone. To see it, type the code on your slip as the PIN.")
	}
	return nil
}

// shut reports whether the room is closed to those who have only its PIN or a link.
func (s situation) shut() bool {
	return s.setup.Filing.Archived || s.seats.Class && !s.Now.Before(s.lesson.OnUntil)
}

// CheckDoor refuses a device that has no seat, while only a code can give it one.
func (s *Snapshot) CheckDoor(who sessions.ID) error {
	if s.shut() && s.seats.heldBy(who) == rules.Nobody {
		return errNoLesson()
	}
	return nil
}

// CheckWatch refuses a spectator outside a class's lesson, and while the host has turned watching off.
func (s *Snapshot) CheckWatch() error { return s.checkWatch() }

func (s situation) checkWatch() error {
	switch {
	case s.shut():
		return errNoLesson()
	case s.setup.Switches.WatchingOff:
		return rules.NotYours.Refuse("no_watching", "The host has turned watching off. Ask them to turn it on, or join with the room’s PIN.")
	}
	return nil
}

// OnHomePage reports whether the host has chosen to list the room, and it can be watched.
func (s *Snapshot) OnHomePage() bool {
	return s.setup.Switches.OnHomePage && s.checkWatch() == nil && !s.Solo() && !s.setup.Closed
}

// namesToTap returns the seats that the join page may list.
func (s situation) namesToTap() []rules.Seat {
	if s.shut() || s.setup.Closed || s.setup.Switches.Locked || s.setup.Switches.NamesHidden {
		return nil
	}
	return s.seats.where((*seat).listed)
}

// isOfThisLesson reports whether a round has been played in class since the lesson that is on came on.
func (s situation) isOfThisLesson(round view.Terms, lesson int) bool {
	return !s.shut() && lesson == s.lesson.Number && round.Number > s.lesson.OnAfter && round.Due.IsZero()
}

// isVisitor reports whether a device may know of a class only what happens in the lesson that is on.
func (s *State) isVisitor(who sessions.ID) bool {
	return s.seats.Class && (s.seats.heldBy(who) == rules.Nobody || s.covers(who))
}

// mayKnowOf reports whether a device may know that the room holds a round.
func (s *State) mayKnowOf(rd *round, who sessions.ID) bool {
	switch n := s.seats.heldBy(who); {
	case !rd.isHomework():
		return true
	case n == rules.Nobody:
		return !s.seats.Class && rd.Start.Seats == nil
	case n == view.Host:
		return !s.covers(who)
	default:
		return s.rounds.isOpenTo(rd, n)
	}
}

// checkBegunElsewhere keeps a device that has only tapped a name from reading or spoiling homework that was begun on another.
func (s *State) checkBegunElsewhere(rd *round, who sessions.ID) error {
	if begunOn := rd.BegunOn[s.seats.heldBy(who)]; rd.isHomework() && begunOn != "" && begunOn != who && s.seats.device(who).Unproven {
		return rules.NotYours.Refuse("unproven", "This homework was begun on another device. To go on with it here, type your own code as the PIN.")
	}
	return nil
}

func (s *State) mayOpen(rd *round, who sessions.ID) bool {
	return s.mayKnowOf(rd, who) && s.checkBegunElsewhere(rd, who) == nil
}

// checkFocus refuses a look at a table, or for noTableNamed at a device's own, in a round that the
// device may know of. In a class, homework is each pupil's own, and so is a Private table anywhere.
func (s *State) checkFocus(rd *round, number int, who sessions.ID) error {
	n := s.seats.heldBy(who)
	switch another := n != view.Host && number != noTableNamed && number != rd.tableOf(n).Number(); {
	case another && s.seats.Class && rd.isHomework():
		return view.ErrOutOfSight()
	case another && rd.terms().Private():
		return rules.NotYours.Refuse("private", "In a round of puzzles, a table is only for its own players and the host.")
	}
	return s.checkBegunElsewhere(rd, who)
}

// isPastFor reports whether a round in class that the room still holds is closed to a device, as one from before a visitor's lesson is.
func (s situation) isPastFor(rd *round, who sessions.ID) bool {
	return s.isVisitor(who) && rd.Over && !s.setup.Closed && !s.isOfThisLesson(rd.terms(), rd.Lesson)
}

// SightOf returns whose play a device may see in a round's reviews, replays and standings. It
// refuses a device that may not have even the class's review.
func (s *Snapshot) SightOf(who sessions.ID, round view.Played) (view.Sight, error) {
	n := s.seats.heldBy(who)
	if n == rules.Nobody && !s.Projects(who) {
		if err := s.checkWatch(); err != nil {
			return view.Sight{}, err
		}
	}
	switch {
	case s.isVisitor(who) && !s.isOfThisLesson(round.Terms, round.Lesson):
		return view.Sight{}, view.ErrOutOfSight()
	case !s.seats.Class && !round.Private() || n == view.Host:
		return view.Sight{All: true, Own: n}, nil
	case n != rules.Nobody && s.seats.hasPlayed(who, round.Number):
		return view.Sight{Own: n}, nil
	}
	return view.Sight{}, nil
}

// forAnyone returns a scoreboard as anyone in the room may have it. In a class only the leaders keep their figures.
func (s *State) forAnyone(lines []view.Player, rd *round, ranked bool) []view.Player {
	if !s.seats.Class {
		return lines
	}
	var inLesson, inAll, inRound []int
	if ranked {
		inLesson = leadingPoints(lines, func(p view.Player) int { return p.Points })
		inAll = leadingPoints(lines, func(p view.Player) int { return p.AllPoints })
	}
	wallFollowsRound := ranked && rd.live() && rd.format.seating() == view.Alone && !rd.isHomework()
	if wallFollowsRound {
		inRound = leadingPoints(lines, func(p view.Player) int { return p.Gained })
	}
	lines = slices.Clone(lines)
	for i := range lines {
		p := &lines[i]
		if !slices.Contains(inLesson, p.Points) {
			p.Hidden, p.Points, p.Rank, p.Credit, p.Set, p.Climb = true, 0, 0, 0, 0, 0
		}
		if !slices.Contains(inAll, p.AllPoints) {
			hideAllLessons(p)
		}
		leadsRound := !p.Hidden
		if wallFollowsRound {
			leadsRound = slices.Contains(inRound, p.Gained)
		}
		if !leadsRound {
			p.Gained = 0
		}
		if rd != nil && rd.isHomework() {
			p.Gained, p.Guessed = 0, false
		}
	}
	return lines
}

func hideAllLessons(p *view.Player) { p.AllHidden, p.AllPoints, p.AllRank = true, 0, 0 }

// leadingPoints returns the leaders' points. Whoever has as many is a leader, since equal points lead together.
func leadingPoints(lines []view.Player, points func(view.Player) int) []int {
	all := make([]int, 0, len(lines))
	for _, p := range lines {
		if p.HasPlace(points(p)) {
			all = append(all, points(p))
		}
	}
	return view.Leaders(all, func(n int) int { return n })
}

// linesFor returns the lines of a scoreboard that a device may have more of than anyone: a
// pupil's own, or all for the host. A device that has proved nothing gets only the present lesson's
// figures, which in the first lesson are all that there are.
func (s situation) linesFor(who sessions.ID, lines []view.Player) []view.Player {
	if s.covers(who) && s.shut() {
		return nil
	}
	n := s.seats.heldBy(who)
	lines = slices.DeleteFunc(slices.Clone(lines), func(p view.Player) bool { return n != view.Host && p.Seat != n })
	if s.seats.Class && s.CheckProgress(who) != nil && s.lesson.Number > 1 {
		for i := range lines {
			hideAllLessons(&lines[i])
		}
	}
	return lines
}

// tellOwn gives a device its seat's whole name and code, if it has proved whose it is.
func (s *State) tellOwn(who sessions.ID, you *view.You) {
	you.Unproven = s.seats.device(who).Unproven
	if seat := s.seats.at(you.Seat); !you.Unproven {
		you.WholeName, you.Code = seat.Name, seat.Code
	}
}
