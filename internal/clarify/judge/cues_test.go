package judge_test

import (
	"testing"
	"testing/fstest"

	"spotter/internal/clarify/judge"
)

func TestForbidsChanges(t *testing.T) {
	for _, message := range []string{
		"Do not edit anything. Why does the import fail?",
		"explain the cache, don’t change any files",
		"Look at the parser and tell me what is wrong, but do NOT modify anything",
		"review this without making any changes",
		"can you look into the timeout without changing anything?",
		"What would you do about the retries? No changes yet.",
		"Read-only please: where is the token stored",
		"make a plan for the migration. don't implement it yet",
		"find the cause and don't fix it yet",
		"don't edit or write any files just tell me",
		"Don't touch anything until I say so",
		"看看为什么会超时，先别改",
		"不要修改任何文件，告诉我原因就行",
		"分析一下这个模块，暂时不要动代码",
	} {
		if !judge.ForbidsChanges(message) {
			t.Errorf("missed %q", message)
		}
	}
	for _, message := range []string{
		"fix the header, don't change anything else",
		"Don't touch anything in vendor/",
		"don't change any files except README.md",
		"add comments without changing any code",
		"Update the docs. Don't change the code.",
		"if the tests pass, don't change anything",
		"the dry run should list them without changing anything",
		"these buttons don't change anything",
		"make the field read only",
		"git status says: no changes",
		"no changes show up after I save",
		`the tooltip reads "do not edit anything"`,
		"```\n// DO NOT EDIT\n```\nwho generates this?",
		"don't fix it, it's intended",
		"don't commit yet",
		"no changes?",
		"只改样式，其他的不要修改代码",
		"不要修改测试",
		"这个功能不用改代码就能配置吗",
	} {
		if judge.ForbidsChanges(message) {
			t.Errorf("fired on %q", message)
		}
	}
}

func TestAnnouncesTask(t *testing.T) {
	for message, want := range map[string]string{
		"Forget that. Add a payment system":   "Add a payment system",
		"ok, new task: speed up the importer": "speed up the importer",
		"算了，给订单页加个导出":                         "给订单页加个导出",
		"never mind, keep it as it is":        "",
		"forget that flag, use the config":    "",
		"next task":                           "",
		"something else is wrong, look again": "",
	} {
		if task, ok := judge.AnnouncesTask(message); ok != (want != "") || ok && task != want {
			t.Errorf("%q: %q, %v", message, task, ok)
		}
	}
}

func TestUnrelated(t *testing.T) {
	const work = "Goal: align the login form\nPaths: src/LoginForm.css\n目标：对齐登录表单"
	for message, want := range map[string]bool{
		"add a CSV export to the orders table":   true,
		"rename parseDate to readDate in cli.go": true,
		"给订单列表加上导出功能":                            true,
		"add a border to the login button":       false,
		"add a border to the submit button too":  false,
		"commit the changes and push":            false,
		"fix the failing snapshot tests":         false,
		"登录按钮加上边框":                               false,
	} {
		if got := judge.Unrelated(message, work); got != want {
			t.Errorf("%q: %v", message, got)
		}
	}
}

func TestWorkspaceFacts(t *testing.T) {
	score := func(message string, files fstest.MapFS) float64 {
		return judge.Judge(message, judge.Options{Workspace: files}).Score
	}
	file := &fstest.MapFile{Data: []byte("x")}
	const fromDocument = "build a booking system like in call.md"
	if with, without := score(fromDocument, fstest.MapFS{"call.md": file}), score(fromDocument, fstest.MapFS{"a.go": file}); with >= 0.5 || without < 0.5 {
		t.Errorf("%.2f with the document, %.2f without", with, without)
	}
	const project = "write a script that syncs my contacts"
	if empty, filled := score(project, fstest.MapFS{".git/HEAD": file}), score(project, fstest.MapFS{"a.go": file}); empty <= filled {
		t.Errorf("%.2f in an empty folder, %.2f in another", empty, filled)
	}
}
