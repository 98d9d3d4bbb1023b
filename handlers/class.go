package handlers

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/form"
	"guessroom/rules"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
	"guessroom/views"
	"guessroom/views/desk"
)

// classRoutes answer for a class's own pages: its list, slips, levels and teachers.
type classRoutes struct {
	*reception
	performer     *performer
	accountRoutes *accountRoutes
	rooms         *room.Registry
}

// teachersScene refuses anybody but a teacher, or the host of a room that has none.
func (s *classRoutes) teachersScene(c echo.Context, r *room.Room) (*views.Scene, error) {
	if err := r.CheckTeacher(caller(c)); err != nil {
		return nil, err
	}
	seen, err := r.View(caller(c), view.Focus{})
	return s.scene(c, seen), err
}

// classPage can start from the list of another of the teacher's classes.
func (s *classRoutes) classPage(c echo.Context, r *room.Room) error {
	if c.QueryParams().Has("answered") {
		return s.sendClass(c, r, http.StatusOK, desk.ClassForm{SamePupils: form.Fields{}})
	}
	if c.QueryParam("from") == "" {
		return s.sendClass(c, r, http.StatusOK, desk.ClassForm{})
	}
	list, err := s.listOf(c, c.QueryParam("from"))
	if err != nil {
		return err
	}
	return s.readList(c, r, form.Fields{"value": list})
}

// listOf returns the class list of another of the caller's rooms, as it might be pasted.
func (s *classRoutes) listOf(c echo.Context, id string) (string, error) {
	r, err := s.rooms.Get(c.Request().Context(), id)
	if err != nil {
		return "", err
	}
	who, err := s.callerIn(c, r, signInToken(c))
	if err != nil {
		return "", err
	}
	slips, err := r.Slips(who, rules.Nobody)
	var list strings.Builder
	for _, slip := range slips {
		list.WriteString(slip.Name + "\n")
	}
	return list.String(), err
}

func (s *classRoutes) sendClass(c echo.Context, r *room.Room, status int, page desk.ClassForm) error {
	scene, err := s.teachersScene(c, r)
	if err != nil {
		return err
	}
	page.Others, err = s.otherClasses(c, r)
	if err != nil {
		return err
	}
	return sendPage(c, status, desk.ClassPage(scene, page))
}

// otherClasses returns those of the caller's account, if they are signed in.
func (s *classRoutes) otherClasses(c echo.Context, r *room.Room) (others []desk.OtherClass, err error) {
	t, err := s.accounts.SignedIn(c.Request().Context(), signInToken(c))
	if err != nil || t == nil {
		return nil, err
	}
	taught, err := s.accounts.Rooms(c.Request().Context(), *t)
	for _, other := range taught {
		if other.Class && other.ID != r.ID() {
			others = append(others, desk.OtherClass{ID: other.ID, Title: other.Title, PIN: other.PIN})
		}
	}
	return others, err
}

func (s *classRoutes) pasteClass(c echo.Context, r *room.Room) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	return s.readList(c, r, f)
}

// readList gives the page's forms to the orders that programs use.
func (s *classRoutes) readList(c echo.Context, r *room.Room, f form.Fields) error {
	if offered := f[desk.ColumnsOfField]; offered != "" && offered != desk.Digest(f["value"]) {
		delete(f, "first_column")
		delete(f, "last_column")
	}
	f["action"] = "preview_class"
	if f.Yes("keep") {
		f["action"] = "class_list"
	}
	outcome, err := s.performer.perform(r, "controls", s.askerOf(c), f)
	page := desk.ClassForm{Text: f["value"], Pasted: outcome.Pasted, Typed: f}
	switch p := explain(err); {
	case needsAccount(err):
		return s.accountRoutes.goOnUnderAccount(c, pendingOf(r.ID(), "controls", f))
	case p != nil:
		page.Problem = s.language(c).Phrase(p.phrase)
		return s.sendClass(c, r, p.status, page)
	case err != nil:
		return err
	case f.Yes("keep"):
		return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID(), "class"))
	}
	return s.sendClass(c, r, http.StatusOK, page)
}

// correctNames takes either of the class page's forms about those who are in the room already.
func (s *classRoutes) correctNames(c echo.Context, r *room.Room) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	if err := r.CheckTeacher(caller(c)); err != nil {
		return err
	}
	if same := f.Under(desk.SamePupilField); len(same) > 0 {
		return s.mergePlayers(c, r, same)
	}
	return s.setShortNames(c, r, f.Under(desk.ShortNameField), f.Under(desk.ShownNameField))
}

// setShortNames gives an order for each name that differs from the one that the page showed.
func (s *classRoutes) setShortNames(c echo.Context, r *room.Room, typed, shown form.Fields) error {
	for _, seat := range slices.Sorted(maps.Keys(shown)) {
		if typed[seat] == shown[seat] {
			continue
		}
		_, err := r.Do(room.Request{Who: caller(c)}, room.Order{Action: "short_name", Seat: seat, Value: typed[seat]})
		if p := explain(err); p != nil {
			return s.sendClass(c, r, p.status, desk.ClassForm{ShortNames: typed, ShortProblem: s.language(c).Phrase(p.phrase)})
		}
		if err != nil {
			return err
		}
	}
	return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID(), "class"))
}

// mergePlayers merges each seat into the listed one that was chosen for it. A merge is for good, so
// one that looks like a slip is refused. That stops none of the others.
func (s *classRoutes) mergePlayers(c echo.Context, r *room.Room, same form.Fields) error {
	l, problems, timesChosen := s.language(c), map[string]string{}, map[string]int{}
	for _, listed := range same {
		timesChosen[listed]++
	}
	for _, seat := range slices.Sorted(maps.Keys(same)) {
		switch listed := same[seat]; {
		case listed == "":
		case timesChosen[listed] > 1:
			problems[seat] = l.T("This name is chosen more than once. Merge one player into it at a time.")
		default:
			_, err := r.Do(room.Request{Who: caller(c)}, room.Order{Action: "merge", Seat: seat, Value: listed, Cautious: true})
			if p := explain(err); p != nil {
				problems[seat] = l.Phrase(p.phrase)
			} else if err != nil {
				return err
			}
		}
	}
	if len(problems) > 0 {
		return s.sendClass(c, r, http.StatusConflict, desk.ClassForm{SamePupils: same, MergeProblems: problems})
	}
	return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID(), "class")+"?answered")
}

// slipsPage has every slip, or with ?seat= one pupil's.
func (s *classRoutes) slipsPage(c echo.Context, r *room.Room) error {
	scene, err := s.teachersScene(c, r)
	seat, seatErr := queryInt(c, "seat")
	if err := cmp.Or(err, seatErr); err != nil {
		return err
	}
	slips, err := r.Slips(caller(c), rules.Seat(max(0, seat)))
	if err != nil {
		return err
	}
	return sendPage(c, http.StatusOK, desk.SlipsPage(scene, slips))
}
