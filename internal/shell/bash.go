package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"spotter/internal/text"
)

// walker reads a Bash script in the order in which it runs.
type walker struct {
	*Script
	shell
	depth, steps  int
	parsed        int   // bytes, with those of nested scripts
	unnamedWrites int   // to files that are known only at run time
	madeTemporary bool  // mktemp has run
	output        value // what the last command is known to print
}

// shell is the state that a subshell cannot hand back.
type shell struct {
	src               string
	vars              *variables
	dir               string
	previous          string   // where cd - leads
	pushed            []string // where popd leads
	lost              bool     // dir is only a guess
	errexit, pipefail bool
}

// place is how the surroundings of a statement treat it.
type place struct {
	hidden, background, piped, redirected bool

	part  string   // the statement as typed
	env   []string // assignments before the command
	input string   // standard input, where the script spells it out
	names bool     // standard input only holds paths

	output  string // the file that standard output is redirected to
	appends bool
	loop    Loop
}

// test returns the place of a command whose failure only picks a branch.
func (at place) test() place {
	at.hidden = true
	return at
}

func (s *Script) readBash(src string) {
	w := walker{Script: s}
	w.script(src, syntax.LangBash, nil, place{})
}

// script reads a whole script, as a new shell with these parameters from $0 on.
func (w *walker) script(src string, lang syntax.LangVariant, parameters []value, at place) {
	// The parser takes a carriage return for white space, which Bash does not.
	if strings.ContainsAny(src, "\r\x00") {
		w.blame(src, text.ShellControl)
	}
	if joinsLines(src) {
		w.blame(src, text.ShellJoinedLine)
	}
	if w.parsed += len(src); w.parsed > 4*maxBytes {
		w.blame(src, text.ShellTooComplex)
		return
	}
	file, err := parseBash(src, lang)
	if err != nil {
		w.blame(src, err)
		return
	}
	outer := w.shell
	w.shell = shell{src: src, vars: &variables{values: map[string]value{}, worded: map[string]bool{}}, dir: w.dir, lost: w.lost}
	for i, v := range parameters {
		if v.many || i > 9 {
			break
		}
		w.vars.set(string(rune('0'+i)), v)
	}
	w.list(file.Stmts, at)
	w.shell = outer
}

func (w *walker) source(n syntax.Node) string {
	start, end := int(n.Pos().Offset()), min(int(n.End().Offset()), len(w.src))
	return w.src[min(start, end):end]
}

// enter reports whether the limits allow one more level, which leave ends.
func (w *walker) enter() bool {
	if w.steps++; w.steps > maxSteps || w.depth >= maxDepth {
		w.blame(w.src, text.ShellTooComplex)
		return false
	}
	w.depth++
	return true
}

func (w *walker) leave() { w.depth-- }

func (w *walker) list(stmts []*syntax.Stmt, at place) {
	for i, stmt := range stmts {
		here := at
		if i < len(stmts)-1 {
			binary, ok := stmt.Cmd.(*syntax.BinaryCmd)
			chain := ok && binary.Op == syntax.AndStmt // set -e overlooks a failure before &&.
			here.hidden = at.hidden || !w.errexit || chain
		}
		w.stmt(stmt, here)
	}
}

func (w *walker) subshell(read func()) {
	outer := w.shell
	w.maybe(read)
	w.shell = outer
}

// substitute reads the inside of $(…) or <(…) and returns what it prints.
func (w *walker) substitute(stmts []*syntax.Stmt) value {
	w.subshell(func() { w.list(stmts, place{hidden: true, piped: true}) })
	if len(stmts) != 1 || w.output.exact { // Text passed on is good for Write.Content, but no proof.
		return value{}
	}
	return w.output
}

func (w *walker) stmt(stmt *syntax.Stmt, at place) {
	if !w.enter() {
		return
	}
	defer w.leave()
	at.part = strings.TrimRight(w.source(stmt), "; ")
	if stmt.Negated {
		at = at.test()
	}
	if stmt.Background {
		at.hidden, at.background = true, true
		w.subshell(func() { w.redirected(stmt, at) })
		return
	}
	w.redirected(stmt, at)
}

