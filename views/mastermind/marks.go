package mastermind

import (
	"context"
	"html"
	"io"
	"strings"

	"guessroom/rules/mastermind"
	"guessroom/views/internal/kit"
	"guessroom/views/locale"
)

// marks draws feedback as pins: solid for exact, a ring for near, else a dot. Their
// tags tell them apart in the fewest bytes. It is drawn on every move, so it is written
// directly, which is many times quicker than a template.
type marks struct {
	kit.IsPlain
	language *locale.Language
	feedback mastermind.Feedback
	length   int
}

func (m marks) Render(_ context.Context, w io.Writer) error {
	f := m.feedback
	_, err := io.WriteString(w, `<span class="marks" role="img" aria-label="`+html.EscapeString(feedbackWords(m.language, f))+`">`+
		strings.Repeat("<b></b>", f.Complete)+strings.Repeat("<u></u>", f.Partial)+strings.Repeat("<i></i>", m.length-f.Complete-f.Partial)+"</span>")
	return err
}

func feedbackWords(l *locale.Language, f mastermind.Feedback) string {
	return l.T("%[1]d exact · %[2]d near", f.Complete, f.Partial)
}
