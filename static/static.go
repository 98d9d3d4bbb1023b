// Package static holds the files that pages load: the styles, the scripts,
// icons, htmx and the example clients.
package static

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
)

//go:embed clients/Player.java clients/player.py css js/*.js js/games start icons vendor
var sources embed.FS

// A File is ready to be served.
type File struct {
	Type    string
	Body    []byte
	Gzipped func() []byte // it compresses the Body when it is first called
}

// Files is everything that can be served.
type Files struct {
	// Hash changes whenever a file does, so an address that has it in it can be
	// cached for good.
	Hash   string
	ByName map[string]File
}

// Load joins the files in css and in js, in the order of their names, into
// app.css and app.js, so that those in the folders for games come last.
// app.js ends with start/run.js, which runs them. full.css is app.css with the styles
// numbered 8 and a game's NAME_full.css, which are for the projector and reports and which
// play does not need. Those named NAME_desk go in none of these, but in desk.css and desk.js, which only
// the host's page has. Likewise NAME_wall.js goes in wall.js, for spectators and the projector. Styles lose their comments. The other files keep their paths.
func Load() (Files, error) {
	bodies := map[string][]byte{"app.js": []byte("const scripts = [];\n")}
	hash, comment := sha256.New(), regexp.MustCompile(`(?s)/\*.*?\*/`)
	err := fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		body, err := sources.ReadFile(name)
		hash.Write(body)
		if path.Ext(name) == ".css" {
			body = comment.ReplaceAll(body, nil)
		}
		switch folder, _, _ := strings.Cut(name, "/"); {
		case strings.HasSuffix(name, "_desk.css"):
			name = "desk.css"
		case strings.HasSuffix(name, "_desk.js"), strings.HasSuffix(name, "_wall.js"):
			name, body = name[strings.LastIndex(name, "_")+1:], fmt.Appendf(nil, "if (document.querySelector(\".scripted\")) {\n%s}\n", body)
		case folder == "css":
			bodies["full.css"] = append(bodies["full.css"], body...)
			if strings.HasPrefix(name, "css/8-") || strings.HasSuffix(name, "_full.css") {
				return err
			}
			name = "app.css"
		case folder == "js": // a function keeps each file's names, and its failure, to itself
			name, body = "app.js", fmt.Appendf(nil, "scripts.push(() => {\n%s});\n", body)
		case name == "start/run.js":
			name = "app.js"
		}
		bodies[name] = append(bodies[name], body...)
		return err
	})
	files := Files{Hash: hex.EncodeToString(hash.Sum(nil)[:6]), ByName: map[string]File{}}
	for name, body := range bodies {
		files.ByName[name] = File{Type: contentType(name), Body: body, Gzipped: sync.OnceValue(func() []byte { return compress(body) })}
	}
	return files, err
}

// compress has no errors to report, since its level is known and it writes to memory.
func compress(body []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = w.Write(body)
	_ = w.Close()
	return packed.Bytes()
}

// contentType does not ask package mime, whose answers depend on the machine.
func contentType(name string) string {
	switch path.Ext(name) {
	case ".css":
		return "text/css; charset=utf-8"
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".svg":
		return "image/svg+xml"
	}
	return "text/plain; charset=utf-8"
}
