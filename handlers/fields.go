package handlers

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/unicode/norm"

	"guessroom/rules"
)

const maxBody = 64 << 10

// drawnField is in a page's forms, and says which drawing of the form was sent.
const drawnField = "drawn"

// fields are what a request sent, as a form or as a JSON object. An empty one
// counts as absent.
type fields map[string]string

func readFields(c echo.Context) (fields, error) {
	body, err := readBody(c.Response().Writer, c.Request().Body)
	if err != nil {
		return nil, err
	}
	return parseFields(c.Request().Header.Get("Content-Type"), body)
}

// readBody refuses one that is too large. The writer, which may be nil, then
// closes its connection.
func readBody(w http.ResponseWriter, r io.Reader) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, io.NopCloser(r), maxBody))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, &problem{http.StatusRequestEntityTooLarge, "too_large", rules.Say("That request is too large. The limit is 64 KiB.")}
	}
	if err != nil {
		return nil, rules.BadInput.Refuse("bad_body", "The request did not arrive whole. Try again.")
	}
	return body, nil
}

func parseFields(contentType string, body []byte) (fields, error) {
	kind, parameters, _ := mime.ParseMediaType(contentType) // a missing type reads as a form
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	switch {
	case len(body) == 0:
		return fields{}, nil
	case kind == echo.MIMEMultipartForm:
		form, err := multipart.NewReader(bytes.NewReader(body), parameters["boundary"]).ReadForm(maxBody)
		if err != nil {
			return nil, errBadForm()
		}
		return formFields(form.Value), nil
	case kind == echo.MIMEApplicationJSON || body[0] == '{': // curl -d calls JSON a form
		return jsonFields(body)
	}
	values, err := url.ParseQuery(string(body))
	if err != nil {
		return nil, errBadForm()
	}
	return formFields(values), nil
}

func errBadForm() error {
	return rules.BadInput.Refuse("bad_body", "The request is not a valid form.")
}

func formFields(values url.Values) fields {
	f := fields{}
	for name := range values {
		f.set(name, values.Get(name))
	}
	f.set("seat", strings.Join(values["seat"], ",")) // the one field that can be a list
	return f
}

func jsonFields(body []byte) (fields, error) {
	var object map[string]json.RawMessage
	if err := json.Unmarshal(body, &object); err != nil {
		return nil, rules.BadInput.Refuse("bad_body", "The request is not a valid JSON object.")
	}
	f := fields{}
	for name, raw := range object {
		text := string(raw)
		switch first := raw[0]; {
		case first == '[' && name == "seat":
			text = strings.ReplaceAll(text[1:len(text)-1], `"`, "")
		case first == '{', first == '[':
			return nil, rules.BadInput.Refuse("bad_body", "The field %.30q must be a string, a number, true or false.", name)
		case first == '"', first == 'n':
			text = ""
			if err := json.Unmarshal(raw, &text); err != nil {
				return nil, err
			}
		}
		f.set(name, text)
	}
	return f, nil
}

func (f fields) set(name, value string) {
	if value != "" {
		f[name] = value
	}
}

// word returns a field that is one of our own words or a number, however its
// case, width or digits were typed.
func (f fields) word(name string) string {
	return strings.Map(plain, strings.TrimSpace(norm.NFKC.String(f[name])))
}

// yes reports whether a field is on.
func (f fields) yes(name string) bool {
	return slices.Contains([]string{"1", "true", "on", "yes"}, f.word(name))
}

// code is word for a PIN or a move's value, which people also type with spaces,
// dashes and commas between the digits.
func (f fields) code(name string) string {
	word := f.word(name)
	if strings.HasPrefix(word, "-") { // a negative number, which no code is
		return word
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) || strings.ContainsRune(",،٫٬、՝߸፣᠂꓾꘍ー", r) {
			return -1
		}
		return r
	}, word)
}

// plain turns any script's digit into an ASCII one and a letter into lower
// case, and drops the invisible marks that come along with pasted text.
func plain(r rune) rune {
	switch {
	case unicode.Is(unicode.Cf, r):
		return -1
	case unicode.IsDigit(r):
		// Unicode keeps digits in unbroken runs of ten, each from zero.
		first := r
		for unicode.IsDigit(first - 1) {
			first--
		}
		return '0' + (r-first)%10
	}
	return unicode.ToLower(r)
}

// queryInt returns a query parameter that must be a whole number, or -1 if it
// is absent.
func queryInt(c echo.Context, name string) (int, error) {
	text := c.QueryParam(name)
	if text == "" {
		return -1, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		return 0, rules.BadInput.Refuse("bad_query", "The parameter %s must be a whole number, 0 or more.", name)
	}
	return n, nil
}
