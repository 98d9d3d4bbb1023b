package views

import "github.com/a-h/templ"

// Shared returns the regions that are the same for every viewer of a room who
// reads the scene's language.
func (s Scene) Shared() []Region {
	p := s.public().page()
	if s.Projector {
		return p.wallRegions()
	}
	regions := []Region{
		{ID: "about", Element: p.aboutMenu()},
		{ID: "progress", Element: progress(p)},
		{ID: "curtain", Element: curtain(p)},
		p.table(),
		{ID: "teams", Element: teamScores(p)},
		p.tiles(),
		{ID: "credit-note", Element: creditNote(p)},
	}
	if s.Spectating {
		regions = append(regions, p.moments())
	}
	return regions
}

// Own returns the regions that depend on the viewer.
func (s Scene) Own() []Region {
	p := s.page()
	prompt := p.prompt()
	var forms templ.Component
	switch {
	case s.You == nil && (s.Projector || !p.Live() || s.Table.Audience == nil):
	case s.You != nil && s.You.Next != nil:
		forms = nextGame(p, *s.You.Next)
	case p.Live() && p.atGame():
		forms = p.game.Controls(s)
	}
	regions := []Region{
		{ID: "who", Element: who(p)},
		{ID: "headline", Element: headline(prompt, p.leadersTitle())},
		{ID: "detail", Element: detail(prompt)},
		{ID: "said", Element: said(prompt)},
		{ID: "elsewhere", Element: elsewhere(p)},
		{ID: "hand", Element: hand(p)},
		{ID: "controls", Element: controls(forms)},
	}
	if s.You != nil {
		regions = append(regions, Region{ID: "nudge", Element: nudge(p)})
	}
	if p.hosting() {
		regions = append(regions, p.deskRegions(prompt)...)
	}
	if s.Spectating {
		regions = append(regions, Region{ID: "gauge", Element: gauge(p.show())})
	}
	if s.Spectating && !s.Projector {
		regions = append(regions, p.boards())
	}
	return regions
}

// Apart reports whether the viewer's own regions show nothing of how others are
// getting on. They then change only with the viewer's move or an urgent change.
func (s Scene) Apart() bool {
	p := s.page()
	switch {
	case s.You == nil || p.hosting():
		return false
	case s.Round == nil:
		return true
	}
	return p.Live() && p.atGame() && p.game.Apart(s)
}

// Secluded reports whether the viewer's page shows one of many tables, and nothing that
// the others can change.
func (s Scene) Secluded() bool {
	return s.You != nil && s.You.Desk == nil && s.Round != nil && s.Table.Number != 0 && !s.Round.Ended
}

// Alone reports whether the viewer's Shared regions are not everybody's, since their
// page shows one of many tables, or homework beside a round in class.
func (s Scene) Alone() bool { return s.Round != nil && (!s.Front || s.Table.Number != 0) }

// Typing reports whether the viewer has something to type, so that without a script
// their page does not reload itself.
func (s Scene) Typing() bool { return s.page().prompt().Typing }

// PassRegion returns the region that shows the scene's Pass. Only an answer carries it.
func (s Scene) PassRegion() Region { return Region{ID: "pass", Element: pass(s.page())} }

// Notice returns the region that explains a refusal. Only an answer carries it.
func Notice(text string) Region { return Region{ID: "notice", Element: notice(text)} }

// layout returns all of the page's regions, by id.
func (s Scene) layout() map[string]Region {
	regions := map[string]Region{}
	for _, r := range append(s.Shared(), s.Own()...) {
		regions[r.ID] = r
	}
	return regions
}

func (s *page) table() Region {
	if !s.atGame() {
		return Region{ID: "table", Element: table(s, nil)}
	}
	game, parts := s.game.Table(s.given)
	return Region{ID: "table", Element: table(s, game), Parts: parts}
}
