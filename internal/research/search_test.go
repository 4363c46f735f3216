package research_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"spotter/internal/research"
	"spotter/internal/text"
)

type routes = map[string]http.HandlerFunc

var fakeToken = "ghp_" + "9f8Ke2LmQ7xZ" + "r4TbV1nYc6Hd" + "0WsJ3uAo5PgE"

func search(t *testing.T, keywords ...string) research.Result {
	return research.Search(t.Context(), keywords, "quick")
}

func wantOutcome(t *testing.T, r research.Result, status string, codes ...string) {
	t.Helper()
	var got []string
	for _, issue := range r.Issues {
		got = append(got, issue.Code)
	}
	if r.Status != status || !cmp.Equal(got, codes) {
		t.Fatalf("got %s %+v, want %s %v", r.Status, r.Issues, status, codes)
	}
}

func thrice(code string) []string { return []string{code, code, code} }

func TestSearchDescribesEachCandidate(t *testing.T) {
	github := startGitHub(t, nil)
	r := search(t, "job queue", "go")
	wantOutcome(t, r, "ok")
	if n := len(github.seen()); n != 7 || len(r.Repositories) != 3 || !strings.Contains(r.Notice, "untrusted") {
		t.Fatalf("%d requests: %+v", n, r)
	}
	if got := github.seen()[0].URL.RawQuery; got != "q=job+queue+go&per_page=3&sort=stars&order=desc" {
		t.Error(got)
	}
	queue, odd, bare := r.Repositories[0], r.Repositories[1], r.Repositories[2]
	for i, kind := range []string{"metadata", "license", "readme", "releases"} {
		if e := bare.Evidence[i]; e.Kind != kind || e.Status != "verified" || !strings.HasPrefix(e.URL, github.URL) {
			t.Errorf("%+v", e)
		}
	}
	queue.Evidence, queue.CheckedAt = nil, time.Time{}
	got, _ := json.Marshal(queue)
	want := `{"fullName":"acme/queue","url":"` + github.URL + `/acme/queue","checkedAt":"0001-01-01T00:00:00Z","description":"A queue",` +
		`"stars":900,"archived":true,"pushedAt":"2026-05-01T10:00:00Z","license":{"spdxId":"MIT","compatibility":"not-assessed"},` +
		`"readme":{"text":"# queue","trust":"external-untrusted","truncated":false},` +
		`"releases":[{"tag":"v9","publishedAt":"2026-04-01T00:00:00Z"}],"evidence":null}`
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(diff)
	}
	if odd.License.SPDXID != "unknown" || bare.License.SPDXID != "unknown" || bare.Readme != nil || len(bare.Releases) != 0 {
		t.Errorf("%+v\n%+v", odd, bare)
	}
}

func TestLongAnswersAreCutNotDropped(t *testing.T) {
	readme := strings.Repeat("文", 2980) + " " + fakeToken + " " + strings.Repeat("字", 2<<20)
	startGitHub(t, routes{readmeRoute: answer(200, readme)})
	for depth, want := range map[string]struct{ chars, releases int }{"quick": {3000, 1}, "deep": {12_000, 3}} {
		r := research.Search(t.Context(), []string{"queue"}, depth)
		wantOutcome(t, r, "ok")
		repo := r.Repositories[0]
		if text.Len(repo.Readme.Text) != want.chars || !repo.Readme.Truncated || len(repo.Releases) != want.releases {
			t.Errorf("%s: %d characters, %d releases", depth, text.Len(repo.Readme.Text), len(repo.Releases))
		}
		if strings.Contains(repo.Readme.Text, fakeToken[:12]) {
			t.Errorf("%s: part of a key is shown", depth)
		}
	}
}

func TestHugeReleaseListKeepsItsStart(t *testing.T) {
	startGitHub(t, routes{releasesRoute: answer(200, `[{"tag_name": "next", "draft": true}, {"tag_name": "v2"}, {"body": "`+strings.Repeat("x", 5<<20)+`"}]`)})
	r := research.Search(t.Context(), []string{"queue"}, "deep")
	wantOutcome(t, r, "partial", thrice("too-large")...)
	if got := r.Repositories[0].Releases; len(got) != 1 || got[0].Tag != "v2" {
		t.Errorf("%+v", got)
	}
}

func TestDetailsAreFetchedSideBySideAndCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var waiting atomic.Int32
	hang := func(_ http.ResponseWriter, r *http.Request) {
		if waiting.Add(1) == 6 {
			cancel()
		}
		<-r.Context().Done()
	}
	startGitHub(t, routes{readmeRoute: hang, releasesRoute: hang})
	r := research.Search(ctx, []string{"queue"}, "quick")
	wantOutcome(t, r, "partial", append(thrice("timeout"), thrice("timeout")...)...)
	if r.Issues[0].Message != context.Canceled.Error() {
		t.Errorf("the six requests never ran together: %+v", r.Issues[0])
	}
}

func TestFailedSearch(t *testing.T) {
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		status  string
		codes   []string
	}{
		"no hits":      {answer(200, `{"items": []}`), "ok", nil},
		"private":      {answer(200, `{"items": [{"full_name": "acme/inner", "private": true}]}`), "ok", nil},
		"incomplete":   {answer(200, `{"incomplete_results": true, "items": []}`), "unavailable", []string{"timeout"}},
		"down":         {answer(503, `{"message": "Service Unavailable"}`), "unavailable", []string{"http"}},
		"forbidden":    {answer(403, `{"message": "Forbidden"}`), "unavailable", []string{"http"}},
		"portal":       {answer(200, `<html>`), "unavailable", []string{"invalid-response"}},
		"other shape":  {answer(200, `{}`), "unavailable", []string{"invalid-response"}},
		"unsafe names": {answer(200, `{"items": [{"full_name": "../user"}, {"full_name": "a/b?c"}, null]}`), "unavailable", thrice("invalid-response")},
		"dropped":      {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "unavailable", []string{"network"}},
	} {
		t.Run(name, func(t *testing.T) {
			github := startGitHub(t, routes{searchRoute: c.handler})
			r := search(t, "queue")
			wantOutcome(t, r, c.status, c.codes...)
			if len(github.seen()) != 1 || len(r.Repositories) != 0 {
				t.Errorf("%d requests: %+v", len(github.seen()), r)
			}
		})
	}
}

