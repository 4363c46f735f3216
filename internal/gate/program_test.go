package gate_test

import (
	"strings"
	"testing"

	"spotter/internal/gate"
	"spotter/internal/session"
	"spotter/internal/settings"
)

func runCode(code string) session.Call {
	return session.Call{Name: "run_code", Args: map[string]any{"code": code}}
}

var toolPrograms = []string{
	`return await tools.grill_confirm({goal: "Fix the cart", scope: ["cart.go"], confirmed: false})`,
	`const r = await tools["my-tool"]({}); console.log(JSON.stringify(r, null, 2)); // import("fs")`,
	"const [a, {lines}] = await Promise.all(['a', 'b'].map(path => tools.read({file_path: `src/${path}`, path})));\nreturn {a, n: lines.length}",
	`try { await tools.write({file_path: "f"}) } catch (e) { return e.message } finally { console.log(1) }`,
	`let out = ""; for (const m of (await tools.grep({pattern: "x"})).matches ?? []) { if (m.line > 1) out += m?.path; else continue } return out.split(/\n/)[0]`,
	`const r = await tools.glob({...{pattern: "*"}}); return r.paths.filter(Boolean).length ? r : undefined`,
	`var found = await tools.grep({pattern: "x"}); for (var m of found.matches) inspect(m.path)`,
}

func TestProgramsThatOnlyCallToolsPass(t *testing.T) {
	for _, code := range toolPrograms {
		if got := gate.Classify(runCode(code), settings.Clarify{ChangeTools: []string{"*"}}); got.Change {
			t.Errorf("%s: got %+v", code, got)
		}
	}
}

func TestOtherProgramsAreHeld(t *testing.T) {
	for _, code := range []string{
		`(await import("node:fs")).writeFileSync("f", "")`,
		`import fs from "node:fs"`,
		`require("fs")`,
		`process.getBuiltinModule("fs")`,
		`eval("1")`,
		`["1"].map(eval)`,
		`new Function("1")()`,
		`return this`,
		`return globalThis`,
		`return arguments`,
		`return {process}`,
		`return {[process.exit()]: 1}`,
		`return {get a() { return 1 }}`,
		`const t = tools`,
		`tools.read.constructor("1")()`,
		`["1"].map("".at.constructor)`,
		`["1"].map("".at["constructor"])`,
		`["1"].map("".at.\u0063onstructor)`,
		`["1"].map("".at["\x63onstructor"])`,
		`const k = "constructor"; ["1"].map("".at[k])`,
		`const {constructor} = "".at`,
		`const {"constructor": f} = "".at`,
		`const {["constr" + "uctor"]: f} = "".at`,
		`const [f = eval] = []`,
		`"".__proto__`,
		`{ const eval1 = 1 } eval1`,
		`[1].map(process => 1); process`,
		`try {} catch (process) {} process`,
		`for (const process of []) {} process`,
		`inspect(earlier)`,
		`var earlier; [1].map(earlier)`,
		`var earlier = earlier; [1].map(earlier)`,
		`var {earlier = earlier} = {}; [1].map(earlier)`,
		`var {f = earlier, ...earlier} = {}; [1].map(f)`,
		`if (0) var earlier = 1; [1].map(earlier)`,
		`Object.getPrototypeOf(async () => {})`,
		`[].map.x = 1`,
		"tools.read`x`",
		"`${process.exit()}`",
		`const f = 1, T = 1; f<T>(1)`,
		`const x: number = 1`,
		`}); process.exit(); (async () => {`,
		strings.Repeat("[", 100_000),
		"return '" + strings.Repeat("a", 256<<10) + "'",
	} {
		if !gate.Classify(runCode(code), settings.Clarify{}).Change {
			t.Errorf("%.80s passes", code)
		}
	}
}

func TestDenialShowsAProgramThatPasses(t *testing.T) {
	_, example, _ := strings.Cut(gate.Classify(runCode("process.exit()"), settings.Clarify{}).Why.EN, "as in: ")
	if got := gate.Classify(runCode(example), settings.Clarify{}); got.Change {
		t.Errorf("%q is held", example)
	}
	if strings.Contains(example, "return") {
		t.Errorf("%q fails on hosts that allow no top-level return", example)
	}
}

func FuzzProgram(f *testing.F) {
	for _, code := range toolPrograms {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		if !gate.Classify(runCode(`import("node:fs");`+code), settings.Clarify{}).Change {
			t.Error("an import passes")
		}
		gate.Classify(runCode(code), settings.Clarify{}) // It must not panic.
	})
}
