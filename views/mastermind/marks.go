package mastermind

import (
	"context"
	"html"
	"io"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"guessroom/rules/mastermind"
	"guessroom/views/internal/kit"
	"guessroom/views/locale"
)

// These are drawn on every move, so they are written directly, which is many times
// quicker than a template.

// keys draws a button for each of so many colours, up to ten.
func keys(colors int) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) (err error) {
		for i := 0; i < colors && err == nil; i++ {
			digit := strconv.Itoa(i)
			_, err = io.WriteString(w, `<button type="button" class="peg p`+digit+`" data-peg="`+digit+`">`+digit+`</button>`)
		}
		return err
	})
}

// marks draws feedback as pins: solid for exact, a ring for near, else a dot. Their
// tags tell them apart in the fewest bytes.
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
