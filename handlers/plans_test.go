package handlers_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"guessroom/handlers/webtest"
	"guessroom/rules/puzzletest"
	"guessroom/views"
	"guessroom/views/locale"
)

const twoRounds = `{"guessroom_plan": 1, "title": "<b>Fridays", "steps": [
	{"kind": "round", "game": "mastermind", "options": {"puzzle": "2521"}, "note": "<i>Ask Zebedee", "minutes": 5},
	{"kind": "talk", "text": "<u>Why?", "note": "Ask Zebedee again"},
	{"kind": "round", "game": "highlow", "options": {"calls": "3"}}]}`

func openPlan(teacher *webtest.Client, file string) webtest.Reply {
	return teacher.Do(http.MethodPost, "/plans/files", file, "Accept", "application/json", "Content-Type", "application/json")
}

func ownPlans(teacher *webtest.Client) int {
	return len(teacher.OK(teacher.Get("/plans")).At("plans").([]any)) - len(views.BuiltInPlans(nil))
}

func TestEveryBuiltInPlanRunsToItsEnd(t *testing.T) {
	t.Parallel()
	base := webtest.Serve(t).Base
	for _, plan := range views.BuiltInPlans(nil) {
		host := webtest.Host(t, base)
		for _, pupil := range host.JoinAll("Ada", "Ben", "Cem") {
			pupil.Socket("")
		}
		host.Control("use_plan", plan.ID).Want(t, "plan.step", "0", "round", "")
		rounds := 0
		for i, step := range plan.Steps {
			seen := host.Control("next_step", "")
			seen.Want(t, "plan.step", fmt.Sprint(i+1))
			if step.Options != nil {
				rounds++
				seen.Want(t, "round.number", fmt.Sprint(rounds), "round.game", step.Game, "round.format", step.Options["format"], "round.ended", "false")
			}
			if wall := host.OK(host.Page("screen")).Body; step.Note != "" && strings.Contains(wall, step.Note) || !strings.Contains(wall, step.Text) {
				t.Errorf("%s, step %d: the wall has the note, or lacks the question", plan.ID, i+1)
			}
			host.OK(host.Page(""))
		}
		host.Post("controls", webtest.Fields{"action": "next_step"}).Refused(t, 409, "plan_over")
	}
}

func TestABuiltInPlanCanBeCopiedInEveryLanguage(t *testing.T) {
	t.Parallel()
	teacher := webtest.Host(t, webtest.Serve(t).Base).SignUp("lee")
	languages, err := locale.Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range languages.All() {
		for _, plan := range views.BuiltInPlans(l) {
			copied := teacher.OK(teacher.Post("/plans?lang="+l.Tag(), webtest.Fields{"copy": plan.ID}))
			original := teacher.Get("/plans/" + plan.ID + "?lang=" + l.Tag())
			if !reflect.DeepEqual(copied.At("steps"), original.At("steps")) {
				t.Errorf("%s in %s is copied as %.300s", plan.ID, l.Tag(), copied.Body)
			}
		}
	}
}

func TestAPlanServesTwoClassesAndChangingItChangesNoLesson(t *testing.T) {
	t.Parallel()
	base := webtest.Serve(t).Base
	atHome := webtest.Host(t, base).SignUp("lee")
	id := atHome.OK(openPlan(atHome, twoRounds)).Text("id")
	first := atHome.Stranger().SignIn("lee").Open(nil)
	second := atHome.Stranger().SignIn("lee").Open(nil)
	pupil := first.Join("Ada")
	first.Control("use_plan", id)
	first.Control("next_step", "")

	atHome.OK(atHome.Post("/plans/"+id, webtest.Fields{"plan-edit": "remove", "step": 2, "drawn": 1})).Want(t, "steps.#", "2")
	atHome.Post("/plans/"+id, webtest.Fields{"plan-edit": "remove", "step": 2, "drawn": 1}).Refused(t, 409, "plan_changed")
	second.Control("use_plan", id).Want(t, "plan.steps.#", "2")
	atHome.OK(atHome.Post("/plans/"+id, webtest.Fields{"plan-edit": "delete"}))

	pupil.Move("guess", "2521").Want(t, "round.hand.solved", "true")
	first.Control("next_step", "").Want(t, "talk", "<u>Why?", "plan.steps.#", "3")
	for name, page := range map[string]webtest.Reply{
		"the wall": first.Page("screen"), "its JSON": first.Get("screen"), "a spectator": first.Stranger().Page("watch"), "a pupil": pupil.Page(""), "her JSON": pupil.View(),
	} {
		if strings.Contains(page.Body, "Zebedee") || !strings.Contains(page.Body, "Why?") || strings.Contains(page.Body, "<u>Why") {
			t.Errorf("%s has the note, or not the question as text", name)
		}
	}
	if desk := first.Page("").Body; !strings.Contains(desk, "Ask Zebedee again") || strings.Contains(desk, "<b>Fridays") {
		t.Error("the desk lacks the note, or has the title as markup")
	}
	second.Control("next_step", "")
	second.Control("next_step", "").Want(t, "round.game", "highlow")
	first.Control("go_to_step", "1").Want(t, "round.number", "2", "round.game", "mastermind")
	first.Control("leave_plan", "").Want(t, "round.ended", "false")
	first.Post("controls", webtest.Fields{"action": "next_step"}).Refused(t, 409, "no_plan")
}

