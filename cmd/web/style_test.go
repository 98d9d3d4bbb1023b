package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// An if or a switch may declare what it tests, but changes nothing on the way.
func TestAConditionChangesNothing(t *testing.T) {
	t.Parallel()
	files, conditions := token.NewFileSet(), 0
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".ci":
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_templ.go"):
			return nil
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			var first ast.Stmt
			switch node := node.(type) {
			case *ast.IfStmt:
				first = node.Init
			case *ast.SwitchStmt:
				first = node.Init
			}
			if first == nil {
				continue
			}
			conditions++
			if declaration, ok := first.(*ast.AssignStmt); !ok || declaration.Tok != token.DEFINE {
				t.Errorf("%s: put this on a line of its own", files.Position(first.Pos()))
			}
		}
		return nil
	})
	if err != nil || conditions == 0 {
		t.Fatalf("%d conditions: %v", conditions, err)
	}
}
