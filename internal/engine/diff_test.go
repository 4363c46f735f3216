package engine_test

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"spotter/internal/engine"
	"spotter/internal/model"
	"spotter/internal/session"
	"spotter/internal/settings"
	"spotter/internal/store"
)

// partReviewer answers each request with what a function makes of its text.
type partReviewer func(input string) (model.Message, error)

func (partReviewer) Catalog(context.Context) ([]model.Provider, error) {
	return []model.Provider{{ID: "local", Models: []model.Info{{ID: "m"}}}}, nil
}

func (answer partReviewer) Complete(_ context.Context, request model.Request) (model.Reply, error) {
	message, err := answer(request.Messages[len(request.Messages)-1].Text)
	return model.Reply{Message: message}, err
}

var nothingFound = model.Message{Text: `{"notes":[]}`}

func reviewDiff(t *testing.T, diff engine.Diff, answer partReviewer) engine.Report {
	t.Helper()
	user := t.TempDir()
	home := store.Home{User: user, Dsh: filepath.Join(user, "dsh"), Spotter: filepath.Join(user, "spotter")}
	values := settings.Load(home, settings.Rows{})
	values.Advisors.Provider, diff.Root = "local", t.TempDir()
	report, err := engine.New(engine.Config{
		Home: home, Settings: func() settings.Resolved { return values }, Models: func(settings.Values) model.Client { return answer },
	}).ReviewDiff(t.Context(), diff)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// newFiles returns files of some thousands of characters, named f0, f1 and so on.
func newFiles(thousands ...int) (changes []session.Change) {
	for i, size := range thousands {
		body := strings.Repeat(strings.Repeat("word ", 19)+"end\n", size*10)
		changes = append(changes, session.Change{Path: fmt.Sprint("f", i), Op: session.Created, After: fmt.Sprintf("first of %d.\n%slast of %d.\n", i, body, i)})
	}
	return changes
}

func TestADiffsFilesStayWholeAndItsPartsRunSideBySide(t *testing.T) {
	var mu sync.Mutex
	var inputs []string
	together, lastDone := make(chan struct{}), 0
	diff := engine.Diff{Changes: newFiles(5, 9, 40, 7, 2), Progress: func(done, _ int) { lastDone = done }}
	report := reviewDiff(t, diff, func(input string) (model.Message, error) {
		mu.Lock()
		if inputs = append(inputs, input); len(inputs) == 3 {
			close(together)
		}
		mu.Unlock()
		select {
		case <-together:
		case <-time.After(time.Minute):
			t.Error("a part waited for another")
		}
		return nothingFound, nil
	})
	if len(inputs) != 3 || lastDone != 3 || report.Unreviewed != nil {
		t.Errorf("%d requests, %d parts done, unreviewed: %v", len(inputs), lastDone, report.Unreviewed)
	}
	for i := range diff.Changes {
		if !slices.ContainsFunc(inputs, func(input string) bool {
			return strings.Contains(input, fmt.Sprintf("first of %d.", i)) && strings.Contains(input, fmt.Sprintf("last of %d.", i))
		}) {
			t.Errorf("no request has all of f%d", i)
		}
	}
}

func TestADiffNamesTheFilesThatGotNoVerdict(t *testing.T) {
	for name, c := range map[string]struct {
		sizes []int
		want  []string
	}{
		"a part fails":     {[]int{20, 20, 20}, []string{"f1"}},
		"past the budget":  {slices.Repeat([]int{31}, 22), []string{"f20", "f21"}},
		"a file too large": {[]int{210}, []string{"f0"}},
	} {
		report := reviewDiff(t, engine.Diff{Changes: newFiles(c.sizes...)}, func(input string) (model.Message, error) {
			if len(c.sizes) == 3 && strings.Contains(input, "first of 1.") {
				return model.Message{Text: "no verdict"}, &model.Error{Code: model.InvalidRequest}
			}
			return nothingFound, nil
		})
		if unseen := report.Coverage.Unseen; report.Unreviewed == nil || len(unseen) != 1 || !slices.Equal(unseen[0].Paths, c.want) {
			t.Errorf("%s: unreviewed %v, unseen %v", name, report.Unreviewed, unseen)
		}
	}
}

func TestAModelWithASmallWindowReadsADiffInPages(t *testing.T) {
	seen := ""
	report := reviewDiff(t, engine.Diff{Changes: newFiles(40)}, func(input string) (model.Message, error) {
		if len(input) > 13_000 {
			return model.Message{}, &model.Error{Code: model.ContextFull}
		}
		seen += input
		return nothingFound, nil
	})
	if report.Unreviewed != nil || strings.Count(seen, "end\n") != 400 {
		t.Errorf("unreviewed %v, %d lines seen", report.Unreviewed, strings.Count(seen, "end\n"))
	}
}

func TestALargeLockFileIsNamedAndNotUnreviewed(t *testing.T) {
	changes := newFiles(1, 300)
	changes[1].Path = "web/package-lock.json"
	report := reviewDiff(t, engine.Diff{Changes: changes}, func(input string) (model.Message, error) {
		if !strings.Contains(input, changes[1].Path) || strings.Contains(input, "first of 1.") {
			t.Errorf("the request is %.2000s", input)
		}
		return nothingFound, nil
	})
	if report.Unreviewed != nil || !slices.Equal(report.LockFiles, []string{changes[1].Path}) {
		t.Errorf("unreviewed %v, lock files %v", report.Unreviewed, report.LockFiles)
	}
}

type otherCommit struct{ engine.DiffFiles }

func (otherCommit) Run(context.Context, string, string) (string, error) {
	return "in the other commit", nil
}

func TestToolsReadTheDiffsOwnFiles(t *testing.T) {
	read := false
	reviewDiff(t, engine.Diff{Changes: newFiles(1), Files: otherCommit{}}, func(input string) (model.Message, error) {
		if strings.Contains(input, "first of 0.") {
			return model.Message{Calls: []model.ToolCall{{ID: "1", Name: "read", Arguments: `{"path":"a"}`}}}, nil
		}
		read = input == "in the other commit"
		return nothingFound, nil
	})
	if !read {
		t.Error("the tool read the work tree")
	}
}