func TestAPlanIsOnlyItsTeachers(t *testing.T) {
	t.Parallel()
	base := webtest.Serve(t).Base
	lee, kim, stranger := webtest.Host(t, base).SignUp("lee"), webtest.Host(t, base).SignUp("kim"), webtest.Host(t, base)
	id := lee.OK(openPlan(lee, twoRounds)).Text("id")
	for _, other := range []*webtest.Client{kim, stranger} {
		other.Get("/plans/"+id).Refused(t, 404, "no_plan")
		other.Get("/plans/"+id+"/file").Refused(t, 404, "no_plan")
		other.Post("controls", webtest.Fields{"action": "use_plan", "value": id}).Refused(t, 404, "no_plan")
	}
	kim.Post("/plans", webtest.Fields{"copy": id}).Refused(t, 404, "no_plan")
	kim.Post("/plans/"+id, webtest.Fields{"plan-edit": "title", "title": "Mine", "drawn": 1}).Refused(t, 404, "no_plan")
	kim.Post("/plans/"+id, webtest.Fields{"plan-edit": "delete"})
	lee.Join("Ada").Post("controls", webtest.Fields{"action": "use_plan", "value": "highlow-first"}).Refused(t, 403, "not_host")
	if ownPlans(lee) != 1 || ownPlans(kim) != 0 || ownPlans(stranger) != 0 {
		t.Error("a plan has gone, or is listed for somebody else")
	}
}

func TestABadPlansFileIsRefusedWithItsCauseAndAddsNothing(t *testing.T) {
	t.Parallel()
	teacher := webtest.Host(t, webtest.Serve(t).Base).SignUp("lee")
	with := func(steps string) string { return `{"guessroom_plan": 1, "title": "A", "steps": [` + steps + `]}` }
	for file, cause := range map[string]string{
		"":             "damaged",
		twoRounds[:90]: "stops being JSON at byte 90",
		`[1, 2]`:       "not a Guessroom plan",
		`{"guessroom_plan": 2, "steps": "of another shape"}`:                                          "newer version",
		`{"guessroom_plan": 1, "steps": []}`:                                                          "needs a title",
		with(`{"kind": "scores", "minutes": "five"}`):                                                 "field steps.minutes",
		with(`{"kind": "scores"}, {"kind": "dance"}`):                                                 "Step 2 cannot be used. The kind",
		with(`{"kind": "rules", "game": "chess"}`):                                                    "The game must be",
		with(`{"kind": "talk"}`):                                                                      "from 1 to 200 characters",
		with(`{"kind": "round", "game": "highlow", "setter": "7"}`):                                   "cannot have setter=7",
		with(`{"kind": "round", "game": "highlow", "setter": "next", "options": {"level": "2"}}`):     "the setter must be computer",
		with(`{"kind": "round", "game": "highlow", "setter": "next", "options": {"format": "wall"}}`): "the setter must be computer",
		with(`{"kind": "round", "game": "highlow", "setter": "me"}`):                                  "The setter must be",
		with(`{"kind": "round", "game": "highlow", "days": 7}`):                                       "Only a round at own pace",
		with(`{"kind": "round", "game": "highlow", "options": {"calls": "99"}}`):                      "from 1 to 51",
		with(`{"kind": "round", "game": "highlow", "options": {"seats": "2"}}`):                       "cannot have seats",
		with(`{"kind": "scores", "note": "` + strings.Repeat("é", 1001) + `"}`):                       "a note can have is 1000",
		with(strings.Repeat(`{"kind": "scores"},`, 100) + `{"kind": "scores"}`):                       "a plan can have is 100",
		with(`{"kind": "scores"}`) + strings.Repeat(" ", 256<<10):                                     "256 KiB",
		with(`{"kind": "scores"}`) + strings.Repeat(" ", 300<<10):                                     "256 KiB",
		with(`{"kind": "round", "game": "mastermind", "options": {"puzzle": "99"}}`):                  "Puzzle 1 cannot be played",
	} {
		if reply := openPlan(teacher, file); reply.Status != 422 || !strings.Contains(reply.Text("error.message"), cause) {
			t.Errorf("%.80s: %d %s", file, reply.Status, reply.Body)
		}
	}
	if n := ownPlans(teacher); n != 0 {
		t.Errorf("%d plans have been added", n)
	}
}

