package handlers_test

import (
	"crypto/rand"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"guessroom/handlers/webtest"
)

// These are the sorts of caller, and some groups of them. The pupil is Ada, and the tapper has tapped her name.
const (
	teachers  = "owner second"
	desks     = teachers + " cover"
	pupils    = "pupil classmate tapper"
	seated    = desks + " " + pupils
	accounts  = teachers + " removed other"
	unseated  = "removed other ended spectator nobody"
	everybody = seated + " " + unseated
	// doHomework leaves out the tapper, since Ada has begun hers on another device.
	doHomework = teachers + " pupil classmate"
)

// A rule says who may use a route, in a lesson and outside one. Its request may be refused for its
// fields, so that it changes nothing: only 401 and 403 say that the caller may not, and 404 for a round that is open.
type rule struct {
	request, inLesson, outside string
}

func privacyTable() map[string][]rule {
	always := func(request, who string) []rule { return []rule{{request, who, who}} }
	const room = " /rooms/:id"
	return map[string][]rule{
		"GET /":               always("/", everybody),
		"GET /healthz":        always("/healthz", everybody),
		"GET /static/:hash/*": always("/static/0/none", everybody),
		"GET /live":           always("/live", everybody),
		"GET /join":           {{"/join?key=KEY", everybody, seated}},
		"POST /join":          {{"/join pin=PIN", everybody, seated}},
		"POST /watch":         {{"/watch pin=PIN", everybody, ""}},
		"POST /rooms":         always("/rooms title="+strings.Repeat("x", 99), everybody),
		"POST /friends":       always("/friends", everybody),
		"POST /practice":      always("/practice", everybody),
		"GET /sign-in":        always("/sign-in", everybody),
		"POST /sign-in":       always("/sign-in username=ada&passphrase=her+own+guess", ""),
		"POST /sign-out":      always("/sign-out", everybody),
		"GET /teachers":       always("/teachers", everybody),
		"POST /teachers":      always("/teachers", everybody),
		"GET /reset":          always("/reset", everybody),
		"POST /reset":         always("/reset", everybody),
		"GET /account":        always("/account", accounts),
		"POST /account":       always("/account passphrase="+strings.ReplaceAll(webtest.Passphrase, " ", "+"), accounts),
		"GET /classes":        always("/classes", accounts),
		"POST /classes":       always("/classes room=ROOM", accounts),

		"GET /plans":            always("/plans", everybody),
		"POST /plans":           always("/plans", accounts),
		"POST /plans/files":     always("/plans/files", accounts),
		"GET /plans/:plan":      always("/plans/highlow-first", everybody),
		"POST /plans/:plan":     always("/plans/highlow-first", accounts),
		"GET /plans/:plan/file": always("/plans/highlow-first/file", everybody),
		"GET /puzzle":           always("/puzzle", accounts),
		"POST /puzzle":          always("/puzzle", accounts),
		"GET /worksheet":        always("/worksheet", everybody),

		"GET" + room: {
			{"", seated, seated}, {"?round=3", doHomework, doHomework}, {"?round=3&table=2", teachers + " pupil", teachers + " pupil"},
		},
		"GET" + room + "/watch":  {{"watch", everybody, ""}},
		"GET" + room + "/screen": always("screen", desks),
		"GET" + room + "/qr.png": always("qr.png", desks),
		"GET" + room + "/socket": {{"socket", everybody, seated}, {"socket?view=watch", everybody, ""}, {"socket?view=screen", everybody, desks}},
		"GET" + room + "/frames": {
			{"frames", everybody, seated}, {"frames?view=watch", everybody, ""}, {"frames?view=screen", everybody, desks},
			{"frames?round=3&table=2&pupil=2", everybody, seated},
		},
		"POST" + room + "/leave":    always("leave", seated),
		"POST" + room + "/stir":     always("stir", seated),
		"POST" + room + "/ask":      always("ask", seated),
		"POST" + room + "/calls":    {{"calls value=up", strings.TrimSuffix(everybody, " nobody"), ""}},
		"POST" + room + "/moves":    always("moves round=2&move=guess", seated),
		"POST" + room + "/team":     always("team", seated),
		"POST" + room + "/rounds":   always("rounds", desks),
		"POST" + room + "/controls": append(always("controls action=advance&round=2", desks), teachersOrders()...),

		"GET" + room + "/class":     always("class", teachers),
		"POST" + room + "/class":    always("class", teachers),
		"POST" + room + "/names":    always("names", teachers),
		"POST" + room + "/account":  always("account", teachers),
		"GET" + room + "/teachers":  always("teachers", teachers),
		"POST" + room + "/teachers": always("teachers", teachers),
		"GET" + room + "/levels":    always("levels", teachers),
		"POST" + room + "/levels":   always("levels", teachers),
		"GET" + room + "/slips":     always("slips", teachers),
		"GET" + room + "/plans":     always("plans", desks),
		"POST" + room + "/plans":    always("plans", teachers),

		// Round 1 is the last lesson's, and round 2 is this one's. The tapper came after both.
		"GET" + room + "/rounds/:n": {
			{"rounds/1", teachers + " " + pupils, teachers + " " + pupils}, {"rounds/2", everybody, teachers + " " + pupils},
			{"rounds/1?seat=2", teachers + " pupil", teachers + " pupil"}, {"rounds/2?seat=2", desks + " pupil", teachers + " pupil"},
			{"rounds/3?table=2&game=1", teachers + " pupil", teachers + " pupil"},
		},
		"GET" + room + "/rounds/:n/replay":    {{"rounds/2/replay?seat=2", desks + " pupil", teachers + " pupil"}, {"rounds/2/replay?seat=0", desks, teachers}},
		"GET" + room + "/rounds/:n/standings": {{"rounds/2/standings", everybody, teachers + " " + pupils}},
		"GET" + room + "/results":             always("results", teachers),
		"GET" + room + "/results.csv":         always("results.csv", teachers),
		"GET" + room + "/results.xlsx":        always("results.xlsx", teachers),
		"GET" + room + "/progress":            always("progress", teachers+" pupil classmate"),
		"GET" + room + "/reports":             always("reports", teachers+" pupil classmate"),
	}
}

