package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestImportsRunOneWay(t *testing.T) {
	t.Parallel()
	layers := []string{"cmd", "handlers", "static", "views", "sessions", "rules"}
	layer := func(pkg string) int { return slices.Index(layers, strings.Split(pkg, "/")[1]) }
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "guessroom/...").Output()
	if err != nil || !strings.Contains(string(out), "guessroom/sessions/room ") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for line := range strings.Lines(string(out)) {
		imports := strings.Fields(line)
		pkg := imports[0]
		if layer(pkg) < 0 {
			t.Errorf("%s is outside the layout", pkg)
		}
		for _, imported := range imports[1:] {
			ours := strings.HasPrefix(imported, "guessroom/")
			standard := !ours && !strings.Contains(strings.Split(imported, "/")[0], ".")
			game := strings.HasPrefix(imported, "guessroom/rules/")
			for rule, broken := range map[string]bool{
				"imports run from cmd down to rules":        ours && layer(imported) < layer(pkg),
				"rules need only the standard library":      strings.HasPrefix(pkg, "guessroom/rules") && !ours && !standard,
				"sessions and handlers name no game":        game && (strings.HasPrefix(pkg, "guessroom/sessions") || strings.HasPrefix(pkg, "guessroom/handlers")),
				"what games share knows none of them":       game && (strings.HasPrefix(pkg, "guessroom/views/internal/") || pkg == "guessroom/views/locale"),
				"the hub knows only bytes":                  pkg == "guessroom/handlers/internal/hub" && ours,
				"views know neither requests nor the store": strings.HasPrefix(pkg, "guessroom/views") && (strings.Contains(imported, "echo") || imported == "net/http" || imported == "guessroom/sessions/store"),
				"views know a room only by its snapshots":   strings.HasPrefix(pkg, "guessroom/views") && strings.HasPrefix(imported, "guessroom/sessions") && imported != "guessroom/sessions/view",
			} {
				if broken {
					t.Errorf("%s imports %s, but %s", pkg, imported, rule)
				}
			}
		}
	}
}