func (w *walker) command(cmd syntax.Command, at place) {
	switch cmd := cmd.(type) {
	case nil: // Only redirections.
	case *syntax.CallExpr:
		w.call(cmd, at)
		return
	case *syntax.BinaryCmd:
		if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
			w.pipe(cmd, at)
			return
		}
		w.chain(cmd, at)
	case *syntax.Block:
		w.list(cmd.Stmts, at)
	case *syntax.Subshell:
		w.subshell(func() { w.list(cmd.Stmts, at) })
	case *syntax.IfClause:
		w.branches(cmd, at)
	case *syntax.CaseClause:
		w.cases(cmd, at)
	case *syntax.WhileClause:
		w.loop(func() { w.list(cmd.Cond, at.test()); w.list(cmd.Do, at) })
	case *syntax.ForClause:
		w.maybe(func() { w.forLoop(cmd, at) })
	case *syntax.TestClause:
		w.condition(cmd.X)
	case *syntax.ArithmCmd:
		w.arithmetic(cmd.X)
	case *syntax.DeclClause:
		w.declaration(cmd)
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			w.stmt(cmd.Stmt, at)
		}
	default: // A function can stand in for any reader, in later commands too.
		w.blame(at.part, text.ShellSyntax)
	}
	w.output = value{}
}

func (w *walker) pipe(cmd *syntax.BinaryCmd, at place) {
	left := at
	left.piped, left.redirected, left.hidden = true, false, at.hidden || !w.pipefail
	left.output = ""
	w.subshell(func() { w.stmt(cmd.X, left) })
	at.names = cmd.Op == syntax.Pipe && w.output.tame && !w.output.exact
	if at.input = ""; w.output.exact {
		at.input = w.output.text
	}
	w.subshell(func() { w.stmt(cmd.Y, at) })
}

// chain reads a && b && … as one, since each link sees what those before it assigned.
func (w *walker) chain(cmd *syntax.BinaryCmd, at place) {
	if cmd.Op == syntax.OrStmt {
		w.stmt(cmd.X, at.test())
		w.branch(func() { w.stmt(cmd.Y, at) })
		return
	}
	first, rest := cmd.X, []*syntax.Stmt{cmd.Y}
	for {
		inner, ok := first.Cmd.(*syntax.BinaryCmd)
		if !ok || inner.Op != syntax.AndStmt || first.Negated || len(first.Redirs) > 0 {
			break
		}
		first, rest = inner.X, append(rest, inner.Y)
	}
	w.stmt(first, at)
	w.maybe(func() {
		for i := len(rest) - 1; i >= 0; i-- {
			w.stmt(rest[i], at)
		}
	})
}

// branch reads statements that may not run.
func (w *walker) branch(read func()) {
	dir := w.dir
	w.maybe(read)
	w.lost = w.lost || w.dir != dir
}

func (w *walker) branches(clause *syntax.IfClause, at place) {
	for ; clause != nil; clause = clause.Else {
		w.branch(func() { w.list(clause.Cond, at.test()); w.list(clause.Then, at) })
	}
}

func (w *walker) cases(clause *syntax.CaseClause, at place) {
	w.word(clause.Word, assigned)
	for _, item := range clause.Items {
		w.branch(func() {
			for _, pattern := range item.Patterns {
				w.word(pattern, assigned)
			}
			w.list(item.Stmts, at)
		})
	}
}

// loop reads a body again until a further round can bring nothing new.
func (w *walker) loop(body func()) {
	commands, writes, dir := len(w.commands), len(w.writes), w.dir
	for {
		widened := w.vars.widened
		w.branch(body)
		if w.vars.widened == widened || w.steps > maxSteps {
			break
		}
		w.commands, w.writes, w.dir = w.commands[:commands], w.writes[:writes], dir
	}
	w.opaque = w.opaque || w.dir != dir && len(w.writes) > writes
}

func (w *walker) forLoop(clause *syntax.ForClause, at place) {
	at.hidden = at.hidden || !w.errexit // Only the last round decides the status.
	switch head := clause.Loop.(type) {
	case *syntax.CStyleLoop:
		w.arithmetic(head.Init)
		w.loop(func() {
			w.arithmetic(head.Cond)
			w.maybe(func() { w.list(clause.Do, at) })
			w.arithmetic(head.Post)
		})
	case *syntax.WordIter:
		var each value
		for i, item := range w.arguments(head.Items) {
			if i == 0 {
				each = item
			}
			each = either(each, item)
		}
		each.many = false
		if len(head.Items) > 0 {
			at.loop = Loop{head.Name.Value, w.source(&syntax.CallExpr{Args: head.Items})}
		}
		if clause.Select {
			w.blame(at.part, text.ShellSyntax)
		}
		w.assign(head.Name.Value, each, at.part)
		w.loop(func() { w.list(clause.Do, at) })
	}
}