func spent() http.HandlerFunc {
	return answer(403, `{"message": "API rate limit exceeded"}`,
		"X-RateLimit-Limit", "60", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", fmt.Sprint(time.Now().Unix()+600))
}

func TestRateLimitStopsFurtherRequests(t *testing.T) {
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		seconds int
	}{
		"primary":   {spent(), 600},
		"secondary": {answer(403, `{}`, "Retry-After", "120"), 120},
		"bare":      {answer(429, ``), 60},
	} {
		t.Run(name, func(t *testing.T) {
			github := startGitHub(t, routes{searchRoute: c.handler})
			for range 2 {
				r := search(t, "queue")
				wantOutcome(t, r, "unavailable", "rate-limit")
				if wait := r.Issues[0].RetryAfter; wait > c.seconds || wait < c.seconds-30 {
					t.Errorf("retry after %d", wait)
				}
			}
			if n := len(github.seen()); n != 1 {
				t.Errorf("%d requests", n)
			}
		})
	}
}

func TestSearchStillWorksWhenTheOtherLimitIsSpent(t *testing.T) {
	github := startGitHub(t, routes{readmeRoute: spent(), releasesRoute: spent()})
	search(t, "queue")
	before := len(github.seen())
	r := search(t, "queue")
	wantOutcome(t, r, "partial", append(thrice("rate-limit"), thrice("rate-limit")...)...)
	if n := len(github.seen()) - before; n != 1 || r.Repositories[0].License.SPDXID != "MIT" {
		t.Errorf("%d requests: %+v", n, r)
	}
}

func TestTokenStaysWithGitHub(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a redirect left the host") }))
	defer other.Close()
	github := startGitHub(t, routes{
		readmeRoute:                    answer(302, "", "Location", other.URL),
		"GET /repos/acme/queue/readme": answer(301, "", "Location", "../../../repositories/7/readme"),
		"GET /repositories/7/readme":   answer(200, "renamed"),
	})
	t.Setenv("GH_TOKEN", fakeToken+"\n")
	r := search(t, "queue")
	wantOutcome(t, r, "partial", "http", "http")
	for _, request := range github.seen() {
		if request.Header.Get("Authorization") != "Bearer "+fakeToken {
			t.Errorf("%s has no token", request.URL)
		}
	}
	if q := github.seen()[0].URL.Query().Get("q"); q != "queue is:public" || r.Repositories[0].Readme.Text != "renamed" {
		t.Errorf("%q: %+v", q, r.Repositories[0])
	}
}

func TestKeywordsAreOnlyWords(t *testing.T) {
	github := startGitHub(t, nil)
	long := strings.Repeat("x", 99)
	for want, keywords := range map[string][]string{
		"c++ c# node.js 任务队列":          {"c++", "c#", "node.js", "任务队列"},
		"queue user me is private org": {"queue", "user:me", "is：private", "@org"},
		"a b c d sort x":               {`"a" OR (b)`, "NOT -c", "d&sort=x"},
		long + " " + long:              {long, long, long},
	} {
		before := len(github.seen())
		r := search(t, keywords...)
		if got := github.seen()[before].URL.Query().Get("q"); got != want || r.Query != want {
			t.Errorf("sent %q, want %q", got, want)
		}
	}
}

func TestBadKeywordsSendNothing(t *testing.T) {
	github := startGitHub(t, nil)
	t.Setenv("GITHUB_TOKEN", "plainlooking")
	long := strings.Repeat("x", 100)
	for _, keywords := range [][]string{
		nil, {" "}, {":::"}, {long + "x"}, {long, long, long, long}, strings.Split("abcdefghijklm", ""),
		{"queue", fakeToken}, {"postgres://app:" + "Zx81kQp0vB" + "@db.internal/app"}, {"plainlooking"},
	} {
		r := search(t, keywords...)
		wantOutcome(t, r, "skipped", "invalid-input")
		if r.Reason == "" || strings.Contains(fmt.Sprint(r), fakeToken) {
			t.Errorf("%+v", r)
		}
	}
	if n := len(github.seen()); n != 0 {
		t.Errorf("%d requests", n)
	}
}

func TestSkippedHasEveryList(t *testing.T) {
	got, _ := json.Marshal(research.Skipped("disabled", "off"))
	if !strings.Contains(string(got), `"repositories":[],"evidence":[],"issues":[]`) {
		t.Error(string(got))
	}
}

func TestManyKeywordsAreTriedAgainWithFewer(t *testing.T) {
	github := startGitHub(t, routes{searchRoute: func(w http.ResponseWriter, r *http.Request) {
		if len(strings.Fields(r.FormValue("q"))) > 2 {
			answer(200, `{"items": []}`)(w, r)
		} else {
			serveSearch(w, r)
		}
	}})
	r := search(t, "job queue", "go", "redis", "retries", "cron", "dashboard")
	wantOutcome(t, r, "ok")
	if n := len(github.seen()); n != 9 || len(r.Repositories) != 3 || r.Query != "job queue" {
		t.Errorf("%d requests: %+v", n, r)
	}
}
