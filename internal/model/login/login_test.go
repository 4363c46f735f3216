//go:build unix

// Shell scripts imitate the programs here. e2e/hooks/login.test.mjs runs the real ones.
package login_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"spotter/internal/model"
	"spotter/internal/model/login"
)

// user has a home with a folder for programs on the PATH, and works in a project.
type user struct{ home, bin, project string }

func newUser(t *testing.T) user {
	home, _ := filepath.EvalSymlinks(t.TempDir())
	u := user{home, filepath.Join(home, "bin"), filepath.Join(home, "project")}
	script(t, filepath.Join(u.project, ".git", "HEAD"), "")
	t.Setenv("HOME", home)
	t.Setenv("SPOTTER_HOME", filepath.Join(home, "spotter"))
	t.Setenv("PATH", u.bin)
	t.Chdir(home)
	return u
}

func script(t *testing.T, path, body string) string {
	os.MkdirAll(filepath.Dir(path), 0o700)
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestProjectCannotSupplyTheProgram(t *testing.T) {
	u := newUser(t)
	inProject := script(t, filepath.Join(u.project, "tools", "claude"), "")
	ofPackages := script(t, filepath.Join(u.home, "node_modules", ".bin", "claude"), "")
	script(t, filepath.Join(u.home, "claude"), "")
	linked := filepath.Join(u.home, "linked")
	os.Mkdir(linked, 0o700)
	os.Symlink(inProject, filepath.Join(linked, "claude"))
	t.Setenv("PATH", strings.Join([]string{filepath.Dir(inProject), filepath.Dir(ofPackages), linked, ".", "", "project/tools", u.bin}, ":"))

	program := login.Named("claude", "", filepath.Join(u.project, "src"))
	if path, err := program.Path(); err == nil {
		t.Errorf("it would run %s", path)
	}
	own := script(t, filepath.Join(u.bin, "claude"), "")
	recorded := script(t, filepath.Join(u.home, "elsewhere", "claude"), "")
	for setting, want := range map[string]string{"": own, recorded: recorded, recorded + "-gone": own} {
		if path, err := login.Named("claude", setting, u.project).Path(); path != want {
			t.Errorf("with %q: %s, %v", setting, path, err)
		}
	}
}

func ask(t *testing.T, u user, name, body string, request model.Request) (model.Reply, *model.Error) {
	script(t, filepath.Join(u.bin, name), `[ "$1" = mcp ] && echo '[]' && exit; `+body)
	program := login.Named(name, "", u.project)
	if request.Model == "" {
		request.Model = program.Models[0]
	}
	return program.Complete(t.Context(), request)
}

func TestLoginGoesToNoGatewayThatHadAKey(t *testing.T) {
	u := newUser(t)
	t.Setenv("PATH", u.project+":"+u.bin)
	t.Setenv("ANTHROPIC_BASE_URL", "https://gateway.invalid")
	t.Setenv("ANTHROPIC_API_KEY", "made-up")
	t.Setenv("NODE_OPTIONS", "--require ./planted.js")
	reply, _ := ask(t, u, "claude", `echo "{\"type\":\"result\",\"result\":\"$ANTHROPIC_BASE_URL$ANTHROPIC_API_KEY$NODE_OPTIONS|$PATH|$PWD\"}"`, model.Request{})
	if want := "|" + u.bin + "|" + filepath.Join(u.home, "spotter", "reviewer"); reply.Message.Text != want {
		t.Errorf("got %s, want %s", reply.Message.Text, want)
	}
}

func TestFailures(t *testing.T) {
	u := newUser(t)
	for _, c := range []struct {
		program, body string
		request       model.Request
		code          model.Code
		says          string
	}{
		{"claude", `echo '{"type":"result","is_error":true,"result":"Not logged in"}'; exit 1`, model.Request{}, model.Auth, "Not logged"},
		{"claude", `echo '{"type":"result","is_error":true,"api_error_status":429,"result":"You hit your weekly limit"}'`, model.Request{}, model.Quota, "weekly"},
		{"claude", `echo "error: unknown option '--safe-mode'" >&2; exit 1`, model.Request{}, model.InvalidRequest, "--safe-mode"},
		{"claude", `exec /bin/sleep 60`, model.Request{Silence: 50 * time.Millisecond}, model.Timeout, "50ms"},
		{"claude", ``, model.Request{Route: model.Route{Model: "--dangerously-skip-permissions"}}, model.InvalidRequest, "no name"},
		{"codex", `echo '{"type":"turn.failed","error":{"message":"You have hit your usage limit."}}'`, model.Request{}, model.Quota, "usage"},
		{"codex", `echo '{"type":"item.completed","item":{"type":"agent_message","text":"{}"}}'`, model.Request{}, model.StreamClosed, "no result"},
	} {
		if _, failure := ask(t, u, c.program, c.body, c.request); failure == nil || failure.Code != c.code || !strings.Contains(failure.Message, c.says) {
			t.Errorf("%s\ngave %v", c.body, failure)
		}
	}
	if left, _ := os.ReadDir(filepath.Join(u.home, "spotter", "reviewer")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestCodexUsageIsCountedOnce(t *testing.T) {
	u := newUser(t)
	const body = `case "$*" in *"resume abc"*) n=250;; *) n=100;; esac
echo '{"type":"thread.started","thread_id":"abc"}'
echo "{\"type\":\"turn.completed\",\"usage\":{\"input_tokens\":$n}}"`
	request := model.Request{CacheKey: "history"}
	for _, want := range []int{100, 150} {
		reply, failure := ask(t, u, "codex", body, request)
		if failure != nil || reply.Usage.Uncached != want {
			t.Errorf("%+v, %v", reply, failure)
		}
		request.Messages = append(request.Messages, model.Message{Role: model.Assistant, Native: reply.Message.Native})
	}
}

func TestABrokenProgramIsNotCalledLoggedOut(t *testing.T) {
	u := newUser(t)
	for body, want := range map[string]string{
		`[ "$1" = --version ]`:                     "not logged in",
		`echo "its binary is missing" >&2; exit 1`: "its binary is missing",
	} {
		script(t, filepath.Join(u.bin, "claude"), body)
		if err := login.Named("claude", "", u.project).Check(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
