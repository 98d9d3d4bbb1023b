package main

import (
	"fmt"
	"testing"

	"guessroom/handlers/webtest"
	"guessroom/views"
)

func TestANewTeacherTeachesALessonOnNextAloneThroughACrash(t *testing.T) {
	t.Parallel()
	for _, plan := range views.BuiltInPlans(nil) {
		game := plan.Steps[0].Game
		if plan.ID != game+"-first" {
			continue
		}
		t.Run(plan.ID, func(t *testing.T) {
			t.Parallel()
			server, browser := start(t), webtest.NewBrowser(t)
			desk := browser.Device("desk", webtest.Laptop).Go(server.base)
			desk.Click("#host")
			wall := desk.Live().Sibling("projector", webtest.Projector).Go(desk.Eval("projector.href")) // the second click
			desk.Click("#plans")
			desk.Click("#plan-" + plan.ID + " button")
			desk.Live().Click("#next")
			wall.Sees("h1", "How to play "+views.AllGames().Named(game).Rulebook.Title)

			pupil := browser.Device("pupil", webtest.Phone).Go(desk.Eval(`document.getElementById("join-link").value`))
			pupil.Fill("#name", "Ada")
			pupil.Click("#join")
			pupil.Live()
			for i, step := range plan.Steps {
				at := fmt.Sprintf("Step %d of %d", i+1, len(plan.Steps))
				for desk.Eval(fmt.Sprintf(`document.querySelector("#plan > p").innerText.includes(%q)`, at)) != "true" {
					pressNext(desk) // A question takes several.
				}
				if step.Note != "" {
					desk.Sees("#plan .note", step.Note)
				}
				if step.Options != nil {
					pupil.Until(`document.querySelector("#controls form") !== null`)
				}
				if i == len(plan.Steps)/2 {
					crashUnder(server, desk, wall, pupil)
					desk.Sees("#plan", at)
				}
			}
			wall.Count(".finale", 1)
			pressNext(desk)
			desk.Count("#plan", 0)
		})
	}
}

// pressNext waits until the desk has been drawn again.
func pressNext(desk *webtest.Tab) {
	const drawn = `document.querySelector("#do-next [name=drawn]")?.value`
	before := desk.Eval(drawn)
	desk.Click("#next")
	desk.Until(fmt.Sprintf("%s !== %q", drawn, before))
}

func crashUnder(server *process, tabs ...*webtest.Tab) {
	for _, tab := range tabs {
		tab.Tolerate("WebSocket connection to", "Failed to load resource: net::ERR_") // Chromium's own report of each attempt
		tab.Live()
	}
	server.kill()
	tabs[0].Sees("#connection", "Reconnecting")
	server.start()
	for _, tab := range tabs {
		tab.Live().Count("#connection:empty", 1)
	}
}