func TestAPlansFileOpensAlikeHoweverItWasSaved(t *testing.T) {
	t.Parallel()
	teacher := webtest.Host(t, webtest.Serve(t).Base).SignUp("lee")
	clean := teacher.OK(openPlan(teacher, twoRounds))
	saved := teacher.OK(teacher.Page("/plans/" + clean.Text("id") + "/file")).Body
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(saved)
	for _, file := range []string{saved, "\ufeff" + strings.ReplaceAll(saved, "\n", "\r\n"), wide} {
		if opened := teacher.OK(openPlan(teacher, file)); !reflect.DeepEqual(opened.At("steps"), clean.At("steps")) {
			t.Errorf("it opens as %s", opened.Body)
		}
	}
	if n := ownPlans(teacher); n != 1 {
		t.Errorf("one file has made %d plans", n)
	}
}

func TestALessonIsKeptAsAPlanWithoutItsFalseStarts(t *testing.T) {
	t.Parallel()
	teacher := webtest.Host(t, webtest.Serve(t).Base).SignUp("lee")
	pupil := teacher.Join("Ada")
	teacher.Control("rules", "mastermind")
	teacher.Start("highlow", "")
	teacher.Control("end", "")
	teacher.Start("mastermind", "", "puzzle", "2521", "guesses", "5")
	pupil.Move("guess", "2521")
	teacher.Control("plenary", "")
	teacher.Control("plenary", "2")
	teacher.Start("mastermind", "2", "format", "class")
	const want = `[{"game":"mastermind","kind":"rules"},{"game":"mastermind","kind":"round","options":{"format":"class","guesses":"5","puzzle":"2521"}},` +
		`{"kind":"plenary"},{"game":"mastermind","kind":"round","options":{"format":"class"},"setter":"next"}]`
	if kept, _ := json.Marshal(teacher.OK(teacher.Post("plans", nil)).At("steps")); string(kept) != want {
		t.Errorf("the lesson is kept as %s", kept)
	}
	pupil.Post("plans", nil).Refused(t, 403, "not_host")
}

func TestAPlanThatWasPreparedOpensNoLessonUntilItsFirstStep(t *testing.T) {
	t.Parallel()
	teacher := webtest.Host(t, webtest.Serve(t).Base).SignUp("lee")
	teacher.Control("class_list", "Ada Okafor")
	teacher.Control("end_lesson", "")
	teacher.Control("use_plan", "mastermind-homework")
	teacher.Control("next_step", "").Want(t, "in_lesson", "false", "all_homework.#", "1")
	teacher.Control("use_plan", "highlow-first").Want(t, "in_lesson", "false")
	teacher.Control("next_step", "").Want(t, "in_lesson", "true", "plan.step", "1")
}

