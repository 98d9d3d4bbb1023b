// Package puzzle draws what all games' puzzles have in common: answering, hints, the ladder and the review.
package puzzle

import (
	"slices"

	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/views/internal/kit"
	"guessroom/views/locale"
)

// A Drawing is what is particular to one game's puzzles. B is the type of its Board.
type Drawing[B any] interface {
	About(*locale.Language) kit.About
	// Question says what to do.
	Question(*locale.Language) string
	// Position draws what is on the board, and the working.
	Position(*kit.Scene, B, Working) templ.Component
	// Form takes an answer.
	Form(*kit.Scene, B) templ.Component
	// Answer draws an answer that has been given.
	Answer(l *locale.Language, value string) templ.Component
	// Slip says why an answer is wrong, and Step what a hint has shown, each in a sentence or two for a child.
	Slip(l *locale.Language, board B, answer string) string
	Step(l *locale.Language, step rules.Deduction) string
	// Legend says all that somebody needs to know who has only the puzzle, on paper.
	Legend(*locale.Language) templ.Component
	// Posed draws the position alone and without ids, and Solved the answer on a Board that has it.
	Posed(*locale.Language, B) templ.Component
	Solved(*locale.Language, B) templ.Component
}

// Working is what a Position shows of one viewer's play.
type Working struct {
	Steps []rules.Deduction
	// Answer is the one that is being talked about, or the zero Answer. Otherwise the last of the Steps is.
	Answer   rules.Answer
	Drafting bool // the viewer has the Form
	Talking  bool // the class is going through the Steps, so the answer is held back
}

type (
	board interface{ AsPuzzle() *rules.PuzzleBoard }
	hand  interface{ AsAttempted() rules.Attempted }
)

// Game returns what draws a rulebook's puzzles.
func Game[B board, H hand](book rules.Rulebook, d Drawing[B]) *kit.Game {
	g := kit.NewGame(book, views[B, H]{d})
	g.Paper = &kit.Paper{
		Question: d.Question,
		Legend:   d.Legend,
		Posed:    func(l *locale.Language, board any) templ.Component { return d.Posed(l, board.(B)) },
		Solved:   func(l *locale.Language, board any) templ.Component { return d.Solved(l, board.(B)) },
	}
	return g
}

// views implements kit.Views.
type views[B board, H hand] struct{ drawing Drawing[B] }

// A scene is one viewer's sight of a puzzle, whatever its game.
type scene struct {
	*kit.Scene
	*rules.PuzzleBoard
	rules.Attempted
}

func sceneOf[B board, H hand](p *kit.Play[B, H]) scene {
	return scene{p.Scene, p.Board.AsPuzzle(), p.Hand.AsAttempted()}
}

// guessing reports whether the viewer has a part in the puzzle.
func (s scene) guessing() bool { return s.You != nil && slices.Contains(s.Guessers, s.You.Seat) }

// mayAnswer reports whether the viewer's page takes an answer.
func (s scene) mayAnswer() bool { return s.Answering() && s.guessing() && s.Attempt.Open() }

// working talks about the viewer's last answer, unless they have taken a hint since.
func (s scene) working() Working {
	w := Working{Steps: s.Steps, Drafting: s.mayAnswer()}
	if answers := s.Attempt.Answers; len(answers) > 0 && (!s.Attempt.HintIsLast || s.Table.Over) {
		w.Answer = answers[len(answers)-1]
	}
	return w
}

// explanation is the slip or the hint that some working talks about, or empty.
func (v views[B, H]) explanation(l *locale.Language, b B, w Working) string {
	switch {
	case w.Answer.Right:
	case w.Answer.Value != "":
		return v.drawing.Slip(l, b, w.Answer.Value)
	case len(w.Steps) > 0:
		return v.drawing.Step(l, w.Steps[len(w.Steps)-1])
	}
	return ""
}

// About has no Steps, since a puzzle's review has no guesses to go through.
func (v views[B, H]) About(l *locale.Language) kit.About {
	about := v.drawing.About(l)
	about.Steps = false
	return about
}

// Progress counts answers, and at the end the right ones.
func (views[B, H]) Progress(p *kit.Play[B, H]) string {
	s := sceneOf(p)
	right := 0
	for _, answer := range s.Split {
		if answer.Right {
			right += answer.Count
		}
	}
	switch {
	case s.OnTheWall():
		return s.T("No devices")
	case s.Solo && len(s.Guessers) < 2:
		return kit.When(s.AtTodaysPuzzle(), s.T("Today’s puzzle"))
	case s.Table.Over:
		return s.N("%[1]d of %[2]d was right", "%[1]d of %[2]d were right", right, len(s.Answered()))
	}
	return s.N("%[1]d of %[2]d has answered", "%[1]d of %[2]d have answered", len(s.Answered()), len(s.Guessers))
}

// Answered returns the seats that have answered. It hides the Scene's method of that name.
func (s scene) Answered() []rules.Seat { return s.PuzzleBoard.Answered }

// Table is the position, for those who only watch. Anybody else has it in their Hand, with their own working.
func (v views[B, H]) Table(p *kit.Play[B, H]) (templ.Component, []kit.Region) {
	if !p.Spectating {
		return templ.NopComponent, nil
	}
	return v.drawing.Position(p.Scene, p.Board, Working{}), nil
}

