package room

import (
	"maps"
	"slices"

	"guessroom/rules"
	"guessroom/sessions/names"
)

// An Order is something that the host tells the room to do.
type Order struct {
	Action  string
	Seat    string // one seat's number, or several with commas between
	Value   string
	Number  int          // Value as a number, or 0
	Columns names.Choice // of the class list in Value
	// Turn, if given, must be the host's current one, so that a double tap on
	// advance does not skip a step.
	Turn string
	// Round, unless it is 0, is the latest in class or the latest homework. So a late
	// order spares the next.
	Round int
	Table int // of that round's many, or 0 for all

	read *readList
}

// An Outcome is what the host must be told of an order, besides the new view.
type Outcome struct {
	Pass    *Pass
	Pasted  *Pasted // a class list, even if the order was refused
	Deleted bool
}

// An action is one kind of Order.
type action struct {
	decide     func(*Room, *draft, Order) error
	whenClosed bool // it may run in a closed room
	whenFull   bool // and in one whose log is full, since it stores nothing the second time
	// repeats is for an action whose Outcome is not stored. A request that is sent
	// again runs it again, since the host has not seen the first.
	repeats   bool
	readsList bool // its Value is a class list
}

func actions() map[string]action {
	listed := func(s *switches) *bool { return &s.Listed }
	locked := func(s *switches) *bool { return &s.Locked }
	picked := func(s *switches) *bool { return &s.PickedNames }
	unwatched := func(s *switches) *bool { return &s.WatchingOff }
	nameless := func(s *switches) *bool { return &s.NamesHidden }
	return map[string]action{
		"advance":   {decide: (*Room).advance},
		"end":       {decide: (*Room).end, whenFull: true},
		"hand_over": {decide: (*Room).handOver},
		"pause":     {decide: (*Room).pause, whenFull: true},
		"resume":    {decide: (*Room).resume},
		"add_time":  {decide: (*Room).addTime},
		"set_due":   {decide: (*Room).setDue},
		"nudge":     {decide: (*Room).nudge},
		"finish":    {decide: (*Room).finish, whenFull: true},

		"review":     {decide: (*Room).showReview, whenClosed: true},
		"rules":      {decide: (*Room).showRules},
		"scores":     {decide: (*Room).showRoom, whenClosed: true, whenFull: true},
		"hide_names": {decide: setSwitch(nameless, true), whenClosed: true, whenFull: true},
		"show_names": {decide: setSwitch(nameless, false), whenClosed: true},

		"play":         {decide: (*Room).play},
		"sit_out":      {decide: (*Room).sitOut},
		"rename":       {decide: (*Room).rename, whenClosed: true},
		"pick_name":    {decide: (*Room).pickName},
		"keep_name":    {decide: (*Room).keepName},
		"remove":       {decide: (*Room).remove, whenFull: true},
		"remove_after": {decide: (*Room).removeAfter},
		"readmit":      {decide: (*Room).readmit},
		"transfer":     {decide: (*Room).issuePass, whenClosed: true, repeats: true},
		"let_in":       {decide: (*Room).letIn},
		"turn_away":    {decide: (*Room).turnAway},
		"teams":        {decide: (*Room).makeTeams},
		"choose_teams": {decide: (*Room).openTeams},
		"team":         {decide: (*Room).moveToTeam},
		"add_computer": {decide: (*Room).addComputer},

		"preview_class": {decide: (*Room).previewClass, repeats: true, readsList: true},
		"class_list":    {decide: (*Room).keepClass, repeats: true, readsList: true},
		"new_code":      {decide: (*Room).replaceCodes},
		"free_seat":     {decide: (*Room).freeSeats},
		"new_lesson":    {decide: (*Room).newLesson},

		"title":        {decide: (*Room).retitle, whenClosed: true},
		"new_pin":      {decide: (*Room).newPIN},
		"list":         {decide: setSwitch(listed, true)},
		"unlist":       {decide: setSwitch(listed, false)},
		"close_watch":  {decide: setSwitch(unwatched, true), whenClosed: true, whenFull: true},
		"open_watch":   {decide: setSwitch(unwatched, false), whenClosed: true},
		"lock":         {decide: setSwitch(locked, true), whenFull: true},
		"unlock":       {decide: setSwitch(locked, false)},
		"picked_names": {decide: setSwitch(picked, true)},
		"typed_names":  {decide: setSwitch(picked, false)},
		"keep":         {decide: (*Room).keep, whenClosed: true},
		"close":        {decide: (*Room).close, whenClosed: true, whenFull: true},
		"delete":       {decide: (*Room).delete, whenClosed: true, whenFull: true},
	}
}

func (r *Room) obey(d *draft, o Order) error {
	all := actions()
	a, known := all[o.Action]
	switch {
	case !known:
		return rules.BadInput.Refuse("bad_action", "The action must be %s.", rules.OneOf(slices.Sorted(maps.Keys(all))))
	case r.closed && !a.whenClosed:
		return errClosed()
	}
	if err := r.checkBudget(); err != nil && !a.whenFull {
		return err
	}
	if err := r.checkAim(o); err != nil {
		return err
	}
	if a.repeats {
		d.request = 0
	}
	return a.decide(r, d, o)
}

// checkAim refuses an order for a round, a table or a turn that is not there.
func (r *Room) checkAim(o Order) error {
	rd, err := r.chooseRound(o.Round)
	if err != nil || rd == nil {
		return err
	}
	p, err := rd.chooseTable(o.Table, Host)
	if err != nil {
		return err
	}
	return p.CheckTurn(Host, o.Turn)
}

func setSwitch(field func(*switches) *bool, on bool) func(*Room, *draft, Order) error {
	return func(r *Room, d *draft, _ Order) error {
		next := r.switches
		*field(&next) = on
		if next != r.switches {
			d.room(kindSwitched, next)
		}
		return nil
	}
}
