package research_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// fakeGitHub answers on loopback as GitHub's REST documentation describes.
type fakeGitHub struct {
	*httptest.Server
	mu       sync.Mutex
	requests []*http.Request
}

// startGitHub serves three repositories. A handler under a route's pattern
// replaces the usual answer.
func startGitHub(t *testing.T, handlers map[string]http.HandlerFunc) *fakeGitHub {
	routes := map[string]http.HandlerFunc{
		searchRoute: serveSearch, readmeRoute: serveReadme, releasesRoute: serveReleases,
	}
	for pattern, handler := range handlers {
		routes[pattern] = handler
	}
	mux := http.NewServeMux()
	for pattern, handler := range routes {
		mux.HandleFunc(pattern, handler)
	}
	g := new(fakeGitHub)
	base := "/" + strings.ReplaceAll(t.Name(), "/", "-") // A reused port must not inherit a rate limit.
	g.Server = httptest.NewServer(http.StripPrefix(base, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		g.mu.Lock()
		g.requests = append(g.requests, r)
		g.mu.Unlock()
		if r.UserAgent() == "" || r.Header.Get("X-GitHub-Api-Version") != "2022-11-28" {
			t.Errorf("headers: %v", r.Header)
		}
		mux.ServeHTTP(w, r)
	})))
	t.Cleanup(g.Close)
	t.Setenv("GITHUB_API_URL", g.URL+base)
	t.Setenv("GITHUB_TOKEN", "")
	t.Setenv("GH_TOKEN", "")
	return g
}

const (
	searchRoute   = "GET /search/repositories"
	readmeRoute   = "GET /repos/{owner}/{repo}/readme"
	releasesRoute = "GET /repos/{owner}/{repo}/releases"
)

func (g *fakeGitHub) seen() []*http.Request {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.requests
}

func serveSearch(w http.ResponseWriter, r *http.Request) {
	if q := r.URL.Query().Get("q"); q == "" || len([]rune(strings.TrimSuffix(q, " is:public"))) > 256 {
		answer(422, `{"message": "Validation Failed"}`)(w, r)
		return
	}
	fmt.Fprint(w, `{"total_count": 3, "incomplete_results": false, "items": [
		{"full_name": "acme/queue", "html_url": "https://elsewhere.example", "description": "A \u001bqueue", "stargazers_count": 900,
		 "archived": true, "pushed_at": "2026-05-01T10:00:00Z", "license": {"key": "mit", "spdx_id": "MIT"}},
		{"full_name": "acme/odd.js", "description": null, "pushed_at": null, "license": {"key": "other", "spdx_id": "NOASSERTION"}},
		{"full_name": "acme/bare", "license": null}]}`)
}

func serveReadme(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.PathValue("repo") == "bare":
		answer(404, `{"message": "Not Found"}`)(w, r)
	case r.Header.Get("Accept") == "application/vnd.github.raw+json":
		fmt.Fprint(w, "# ", r.PathValue("repo"))
	default:
		fmt.Fprint(w, `{"encoding": "base64", "content": "IyBxdWV1ZQ=="}`)
	}
}

func serveReleases(w http.ResponseWriter, r *http.Request) {
	releases := []map[string]any{}
	count, _ := strconv.Atoi(r.URL.Query().Get("per_page"))
	for i := 0; i < count && r.PathValue("repo") != "bare"; i++ {
		releases = append(releases, map[string]any{
			"tag_name": fmt.Sprint("v", 9-i), "published_at": "2026-04-01T00:00:00Z", "body": strings.Repeat("notes ", 20_000),
		})
	}
	json.NewEncoder(w).Encode(releases)
}

func answer(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}
