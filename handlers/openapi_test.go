package handlers_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"

	"guessroom/handlers/webtest"
	"guessroom/rules/puzzletest"
	"guessroom/views"
)

// A contract checks replies against docs/openapi.yaml, and notes what they used of it.
type contract struct {
	*testing.T
	doc          *openapi3.T
	routes, keys map[string]bool
}

func (c *contract) call(who *client, route, path string, f fields) webtest.Reply {
	c.Helper()
	method, template, _ := strings.Cut(route, " ")
	var reply webtest.Reply
	if method == "POST" {
		reply = who.Post(path, f)
	} else {
		reply = who.Get(path)
	}
	operation := c.doc.Paths.Value(template).GetOperation(method)
	_, query, _ := strings.Cut(path, "?")
	sent, _ := url.ParseQuery(query)
	for name := range sent {
		if operation.Parameters.GetByInAndName("query", name) == nil {
			c.Errorf("%s has no parameter %s", route, name)
		}
	}
	response := operation.Responses.Status(reply.Status)
	c.routes[route] = c.routes[route] || response != nil
	if response == nil {
		response = operation.Responses.Default()
	}
	media := response.Value.Content.Get(reply.Header.Get("Content-Type"))
	if media == nil {
		c.Fatalf("%s answers with %s", route, reply.Header.Get("Content-Type"))
	}
	if media.Schema != nil {
		c.check(route, media.Schema, []byte(reply.Body))
	}
	if sent, _ := json.Marshal(f); f != nil && reply.Status == 200 {
		c.check(route, operation.RequestBody.Value.Content.Get("application/json").Schema, sent)
	}
	return reply
}

func (c *contract) check(route string, schema *openapi3.SchemaRef, body []byte) {
	c.Helper()
	var value any
	if err := json.Unmarshal(body, &value); err != nil {
		c.Fatal(err)
	}
	if err := schema.Value.VisitJSON(value); err != nil {
		c.Fatalf("%s: %.1500v\nin %s", route, err, body)
	}
	for _, key := range regexp.MustCompile(`"(\w+)":`).FindAllSubmatch(body, -1) {
		c.keys[string(key[1])] = true
	}
}