func TestTheEditorSaysHowManyAnswersFitAndTheLevel(t *testing.T) {
	t.Parallel()
	teacher := webtest.Host(t, webtest.Serve(t).Base).SignUp("lee")
	for query, want := range map[string]string{
		"game=mastermind&puzzle=2415":                         "The class plays a whole game with this secret.",
		"game=mastermind&puzzle=2415+0011":                    "256 answers fit, and each counts as right.",
		"game=mastermind&puzzle=2415+001&tap=1+2+back":        "256 answers fit",
		"game=mastermind&length=2&colors=3&puzzle=10+01":      "Exactly one answer fits. It is roughly level 1.",
		"game=mastermind&puzzle=2415+2415":                    "there is nothing to work out",
		"game=highlow&tap=K":                                  "Exactly one answer fits. It is roughly level 1.",
		"game=highlow&tap=7":                                  "2 answers fit",
		"game=bikelock&tap=0+0+4+2":                           "The class plays a whole game with this secret.",
		"game=highlow&puzzle=" + url.QueryEscape("A A A A A"): "There is no card",
	} {
		if page := teacher.OK(teacher.Page("/puzzle?" + query)).Body; !strings.Contains(page, want) {
			t.Errorf("%s: %s", query, words(page))
		}
	}
	keep := webtest.Fields{"game": "mastermind", "puzzle": "10 01", "length": 2, "colors": 3, "plan": "new", "keep": true, "drawn": "a"}
	keep["plan"] = teacher.OK(teacher.Post("/puzzle", keep)).Text("id")
	teacher.OK(teacher.Post("/puzzle", keep)).Want(t, "steps.#", "1")
	teacher.Control("use_plan", keep["plan"].(string))
	pupil := teacher.Join("Ada")
	teacher.Control("next_step", "")
	pupil.Move("guess", "10").Want(t, "round.hand.solved", "true")
}

func TestAQuestionShowsItsAnswersAndThenItsReasoning(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll("Ada", "Ben", "Cem")
	host.OK(host.Post("rounds", webtest.Fields{"game": "highlow", "way": "question", "question-level": 2, "calls": 99}))
	for i, pupil := range class {
		pupil.Answer(puzzletest.RightIf(i > 0))
	}
	if wall := words(host.Page("screen").Body); !strings.Contains(wall, "How the class answered") || !strings.Contains(wall, "2 ×") {
		t.Errorf("the wall says: %s", wall)
	}
	host.Control("review", "1")
	if wall := words(host.Page("screen").Body); !strings.Contains(wall, "Step 1 of 3") || !strings.Contains(wall, "in the deck are lower") {
		t.Errorf("the wall says: %s", wall)
	}
	host.Post("controls", webtest.Fields{"action": "review", "value": 4}).Refused(t, 422, "bad_step")
}

func TestAPlenaryFollowsEveryFormatAndNamesOnlyThePraised(t *testing.T) {
	t.Parallel()
	for _, options := range [][]string{{"format", "class"}, {"format", "tables"}, {"format", "own_pace"}} {
		host := webtest.Host(t, webtest.Serve(t).Base)
		names := []string{"Adaeze", "Benedict", "Cemal", "Devika"}
		class := host.JoinAll(names...)
		host.Start("mastermind", "", append(options, "puzzle", "2521")...)
		host.Post("controls", webtest.Fields{"action": "plenary"}).Refused(t, 409, "round_live")
		for i, pupil := range class {
			guesses := "0011 0000 2521"
			if i == 0 {
				guesses = "0011 2341 2521"
			}
			for guess := range strings.FieldsSeq(guesses) {
				pupil.Move("guess", guess)
			}
		}
		host.Control("plenary", "")
		wall := words(host.OK(host.Page("screen")).Body)
		_, plenary, _ := strings.Cut(wall, "The commonest")
		named := func(name string) bool { return strings.Contains(plenary, name) }
		if !strings.Contains(wall, "A code that a row had already ruled out It was on 3 of 4 boards.") || !named(names[0]) || slices.ContainsFunc(names[1:], named) {
			t.Errorf("%v: the wall says: %s", options, wall)
		}
	}
}

func TestWithoutDevicesNobodyScoresOrIsAbsent(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Control("class_list", "Ada Okafor\nBen Costa")
	early := host.Join("Ada")
	host.OK(host.Post("rounds", webtest.Fields{"game": "mastermind", "way": "wall", "wall-puzzle": "2521", "class-sides": "teams"}))
	for _, pupil := range []*webtest.Client{early, host.Join("Ben")} {
		pupil.Post("moves", webtest.Fields{"move": "guess", "value": "2521"}).Refused(t, 403, "not_guesser")
	}
	host.Move("guess", "2415").Want(t, "round.board.guesses.0.complete", "1")
	host.Move("guess", "2521").Want(t, "round.ended", "true", "players.#", "2", "players.0.points", "0")
	if progress := words(host.Page("progress").Body); strings.Contains(progress, "absent") || strings.Contains(progress, "Host") {
		t.Errorf("Progress says: %s", progress)
	}
	host.Start("mastermind", "").Want(t, "round.board.sides.#", "2")
}

