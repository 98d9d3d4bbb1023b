package locale

import (
	"context"
	"html"
	"io"
	"strings"

	"github.com/a-h/templ"
)

// Markup is T for a message that has <b> in it, or components among its arguments.
// All else, in the message and in the arguments, stays text.
func (l *Language) Markup(text string, args ...any) templ.Component {
	return l.markup(l.Label(text), args)
}

// MarkupN is N for such a message.
func (l *Language) MarkupN(one, other string, n int, args ...any) templ.Component {
	return l.markup(l.plural(one, other, n), append([]any{n}, args...))
}

func (l *Language) markup(translated string, args []any) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		escaped := make([]any, len(args))
		for i, arg := range args {
			switch arg := arg.(type) {
			case templ.Component:
				drawn, err := templ.ToGoHTML(ctx, arg)
				if err != nil {
					return err
				}
				escaped[i] = string(drawn)
			case int:
				escaped[i] = arg
			default:
				escaped[i] = html.EscapeString(l.format("%v", []any{arg}))
			}
		}
		_, err := io.WriteString(w, l.format(escapeAllButBold(translated), escaped))
		return err
	})
}

func escapeAllButBold(text string) string {
	text = strings.ReplaceAll(html.EscapeString(text), "&lt;b&gt;", "<b>")
	return strings.ReplaceAll(text, "&lt;/b&gt;", "</b>")
}
