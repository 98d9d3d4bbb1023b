package kit

import (
	"bytes"
	"context"
	"io"

	"github.com/a-h/templ"
)

// Pegs draws digits, each on its own colour. It is drawn for every row of every
// board on every move, so it is written directly, which is many times quicker
// than a template.
func Pegs(code string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		html := append(make([]byte, 0, 192), `<span class="pegs" translate="no">`...)
		for _, digit := range []byte(code) {
			if digit >= '0' && digit <= '9' {
				html = append(append(html, `<b class="p`...), digit, '"', '>', digit, '<', '/', 'b', '>')
			}
		}
		_, err := w.Write(append(html, "</span>"...))
		return err
	})
}

// RepeatForDigits writes constant markup for each digit below count, which is at most ten, with
// the digit in place of every #. It is many times quicker than a loop in a template.
func RepeatForDigits(count int, markup string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		html := bytes.Repeat([]byte(markup), count)
		for i := range html {
			if html[i] == '#' {
				html[i] = "0123456789"[i/len(markup)]
			}
		}
		_, err := w.Write(html)
		return err
	})
}
