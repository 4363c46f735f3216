package cli_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"spotter/internal/cli"
	"spotter/internal/engine"
	"spotter/internal/model/direct"
	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/store"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"spotter": func() { os.Exit(cli.Main()) }})
}

// Each script's home is $WORK/home, and $PROVIDER is a scripted model's address.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			provider := httptest.NewServer(scriptedProvider(env.WorkDir))
			env.Defer(provider.Close)
			env.Setenv("PROVIDER", provider.URL)
			for _, name := range []string{"HOME", "USERPROFILE"} {
				env.Setenv(name, filepath.Join(env.WorkDir, "home"))
			}
			return os.MkdirAll(filepath.Join(env.WorkDir, "home"), 0o700)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "watch": watch, "await": await},
	})
}

// scriptedProvider saves each request as $WORK/request.json and request.path,
// and answers with $WORK/verdict.json. With no verdict, it never answers.
func scriptedProvider(work string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		_ = store.Write(filepath.Join(work, "request.path"), []byte(r.URL.Path))
		_ = store.Write(filepath.Join(work, "request.json"), request)
		verdict, err := os.ReadFile(filepath.Join(work, "verdict.json"))
		if err != nil {
			<-r.Context().Done()
			return
		}
		content, _ := json.Marshal(string(verdict))
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"choices":[{"finish_reason":"stop","message":{"role":"assistant","content":%s}}],"usage":{"prompt_tokens":100,"completion_tokens":7}}`, content)
	}
}

// exits CODE COMMAND... runs a command and wants that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if failed, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
		code = failed.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// await FILE waits until the file exists.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for range 3000 {
		if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	ts.Fatalf("%s never came", args[0])
}

// watch ID FILE plays a plain session through the engine, as a headless host would.
func watch(ts *testscript.TestScript, _ bool, args []string) {
	user := ts.Getenv("HOME")
	home := store.Home{User: user, Dsh: filepath.Join(user, ".dsh"), Spotter: filepath.Join(user, ".dsh", "spotter")}
	host := &headless{ts: ts}
	host.engine = engine.New(engine.Config{Home: home, Models: direct.New, Host: host, Settings: func() settings.Resolved { return settings.Load(home, settings.Rows{}) }})
	s := host.engine.Session(session.Info{ID: args[0], Host: "dsh", Workspace: ts.MkAbs(".")})
	events, err := session.ReadPlain(args[1], strings.NewReader(ts.ReadFile(args[1])))
	ts.Check(err)
	for _, e := range events {
		switch e.Type {
		case session.User:
			err = s.Prompt(engine.UserMessage{Text: e.Text})
		case session.Tool:
			if e.Name == "grill_start" {
				arguments, _ := json.Marshal(e.Args)
				_, err = s.RunTool(context.Background(), e.Name, arguments, nil)
			} else {
				err = s.AfterTool(e)
			}
		case session.Assistant:
			err = s.Say(e.Text)
		case session.End:
			_, err = s.Stop(context.Background())
		}
		ts.Check(err)
	}
	host.work.Wait()
}

type headless struct {
	ts     *testscript.TestScript
	engine *engine.Engine
	work   sync.WaitGroup
}

func (h *headless) Nudge(session.Info) {}

func (h *headless) Schedule(info session.Info) {
	h.work.Go(func() {
		if err := h.engine.Session(info).Work(context.Background()); err != nil {
			h.ts.Logf("work: %v", err)
		}
	})
}
