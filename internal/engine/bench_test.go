package engine_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"spotter/internal/engine"
	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/store"
)

type idleHost struct{}

func (idleHost) Schedule(session.Info) {}
func (idleHost) Nudge(session.Info)    {}

// BenchmarkStep is what one step of an agent costs the engine, for profiling.
func BenchmarkStep(b *testing.B) {
	dir := b.TempDir()
	home := store.Home{User: dir, Dsh: dir, Spotter: filepath.Join(dir, "spotter")}
	info := session.Info{ID: "s", Workspace: filepath.Join(dir, "work"), Attended: true, CanWake: true}
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	put := func(path, content string) {
		path = filepath.Join(info.Workspace, path)
		must(os.MkdirAll(filepath.Dir(path), 0o755))
		must(os.WriteFile(path, []byte(content), 0o644))
	}
	for i := range 1000 {
		put(fmt.Sprintf("src/%d/%d.go", i%50, i), fmt.Sprintln("package p //", i))
	}
	must(exec.Command("git", "-C", info.Workspace, "init").Run())
	must(exec.Command("git", "-C", info.Workspace, "add", ".").Run())
	e := engine.New(engine.Config{Home: home, Host: idleHost{}, Settings: func() settings.Resolved { return settings.Load(home, settings.Rows{}) }})
	must(e.Session(info).Prompt(engine.UserMessage{Text: clearTask}))

	for name, event := range map[string]session.Event{
		"read":   bashEvent("cat src/1/1.go", "package p", 0),
		"write":  writeEvent("new.txt", "text"),
		"script": bashEvent("./generate", "done", 0),
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				event.ID, event.Output = fmt.Sprint(i), fmt.Sprint("output ", i)
				_, err := e.Session(info).Step()
				must(err)
				_, err = e.Session(info).BeforeTool(b.Context(), event.Call, nil)
				must(err)
				if name != "read" {
					put("new.txt", fmt.Sprintln("text", i))
				}
				must(e.Session(info).AfterTool(event))
			}
		})
	}
}
