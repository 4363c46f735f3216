package text_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
)

// verbs maps the number of each argument that a format uses to its verb.
func verbs(format string) map[int]string {
	used, next := map[int]string{}, 1
	for _, match := range regexp.MustCompile(`%[-+#\d.]*(?:\[(\d+)\])?([a-zA-Z%])`).FindAllStringSubmatch(format, -1) {
		if index, err := strconv.Atoi(match[1]); err == nil {
			next = index
		}
		if match[2] != "%" {
			used[next] = match[2]
			next++
		}
	}
	return used
}

// source joins the string literals of an expression, as they are written.
func source(expr ast.Expr) (s string) {
	for node := range ast.Preorder(expr) {
		if literal, ok := node.(*ast.BasicLit); ok {
			s += literal.Value
		}
	}
	return s
}

// go vet cannot see these formats, and few tests run in Chinese.
func TestBothLanguagesTakeTheSameArguments(t *testing.T) {
	paths, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	files, phrases := token.NewFileSet(), 0
	for _, path := range paths {
		file, err := parser.ParseFile(files, path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			phrase, ok := node.(*ast.CompositeLit)
			if !ok || types.ExprString(phrase.Type) != "Phrase" || len(phrase.Elts) != 2 {
				continue
			}
			phrases++
			if en, zh := source(phrase.Elts[0]), source(phrase.Elts[1]); !maps.Equal(verbs(en), verbs(zh)) {
				t.Errorf("%s: %s and %s differ", files.Position(phrase.Pos()), en, zh)
			}
		}
	}
	if phrases < 100 {
		t.Errorf("only %d phrases were found", phrases)
	}
}
