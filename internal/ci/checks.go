package ci

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"spotter/internal/text"
)

const (
	pageSize      = 100
	maxPages      = 10
	maxReplyBytes = 32 << 20
	// earlyFailure is how long a failed job waits for the rest of its workflow, which may allow the failure.
	earlyFailure = 3 * time.Minute
	// pushEvents start the workflows that judge a push. A scheduled one only happens to run on the same commit.
	pushEvents = "push pull_request pull_request_target merge_group workflow_dispatch workflow_run"
)

var errTooManyChecks = errors.New("too many checks")

// State is how a check, or all those of a commit, stand.
type State string

const (
	Unknown   State = ""
	Running   State = "running"
	Passed    State = "passed"
	Failed    State = "failed"
	Cancelled State = "cancelled" // or waiting for someone's approval
	NoChecks  State = "none"      // none ran
	NoAccess  State = "no-access"
)

// check is one job, or one status that another service has set.
type check struct {
	name       string
	state      State
	repository string
	job        int64  // its number, if GitHub Actions ran it
	summary    string // what it says of itself
}

// overall says "passed" only if something passed and nothing is open.
func overall(checks []check) State {
	for _, state := range []State{Failed, Running, Cancelled, Passed} {
		if len(inState(checks, state)) > 0 {
			return state
		}
	}
	return NoChecks
}

func inState(checks []check, state State) []check {
	return slices.DeleteFunc(slices.Clone(checks), func(c check) bool { return c.state != state })
}

func names(checks []check) (all []string) {
	for _, c := range checks {
		all = append(all, c.name)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// checksOf reads the latest result of each check of a commit or a branch.
func checksOf(ctx context.Context, api API, repository, ref string, now time.Time) (checks []check, _ error) {
	statuses, first, err := list(ctx, api, "repos/"+repository+"/commits/"+url.PathEscape(ref)+"/status?", "statuses")
	if err != nil {
		return nil, err
	}
	commit := url.PathEscape(first.Get("sha").Str)
	runs, _, err := list(ctx, api, "repos/"+repository+"/actions/runs?head_sha="+commit+"&", "workflow_runs")
	if err != nil && !errors.Is(err, ErrNotFound) && !errors.Is(err, ErrNoAccess) { // A server may have no Actions.
		return nil, err
	}
	jobs, _, err := list(ctx, api, "repos/"+repository+"/commits/"+commit+"/check-runs?filter=latest&", "check_runs")
	if err != nil {
		return nil, err
	}
	checks = jobChecks(runs, jobs, now)
	for _, s := range statuses {
		state := map[string]State{"success": Passed, "failure": Failed, "error": Failed}[s.Get("state").Str]
		checks = append(checks, check{name: s.Get("context").Str, state: cmp.Or(state, Running), summary: s.Get("description").Str})
	}
	for i := range checks {
		checks[i].repository, checks[i].name = repository, shown(checks[i].name)
	}
	return checks, nil
}

// jobChecks joins check runs with the workflow runs that they belong to.
func jobChecks(runs, jobs []gjson.Result, now time.Time) (checks []check) {
	ofSuite, current := map[int64]gjson.Result{}, map[int64]bool{}
	for _, run := range runs {
		ofSuite[run.Get("check_suite_id").Int()] = run
	}
	runs = newest(runs, "workflow_id", "event")
	runs = slices.DeleteFunc(runs, func(run gjson.Result) bool { return !text.Among(run.Get("event").Str, pushEvents) })
	for _, run := range runs {
		current[run.Get("check_suite_id").Int()] = true
	}
	explained := map[int64]bool{}
	for _, job := range newest(jobs, "check_suite.id", "name") {
		c := check{name: job.Get("name").Str, state: stateOf(job), summary: job.Get("output.title").Str + "\n" + job.Get("output.summary").Str}
		suite := job.Get("check_suite.id").Int()
		if run, ok := ofSuite[suite]; ok {
			if !current[suite] {
				continue
			}
			c.name, c.state = run.Get("name").Str+" / "+c.name, stateWithin(run, job, now)
		}
		if job.Get("app.slug").Str == "github-actions" {
			c.job = job.Get("id").Int()
		}
		explained[suite] = explained[suite] || c.state == Failed
		checks = append(checks, c)
	}
	// A workflow may have jobs that are yet to be made, or fail before it has any.
	for _, run := range runs {
		if !explained[run.Get("check_suite_id").Int()] {
			checks = append(checks, check{name: run.Get("name").Str, state: stateOf(run)})
		}
	}
	return checks
}

// stateWithin does not count a failure that the workflow allows, or that a rerun is about to replace.
func stateWithin(run, job gjson.Result, now time.Time) State {
	state, ended := stateOf(job), job.Get("completed_at").Time()
	switch whole := stateOf(run); {
	case state != Failed:
		return state
	case whole == Passed:
		return Passed
	case whole == Running && (now.Sub(ended) < earlyFailure || ended.Before(run.Get("run_started_at").Time())):
		return Running
	}
	return Failed
}

func stateOf(run gjson.Result) State {
	if run.Get("status").Str != "completed" {
		return Running
	}
	switch run.Get("conclusion").Str {
	case "success":
		return Passed
	case "failure", "timed_out", "startup_failure":
		return Failed
	case "skipped", "neutral":
		return NoChecks
	}
	return Cancelled
}

// newest keeps, of the items that agree in two fields, the one with the highest id.
func newest(items []gjson.Result, a, b string) []gjson.Result {
	slices.SortStableFunc(items, func(x, y gjson.Result) int { return cmp.Compare(y.Get("id").Int(), x.Get("id").Int()) })
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(items, func(item gjson.Result) bool {
		key := [2]string{item.Get(a).Raw, item.Get(b).Raw}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// list reads every page. It counts them itself, so no reply can send gh to another address.
func list(ctx context.Context, api API, query, field string) (items []gjson.Result, first gjson.Result, _ error) {
	for number := 1; number <= maxPages; number++ {
		page, err := get(ctx, api, fmt.Sprintf("%sper_page=%d&page=%d", query, pageSize, number))
		if err != nil {
			return nil, first, err
		}
		if number == 1 {
			first = page
		}
		more := page.Get(field).Array()
		if items = append(items, more...); len(more) == 0 || len(items) >= int(page.Get("total_count").Int()) {
			return items, first, nil
		}
	}
	return nil, first, errTooManyChecks
}

func get(ctx context.Context, api API, path string) (gjson.Result, error) {
	var reply json.RawMessage
	err := api.Get(ctx, path, func(body io.Reader) error { return json.NewDecoder(io.LimitReader(body, maxReplyBytes)).Decode(&reply) })
	return gjson.ParseBytes(reply), err
}
