package views

import (
	"context"
	"io"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"guessroom/rules/mastermind"
)

// These are drawn for every row of every board, on every move. They hold only
// digits, so they are written directly, which is many times quicker than a template.

// pegRow draws a code. Each peg's colour comes from its digit's class.
func pegRow(code string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		html := append(make([]byte, 0, 192), `<span class="pegs">`...)
		for _, digit := range []byte(code) {
			if digit >= '0' && digit <= '9' {
				html = append(append(html, `<b class="p`...), digit, '"', '>', digit, '<', '/', 'b', '>')
			}
		}
		_, err := w.Write(append(html, "</span>"...))
		return err
	})
}

// keys draws a button for each of so many colours, up to ten.
func keys(colors int) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) (err error) {
		for i := 0; i < colors && err == nil; i++ {
			digit := strconv.Itoa(i)
			_, err = io.WriteString(w, `<button type="button" class="p`+digit+`" data-peg="`+digit+`">`+digit+`</button>`)
		}
		return err
	})
}

// marks draws feedback as pins: solid for exact, a ring for near, else a dot. Their
// tags tell them apart in the fewest bytes.
type marks struct {
	mastermind.Feedback
	length int
}

func (marks) plain() {}

func (m marks) Render(_ context.Context, w io.Writer) error {
	_, err := io.WriteString(w, `<span class="marks" role="img" aria-label="`+feedbackWords(m.Feedback)+`">`+
		strings.Repeat("<b></b>", m.Complete)+strings.Repeat("<u></u>", m.Partial)+strings.Repeat("<i></i>", m.length-m.Complete-m.Partial)+"</span>")
	return err
}

func feedbackWords(f mastermind.Feedback) string {
	return strconv.Itoa(f.Complete) + " exact · " + strconv.Itoa(f.Partial) + " near"
}