func TestAReportCountsOnlyHomeworkThatIsDoneOrClosed(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll("Ada", "Ben")
	host.Control("use_plan", "highlow-homework")
	host.Control("next_step", "")
	for i := range 10 {
		class[0].Answer(puzzletest.RightIf(i < 4))
		class[0].Post("moves", webtest.Fields{"move": "next"})
	}
	report := func(seat int) string { return words(host.OK(host.Page(fmt.Sprint("reports?seat=", seat))).Body) }
	if ada, ben := report(2), report(3); !strings.Contains(ada, "Homework finished: 1 of 1.") || strings.Contains(ben, "Homework finished") || strings.Contains(ada, "Ben") {
		t.Errorf("while it is open:\n%s\n%s", ada, ben)
	}
	host.Post("controls", webtest.Fields{"action": "end"})
	// Four right answers went up to level 5, and six misses came down again.
	if ada, ben := report(2), report(3); !strings.Contains(ada, "have reached level 1 of 6") || !strings.Contains(ben, "Homework finished: 0 of 1.") {
		t.Errorf("once it has closed:\n%s\n%s", ada, ben)
	}
	if own := words(class[1].Page("reports?seat=2").Body); strings.Contains(own, "Ada") {
		t.Errorf("Ben is shown: %s", own)
	}
}

func TestANextThatIsRefusedEndsNothing(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Control("use_plan", "highlow-homework")
	for range 5 {
		host.Control("go_to_step", "1")
	}
	host.Start("mastermind", "host")
	host.Post("controls", webtest.Fields{"action": "go_to_step", "value": 1}).Refused(t, 409, "homework_open")
	host.View().Want(t, "round.game", "mastermind", "round.ended", "false")
}

func TestAKeptLessonHasEachNoteOnItsOwnStep(t *testing.T) {
	t.Parallel()
	teacher := webtest.Host(t, webtest.Serve(t).Base).SignUp("lee")
	pupil := teacher.Join("Ada")
	file := `{"guessroom_plan": 1, "title": "A", "steps": [{"kind": "round", "game": "mastermind", "options": {"puzzle": "2521"}, "minutes": 5},
		{"kind": "round", "game": "highlow", "note": "passed over"}, {"kind": "scores", "note": "the last"}]}`
	id := teacher.OK(openPlan(teacher, file)).Text("id")
	teacher.Control("use_plan", id)
	teacher.Control("next_step", "")
	pupil.Move("guess", "2521")
	teacher.Control("next_step", "")
	teacher.Control("next_step", "")
	teacher.OK(teacher.Post("plans", nil)).Want(t, "steps.#", "2", "steps.0.note", "", "steps.0.minutes", "5", "steps.1.note", "the last")

	teacher.OK(teacher.Post("/plans/"+id, webtest.Fields{"plan-edit": "title", "title": "B", "drawn": 1}))
	for range 3 {
		teacher.OK(openPlan(teacher, file))
	}
	if n := ownPlans(teacher); n != 3 {
		t.Errorf("with the lesson, the plan that was changed and its file again, there are %d", n)
	}
}

func TestAStaleNextChangesNothingAndACoversNextPassesOverHomework(t *testing.T) {
	t.Parallel()
	teacher := webtest.Host(t, webtest.Serve(t).Base).SignUp("lee")
	file := `{"guessroom_plan": 1, "title": "A", "steps": [{"kind": "scores"}, {"kind": "round", "game": "highlow", "days": 7, "options": {"format": "own_pace"}}, {"kind": "scores"}]}`
	teacher.Control("use_plan", teacher.OK(openPlan(teacher, file)).Text("id"))
	teacher.Control("next_step", "1")
	teacher.Post("controls", webtest.Fields{"action": "next_step", "value": 1}).Refused(t, 409, "stale_turn")
	cover := teacher.JoinByCode(teacher.Control("cover", "").Text("pass.code"))
	cover.Control("next_step", "").Want(t, "plan.step", "3")
	teacher.View().Want(t, "homework", "")
}