// teachersOrders are those that a cover link does not give. None names enough to change anything.
func teachersOrders() (rules []rule) {
	for action := range strings.FieldsSeq("add_teacher remove_teacher class_list preview_class show_code new_code transfer merge short_name cover&value=0 unarchive") {
		rules = append(rules, rule{"controls action=" + action, teachers, teachers})
	}
	return rules
}

// A school has a class in its second lesson, with homework open, and a caller of each sort.
type school struct {
	callers  map[string]*client
	key      string
	adasCode string
}

func newSchool(t *testing.T, s *webtest.Server) school {
	owner := webtest.Host(t, s.Base).SignUp("owner")
	slips := owner.Control("class_list", "Ada Okafor\nBen Costa\nCem Yilmaz")
	all := map[string]*client{
		"owner": owner, "pupil": owner.JoinByCode(slips.Text("codes.0.code")), "classmate": owner.JoinByCode(slips.Text("codes.1.code")),
		"spectator": owner.Stranger(), "nobody": owner.Stranger(),
	}
	all["spectator"].Token = rand.Text()
	for _, name := range []string{"second", "removed", "other"} {
		all[name] = owner.Stranger().SignUp(name)
	}
	owner.Control("add_teacher", "second")
	owner.Control("add_teacher", "removed")
	owner.Control("remove_teacher", "removed")
	all["ended"] = owner.JoinByCode(owner.Control("cover", "").Text("pass.code"))
	owner.Control("end_cover", "")
	all["cover"] = owner.JoinByCode(owner.Control("cover", "").Text("pass.code"))
	cem := owner.Join("Cem")
	for range 2 {
		owner.Control("new_lesson", "")
		owner.Start("mastermind", "host")
		owner.Move("set", "2521")
		webtest.ThreeBoards([]*client{all["pupil"], all["classmate"], cem})
	}
	return school{all, owner.View().Text("key"), slips.Text("codes.0.code")}
}

