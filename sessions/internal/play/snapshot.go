package play

import (
	"cmp"
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// A Snapshot makes views of one moment, and is good until the state next changes. What several
// views share it makes once, and what none asks for it never makes.
type Snapshot struct {
	situation
	scoreboards map[*round][]view.Player // whole, whoever may know them
	rooms       map[roomKey]*view.Public // without a Round or a Table
	publics     map[viewpoint]*view.Public
	tables      map[*table.Table]*view.Table
	firstRungs  map[string]rules.Rung
}

// View returns a snapshot of the room at a moment.
func (s *State) View(m Moment) *Snapshot {
	return &Snapshot{situation: s.at(m), scoreboards: map[*round][]view.Player{}, rooms: map[roomKey]*view.Public{}, publics: map[viewpoint]*view.Public{}, tables: map[*table.Table]*view.Table{}}
}

// For returns a device's view, which is a spectator's if it has no seat.
func (s *Snapshot) For(who sessions.ID, f view.Focus) (view.View, error) {
	n := s.seats.heldBy(who)
	rd, t, err := s.focusOn(f, who)
	if err != nil {
		return view.View{}, err
	}
	at, played := viewpointOf(rd, t, n, f)
	v := view.View{Public: s.publicAt(rd, at), Homework: s.homeworkFor(who)}
	if n != rules.Nobody {
		v.You = s.you(who, played, at.table)
		v.You.Unheard = slices.ContainsFunc(s.rounds.Held, func(open *round) bool { return s.wouldEnter(open, who, s.AttentionTo(f.Round)) })
		v.You.Lines = s.ownLines(who, rd, at)
	}
	if n == view.Host {
		v.You.Desk = s.desk(who, rd, t, f.Pupil)
	}
	return v, nil
}

// Front returns what anyone may know of the room and of the round in front, without its many tables.
func (s *Snapshot) Front() *view.Public {
	rd := s.front()
	if rd == nil {
		return s.publicAt(nil, viewpoint{})
	}
	return s.publicAt(rd, viewpoint{table: rd.tableOf(rules.Nobody)})
}

// FrontFor is Front with all that a device may know of the scoreboard.
func (s *Snapshot) FrontFor(who sessions.ID) *view.Public {
	public := *s.Front()
	seen := view.View{Public: s.Front(), You: &view.You{Lines: s.linesFor(who, s.scoreboardOf(s.front()))}}
	public.Players = slices.Clone(public.Players)
	for i, p := range public.Players {
		public.Players[i], _ = seen.Line(p.Seat)
	}
	return &public
}

// Door returns how to join the room, which only the host and their projector may know.
func (s *Snapshot) Door() view.Door { return s.setup.door() }

// ClassList returns the names that somebody who has shown the PIN or the key can tap, or else nil.
func (s *Snapshot) ClassList() *view.ClassList {
	seats := s.namesToTap()
	if len(seats) == 0 {
		return nil
	}
	list := new(view.ClassList)
	for _, n := range seats {
		list.Names = append(list.Names, view.ListedName{Name: s.seats.at(n).shown(), Free: !s.inUse(n)})
	}
	return list
}

// Slips returns the personal codes of the class list, or else of one pupil who need not be on it. Only teachers may know them.
func (s *Snapshot) Slips(only rules.Seat) (slips []view.Slip) {
	for _, n := range s.seats.pupils() {
		if n == only || only == rules.Nobody && s.seats.at(n).listed() {
			slips = append(slips, s.seats.slipOf(n))
		}
	}
	return slips
}

// focusOn returns the round and the table that a device has asked to see. Before the first round both are nil.
func (s situation) focusOn(f view.Focus, who sessions.ID) (*round, *table.Table, error) {
	rd := s.byDefault(who)
	switch {
	case f.Round != 0:
		rd = s.rounds.numbered(f.Round)
	case f.Page:
		rd = s.front()
	}
	if rd != nil && (!s.mayKnowOf(rd, who) || s.isPastFor(rd, who) || f.Page && s.clearedAway(rd)) {
		rd = nil
	}
	switch {
	case rd != nil:
		t, err := rd.chooseTable(f.Table, s.seats.heldBy(who))
		return rd, t, cmp.Or(s.checkFocus(rd, f.Table, who), err)
	case f.Round != 0 || f.Table != 0:
		return nil, nil, rules.Missing.Refuse("no_round", "That round is not being played. One that is over has a review.")
	}
	return nil, nil, nil
}

// clearedAway reports whether pages have stopped showing a round in class, since its lesson is over.
func (s situation) clearedAway(rd *round) bool {
	return !rd.isHomework() && (!s.lesson.includes(rd) || rd.Over && s.shut() && !s.setup.Closed)
}

func (s *Snapshot) publicAt(rd *round, at viewpoint) *view.Public {
	if rd == nil {
		return s.roomAt(rd, at)
	}
	if s.publics[at] == nil {
		public := *s.roomAt(rd, at)
		played := s.rounds.holding(at.table.ID())
		public.Round, public.Table = played.show(), s.showTable(played, at.table)
		if at.allTables {
			public.Tables = make([]*view.Table, 0, len(rd.Tables))
			for _, t := range rd.allTables() {
				if rd.format.seating() != view.Alone || s.seats.at(rules.Seat(t.Number())).Status != void {
					public.Tables = append(public.Tables, s.listTable(rd, t))
				}
			}
		}
		s.publics[at] = &public
	}
	return s.publics[at]
}

func (s *Snapshot) room(rd *round, at viewpoint) *view.Public {
	setup, switches := &s.setup, &s.setup.Switches
	p := &view.Public{
		ID: s.id, Version: s.log.Version, Title: setup.Filing.Title, Solo: setup.Filing.Solo, Friends: setup.FriendsGame,
		Class: s.seats.Class, Shut: s.shut(), Archived: setup.Filing.Archived,
		Finished: setup.Finished && !rd.live(), Closed: setup.Closed, Paused: s.rounds.paused(rd), DoorChanges: setup.DoorChanges,
		Locked: switches.Locked, PickedNames: switches.PickedNames, WatchingOff: switches.WatchingOff, NamesHidden: switches.NamesHidden,
		Players: s.playersAt(rd, at), Teams: s.teamsAt(at),
		NewTeams: s.teams.Count > 1 && len(s.teams.Tallies) == 0,
		Lesson:   s.lesson.Number, RoundsPlayed: s.scores.Counted, Front: rd == nil || rd == s.front(),
	}
	if p.Front && rd != nil {
		p.Reviewing, p.ReviewStep = switches.Reviewing, switches.ReviewStep
	}
	if p.Front {
		p.Explaining, p.Talk, p.Plenary = switches.Explaining, switches.Talk, switches.Plenary
	}
	if rd.isCup() {
		p.Cup, p.Featured = rd.Bracket, s.featuredIn(rd)
	}
	if inClass := s.rounds.inClass(); inClass.live() {
		p.InClass = inClass.number()
	}
	return p
}

func (s *Snapshot) you(who sessions.ID, rd *round, t *table.Table) *view.You {
	n := s.seats.heldBy(who)
	seat := s.seats.at(n)
	you := &view.You{Seat: n, Name: seat.shown(), Withheld: seat.Withheld != "", MayChoose: s.mayChooseTeam(n), Turn: "0.0.0"}
	you.Rungs, you.Daily = s.rungsOf(seat), seat.Daily
	s.tellOwn(who, you)
	if rd == nil {
		return you
	}
	you.Turn, you.Hand, you.Side, you.Nudge = t.Turn(n), t.Hand(n), t.Part(n).Side, t.NudgeFor(n)
	you.Timer = s.beside(t).clock.Timer(you.Side)
	you.Early = n == t.Setter() && s.early(rd, t, n)
	you.MaySkip, you.MayClimb = s.maySkip(rd, t, n), rd.mayClimb(n)
	you.Next = rd.format.nextShown(s.situation, rd, t, n)
	return you
}

func (s *Snapshot) showTable(rd *round, t *table.Table) *view.Table {
	if shown := s.tables[t]; shown != nil {
		return shown
	}
	shown, beside := rd.showTable(t), s.beside(t)
	s.tables[t] = shown
	shown.Timer = beside.clock.Timer(0)
	shown.Audience = beside.calls.audience(t, shown.Board)
	shown.Seats = s.seatedAt(rd, t.Number())
	return shown
}

// listTable is showTable for the list of a round's tables, which anyone may have.
func (s *Snapshot) listTable(rd *round, t *table.Table) *view.Table {
	if !rd.terms().Private() {
		return s.showTable(rd, t)
	}
	return &view.Table{
		Number: t.Number(), GameNumber: t.Setup().Game, Last: !rd.hasNext(t), Over: t.Settled() || rd.Over, Settled: t.Settled() || rd.Over,
		Covered: true, Board: rd.standIn.Board(), Seats: s.seatedAt(rd, t.Number()),
	}
}

func (rd *round) terms() view.Terms {
	e := rd.Start
	return view.Terms{Number: e.Round, Game: e.Game, Format: e.Format, Seating: rd.format.seating(), Games: e.Games, Due: rd.Due, Prepared: e.prepared(), Level: e.Level}
}

func (rd *round) show() *view.Round {
	return &view.Round{Terms: rd.terms(), Teams: rd.byTeams(), Ended: rd.Over, FalseStart: rd.FalseStart, Meanwhile: rd.Meanwhile, Day: rd.Start.Day}
}

// showTable returns the part of a table's snapshot that follows from its game's events.
func (rd *round) showTable(t *table.Table) *view.Table {
	shown := &view.Table{
		Number: t.Number(), GameNumber: t.Setup().Game, Last: !rd.hasNext(t),
		Board: t.Board(), Setter: t.Setter(), Author: t.Author(), AwaitsSetter: t.AwaitsSetter(), Step: t.Step(), Lasted: t.LastStep(),
		Over: t.Over() || rd.Over, TimedOut: t.TimedOut(),
		Settled: t.Settled() || rd.Over, Puzzle: t.IsPuzzle(), Level: t.Level(),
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
