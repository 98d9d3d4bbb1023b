package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

func TestASchoolsOwnCatalogueIsTakenFromTheDataFolder(t *testing.T) {
	t.Parallel()
	p := &process{t: t, data: t.TempDir(), listen: "127.0.0.1:0"}
	if err := os.Mkdir(filepath.Join(p.data, "languages"), 0o700); err != nil {
		t.Fatal(err)
	}
	// As an editor on Windows might save it.
	italian := strings.ReplaceAll(`msgid ""
msgstr ""
"Language: it\n"
"Language-Team: Italiano\n"

msgid "Host a room"
msgstr "Crea una stanza"

msgid "Round %d"
msgstr "Turno %d"
`, "\n", "\r\n")
	file := write(t, filepath.Join(p.data, "languages", "it.po"), strings.Replace(italian, "Turno %d", "Turno", 1))
	fails(t, `languages/it.po in the data folder: "Turno" must have the same % arguments as "Round %d"`, "--data", p.data, "--listen", p.listen)

	write(t, file, italian)
	page := (&webtest.Client{T: t, Base: p.launch().base}).Page("/?lang=it").Body
	for _, want := range []string{"Crea una stanza", ">Italiano</a>", ">Deutsch</a>", "Your name"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}
