package room

import (
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// A snapshot makes views of one moment, under the room's lock. What several share, it
// makes once, and what none asks for, never.
type snapshot struct {
	*Room
	now     time.Time
	rooms   map[*round]*Public
	publics map[sight]*Public
}

type sight struct {
	place     *place
	tables    bool
	tableOnly bool
}

func (r *Room) newSnapshot() *snapshot {
	return &snapshot{Room: r, now: time.Now(), rooms: map[*round]*Public{}, publics: map[sight]*Public{}}
}

func (s *snapshot) view(seat rules.Seat, f Focus) (View, error) {
	rd, p, err := s.focusOn(f, seat)
	if err != nil {
		return View{}, err
	}
	seen := View{Public: s.publicAt(rd, sightOf(rd, p, seat, f))}
	if seat != rules.Nobody {
		seen.You = s.you(rd, p, seat)
	}
	if seat == Host && rd != nil && f.Pupil != rules.Nobody {
		seen.You.Desk.Opened = s.openedBoard(rd, p, f.Pupil)
	}
	return seen, nil
}

// focusOn returns the round and the place that a seat has asked to see. Before the
// first round both are nil.
func (s *state) focusOn(f Focus, seat rules.Seat) (*round, *place, error) {
	rd := s.defaultRound()
	switch {
	case f.Round != 0:
		rd = s.roundNumbered(f.Round)
	case f.Page:
		rd = s.front
	}
	if f.Page && rd != nil && !rd.isHomework() && !s.inLesson(rd) { // a new lesson has cleared it away
		rd = nil
	}
	switch {
	case rd != nil:
		p, err := rd.chooseTable(f.Table, seat)
		return rd, p, err
	case f.Round != 0 || f.Table != 0:
		return nil, nil, rules.Missing.Refuse("no_round", "That round is not being played. One that is over has a review.")
	}
	return nil, nil, nil
}

func sightOf(rd *round, p *place, seat rules.Seat, f Focus) sight {
	switch {
	case rd == nil || !rd.manyTables():
		return sight{place: p}
	case seat <= Host:
		return sight{place: p, tables: true}
	}
	return sight{place: p, tableOnly: f.TableOnly && rd.live() && slices.Contains(p.seats, seat)}
}

// roomFor returns a Public without the Round.
func (s *snapshot) roomFor(rd *round, at sight) *Public {
	if at.tableOnly {
		return s.publicRoom(rd, s.playersAt(rd, at.place), s.now)
	}
	if s.rooms[rd] == nil {
		s.rooms[rd] = s.publicRoom(rd, s.scoreboard(rd), s.now)
	}
	return s.rooms[rd]
}

func (s *snapshot) publicAt(rd *round, at sight) *Public {
	if rd == nil {
		return s.roomFor(rd, at)
	}
	if s.publics[at] == nil {
		public := *s.roomFor(rd, at)
		public.Round, public.Table = rd.shown(), s.show(rd, at.place)
		if at.tables {
			public.Tables = []*view.Table{}
			for _, p := range rd.allTables() {
				public.Tables = append(public.Tables, s.show(rd, p))
			}
		}
		s.publics[at] = &public
	}
	return s.publics[at]
}

// playersAt returns the scoreboard's lines, without ranks, of those who sit at a place or
// have a part in its game. Some of those may have moved to another.
func (s *state) playersAt(rd *round, p *place) []Player {
	seats := slices.Clone(p.seats)
	for _, part := range p.Summary() {
		seats = append(seats, part.Seat)
	}
	slices.Sort(seats)
	seats = slices.DeleteFunc(slices.Compact(seats), func(n rules.Seat) bool { return !s.seat(n).scored() })
	return s.linesOf(seats, rd)
}

// public returns what anyone may know of the room and a round, which may be nil.
func (r *Room) public(rd *round, now time.Time) *Public {
	p := r.publicRoom(rd, r.scoreboard(rd), now)
	if rd != nil {
		p.Round, p.Table = rd.shown(), r.show(rd, rd.tableOf(rules.Nobody))
	}
	return p
}

// publicRoom is public without the Round.
func (r *Room) publicRoom(rd *round, players []Player, now time.Time) *Public {
	p := &Public{
		ID: r.id, Version: r.version, Title: r.entry.Title, Finished: r.finished && !rd.live(), Front: rd == r.front,
		Closed: r.closed, Paused: r.paused(rd), Locked: r.switches.Locked, PickedNames: r.switches.PickedNames, DoorChanges: r.joinChanges,
		Solo: r.entry.Solo, Friends: r.friendsGame, WatchingOff: r.switches.WatchingOff, NamesHidden: r.switches.NamesHidden,
		Teams: r.teamScores(), NewTeams: r.teams > 1 && r.teamScore == nil, Choosing: r.choosing,
		Lesson: len(r.lessons), RoundsPlayed: r.roundsCounted, Homework: r.openHomework(), Players: players,
	}
	if rd == r.front {
		p.Reviewing, p.ReviewStep, p.Explaining = r.switches.Reviewing, r.switches.ReviewStep, r.switches.Explaining
	}
	if r.live() {
		p.InClass = r.round.Round
	}
	for i := range p.Players {
		player := &p.Players[i]
		player.Present = !player.Left && r.present(player.Seat, now)
	}
	return p
}

func (s *snapshot) you(rd *round, p *place, n rules.Seat) *You {
	you := &You{Seat: n, Name: s.seat(n).name, Unproven: s.seat(n).unproven, Turn: "0.0.0", Withheld: s.seat(n).withheld != "", MayChoose: s.mayChoose(n)}
	if !you.Unproven {
		you.Code = s.seat(n).code
	}
	if rd != nil {
		you.Turn, you.Hand, you.Side = p.Turn(n), p.Hand(n), p.Part(n).Side
		you.Nudge = p.nudgeFor(n)
		you.Timer = Timer(p.Timer(you.Side))
		you.Early = n == p.Setter() && p.Early(n, s.moment(rd, p, s.now))
	}
	if rd != nil && p == rd.tableOf(n) && p.Over() && rd.hasNext(p) {
		you.Next = new(s.nextFor(rd, p, n, s.now))
	}
	if s.homework.live() {
		you.Homework, _ = s.homework.effortOf(n)
	}
	if n == Host {
		you.Desk = s.desk(rd, s.now)
	}
	return you
}

// show returns what anyone may know of the game at one of a round's places.
func (s *state) show(rd *round, p *place) *view.Table {
	shown := rd.show(p)
	if rd.manyTables() {
		shown.Seats = s.seated(p)
	}
	return shown
}

func (rd *round) show(p *place) *view.Table {
	shown := &view.Table{
		Number: p.Number(), GameNumber: p.Game(), Last: !rd.hasNext(p), Setter: p.Setter(), Over: p.Over() || rd.over, Board: p.Board(),
		Timer: Timer(p.Timer(0)), Lasted: p.LastStep(), TimedOut: p.TimedOut(), AwaitsSetter: p.AwaitsSetter(), Step: p.Step(),
	}
	shown.Audience = p.audienceOf(shown.Board)
	if rd.manyTables() {
		shown.Earned = map[rules.Seat]int{}
		for _, part := range p.Summary() {
			if guessed, _ := rd.roles(part); guessed {
				shown.Earned[part.Seat] = part.Points
			}
		}
	}
	return shown
}

func (rd *round) shown() *Round {
	return &Round{Terms: rd.terms(), Ended: rd.over, Teams: rd.Settings.Teams(), FalseStart: rd.falseStart}
}