func TestEveryRouteAnswersEachCallerAsTheTableSays(t *testing.T) {
	t.Parallel()
	for _, phase := range []string{"in a lesson", "outside one"} {
		t.Run(phase, func(t *testing.T) {
			t.Parallel()
			s, table := webtest.Serve(t), privacyTable()
			for _, route := range s.App.Routes() {
				if !strings.HasPrefix(route, "HEAD") && !strings.HasPrefix(route, "echo") && table[route] == nil {
					t.Errorf("%s has no row in the table", route)
				}
			}
			for route := range table {
				if !slices.Contains(s.App.Routes(), route) {
					t.Errorf("%s is in the table, but is no route", route)
				}
			}
			sc := newSchool(t, s)
			sc.finishSettingUp(phase == "in a lesson")
			routes := slices.Sorted(maps.Keys(table))
			last := func(route string) bool { return strings.HasSuffix(route, "/leave") || route == "POST /sign-out" }
			routes = append(slices.DeleteFunc(routes, last), "POST /rooms/:id/leave", "POST /sign-out")
			for _, route := range routes {
				for _, r := range table[route] {
					allowed := map[bool]string{true: r.inLesson, false: r.outside}[phase == "in a lesson"]
					for who := range strings.FieldsSeq(everybody) {
						sc.try(who, route, r.request, strings.Contains(" "+allowed+" ", " "+who+" "), phase == "in a lesson")
					}
				}
			}
		})
	}
}

// finishSettingUp has Ada play a game of homework and go, and another device tap her name.
func (sc school) finishSettingUp(inLesson bool) {
	owner, ada := sc.callers["owner"], sc.callers["pupil"]
	owner.Start("mastermind", "", "format", "own_pace", "guesses", "1", "due", time.Now().Add(time.Hour).Format(time.RFC3339))
	ada.Move("guess", "0011")
	tapper := owner.Stranger()
	tapper.Token = rand.Text()
	postForm(tapper, "/join", "pin", owner.PIN, "claim", "2")
	owner.Control("let_in", owner.View().Text("asks.0.number"))
	sc.callers["tapper"] = tapper
	if !inLesson {
		owner.Control("end_lesson", "")
	}
}

func (sc school) try(who, route, request string, allowed, inLesson bool) {
	c, owner := sc.callers[who], sc.callers["owner"]
	request = strings.NewReplacer("KEY", sc.key, "PIN", owner.PIN, "ROOM", owner.Room).Replace(request)
	path, body, _ := strings.Cut(request, " ")
	method, _, _ := strings.Cut(route, " ")
	var reply webtest.Reply
	if query, isSocket := strings.CutPrefix(path, "socket"); isSocket {
		var socket *webtest.Socket
		socket, reply.Status = c.Dial(query)
		if socket != nil {
			reply.Body = socket.Until("<data")
			socket.Close()
		}
	} else {
		reply = c.Do(method, path, body, "Accept", "application/json")
	}
	if method == http.MethodGet && !strings.HasPrefix(path, "socket") {
		page := c.Page(path)
		reply.Body += page.Body
		if !allowed && page.Status == http.StatusOK {
			c.T.Errorf("%s is refused %s as JSON, but is given its page", who, request)
		}
	}
	hidden := strings.HasPrefix(path, "?round") && reply.Status == http.StatusNotFound
	if refused := reply.Status == http.StatusUnauthorized || reply.Status == http.StatusForbidden || hidden; refused == allowed || reply.Status >= 429 {
		c.T.Errorf("%s %s as %s: status %d, though allowed is %v: %.200s", method, request, who, reply.Status, allowed, reply.Body)
	}
	knowers := map[string]string{"Okafor": desks + " pupil", sc.adasCode: teachers + " pupil", "Costa": desks + " classmate", ">Ada<": everybody, `"Ada"`: everybody}
	for secret, knowing := range knowers {
		if !inLesson && knowing == everybody {
			knowing = seated
		}
		if strings.Contains(regexp.MustCompile(`(\d) (\d)`).ReplaceAllString(reply.Body, "$1$2"), secret) && !slices.Contains(strings.Fields(knowing), who) {
			c.T.Errorf("%s %s tells %s of %s", method, request, who, secret)
		}
	}
}

