package form

import (
	"encoding/json"
	"errors"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"guessroom/rules"
)

func parse(kind, body string) (Fields, error) {
	r := httptest.NewRequest("POST", "/", strings.NewReader(body))
	r.Header.Set("Content-Type", kind)
	return Read(httptest.NewRecorder(), r)
}

// Whatever a body holds, it is read or refused as the caller's fault.
func FuzzBodies(f *testing.F) {
	for _, seed := range []string{"pin=482+913&name=Ada", `{"seat": [2, "3"], "value": null, "pick": true}`, "%zz", "\ufeff{}", `{"a": {}}`, "--b\r\nContent-Disposition: form-data; name=pin\r\n\r\n1\r\n--b--"} {
		for _, kind := range []string{"", "application/json", "multipart/form-data; boundary=b"} {
			f.Add(kind, seed)
		}
	}
	f.Fuzz(func(t *testing.T, kind, body string) {
		_, err := parse(kind, body)
		refusal, refused := errors.AsType[*rules.Refusal](err)
		if err != nil && !errors.Is(err, ErrTooLarge) && (!refused || refusal.Reason != rules.BadInput) {
			t.Errorf("%q as %q: %v", body, kind, err)
		}
	})
}

// A PIN or a guess reads the same from a form and from JSON, keeps its plain digits,
// and has no other script's.
func FuzzPINsAndGuesses(f *testing.F) {
	for _, seed := range []string{"482 913", "482-913 ", "４８２９１３", "٤٨٢٩١٣", "0,1,2,3", "-1", "Higher", "\u200e𝟘𝟙", "①"} {
		f.Add(seed)
	}
	digits := func(text string) (n int) {
		for _, r := range text {
			if unicode.IsDigit(r) {
				n++
			}
		}
		return n
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if !utf8.ValidString(typed) || len(typed) > 5000 {
			return
		}
		object, _ := json.Marshal(map[string]string{"pin": typed})
		form, err := parse("", url.Values{"pin": {typed}}.Encode())
		program, err2 := parse("application/json", string(object))
		code := form.Code("pin")
		foreign := strings.ContainsFunc(code, func(r rune) bool { return unicode.IsDigit(r) && r > '9' })
		if err != nil || err2 != nil || code != program.Code("pin") || foreign || digits(code) < digits(typed) {
			t.Errorf("%+q reads as %+q and %+q (%v, %v)", typed, code, program.Code("pin"), err, err2)
		}
	})
}
