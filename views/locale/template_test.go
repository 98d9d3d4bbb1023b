package locale_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"guessroom/views"
)

const (
	templateFile = "catalogues/guessroom.pot"
	// commentsFile is apart from the source, since templ does not keep a template's comments.
	commentsFile = "catalogues/comments.txt"
)

var update = flag.Bool("update", false, "write "+templateFile)

// A signature says which of a function's arguments are a message.
type signature struct {
	first  int
	plural bool // the next is its plural, and then comes the count
}

var takeMessages = map[string]signature{
	"T": {}, "Markup": {}, "Say": {}, "N": {plural: true}, "MarkupN": {plural: true}, "Refuse": {first: 1}, "RefuseN": {first: 1, plural: true},
}

type message struct {
	plural  string
	formats bool
	places  []string
	comment string // for translators
}

type messages map[string]*message

func (ms messages) add(t *testing.T, place, text, plural string, formats bool) {
	if ms[text] == nil {
		ms[text] = &message{plural: plural, formats: formats}
	}
	m := ms[text]
	if m.plural != plural {
		t.Errorf("%s: %q has another plural in %s", place, text, m.places[0])
	}
	if !slices.Contains(m.places, place) {
		m.places = append(m.places, place)
	}
}

var verb = regexp.MustCompile(`%[.\d]*(?:\[(\d)\])?[a-z%]`)

// checkArguments holds a message to the arguments that it is given. The count of a
// plural one need not be shown.
func checkArguments(text string, given int, plural bool) error {
	var used []int
	for _, match := range verb.FindAllStringSubmatch(strings.ReplaceAll(text, "%%", ""), -1) {
		if match[1] == "" && given > 1 {
			return fmt.Errorf("%q has several arguments, and must number them", text)
		}
		n, _ := strconv.Atoi(match[1])
		used = append(used, max(1, n))
	}
	if plural {
		used = append(used, 1)
	}
	used = slices.Compact(slices.Sorted(slices.Values(used)))
	if len(used) != given || (given > 0 && used[given-1] != given) {
		return fmt.Errorf("%q is given %d arguments, and uses %v", text, given, used)
	}
	return nil
}

func (ms messages) addCall(t *testing.T, place string, call *ast.CallExpr) {
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return
	}
	sign, ok := takeMessages[method.Sel.Name]
	if !ok {
		return
	}
	forms := make([]string, 1, 2)
	if sign.plural {
		forms = forms[:2]
	}
	given := len(call.Args) - sign.first - len(forms)
	for i := range forms {
		literal, ok := call.Args[sign.first+i].(*ast.BasicLit)
		if !ok {
			t.Errorf("%s: a message given to %s is not one literal", place, method.Sel.Name)
			return
		}
		forms[i], _ = strconv.Unquote(literal.Value)
		if err := checkArguments(forms[i], given, sign.plural); err != nil {
			t.Errorf("%s: %v", place, err)
		}
	}
	ms.add(t, place, forms[0], strings.Join(forms[1:], ""), verb.MatchString(forms[0]))
}

// collect finds the messages in the source, and in the games' rulebooks.
func collect(t *testing.T) messages {
	ms, root := messages{}, os.DirFS("../..")
	for _, folder := range []string{"handlers", "rules", "sessions", "views"} {
		err := fs.WalkDir(root, folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.HasSuffix(filepath.Dir(path), "test") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("../..", path), nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			for node := range ast.Preorder(file) {
				if call, ok := node.(*ast.CallExpr); ok {
					ms.addCall(t, strings.Replace(path, "_templ.go", ".templ", 1), call)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, book := range views.AllGames().Rulebooks() {
		labels := []string{book.Title}
		for _, o := range book.Options {
			labels = append(labels, o.Label, o.Hint)
			for _, c := range o.Choices {
				labels = append(labels, c.Label)
			}
		}
		for _, label := range slices.DeleteFunc(labels, func(label string) bool { return label == "" }) {
			ms.add(t, "rules/"+book.Name, label, "", false)
		}
	}
	ms.addComments(t)
	return ms
}

// addComments reads pairs of lines: a quoted message, and after a tab its comment.
func (ms messages) addComments(t *testing.T) {
	file, err := os.ReadFile(commentsFile)
	if err != nil {
		t.Fatal(err)
	}
	for pair := range slices.Chunk(strings.Split(strings.TrimSpace(string(file)), "\n"), 2) {
		text, err := strconv.Unquote(pair[0])
		if err != nil || ms[text] == nil || len(pair) < 2 {
			t.Fatalf("%s: %s is no message, or has no comment", commentsFile, pair[0])
		}
		ms[text].comment = strings.TrimSpace(pair[1])
	}
}

const header = `# Guessroom's messages. "make generate" writes this file.
msgid ""
msgstr ""
"Project-Id-Version: Guessroom\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
`

// template keeps a file's messages together, and has no line numbers to go stale.
func (ms messages) template() string {
	texts := slices.Sorted(maps.Keys(ms))
	slices.SortStableFunc(texts, func(a, b string) int { return strings.Compare(ms[a].places[0], ms[b].places[0]) })
	var out strings.Builder
	out.WriteString(header)
	for _, text := range texts {
		m := ms[text]
		out.WriteString("\n")
		if m.comment != "" {
			fmt.Fprintf(&out, "#. %s\n", m.comment)
		}
		fmt.Fprintf(&out, "#: %s\n", strings.Join(m.places, " "))
		if m.formats {
			out.WriteString("#, go-format\n")
		}
		fmt.Fprintf(&out, "msgid %q\n", text)
		if m.plural == "" {
			out.WriteString("msgstr \"\"\n")
		} else {
			fmt.Fprintf(&out, "msgid_plural %q\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n", m.plural)
		}
	}
	return out.String()
}

func TestTheTemplateIsUpToDate(t *testing.T) {
	want := collect(t).template()
	if *update {
		if err := os.WriteFile(templateFile, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(templateFile); err != nil || string(got) != want {
		t.Errorf("%s is out of date (%v). Run make generate.", templateFile, err)
	}
}

func TestAMessageIsHeldToItsArguments(t *testing.T) {
	for _, c := range []struct {
		text       string
		given      int
		plural, ok bool
	}{
		{"%d", 1, false, true}, {"%.0f%%", 1, false, true}, {"%[2]s %.30[1]q", 2, false, true}, {"name", 1, true, true},
		{"%d of %d", 2, false, false}, {"%[1].0f", 1, false, false}, {"%d", 0, false, false}, {"name", 1, false, false}, {"%[1]d %[3]d", 2, false, false},
	} {
		if err := checkArguments(c.text, c.given, c.plural); (err == nil) != c.ok {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
