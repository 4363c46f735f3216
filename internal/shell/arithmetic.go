package shell

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"spotter/internal/text"
)

// arithmetic checks an expression. Bash evaluates a variable's text as an
// expression in turn, and runs any command in a subscript that it finds there.
func (w *walker) arithmetic(x syntax.ArithmExpr) {
	if !w.enter() {
		return
	}
	defer w.leave()
	switch x := x.(type) {
	case *syntax.ParenArithm:
		w.arithmetic(x.X)
	case *syntax.UnaryArithm:
		w.arithmetic(x.X)
		if x.Op == syntax.Inc || x.Op == syntax.Dec {
			w.assign(w.source(x.X), someNumber(), w.source(x))
		}
	case *syntax.BinaryArithm:
		if x.Op != syntax.Assgn {
			w.arithmetic(x.X)
		}
		if x.Op == syntax.Comma {
			w.arithmetic(x.Y)
		} else {
			w.maybe(func() { w.arithmetic(x.Y) })
		}
		if op := x.Op.String(); strings.HasSuffix(op, "=") && !text.Among(op, "== != <= >=") {
			w.assign(w.source(x.X), someNumber(), w.source(x))
		}
	case *syntax.Word:
		w.needNumber(x)
	}
}

func (w *walker) needNumber(word *syntax.Word) {
	v := w.word(word, assigned)
	if v.exact && syntax.ValidName(v.text) {
		v = w.lookUp(v.text)
	}
	if _, err := strconv.ParseInt(v.sample, 0, 64); err != nil && !v.number() {
		w.blame(w.source(word), text.ShellArithmetic)
	}
}

// condition checks the inside of [[ … ]].
func (w *walker) condition(x syntax.TestExpr) {
	if !w.enter() {
		return
	}
	defer w.leave()
	switch x := x.(type) {
	case *syntax.Word:
		w.word(x, assigned)
	case *syntax.ParenTest:
		w.condition(x.X)
	case *syntax.UnaryTest:
		if (x.Op == syntax.TsVarSet || x.Op == syntax.TsRefVar) && !syntax.ValidName(w.source(x.X)) {
			w.blame(w.source(x), text.ShellArithmetic)
		}
		w.condition(x.X)
	case *syntax.BinaryTest:
		for _, side := range []syntax.TestExpr{x.X, x.Y} {
			if word, ok := side.(*syntax.Word); ok && text.Among(x.Op.String(), "-eq -ne -lt -le -gt -ge") {
				w.needNumber(word)
			} else {
				w.condition(side)
			}
		}
	}
}
