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

// CheckTeacher is CheckHost for what a cover link does not give: results, codes, and lasting changes to the room.
func (s *State) CheckTeacher(who sessions.ID) error {
	if s.seats.device(who).Cover != "" {
		return rules.NotYours.Refuse("cover_only", "A cover link is for teaching a lesson. Only the class’s own teachers can do that.")
	}
	return s.CheckHost(who)
}

// CheckProgress refuses a device that may see nobody's progress. A pupil's may see their own, once it has proved whose it is.
func (s *State) CheckProgress(who sessions.ID) error {
	if s.seats.heldBy(who) == view.Host {
		return s.CheckTeacher(who)
	}
	if s.seats.device(who).Unproven != nil {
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

// mayOpen reports whether a seat, or for rules.Nobody a spectator, may look at a round that the room holds.
func (s *State) mayOpen(rd *round, n rules.Seat) bool {
	switch {
	case n == view.Host || !rd.isHomework():
		return true
	case n == rules.Nobody:
		return !s.seats.Class && rd.Start.Seats == nil
	}
	return s.rounds.isFor(rd, n)
}

// mayOpenTable reports whether a seat that may open a round may look at a table in it. In a class, homework is each pupil's own.
func (s *State) mayOpenTable(rd *round, number int, n rules.Seat) bool {
	return !s.seats.Class || !rd.isHomework() || n == view.Host || number == rd.tableOf(n).Number()
}

// SightOf returns whose play a device may see in a round's reviews, replays and standings. It
// refuses a device that may not have even the class's review.
func (s *Snapshot) SightOf(who sessions.ID, round view.Played) (view.Sight, error) {
	n, dev := s.seats.heldBy(who), s.seats.device(who)
	if n == rules.Nobody && !s.Projects(who) {
		if err := s.checkWatch(); err != nil {
			return view.Sight{}, err
		}
	}
	thisLesson := round.Lesson == s.lesson.Number && round.Due.IsZero()
	switch {
	case !s.seats.Class, s.CheckTeacher(who) == nil, n == view.Host && thisLesson:
		return view.Sight{All: true, Own: n}, nil
	case n == view.Host:
		return view.Sight{}, s.CheckTeacher(who)
	case n != rules.Nobody && dev.mayHavePlayed(round.Number):
		return view.Sight{Own: n}, nil
	case n != rules.Nobody || thisLesson:
		return view.Sight{}, nil
	}
	return view.Sight{}, view.ErrOutOfSight()
}

// forAnyone returns a scoreboard as anyone in the room may have it. In a class only the leaders keep their figures.
func (s *State) forAnyone(lines []view.Player, rd *round, ranked bool) []view.Player {
	if !s.seats.Class {
		return lines
	}
	var inLesson, inAll, inRound []rules.Seat
	if ranked {
		inLesson = leaders(lines, func(p view.Player) int { return p.Points })
		inAll = leaders(lines, func(p view.Player) int { return p.AllPoints })
		inRound = inLesson
	}
	if ranked && rd.live() && rd.format.seating() == view.Alone && !rd.isHomework() { // the wall follows such a round's leaders
		inRound = leaders(lines, func(p view.Player) int { return p.Gained })
	}
	lines = slices.Clone(lines)
	for i := range lines {
		p := &lines[i]
		if !slices.Contains(inLesson, p.Seat) {
			p.Hidden, p.Points, p.Rank, p.Credit, p.Set, p.Average, p.Climb = true, 0, 0, 0, 0, 0, 0
		}
		if !slices.Contains(inAll, p.Seat) {
			hideAllLessons(p)
		}
		if !slices.Contains(inRound, p.Seat) || rd != nil && rd.isHomework() {
			p.Gained = 0
		}
		if rd != nil && rd.isHomework() {
			p.Guessed = false
		}
	}
	return lines
}

func hideAllLessons(p *view.Player) { p.AllHidden, p.AllPoints, p.AllRank = true, 0, 0 }

// leaders returns those who have the most of some points, with all who are level with them. Nobody
// is a leader on 0, or in last place unless all are level.
func leaders(lines []view.Player, points func(view.Player) int) (seats []rules.Seat) {
	var all []int
	for _, p := range lines {
		if !p.Newcomer || points(p) > 0 {
			all = append(all, points(p))
		}
	}
	if len(all) == 0 {
		return nil
	}
	slices.Sort(all)
	least := max(1, all[max(0, len(all)-view.MostLeaders)], min(all[0]+1, all[len(all)-1]))
	for _, p := range lines {
		if points(p) >= least {
			seats = append(seats, p.Seat)
		}
	}
	return seats
}

// linesFor returns the lines of a class's scoreboard that a device may have more of than anyone: a
// pupil's own, or all for the host. A device that has proved nothing gets only the present lesson's figures.
func (s *State) linesFor(who sessions.ID, lines []view.Player) []view.Player {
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
	you.Unproven = s.seats.device(who).Unproven != nil
	if seat := s.seats.at(you.Seat); !you.Unproven {
		you.WholeName, you.Code = seat.Name, seat.Code
	}
}
