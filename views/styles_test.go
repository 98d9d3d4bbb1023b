package views_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"guessroom/views"
)

// wordsIn returns the words that a pattern's group captures in some files.
func wordsIn(t *testing.T, glob string, pattern *regexp.Regexp) []string {
	t.Helper()
	paths, err := filepath.Glob(glob)
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing is at %s: %v", glob, err)
	}
	var words []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range pattern.FindAllStringSubmatch(string(text), -1) {
			words = append(words, strings.Fields(match[1])...)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// Every game's styles are on every page, so one game's could restyle another.
func TestNoGameUsesAClassThatAnotherStyles(t *testing.T) {
	t.Parallel()
	var (
		anySelector  = regexp.MustCompile(`\.([a-zA-Z][\w-]*)`)
		bareSelector = regexp.MustCompile(`(?m)(?:^|, )(?:\.screen |\.scripted |\.has-[\w-]+ )?\.([a-zA-Z][\w-]*)`)
		attribute    = regexp.MustCompile(`class=(?:\{ )?"([^"]*)"`)
	)
	shared := wordsIn(t, "../static/css/*.css", anySelector)
	books := views.AllGames().Rulebooks()
	for _, owner := range books {
		styled := wordsIn(t, "../static/css/games/"+owner.Name+"*.css", bareSelector)
		for _, other := range books {
			for _, class := range wordsIn(t, other.Name+"/*.templ", attribute) {
				if other.Name != owner.Name && slices.Contains(styled, class) && !slices.Contains(shared, class) {
					t.Errorf("%s uses the class %q, which %s.css styles: give it a name of its own", other.Name, class, owner.Name)
				}
			}
		}
	}
}

// A has- class that nothing declares is never set, and nothing else would say so.
func TestTheHasClassesThatAreUsedAreThoseDeclared(t *testing.T) {
	t.Parallel()
	names := func(pattern string) []string {
		found := regexp.MustCompile(pattern)
		all := append(wordsIn(t, "../static/css/*.css", found), wordsIn(t, "../static/css/games/*.css", found)...)
		slices.Sort(all)
		return slices.Compact(all)
	}
	used, declared := names(`\.has-([a-z-]+)`), names(`--has-([a-z-]+): "`)
	if len(used) == 0 || !slices.Equal(used, declared) {
		t.Errorf("used: %v\ndeclared: %v", used, declared)
	}
}
