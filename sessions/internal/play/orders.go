package play

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"guessroom/rules"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
)

// An Order is something that the host tells the room to do.
type Order struct {
	Action  string
	Seat    string // one seat's number, or several with commas between
	Value   string
	Number  int          // Value as a number, or 0
	Columns names.Choice // those of the class list in Value
	// Turn, if it is given, must be the host's current turn, so that a double tap on advance
	// does not skip a step.
	Turn string
	// Round, unless it is 0, must be a round that the room still holds, so that a late order
	// spares the next round.
	Round int
	Table int // one of that round's many tables, or 0 for all

	list *readList // see WithListRead
}

// An action is one kind of Order.
type action struct {
	decide     func(*draft, Order) error
	whenClosed bool // the action may run in a closed room
	whenFull   bool // it may run when the log is full, since it stores nothing the second time
	// repeats is for an action whose Outcome is not stored. A request that is sent again runs
	// it again, since the host has not seen the first Outcome.
	repeats   bool
	readsList bool // the order's Value is a class list
}

func actions() map[string]action {
	onHomePage := func(s *switches) *bool { return &s.OnHomePage }
	locked := func(s *switches) *bool { return &s.Locked }
	picked := func(s *switches) *bool { return &s.PickedNames }
	unwatched := func(s *switches) *bool { return &s.WatchingOff }
	nameless := func(s *switches) *bool { return &s.NamesHidden }
	return map[string]action{
		"advance":    {decide: advance},
		"end":        {decide: end, whenFull: true},
		"hand_over":  {decide: handOver},
		"pause":      {decide: pause, whenFull: true},
		"resume":     {decide: resume},
		"add_time":   {decide: addTime},
		"set_due":    {decide: setDue},
		"nudge":      {decide: nudge},
		"finish":     {decide: finish, whenFull: true},
		"new_lesson": {decide: newLesson},

		"review":     {decide: showReview, whenClosed: true},
		"rules":      {decide: showRules},
		"scores":     {decide: showRoom, whenClosed: true, whenFull: true},
		"hide_names": {decide: setSwitch(nameless, true), whenClosed: true, whenFull: true},
		"show_names": {decide: setSwitch(nameless, false), whenClosed: true},

		"play":         {decide: hostPlays},
		"sit_out":      {decide: sitOut},
		"rename":       {decide: rename, whenClosed: true},
		"pick_name":    {decide: pickNames},
		"keep_name":    {decide: keepNames},
		"remove":       {decide: remove, whenFull: true},
		"remove_after": {decide: removeAfter},
		"readmit":      {decide: readmit},
		"transfer":     {decide: issuePass, whenClosed: true, repeats: true},
		"let_in":       {decide: letIn},
		"turn_away":    {decide: turnAway},
		"teams":        {decide: makeTeams},
		"choose_teams": {decide: openTeams},
		"team":         {decide: moveToTeam},
		"add_computer": {decide: addComputer},

		"preview_class": {decide: previewClass, repeats: true, readsList: true},
		"class_list":    {decide: keepClass, repeats: true, readsList: true},
		"new_code":      {decide: replaceCodes},
		"free_seat":     {decide: freeSeats},

		"title":        {decide: retitle, whenClosed: true},
		"new_pin":      {decide: newPIN},
		"list":         {decide: setSwitch(onHomePage, true)},
		"unlist":       {decide: setSwitch(onHomePage, false)},
		"close_watch":  {decide: setSwitch(unwatched, true), whenClosed: true, whenFull: true},
		"open_watch":   {decide: setSwitch(unwatched, false), whenClosed: true},
		"lock":         {decide: setSwitch(locked, true), whenFull: true},
		"unlock":       {decide: setSwitch(locked, false)},
		"picked_names": {decide: setSwitch(picked, true)},
		"typed_names":  {decide: setSwitch(picked, false)},
		"keep":         {decide: keep, whenClosed: true},
		"close":        {decide: closeRoom, whenClosed: true, whenFull: true},
		"delete":       {decide: deleteRoom, whenClosed: true, whenFull: true},
	}
}

func (o Order) decide(d *draft) error {
	if err := d.asHost(); err != nil {
		return err
	}
	all := actions()
	a, known := all[o.Action]
	switch {
	case !known:
		return rules.BadInput.Refuse("bad_action", "The action must be %s.", rules.OneOf(slices.Sorted(maps.Keys(all))))
	case d.setup.Closed && !a.whenClosed:
		return errClosed()
	}
	if err := d.checkStorage(); err != nil && !a.whenFull {
		return err
	}
	if err := checkAim(d, o); err != nil {
		return err
	}
	if a.repeats {
		d.Key = 0
	}
	return a.decide(d, o)
}

// checkAim refuses an order for a round, a table or a turn that is not there.
func checkAim(d *draft, o Order) error {
	rd, err := d.rounds.choose(o.Round)
	if err != nil || rd == nil {
		return err
	}
	t, err := rd.chooseTable(o.Table, view.Host)
	if err != nil {
		return err
	}
	return t.CheckTurn(view.Host, o.Turn)
}

// chosenRound returns the round that an order is for, which is nil before the first.
func chosenRound(d *draft, o Order) *round {
	rd, _ := d.rounds.choose(o.Round) // checkAim has passed it
	return rd
}

// chosenLiveRound is chosenRound for an order that needs the round to be live.
func chosenLiveRound(d *draft, o Order) (*round, error) {
	switch rd := chosenRound(d, o); {
	case rd == nil:
		return nil, errNoRound()
	case !rd.live():
		return nil, rules.RoundOver()
	default:
		return rd, nil
	}
}

// chosenSeats returns the seats that an order names, each once and in order.
func chosenSeats(d *draft, o Order) ([]rules.Seat, error) {
	var seats []rules.Seat
	for text := range strings.FieldsFuncSeq(o.Seat, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		n, err := strconv.Atoi(text)
		if text == setterHost {
			n, err = int(view.Host), nil
		}
		if err != nil || !d.seats.has(rules.Seat(n)) {
			return nil, rules.BadInput.Refuse("bad_seat", "This room has no seat %.20q.", text)
		}
		seats = append(seats, rules.Seat(n))
	}
	if seats == nil {
		return nil, rules.BadInput.Refuse("bad_seat", "Choose a player first.")
	}
	slices.Sort(seats)
	return slices.Compact(seats), nil
}

// chosenSeat is chosenSeats for an order that is about one seat.
func chosenSeat(d *draft, o Order) (rules.Seat, error) {
	seats, err := chosenSeats(d, o)
	if err != nil {
		return 0, err
	}
	if len(seats) > 1 {
		return 0, rules.BadInput.Refuse("bad_seat", "Choose just one player for that.")
	}
	return seats[0], nil
}