func TestACoverCannotDeleteOrCloseAndEndsOnTime(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		short := l.host.JoinByCode(l.host.Control("cover", "1").Text("pass.code"))
		code := l.host.Control("cover", "").Text("pass.code")
		long := l.host.JoinByCode(code)
		for _, action := range []string{"delete", "close", "archive", "end_cover", "list", "title"} {
			long.Post("controls", fields{"action": action}).Refused(l, 403, "cover_only")
		}
		l.host.Control("title", "7B")
		short.Start("highlow", "")
		l.wait(3601)
		short.Get("").Refused(l, 403, "no_seat")
		long.Control("end", "")
		l.restartAfter(7 * time.Hour)
		long.Get("").Refused(l, 403, "no_seat")
		l.host.Stranger().Post("/join", fields{"pin": code}).Refused(l, 404, "no_pass")
		l.host.View().Want(l, "you.host", "true")
	})
}

func TestALessonIsOnOnlyWhileItIsTaught(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		code := l.host.Control("class_list", "Ada Okafor").Text("codes.0.code")
		isOn := func(want bool) {
			l.Helper()
			if reply := l.host.Stranger().Get("watch"); want {
				l.host.OK(reply)
			} else {
				reply.Refused(l, 403, "no_lesson")
				l.host.Stranger().Post("/join", fields{"pin": l.host.PIN, "name": "Ada"}).Refused(l, 403, "no_lesson")
			}
		}
		l.restartAfter(89 * time.Minute)
		isOn(true)
		l.host.Control("title", "7B")
		l.restartAfter(89 * time.Minute)
		isOn(true)
		l.restartAfter(time.Minute)
		isOn(false)

		l.host.Control("class_list", "Ben Costa")
		l.host.Start("mastermind", "", "format", "own_pace", "due", time.Now().Add(time.Hour).Format(time.RFC3339))
		ada := l.host.JoinByCode(code)
		ada.Move("guess", "0011")
		isOn(false)

		l.host.Start("mastermind", "", "format", "own_pace", "games", "0")
		isOn(true)
		l.restartAfter(80 * time.Minute)
		ada.Move("guess", "0011")
		l.restartAfter(80 * time.Minute)
		isOn(true)
		l.restartAfter(time.Hour) // the round has been left open
		isOn(false)
		l.host.Control("new_lesson", "").Want(l, "lesson", "2", "round.ended", "true", "in_lesson", "true")
		l.host.Control("archive", "")
		isOn(false)
		l.host.Post("controls", fields{"action": "new_lesson"}).Refused(l, 409, "archived")
		l.host.Control("unarchive", "")
		isOn(false)
	})
}

func TestASpectatorsSocketClosesWhenTheLessonEnds(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Control("class_list", "Ada Okafor")
	socket := host.Stranger().Socket("")
	socket.Until("<data")
	host.Control("end_lesson", "")
	socket.Closed()
}

func TestOnlyTheLeadersPointsAreKnownToAClass(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.Control("class_list", strings.Join(webtest.ClassNames()[:7], "\n"))
		class := l.host.JoinAll(webtest.ClassNames()[:7]...)
		l.race(class, 2, 3, 4, 5, 6, 7, 8)
		l.host.View().Want(l, "players.5.points", "40", "players.6.points", "30")
		l.host.Stranger().Get("watch").Want(l, "players.4.points", "50", "players.5.points", "", "players.5.rank", "", "players.5.name", "Farah")
		class[6].View().Want(l, "players.5.points", "", "players.6.points", "30", "players.6.rank", "7")
		reads(l.T, class[6].Page("").Body, "7th place", "+50", "!+40")
		class[6].Get("rounds/1").Want(l, "review.sides.#", "1", "review.sides.0.side", "8", "round.board", "")
	})
}

