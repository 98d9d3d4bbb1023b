package play

import (
	"slices"
	"strings"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// A Snapshot makes views of one moment, and is good until the state next changes. What several
// views share it makes once, and what none asks for it never makes.
type Snapshot struct {
	situation
	rooms   map[*round]*view.Public // without a Round or a Table
	publics map[sight]*view.Public
}

// A sight is what tells one viewer's Public from another's.
type sight struct {
	table     *table.Table
	allTables bool
	tableOnly bool // see view.Focus
}

// View returns a snapshot of the room at a moment.
func (s *State) View(m Moment) *Snapshot {
	return &Snapshot{situation: situation{State: s, Moment: m}, rooms: map[*round]*view.Public{}, publics: map[sight]*view.Public{}}
}

// For returns a seat's view, or for rules.Nobody a spectator's.
func (s *Snapshot) For(n rules.Seat, f view.Focus) (view.View, error) {
	rd, t, err := s.focusOn(f, n)
	if err != nil {
		return view.View{}, err
	}
	at := sight{table: t}
	if rd != nil && rd.classTable() == nil {
		at.allTables = n == rules.Nobody || n == view.Host
		at.tableOnly = !at.allTables && f.TableOnly && rd.live() && t != rd.standIn && t == rd.tableOf(n)
	}
	v := view.View{Public: s.publicAt(rd, at)}
	if n != rules.Nobody {
		v.You = s.you(rd, t, n)
	}
	if n == view.Host {
		v.You.Desk = s.desk(rd, t, f.Pupil)
	}
	return v, nil
}

// Front returns what anyone may know of the room and of the round in front, without its many tables.
func (s *Snapshot) Front() *view.Public {
	rd := s.rounds.front()
	if rd == nil {
		return s.publicAt(nil, sight{})
	}
	return s.publicAt(rd, sight{table: rd.tableOf(rules.Nobody)})
}

// Door returns how to join the room, which only the host and their projector may know.
func (s *Snapshot) Door() view.Door { return s.setup.door() }

// ClassList returns the names that somebody who has shown the PIN or the key can tap, or else nil.
func (s *Snapshot) ClassList() *view.ClassList {
	seats := s.namesToTap()
	if len(seats) == 0 {
		return nil
	}
	slices.SortStableFunc(seats, func(a, b rules.Seat) int { return strings.Compare(s.seats.at(a).Key, s.seats.at(b).Key) })
	list := new(view.ClassList)
	for _, n := range seats {
		list.Names = append(list.Names, view.ListedName{Name: s.seats.at(n).Name, Free: s.seats.at(n).expected()})
	}
	return list
}

// Slips returns the class list with its personal codes, which only the host may know.
func (s *Snapshot) Slips() (slips []view.Slip) {
	for _, n := range s.seats.where((*seat).listed) {
		slips = append(slips, s.seats.slipOf(n))
	}
	return slips
}

// focusOn returns the round and the table that a seat has asked to see. Before the first round both are nil.
func (s *State) focusOn(f view.Focus, n rules.Seat) (*round, *table.Table, error) {
	rd := s.rounds.byDefault()
	switch {
	case f.Round != 0:
		rd = s.rounds.numbered(f.Round)
	case f.Page:
		rd = s.rounds.front()
	}
	if f.Page && rd != nil && !rd.isHomework() && !s.lesson.includes(rd) { // a new lesson has cleared it away
		rd = nil
	}
	switch {
	case rd != nil:
		t, err := rd.chooseTable(f.Table, n)
		return rd, t, err
	case f.Round != 0 || f.Table != 0:
		return nil, nil, rules.Missing.Refuse("no_round", "That round is not being played. One that is over has a review.")
	}
	return nil, nil, nil
}

func (s *Snapshot) publicAt(rd *round, at sight) *view.Public {
	if rd == nil {
		return s.roomAt(rd, at)
	}
	if s.publics[at] == nil {
		public := *s.roomAt(rd, at)
		public.Round, public.Table = rd.show(), s.showTable(rd, at.table)
		if at.allTables {
			public.Tables = make([]*view.Table, 0, len(rd.Tables))
			for _, t := range rd.allTables() {
				public.Tables = append(public.Tables, s.showTable(rd, t))
			}
		}
		s.publics[at] = &public
	}
	return s.publics[at]
}

// roomAt returns a Public without a Round or a Table.
func (s *Snapshot) roomAt(rd *round, at sight) *view.Public {
	if at.tableOnly {
		return s.room(rd, s.scoreLines(s.scoredAt(rd, at.table), rd))
	}
	if s.rooms[rd] == nil {
		s.rooms[rd] = s.room(rd, s.scoreboard(rd))
	}
	return s.rooms[rd]
}

// scoredAt returns those on the scoreboard who sit at a table or have a part in its game. Some of
// them may have moved to another table.
func (s *Snapshot) scoredAt(rd *round, t *table.Table) []rules.Seat {
	seats := slices.Clone(rd.SeatsAt[t.Number()])
	for _, part := range t.Parts() {
		seats = append(seats, part.Seat)
	}
	slices.Sort(seats)
	return slices.DeleteFunc(slices.Compact(seats), func(n rules.Seat) bool { return !s.seats.at(n).scored() })
}

func (s *Snapshot) room(rd *round, players []view.Player) *view.Public {
	setup, switches := &s.setup, &s.setup.Switches
	p := &view.Public{
		ID: s.id, Version: s.log.Version, Title: setup.Filing.Title, Solo: setup.Filing.Solo, Friends: setup.FriendsGame,
		Finished: setup.Finished && !rd.live(), Closed: setup.Closed, Paused: s.rounds.paused(rd), DoorChanges: setup.DoorChanges,
		Locked: switches.Locked, PickedNames: switches.PickedNames, WatchingOff: switches.WatchingOff, NamesHidden: switches.NamesHidden,
		Players: players, Teams: s.teams.scoreboard(s.seats.players()),
		NewTeams: s.teams.Count > 1 && len(s.teams.Tallies) == 0, Choosing: s.teams.Choosing,
		Lesson: s.lesson.Number, RoundsPlayed: s.scores.Counted, Front: rd == s.rounds.front(),
	}
	if p.Front {
		p.Reviewing, p.ReviewStep, p.Explaining = switches.Reviewing, switches.ReviewStep, switches.Explaining
	}
	if inClass := s.rounds.inClass(); inClass.live() {
		p.InClass = inClass.number()
	}
	if hw := s.rounds.homework(); hw != nil {
		p.Homework = &view.Homework{Round: hw.number(), Game: hw.Start.Game, Games: hw.Start.Games, Due: hw.Due}
	}
	for i := range players {
		players[i].Present = !players[i].Left && s.present(players[i].Seat)
	}
	return p
}

func (s *Snapshot) you(rd *round, t *table.Table, n rules.Seat) *view.You {
	seat := s.seats.at(n)
	you := &view.You{Seat: n, Name: seat.Name, Unproven: seat.Unproven, Withheld: seat.Withheld != "", MayChoose: s.mayChooseTeam(n), Turn: "0.0.0"}
	if !seat.Unproven {
		you.Code = seat.Code
	}
	if hw := s.rounds.homework(); hw != nil {
		you.Homework, _ = hw.effortOf(n)
	}
	if rd == nil {
		return you
	}
	you.Turn, you.Hand, you.Side, you.Nudge = t.Turn(n), t.Hand(n), t.Part(n).Side, t.NudgeFor(n)
	you.Timer = s.beside(t).clock.Timer(you.Side)
	you.Early = n == t.Setter() && s.early(rd, t, n)
	if t == rd.tableOf(n) && t.Over() && rd.hasNext(t) {
		you.Next = new(s.nextFor(rd, t, n))
	}
	return you
}

func (s *Snapshot) showTable(rd *round, t *table.Table) *view.Table {
	shown, beside := rd.showTable(t), s.beside(t)
	shown.Timer = beside.clock.Timer(0)
	shown.Audience = beside.calls.audience(t, shown.Board)
	shown.Seats = s.seatedAt(rd, t.Number())
	return shown
}

func (rd *round) terms() view.Terms {
	return view.Terms{Number: rd.number(), Game: rd.Start.Game, Format: rd.Start.Format, Seating: rd.format.seating(), Games: rd.Start.Games, Due: rd.Due}
}

func (rd *round) show() *view.Round {
	return &view.Round{Terms: rd.terms(), Teams: rd.byTeams(), Ended: rd.Over, FalseStart: rd.FalseStart}
}

// showTable returns the part of a table's snapshot that follows from its game's events.
func (rd *round) showTable(t *table.Table) *view.Table {
	shown := &view.Table{
		Number: t.Number(), GameNumber: t.Setup().Game, Last: !rd.hasNext(t),
		Board: t.Board(), Setter: t.Setter(), AwaitsSetter: t.AwaitsSetter(), Step: t.Step(), Lasted: t.LastStep(),
		Over: t.Over() || rd.Over, TimedOut: t.TimedOut(),
	}
	if t.Hosted() {
		return shown
	}
	shown.Earned = map[rules.Seat]int{}
	for _, part := range t.Parts() {
		if guessed, _ := rd.roles(part); guessed {
			shown.Earned[part.Seat] = part.Points
		}
	}
	return shown
}
