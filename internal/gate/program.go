package gate

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"spotter/internal/text"
)

// In code mode every tool, grill_confirm too, is reached through a program, and
// a program can also write files by itself. So one passes only if it can reach
// nothing but the tools, whose calls meet the gate on their own. It may name no
// global but to call it, and no property that leads to the Function constructor.
// On newer hosts variables outlive a program, and one from before the gate closed
// may hold any function. So a name counts only once this program has set it.

const (
	passingProgram  = `const found = await tools.grep({"pattern": "TODO"}); console.log(found);`
	maxProgramBytes = 256 << 10

	globalCalls = `console.log console.error console.warn console.info JSON.stringify JSON.parse Promise.all Promise.allSettled
		Object.keys Object.values Object.entries Object.fromEntries Array.isArray Math.min Math.max Math.round Math.floor
		String Number Boolean inspect`
	dataMethods = `map flatMap filter find findIndex forEach some every reduce slice concat join includes indexOf at flat push sort
		reverse split trim trimStart trimEnd startsWith endsWith substring replace replaceAll match test toLowerCase toUpperCase
		padStart padEnd repeat localeCompare toString toFixed then catch`
)

// callsOnlyTools reports whether code, the body of an async function, does
// nothing but call tools and handle plain data.
func callsOnlyTools(code string) bool {
	if code == "" || len(code) > maxProgramBytes {
		return false
	}
	tree, err := js.Parse(parse.NewInputString(code), js.Options{Inline: true})
	return err == nil && scope{}.block(tree.List)
}

func every[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !holds(item) })
}

// scope holds the names that the program has declared so far.
type scope struct {
	names map[string]bool
	outer *scope
}

func (s scope) inner() scope { return scope{names: map[string]bool{}, outer: &s} }

func (s scope) declares(v *js.Var) bool {
	return s.names[string(v.Data)] || s.outer != nil && s.outer.declares(v)
}

func (s scope) block(list []js.IStmt) bool { return every(list, s.inner().statement) }

func (s scope) statement(stmt js.IStmt) bool {
	switch stmt := stmt.(type) {
	case nil, *js.EmptyStmt, *js.Comment, *js.DirectivePrologueStmt, *js.BranchStmt:
		return true
	case *js.BlockStmt:
		return stmt == nil || s.block(stmt.List)
	case *js.ExprStmt:
		return s.value(stmt.Value)
	case *js.ReturnStmt:
		return s.value(stmt.Value)
	case *js.VarDecl:
		if stmt.TokenType == js.VarToken && !every(stmt.List, initialised) {
			return false // "var f" keeps what f held.
		}
		return every(stmt.List, s.element)
	case *js.IfStmt:
		return s.value(stmt.Cond) && s.inner().statement(stmt.Body) && s.inner().statement(stmt.Else)
	case *js.ForOfStmt:
		declaration, ok := stmt.Init.(*js.VarDecl)
		loop := s.inner()
		return ok && s.value(stmt.Value) && every(declaration.List, loop.element) && loop.statement(stmt.Body)
	case *js.TryStmt:
		handler := s.inner()
		return s.statement(stmt.Body) && handler.declare(stmt.Binding) && handler.statement(stmt.Catch) && s.statement(stmt.Finally)
	}
	return false
}

func initialised(e js.BindingElement) bool { return e.Default != nil }

func (s scope) element(e js.BindingElement) bool { return s.value(e.Default) && s.declare(e.Binding) }

func (s scope) declare(binding js.IBinding) bool {
	switch b := binding.(type) {
	case nil:
		return true
	case *js.Var:
		s.names[string(b.Data)] = true
		return true
	case *js.BindingArray:
		return every(b.List, s.element) && s.declare(b.Rest)
	case *js.BindingObject:
		return every(b.List, func(item js.BindingObjectItem) bool {
			return item.Key != nil && item.Key.Computed == nil && plainProperty(item.Key.Literal.Data) && s.element(item.Value)
		}) && (b.Rest == nil || s.declare(b.Rest))
	}
	return false
}

// plainProperty reports whether reading this property can only give data or a
// built-in method. An escape could spell any name.
func plainProperty(spelled []byte) bool {
	name := strings.Trim(string(spelled), `"'`)
	return !strings.Contains(name, `\`) && !strings.HasPrefix(name, "__") && !text.Among(name, "constructor prototype caller callee")
}

func (s scope) value(expr js.IExpr) bool {
	switch e := expr.(type) {
	case nil:
		return true
	case *js.LiteralExpr:
		return e.TokenType != js.ThisToken && e.TokenType != js.SuperToken && e.TokenType != js.ImportToken && !js.IsIdentifier(e.TokenType)
	case *js.Var:
		return s.declares(e) || text.Among(string(e.Data), "undefined String Number Boolean")
	case *js.GroupExpr:
		return s.value(e.X)
	case *js.ArrayExpr:
		return every(e.List, func(item js.Element) bool { return s.value(item.Value) })
	case *js.ObjectExpr:
		return every(e.List, func(p js.Property) bool {
			return (p.Name == nil || s.value(p.Name.Computed)) && p.Init == nil && s.value(p.Value)
		})
	case *js.TemplateExpr:
		return e.Tag == nil && every(e.List, func(part js.TemplatePart) bool { return s.value(part.Expr) })
	case *js.DotExpr, *js.IndexExpr:
		object, _, ok := member(e)
		return ok && s.value(object)
	case *js.CallExpr:
		return s.callable(e.X) && every(e.Args.List, func(arg js.Arg) bool { return s.value(arg.Value) })
	case *js.ArrowFunc:
		body := s.inner()
		return every(e.Params.List, body.element) && body.declare(e.Params.Rest) && body.block(e.Body.List)
	case *js.CondExpr:
		return s.value(e.Cond) && s.value(e.X) && s.value(e.Y)
	case *js.UnaryExpr:
		return text.Among(e.Op.String(), "await ! - + typeof") && s.value(e.X)
	case *js.BinaryExpr:
		if local, ok := e.X.(*js.Var); ok && text.Among(e.Op.String(), "= +=") {
			return s.declares(local) && s.value(e.Y)
		}
		// The host reads TypeScript, where f<T>(x) is a call; so there is no "<".
		return text.Among(e.Op.String(), "+ - * % && || ?? == != === !== > >= <=") && s.value(e.X) && s.value(e.Y)
	}
	return false
}

// member splits object.name, object["name"] and object[0].
func member(expr js.IExpr) (object js.IExpr, name string, ok bool) {
	var spelled []byte
	switch e := expr.(type) {
	case *js.DotExpr:
		object, spelled = e.X, []byte(e.Y.String())
	case *js.IndexExpr:
		key, literal := e.Y.(*js.LiteralExpr)
		if !literal || key.TokenType != js.StringToken && !js.IsNumeric(key.TokenType) {
			return nil, "", false
		}
		object, spelled = e.X, key.Data
	default:
		return nil, "", false
	}
	return object, strings.Trim(string(spelled), `"'`), plainProperty(spelled)
}

func (s scope) callable(expr js.IExpr) bool {
	if global, ok := expr.(*js.Var); ok {
		return !s.declares(global) && text.Among(string(global.Data), globalCalls)
	}
	object, name, ok := member(expr)
	if global, named := object.(*js.Var); ok && named && !s.declares(global) {
		return string(global.Data) == "tools" || text.Among(string(global.Data)+"."+name, globalCalls)
	}
	return ok && text.Among(name, dataMethods) && s.value(object)
}