// Tiles say who has answered, and never who was wrong.
func (views[B, H]) Tiles(p *kit.Play[B, H]) map[int]kit.Tile {
	s, tiles := sceneOf(p), map[int]kit.Tile{}
	for _, seat := range s.Guessers {
		tiles[int(seat)] = kit.Tile{}
	}
	for _, seat := range s.Answered() {
		if !s.Table.Over {
			tiles[int(seat)] = kit.Tile{State: "ready", Marks: kit.Tick{Meaning: s.T("has answered")}}
		}
	}
	return tiles
}

// Show has nothing to add to the position.
func (views[B, H]) Show(*kit.Play[B, H]) kit.Show { return kit.Show{} }

// Prompt asks the question, and then says how the answer went.
func (v views[B, H]) Prompt(p *kit.Play[B, H]) kit.Prompt {
	s := sceneOf(p)
	prompt := kit.Prompt{Title: v.drawing.Question(s.Language), Typing: s.mayAnswer(), Said: v.explanation(s.Language, p.Board, s.working())}
	if level := s.Table.Level; level > 0 && !s.onLadder() {
		prompt.Detail = s.T("Level %d", level)
	}
	switch attempt := s.Attempt; {
	case s.hasClimbed():
		prompt.Title = s.T("Right! Up to level %d", s.rung().Level)
	case attempt.Points > 0:
		prompt.Title = s.T("Right!")
	case attempt.Solved():
		prompt.Title = s.T("Now you have it!")
	case len(attempt.Answers) > 0 && s.mayAnswer():
		prompt.Title = s.T("Not quite. Try again")
	case len(attempt.Answers) > 0:
		prompt.Title = s.T("Not this time")
	case s.Table.Over:
		prompt.Title = s.T("Here is the answer")
	}
	if !s.Table.Over && !s.Solo {
		prompt.Advance = s.T("Show the answer")
	}
	return prompt
}

// Hand is the position with the viewer's working.
func (v views[B, H]) Hand(p *kit.Play[B, H]) templ.Component {
	if p.Spectating {
		return templ.NopComponent
	}
	s := sceneOf(p)
	working := s.working()
	return s.hand(v.drawing.Position(p.Scene, p.Board, working), kit.When(!working.Drafting, v.explanation(s.Language, p.Board, working)))
}

// Controls have the explanation, so that it is in view however long the position is.
func (v views[B, H]) Controls(p *kit.Play[B, H]) templ.Component {
	s := sceneOf(p)
	if !s.mayAnswer() {
		return nil
	}
	return s.controls(v.drawing.Form(p.Scene, p.Board), v.explanation(s.Language, p.Board, s.working()))
}

// Apart always holds, since everybody answers alone.
func (views[B, H]) Apart(*kit.Play[B, H]) bool { return true }

// ReviewClass shows how the first answers split and the reasoning, or else one step of that.
func (v views[B, H]) ReviewClass(r *kit.Review[B, rules.PuzzleReview]) templ.Component {
	if steps := r.Findings.Steps; r.Step > 0 && r.Step <= len(steps) {
		return deduction(v.drawing.Position(r.Scene, r.Board, Working{Steps: steps[:r.Step], Talking: true}), v.drawing.Step(r.Language, steps[r.Step-1]))
	}
	var split []explained
	for _, first := range r.Board.AsPuzzle().Split {
		split = append(split, v.explain(r, first))
	}
	return review(r.Scene, v.drawing.Position(r.Scene, r.Board, Working{}), r.T("First answers"), split, v.reasoning(r))
}

// ReviewSeat explains each of one guesser's answers.
func (v views[B, H]) ReviewSeat(r *kit.Review[B, rules.PuzzleReview]) templ.Component {
	var answers []explained
	for _, attempt := range r.Findings.Attempts {
		for _, answer := range attempt.Answers {
			if attempt.Seat == r.Seat {
				answers = append(answers, v.explain(r, rules.AnswerCount{Answer: answer}))
			}
		}
	}
	return review(r.Scene, v.drawing.Position(r.Scene, r.Board, Working{}), r.T("Answers"), answers, v.reasoning(r))
}

// ReviewBoard is the position and one guesser's first answer.
func (v views[B, H]) ReviewBoard(r *kit.Review[B, rules.PuzzleReview], _ rules.Slip) templ.Component {
	i := slices.IndexFunc(r.Findings.Attempts, func(a rules.ReviewedAttempt) bool { return a.Seat == r.Seat })
	first := rules.AnswerCount{Answer: r.Findings.Attempts[i].Answers[0]}
	return specimen(r.Scene, v.drawing.Posed(r.Language, r.Board), v.explain(r, first))
}

// An explained answer is ready to be drawn in a review.
type explained struct {
	rules.AnswerCount
	drawn templ.Component
	slip  string
}

func (v views[B, H]) explain(r *kit.Review[B, rules.PuzzleReview], answer rules.AnswerCount) explained {
	return explained{answer, v.drawing.Answer(r.Language, answer.Value), v.explanation(r.Language, r.Board, Working{Answer: answer.Answer})}
}

func (v views[B, H]) reasoning(r *kit.Review[B, rules.PuzzleReview]) (sentences []string) {
	for _, step := range r.Findings.Steps {
		sentences = append(sentences, v.drawing.Step(r.Language, step))
	}
	return sentences
}
