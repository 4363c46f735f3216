package session_test

import (
	"reflect"
	"slices"
	"testing"

	"spotter/internal/session"
)

func toolEvent(name string, args ...string) session.Event {
	e := session.Event{Type: session.Tool, Call: session.Call{Name: name, Args: map[string]any{}}}
	for pair := range slices.Chunk(args, 2) {
		e.Args[pair[0]] = pair[1]
	}
	return e
}

func shellEvent(command string) session.Event { return toolEvent("bash", "command", command) }

func editedPart(file, before, after string) session.Change {
	return session.Change{Path: file, Op: session.Updated, Before: before, After: after, Fragment: true}
}

const codexPatch = `*** Begin Patch
*** Add File: new.go
+package a
*** Update File: a.go
@@ func f() {
-	old()
+	now()
 }
@@
+// end
*** Delete File: b.go
*** End Patch`

func TestStatedChanges(t *testing.T) {
	const unseen = "not shown by the call"
	patched := []session.Change{
		{Path: "new.go", Op: session.Created, After: "package a\n"},
		editedPart("a.go", "func f() {\n\told()\n}\n", "func f() {\n\tnow()\n}\n"),
		editedPart("a.go", "", "// end\n"),
		{Path: "b.go", Op: session.Deleted, Omitted: unseen},
	}
	denied := toolEvent("write", "file_path", "a", "content", "x")
	denied.Error = true
	for name, c := range map[string]struct {
		event session.Event
		want  []session.Change
	}{
		"edit":        {toolEvent("Edit", "file_path", "a", "old_string", "x", "new_string", "y"), []session.Change{editedPart("a", "x", "y")}},
		"env file":    {toolEvent("write", "file_path", "api/.env", "content", "x"), []session.Change{{Path: "api/.env", Op: session.Created, After: "x", Ignored: true}}},
		"insert":      {toolEvent("str_replace_editor", "command", "insert", "path", "a", "new_str", "y"), []session.Change{editedPart("a", "", "y")}},
		"patch":       {toolEvent("apply_patch", "patch", codexPatch), patched},
		"shell patch": {shellEvent("apply_patch <<'EOF'\n" + codexPatch + "\nEOF"), patched},
		"heredoc":     {shellEvent("cd src && cat > a <<'EOF'\nx\nEOF"), []session.Change{{Path: "src/a", Op: session.Created, After: "x\n"}}},
		"workdir":     {toolEvent("bash", "command", "echo x >> a", "workdir", "src"), []session.Change{editedPart("src/a", "", "x\n")}},
		"sed":         {shellEvent(`sed -i.bak -e 's|^a\.b|# &|' -e '/c/i d' f`), []session.Change{editedPart("f", "a.b", "# a.b"), editedPart("f", "c", "d\nc")}},
		"sed by line": {shellEvent("sed -i '' 3,4d f"), []session.Change{{Path: "f", Op: session.Updated, Omitted: unseen}}},
		"python":      {shellEvent("python3 - <<'EOF'\np = 'a.py'\ns = open(p).read().replace('x', \"y\\n\")\nopen(p, 'w').write(s)\nEOF"), []session.Change{editedPart("a.py", "x", "y\n")}},
		"git rm":      {shellEvent("git rm -f a"), []session.Change{{Path: "a", Op: session.Deleted, Omitted: unseen}}},
		"reading":     {shellEvent("sed -n 1p f"), nil},
		"denied":      {denied, nil},
	} {
		got := slices.DeleteFunc(c.event.StatedChanges(), func(c session.Change) bool { return c.Path == "f.bak" })
		if len(got)+len(c.want) > 0 && !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestTargets(t *testing.T) {
	for _, c := range []struct {
		event    session.Event
		paths    []string
		complete bool
	}{
		{toolEvent("apply_patch", "patch", codexPatch, "workdir", "/w"), []string{"/w/a.go", "/w/b.go", "/w/new.go"}, true},
		{toolEvent("str_replace_editor", "command", "view", "path", "a"), nil, true},
		{shellEvent("echo x > a; rm b"), []string{"a", "b"}, true},
		{shellEvent("make > log"), []string{"log"}, false},
		{toolEvent("write"), nil, false},
		{toolEvent("mcp__files__write", "file_path", "a"), nil, false},
	} {
		if paths, complete := c.event.Targets(); !slices.Equal(paths, c.paths) || complete != c.complete {
			t.Errorf("%v: got %q, %v", c.event.Call, paths, complete)
		}
	}
}

func FuzzStatedChanges(f *testing.F) {
	f.Add(codexPatch)
	f.Add(`sed -i '/a/,/b/{s/\(x\)/&\n/}' f; python -c "open('a.py').read().replace('', '''b''').write"`)
	f.Fuzz(func(t *testing.T, input string) {
		for _, e := range []session.Event{shellEvent(input), toolEvent("apply_patch", "patch", input)} {
			targets, _ := e.Targets()
			for _, change := range e.StatedChanges() {
				if !slices.Contains(targets, change.Path) {
					t.Errorf("%q is changed but is no target", change.Path)
				}
			}
		}
	})
}

func TestUnifiedDiffsAreRead(t *testing.T) {
	const diff = ` <<'EOF'
diff --git a/a.go b/a.go
--- a/a.go
+++ b/a.go
@@ -1,2 +1,2 @@ func f() {
-	old()
+	now()
 }
\ No newline at end of file
--- /dev/null
+++ b/new.go	2026-01-01
@@ -0,0 +1 @@
+package a
--- a/b.go
+++ /dev/null
@@ -1 +0,0 @@
-package b
EOF
  echo done`
	applied := []session.Change{
		editedPart("a.go", "func f() {\n\told()\n}\n", "func f() {\n\tnow()\n}\n"),
		{Path: "new.go", Op: session.Created, After: "package a\n"},
		{Path: "b.go", Op: session.Deleted, Omitted: "not shown by the call"},
	}
	for command, want := range map[string][]session.Change{"git apply": applied, "patch -p1": applied, "git apply --check": nil, "patch -R -p1": nil} {
		if got := shellEvent(command + diff).StatedChanges(); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", command, got, want)
		}
	}
}