// twinClass returns all that is sent to those who may not know of Cem's surname, code or skill.
func twinClass(t *testing.T, surname, homework string) (sent []string) {
	inLesson(t, func(l *lesson) {
		slips := l.host.Control("class_list", "Ada Okafor\nBen Costa\nCem "+surname)
		ada, cem := l.host.JoinByCode(slips.Text("codes.0.code")), l.host.JoinByCode(slips.Text("codes.2.code"))
		ben := l.host.Join("Ben")
		l.race([]*client{ada, ben, cem}, 2, 3, 4)
		l.host.Start("mastermind", "", "format", "own_pace", "length", "8", "guesses", "3", "games", "1", "due", "2000-01-09T00:00:00Z")
		for guess := range strings.FieldsSeq(homework) {
			cem.Move("guess", guess)
		}
		l.wait(60)
		tapper := l.host.Join("Cem")
		key := l.host.View().Text("key")
		chance := strings.NewReplacer(l.host.Room, "ROOM", key, "KEY", l.host.PIN, "PIN", slips.Text("codes.0.code"), "CODE")
		look := func(viewers ...*client) {
			for _, c := range viewers {
				for path := range strings.FieldsSeq(`/ /join?key=` + key + ` ?page=1 ?round=2&table=3 watch watch?round=2 watch?round=2&table=4 frames frames?view=watch
					rounds/1 rounds/1?seat=4 rounds/1/replay rounds/2 rounds/2?table=4&game=1 rounds/2/replay?seat=4 progress results slips class`) {
					if c == tapper && path == "?page=1" {
						path = "?round=1" // the seat's own board is the tapper's to play on
					}
					text := regexp.MustCompile(`(\d) (\d)`).ReplaceAllString(c.Page(path).Body+c.Get(path).Body, "$1$2")
					sent = append(sent, regexp.MustCompile(`name="drawn" value="\w+"`).ReplaceAllString(chance.Replace(path+text), ""))
				}
			}
		}
		look(ada, ben, tapper, l.host.Stranger())
		l.host.OK(l.host.Post("controls", fields{"action": "end", "round": 2}))
		l.host.Control("end_lesson", "")
		look(ada, ben, l.host.Stranger())
	}, webtest.WithSeed(1))
	return sent
}

func TestClassesThatDifferInOnePupilsSecretsSendOthersTheSameBytes(t *testing.T) {
	t.Parallel()
	one, other := twinClass(t, "Yilmaz", "00000000 00000000 00000000"), twinClass(t, "Aaronovitch", "00112233 44550011 01234501")
	for i := range one {
		if one[i] != other[i] {
			t.Fatalf("these differ:\n%s\n%s", one[i], other[i])
		}
	}
}

func TestGuessingPINsIsSlowedAndLoggedWhileCodesStillWork(t *testing.T) {
	t.Parallel()
	s := webtest.Serve(t)
	host := webtest.Host(t, s.Base)
	code := host.Control("class_list", "Ada").Text("codes.0.code")
	tries := 0
	for host.Stranger().Post("/join", fields{"pin": "000000"}).Status != http.StatusTooManyRequests {
		tries++
	}
	if log := s.Logged(); tries != 30 || !strings.Contains(log, "guessing PINs") || !strings.Contains(log, "127.0.0.1") {
		t.Errorf("%d tries, and the log has %q", tries, log)
	}
	host.OK(host.Stranger().Post("/join", fields{"pin": code}))
}

func TestVisitorsKnowOnlyOfTheLessonThatIsOn(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.Control("class_list", "Ada Okafor\nBen Costa")
		l.race(l.host.JoinAll("Ada", "Ben"), 2, 3)
		homeworkFor(l)
		l.host.Control("end_lesson", "")
		cover := l.host.JoinByCode(l.host.Control("cover", "").Text("pass.code"))
		cover.View().Want(l, "round", "", "homework", "", "players.0.lesson_points", "")
		cover.Control("new_lesson", "")
		for _, seen := range []webtest.Reply{cover.View(), l.host.Stranger().Get("watch")} {
			seen.Want(l, "round", "", "homework", "", "lesson", "2")
		}
		for _, action := range []string{"rename", "remove", "free_seat"} {
			cover.Post("controls", fields{"action": action, "seat": 2, "value": "3"}).Refused(l, 403, "cover_only")
		}
		cover.Post("rounds", fields{"game": "highlow", "format": "own_pace", "due": time.Now().Add(time.Hour).Format(time.RFC3339)}).Refused(l, 403, "cover_only")
	})
}

func TestATapLooksBackOnlyOnWhatItsDevicePlayed(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		code := l.host.Control("class_list", "Ada Okafor").Text("codes.0.code")
		tapper := l.host.Join("Ada")
		l.race([]*client{tapper}, 2)
		l.race([]*client{l.host.JoinByCode(code)}, 3)
		tapper.OK(tapper.Get("rounds/1?seat=2"))
		tapper.Get("rounds/2?seat=2").Refused(l, 403, "private")
	})
}
