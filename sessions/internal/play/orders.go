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
	Action string
	Seat   string // one seat's number, or several with commas between
	Value  string
	Number int // Value as a number, or 0
	Game   string
	// These are for the class list in Value. Ticked, unless it is nil, has the names that the host has settled on.
	Columns    view.ColumnChoice
	Ticked     []string
	Vocabulary func() names.Vocabulary
	ClassTitle string // for a room that has no title yet
	// Turn, if it is given, must be the host's current turn, so that a double tap on advance
	// does not skip a step.
	Turn string
	// Round, unless it is 0, must be a round that the room still holds, so that a late order
	// spares the next round.
	Round int
	Table int // one of that round's many tables, or 0 for all
	Tap   int // the number of a tap on the Seat's name, or 0
	// Cautious refuses a merge of seats that have both played some round, which would drop a score.
	Cautious bool
	// Plan is the one that Value names, if the sender may have it.
	Plan *view.Plan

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
	forCover  bool // somebody who has the desk by a cover link may give it
}

func actions() map[string]action {
	onHomePage := func(s *switches) *bool { return &s.OnHomePage }
	locked := func(s *switches) *bool { return &s.Locked }
	picked := func(s *switches) *bool { return &s.PickedNames }
	unwatched := func(s *switches) *bool { return &s.WatchingOff }
	nameless := func(s *switches) *bool { return &s.NamesHidden }
	return map[string]action{
		"advance":    {decide: advance, forCover: true},
		"end":        {decide: end, whenFull: true, forCover: true},
		"hand_over":  {decide: handOver, forCover: true},
		"pause":      {decide: pause, whenFull: true, forCover: true},
		"resume":     {decide: resume, forCover: true},
		"add_time":   {decide: addTime, forCover: true},
		"set_due":    {decide: setDue},
		"nudge":      {decide: nudge, forCover: true},
		"set_level":  {decide: setLevel},
		"finish":     {decide: finish, whenFull: true, forCover: true},
		"new_lesson": {decide: newLesson, forCover: true},
		"end_lesson": {decide: endLesson, whenFull: true, forCover: true},

		"decide":  {decide: decideMatch, forCover: true},
		"replay":  {decide: replayMatch, forCover: true},
		"feature": {decide: featureMatch, forCover: true},

		"use_plan":   {decide: usePlan, forCover: true},
		"next_step":  {decide: nextStep, forCover: true},
		"go_to_step": {decide: goToStep, forCover: true},
		"leave_plan": {decide: leavePlan, whenClosed: true, whenFull: true, forCover: true},

		"plenary":    {decide: showPlenary, whenClosed: true, forCover: true},
		"review":     {decide: showReview, whenClosed: true, forCover: true},
		"rules":      {decide: showRules, forCover: true},
		"scores":     {decide: showRoom, whenClosed: true, whenFull: true, forCover: true},
		"hide_names": {decide: setSwitch(nameless, true), whenClosed: true, whenFull: true, forCover: true},
		"show_names": {decide: setSwitch(nameless, false), whenClosed: true, forCover: true},

		"play":         {decide: hostPlays, forCover: true},
		"sit_out":      {decide: sitOut, forCover: true},
		"rename":       {decide: rename, whenClosed: true, forCover: true},
		"pick_name":    {decide: pickNames},
		"keep_name":    {decide: keepNames, forCover: true},
		"remove":       {decide: remove, whenFull: true, forCover: true},
		"remove_after": {decide: removeAfter, forCover: true},
		"readmit":      {decide: readmit, forCover: true},
		"transfer":     {decide: issuePass, whenClosed: true, repeats: true},
		"let_in":       {decide: letIn, forCover: true},
		"turn_away":    {decide: turnAway, forCover: true},
		"teams":        {decide: makeTeams, forCover: true},
		"choose_teams": {decide: openTeams, forCover: true},
		"team":         {decide: moveToTeam, forCover: true},
		"name_teams":   {decide: nameTeams, forCover: true},
		"add_computer": {decide: addComputer, forCover: true},

		"preview_class": {decide: previewClass, repeats: true, readsList: true},
		"class_list":    {decide: keepClass, repeats: true, readsList: true},
		"short_name":    {decide: correctShortName, whenClosed: true},
		"show_code":     {decide: showCode, whenClosed: true, repeats: true},
		"new_code":      {decide: replaceCodes, whenClosed: true},
		"show_taps":     {decide: showTaps, repeats: true, forCover: true},
		"free_seat":     {decide: freeSeats, forCover: true},
		"merge":         {decide: merge, whenClosed: true},

		"add_teacher":    {decide: changeTeachers(true), whenClosed: true},
		"remove_teacher": {decide: changeTeachers(false), whenClosed: true, whenFull: true},
		"cover":          {decide: issueCover, repeats: true},
		"end_cover":      {decide: endCovers, whenClosed: true, whenFull: true},

		"title":        {decide: retitle, whenClosed: true},
		"new_pin":      {decide: newPIN, forCover: true},
		"list":         {decide: setSwitch(onHomePage, true)},
		"unlist":       {decide: setSwitch(onHomePage, false)},
		"close_watch":  {decide: setSwitch(unwatched, true), whenClosed: true, whenFull: true, forCover: true},
		"open_watch":   {decide: setSwitch(unwatched, false), whenClosed: true},
		"lock":         {decide: setSwitch(locked, true), whenFull: true, forCover: true},
		"unlock":       {decide: setSwitch(locked, false), forCover: true},
		"picked_names": {decide: setSwitch(picked, true), forCover: true},
		"typed_names":  {decide: setSwitch(picked, false), forCover: true},
		"keep":         {decide: keep, whenClosed: true, forCover: true},
		"archive":      {decide: archive, whenClosed: true},
		"unarchive":    {decide: unarchive, whenClosed: true},
		"close":        {decide: closeRoom, whenClosed: true, whenFull: true},
		"delete":       {decide: deleteRoom, whenClosed: true, whenFull: true},
	}
}

// NamesPlan reports whether the order needs its Plan.
func (o Order) NamesPlan() bool { return o.Action == "use_plan" }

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
	if d.covers(d.Who) && !a.forCover {
		return errCoverOnly()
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
	rd, err := d.chooseRound(o.Round, d.Who)
	if err != nil || rd == nil {
		return err
	}
	if !d.mayKnowOf(rd, d.Who) {
		return errCoverOnly()
	}
	if rd.isCup() && rd.Tables[o.Table] == nil && rd.Bracket.IndexAt(o.Table) >= 0 { // The match has had no game yet.
		return nil
	}
	t, err := rd.chooseTable(o.Table, view.Host)
	if err != nil {
		return err
	}
	return t.CheckTurn(view.Host, o.Turn)
}

// chosenRound returns the round that an order is for, which is nil before the first.
func chosenRound(d *draft, o Order) *round {
	rd, _ := d.chooseRound(o.Round, d.Who) // checkAim has passed it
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
		if err != nil || !d.seats.has(rules.Seat(n)) || d.seats.at(rules.Seat(n)).Status == void {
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
