// Package form reads what a request or a message sent, however it was encoded or typed.
package form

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
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"guessroom/rules"
)

const maxBody = 64 << 10

// ErrTooLarge is the error of a body of more than 64 KiB.
var ErrTooLarge = errors.New("the body is too large")

// Drawn is the field in a page's forms that says which drawing of the form was sent.
const Drawn = "drawn"

// Fields are what a request sent, as a form or as a JSON object. An empty field
// counts as absent.
type Fields map[string]string

// Read returns the fields in a request's body.
func Read(w http.ResponseWriter, r *http.Request) (Fields, error) {
	body, err := ReadBody(w, r.Body)
	if err != nil {
		return nil, err
	}
	return Parse(r.Header.Get("Content-Type"), body)
}

// ReadBody refuses a body that is too large. The writer, which may be nil, then
// closes its connection.
func ReadBody(w http.ResponseWriter, r io.Reader) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, io.NopCloser(r), maxBody))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, ErrTooLarge
	}
	if err != nil {
		return nil, rules.BadInput.Refuse("bad_body", "The request did not arrive whole. Try again.")
	}
	return body, nil
}

// Parse reads a body as a form or as JSON, whichever it is.
func Parse(contentType string, body []byte) (Fields, error) {
	kind, parameters, _ := mime.ParseMediaType(contentType) // a missing type reads as a form
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	switch {
	case len(body) == 0:
		return Fields{}, nil
	case kind == "multipart/form-data":
		form, err := multipart.NewReader(bytes.NewReader(body), parameters["boundary"]).ReadForm(maxBody)
		if err != nil {
			return nil, errBadForm()
		}
		return FromValues(form.Value), nil
	case kind == "application/json" || body[0] == '{': // curl -d calls JSON a form
		return jsonFields(body)
	}
	values, err := url.ParseQuery(string(body))
	if err != nil {
		return nil, errBadForm()
	}
	return FromValues(values), nil
}

func errBadForm() error {
	return rules.BadInput.Refuse("bad_body", "The request is not a valid form.")
}

// FromValues returns the fields of a parsed form or query.
func FromValues(values url.Values) Fields {
	f := Fields{}
	for name := range values {
		if isList(name) {
			f.set(name, strings.Join(values[name], ","))
		} else {
			f.set(name, values.Get(name))
		}
	}
	return f
}

// isList reports whether a field can be given several times, or as a JSON list. Its values then have commas between them.
func isList(name string) bool {
	return name == "seat" || name == "puzzle" || strings.HasSuffix(name, "seats")
}

func jsonFields(body []byte) (Fields, error) {
	var object map[string]json.RawMessage
	if err := json.Unmarshal(body, &object); err != nil {
		return nil, rules.BadInput.Refuse("bad_body", "The request is not a valid JSON object.")
	}
	f := Fields{}
	for name, raw := range object {
		text := string(raw)
		switch first := raw[0]; {
		case first == '[' && isList(name):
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

func (f Fields) set(name, value string) {
	if value != "" {
		f[name] = value
	}
}

// Word returns a field that is one of our own words or a number, however its
// case, width or digits were typed.
func (f Fields) Word(name string) string {
	return strings.Map(plain, strings.TrimSpace(norm.NFKC.String(f[name])))
}

// Yes reports whether a field is on.
func (f Fields) Yes(name string) bool {
	return slices.Contains([]string{"1", "true", "on", "yes"}, f.Word(name))
}

// Code is Word for a PIN or a move's value, which people also type with spaces,
// dashes and commas between the digits.
func (f Fields) Code(name string) string {
	word := f.Word(name)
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

// Under returns the fields whose names start with a prefix, by the rest of their names.
func (f Fields) Under(prefix string) Fields {
	under := Fields{}
	for name, value := range f {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			under[rest] = value
		}
	}
	return under
}