func TestTheOpenAPIFileMatchesTheServer(t *testing.T) {
	t.Parallel()
	doc, err := openapi3.NewLoader().LoadFromFile("../docs/openapi.yaml")
	if err == nil {
		err = doc.Validate(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, schema := range doc.Components.Schemas {
		if schema.Value.Properties != nil { // so that a field that is not documented fails
			schema.Value.AdditionalProperties.Has = new(false)
		}
	}
	s, c := webtest.Serve(t), &contract{t, doc, map[string]bool{}, map[string]bool{}}
	c.playEverything(s.Base)
	if sick := doc.Paths.Value("/healthz").Get.Responses.Status(http.StatusServiceUnavailable); sick == nil || sick.Value.Content.Get("text/plain") == nil {
		t.Error("the health check's 503 is not documented as text")
	}

	forPages := regexp.MustCompile(`^HEAD|^echo|static|/live$|^GET /join|qr.png|socket|frames|stir|/(class|names|slips|levels|progress|reports|puzzle|worksheet|reset|account)$|^GET .*}/plans$|^POST /plans/{|}/teachers$|^GET /(sign-in|teachers)|^POST /classes`)
	for _, route := range s.App.Routes() {
		route = regexp.MustCompile(`:(\w+)`).ReplaceAllString(route, "{$1}")
		if !forPages.MatchString(route) && !c.routes[route] {
			t.Errorf("%s is not documented and checked", route)
		}
	}
	for path, item := range doc.Paths.Map() {
		for method := range item.Operations() {
			if !c.routes[method+" "+path] {
				t.Errorf("%s %s never answered as documented", method, path)
			}
		}
	}
	options := map[string]bool{"game": true, "setter": true, "format": true, "games": true, "due": true, "seats": true, "top": true, "catch_up": true, "level": true, "puzzle": true, "daily": true}
	for _, book := range views.AllGames().Rulebooks() {
		for _, schema := range []string{"Round", "NewRound"} {
			if !slices.Contains(doc.Components.Schemas[schema].Value.Properties["game"].Value.Enum, any(book.Name)) {
				t.Errorf("%s is not among the documented games of %s", book.Name, schema)
			}
		}
		for _, o := range book.Options {
			options[o.Name], c.keys[o.Name] = true, true
		}
	}
	if got := slices.Sorted(maps.Keys(doc.Components.Schemas["NewRound"].Value.Properties)); !slices.Equal(got, slices.Sorted(maps.Keys(options))) {
		t.Errorf("the documented options are %v", got)
	}
	for name, schema := range doc.Components.Schemas {
		for key := range schema.Value.Properties {
			if !c.keys[key] {
				t.Errorf("%s.%s is documented, but never came", name, key)
			}
		}
	}
}

func (c *contract) playEverything(base string) {
	const room = " /rooms/{id}"
	enter := func(route, path string, f fields) *client {
		reply := c.call(&client{T: c.T, Base: base}, route, path, f)
		return &client{T: c.T, Base: base, Token: reply.Text("token"), Room: reply.Text("room"), PIN: reply.Text("pin")}
	}
	for _, f := range []fields{{"daily": true}, {"game": "highlow", "level": "auto"}, {"game": "mastermind", "puzzle": []string{"2415 0011"}, "repeats": "off"}} {
		alone := enter("POST /practice", "/practice", f)
		c.call(alone, "POST"+room+"/moves", "moves", fields{"move": "hint"})
		alone.Answer(puzzletest.Right)
		c.call(alone, "POST"+room+"/controls", "controls", fields{"action": "set_level", "seat": 1, "game": "highlow", "value": "2"})
		c.call(alone, "GET"+room+"/rounds/{n}", "rounds/1", nil)
	}
	host := enter("POST /rooms", "/rooms", fields{"title": "7B"})
	ada := enter("POST /join", "/join", fields{"pin": host.PIN, "name": "Ada"})
	enter("POST /watch", "/watch", fields{"pin": host.PIN})
	host.Join("Ben")
	order := func(f fields) webtest.Reply { return c.call(host, "POST"+room+"/controls", "controls", f) }
	order(fields{"action": "list"})
	order(fields{"action": "transfer", "seat": "2"})
	actions := c.doc.Paths.Value("/rooms/{id}/controls").Post.RequestBody.Value.Content.Get("application/json").Schema.Value.Properties["action"].Value.Enum
	if got := regexp.MustCompile(`The action must be |,| or|\.`).ReplaceAllString(order(fields{"action": "dance"}).Text("error.message"), ""); "["+got+"]" != fmt.Sprint(actions) {
		c.Errorf("the server's actions are %s", got)
	}
	for n, round := range []struct {
		start fields
		moves string // the host's start with "!"
	}{
		{fields{"game": "mastermind", "sides": "teams", "seconds": 60, "codes": "scrambled"}, "!set=2521 guess=0000 guess=0001"},
		{fields{"game": "mastermind", "sides": "all"}, "!set=2521 guess=0011 !advance guess=2521"},
		{fields{"game": "highlow", "stakes": "on", "lives": 2}, "!flip sure=lower along=lower !flip"},
		{fields{"game": "bikelock"}, "!set=0042 !clue unlock=1234 !clue"},
		{fields{"game": "bikelock", "mode": "heist"}, "!set=0042 claim=4 !advance unlock=0041"},
	} {
		round.start["setter"], round.start["hints"] = "host", "on"
		host.OK(c.call(host, "POST"+room+"/rounds", "rounds", round.start))
		for move := range strings.FieldsSeq(round.moves) {
			name, value, _ := strings.Cut(strings.TrimPrefix(move, "!"), "=")
			switch who := map[bool]*client{true: host, false: ada}[move[0] == '!']; name {
			case "advance":
				order(fields{"action": name})
			case "along":
				who.OK(c.call(who, "POST"+room+"/calls", "calls", fields{"value": value}))
			default:
				who.OK(c.call(who, "POST"+room+"/moves", "moves", fields{"move": name, "value": value}))
			}
			c.call(ada, "GET"+room, "", nil)
		}
		order(fields{"action": "end"})
		c.call(ada, "GET"+room, "", nil)
		c.call(ada, "GET"+room+"/rounds/{n}", fmt.Sprint("rounds/", n+1, "?seat=2"), nil)
		c.call(ada, "GET"+room+"/rounds/{n}/replay", fmt.Sprint("rounds/", n+1, "/replay?seat=2&step=3"), nil)
	}
	enter("POST /friends", "/friends", fields{"name": "Ada", "game": "highlow"})
	order(fields{"action": "choose_teams", "value": "2"})
	c.call(ada, "POST"+room+"/team", "team", fields{"value": 2})
	c.call(host, "POST"+room+"/rounds", "rounds", fields{"game": "highlow", "format": "own_pace", "games": 2, "due": time.Now().Add(time.Hour).Format(time.RFC3339)})
	for _, path := range []string{"results", "watch", "screen", "results.csv", "results.xlsx"} {
		c.call(host, "GET"+room+"/"+path, path, nil)
	}
	for range 10 {
		ada.Post("moves", fields{"move": "call", "value": "lower"})
	}
	ada.OK(c.call(ada, "POST"+room+"/moves", "moves", fields{"move": "next"}))
	host.OK(order(fields{"action": "pick_name", "seat": []int{2, 3}}))
	c.call(ada, "GET /", "/", nil)
	c.call(ada, "GET /healthz", "/healthz", nil)
	order(fields{"action": "remove", "seat": "2", "round": 6})
	c.call(ada, "POST"+room+"/ask", "ask", fields{"name": "Cem"})
	order(fields{"action": "let_in", "value": c.call(host, "GET"+room, "", nil).Text("asks.0.number")})
	c.call(ada, "POST"+room+"/leave", "leave", nil)
	order(fields{"action": "new_lesson"})
	code := order(fields{"action": "class_list", "value": "Mia"}).Text("codes.0.code")
	enter("POST /join", "/join", fields{"pin": code})
	order(fields{"action": "class_list", "value": "Tom"})
	tapped := host.Join("Tom").View().Text("you.seat")
	order(fields{"action": "free_seat", "seat": tapped})
	order(fields{"action": "show_taps", "seat": tapped})
	host.Start("highlow", "", "format", "own_pace", "games", "10")
	order(fields{"action": "end"})
	c.call(host, "GET"+room+"/rounds/{n}/standings", "rounds/7/standings", nil)
	rival := host.Join("Zed")
	order(fields{"action": "teams", "value": "2"})
	order(fields{"action": "name_teams", "value": "7B"})
	entrants := []any{rival.View().At("you.seat"), host.Join("Yan").View().At("you.seat")}
	for codes, move := range map[string]string{"duel": "set", "scrambled": "guess"} {
		host.OK(c.call(host, "POST"+room+"/rounds", "rounds", fields{"game": "mastermind", "format": "cup", "seats": entrants, "repeats": "on", "codes": codes}))
		rival.OK(c.call(rival, "POST"+room+"/moves", "moves", fields{"move": move, "value": "0000"}))
		host.OK(order(fields{"action": "decide", "table": 1, "value": rival.View().Text("you.seat")}))
	}
	host.Start("highlow", "", "format", "cup", "sides", "teams")
	host.OK(order(fields{"action": "decide", "table": 1, "value": "1"}))
	c.call(host, "GET"+room+"/results", "results", nil)
	order(fields{"action": "end", "round": 6})
	host.OK(c.call(host, "POST"+room+"/rounds", "rounds", fields{"catch_up": 6}))
	account := fields{"username": "lee", "passphrase": webtest.Passphrase}
	c.call(host, "POST /teachers", "/teachers", account)
	host.Token = c.call(host, "POST /sign-in", "/sign-in", account).Text("token")
	c.call(host, "GET /classes", "/classes", nil)
	c.call(host, "POST"+room+"/plans", "plans", nil)
	id := c.call(host, "POST /plans", "/plans", fields{"copy": "highlow-first"}).Text("id")
	c.call(host, "GET /plans", "/plans", nil)
	c.call(host, "GET /plans/{plan}", "/plans/"+id, nil)
	var file fields
	_ = json.Unmarshal([]byte(c.call(host, "GET /plans/{plan}/file", "/plans/"+id+"/file", nil).Body), &file)
	c.call(host, "POST /plans/files", "/plans/files", file)
	order(fields{"action": "use_plan", "value": id})
	order(fields{"action": "end", "round": 8})
	host.OK(order(fields{"action": "go_to_step", "value": "3"}))
	c.call(host, "GET"+room+"/screen", "screen", nil)
	order(fields{"action": "archive"})
	order(fields{"action": "delete"})
	c.call(host, "POST /sign-out", "/sign-out", nil)
}
