// Package research owns the look-up of open-source candidates on GitHub. It
// sends nothing but screened keywords, and a failure only thins its result.
package research

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/google/go-github/v93/github"

	"spotter/internal/secret"
	"spotter/internal/text"
)

const (
	candidates       = 3
	descriptionChars = 500
	labelChars       = 100 // of a tag or a licence's id

	jsonType = "application/vnd.github+json"
	rawType  = "application/vnd.github.raw+json"
)

// budget is what one depth may spend and return.
type budget struct {
	deadline    time.Duration // for the whole look-up
	readmeChars int
	releases    int
}

func budgetOf(depth string) budget {
	if depth == "deep" {
		return budget{16 * time.Second, 12_000, 3}
	}
	return budget{8 * time.Second, 3000, 1}
}

// Search looks up the most starred public repositories for some keywords. The
// depth is "quick" or "deep". It makes nine requests at most: up to three
// searches, which also tell each repository's metadata and licence, and then all
// READMEs and release lists side by side.
func Search(ctx context.Context, keywords []string, depth string) Result {
	account := accountFromEnv()
	query, queryErr := queryOf(keywords, account.token)
	c, clientErr := account.client()
	if err := errors.Join(queryErr, clientErr); err != nil {
		r := Skipped("skipped", err.Error())
		r.Issues = append(r.Issues, Issue{Code: "invalid-input"})
		return r
	}
	r := newResult()
	b := budgetOf(depth)
	ctx, cancel := context.WithTimeout(ctx, b.deadline)
	defer cancel()
	for _, query := range broaderQueries(query) {
		r.Query = query
		if account.token != "" {
			query += " is:public" // A token would let private repositories in.
		}
		if c.search(ctx, query, &r); len(r.Repositories) > 0 || len(r.Issues) > 0 {
			break
		}
	}
	c.addDetails(ctx, b, &r)
	return r.withStatus()
}

func (c *client) search(ctx context.Context, query string, r *Result) {
	var found github.RepositoriesSearchResult
	path := fmt.Sprintf("search/repositories?q=%s&per_page=%d&sort=stars&order=desc", url.QueryEscape(query), candidates)
	o := c.get(ctx, path, jsonType, func(body io.Reader) error {
		if err := json.NewDecoder(body).Decode(&found); err != nil || found.Repositories != nil {
			return err
		}
		return errors.New("no list of items")
	})
	r.Evidence = append(r.Evidence, r.record("search", o))
	if o.issue != nil {
		return
	}
	if found.GetIncompleteResults() {
		r.Issues = append(r.Issues, Issue{Code: "timeout", URL: o.url, Message: "GitHub ended its search early, so better matches may be missing"})
	}
	for _, hit := range found.Repositories[:min(candidates, len(found.Repositories))] {
		if !validName(hit.GetFullName()) {
			r.Issues = append(r.Issues, Issue{Code: "invalid-response", URL: o.url})
		} else if !hit.GetPrivate() {
			repo := c.describe(hit, r.CheckedAt)
			repo.Evidence = []Evidence{r.record("metadata", o), r.record("license", o)}
			r.Repositories = append(r.Repositories, repo)
		}
	}
}

// validName reports whether a name is owner/repository, and safe in a URL.
func validName(name string) bool {
	valid := func(part string) bool {
		const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
		return len(part) <= labelChars && strings.Trim(part, ".") != "" && strings.Trim(part, allowed) == ""
	}
	owner, repo, _ := strings.Cut(name, "/")
	return valid(owner) && valid(repo)
}

func (c *client) describe(hit *github.Repository, now time.Time) Repository {
	license := excerpt(hit.GetLicense().GetSPDXID(), labelChars)
	if license == "" || license == "NOASSERTION" {
		license = "unknown"
	}
	return Repository{
		FullName: hit.GetFullName(), URL: c.site + "/" + hit.GetFullName(), CheckedAt: now,
		Description: excerpt(hit.GetDescription(), descriptionChars),
		Stars:       hit.GetStargazersCount(), Archived: hit.GetArchived(), PushedAt: hit.PushedAt.GetTime(),
		License: License{license, "not-assessed"}, Releases: []Release{},
	}
}

func excerpt(s string, n int) string { return secret.Head(text.Plain(s), n) }

func (c *client) addDetails(ctx context.Context, b budget, r *Result) {
	outcomes := make([]struct{ readme, releases outcome }, len(r.Repositories))
	var requests sync.WaitGroup
	for i := range r.Repositories {
		requests.Go(func() { outcomes[i].readme = c.addReadme(ctx, &r.Repositories[i], b.readmeChars) })
		requests.Go(func() { outcomes[i].releases = c.addReleases(ctx, &r.Repositories[i], b.releases) })
	}
	requests.Wait()
	for i, o := range outcomes {
		repo := &r.Repositories[i]
		repo.Evidence = append(repo.Evidence, r.record("readme", o.readme), r.record("releases", o.releases))
	}
}

func (c *client) addReadme(ctx context.Context, repo *Repository, chars int) outcome {
	// Masking must see the whole of a secret that starts before the cut.
	limit := chars*utf8.UTFMax + 8192
	o := c.get(ctx, "repos/"+repo.FullName+"/readme", rawType, func(body io.Reader) error {
		data, err := io.ReadAll(io.LimitReader(body, int64(limit)))
		if err == nil {
			start := excerpt(text.Decode(data), chars+1)
			repo.Readme = &Readme{text.Head(start, chars), "external-untrusted", text.Len(start) > chars || len(data) == limit}
		}
		return err
	})
	if o.issue != nil && o.issue.Status == http.StatusNotFound {
		o.issue = nil // GitHub's way to say that there is none.
	}
	return o
}

// addReleases reads one release at a time, so that a list that breaks off
// still gives those before the break.
func (c *client) addReleases(ctx context.Context, repo *Repository, count int) outcome {
	return c.get(ctx, fmt.Sprintf("repos/%s/releases?per_page=%d", repo.FullName, count), jsonType, func(body io.Reader) error {
		list := json.NewDecoder(body)
		if opening, err := list.Token(); opening != json.Delim('[') {
			return errors.Join(err, errors.New("no list of releases"))
		}
		for len(repo.Releases) < count && list.More() {
			var release struct {
				Tag       string     `json:"tag_name"`
				Published *time.Time `json:"published_at"`
				Draft     bool       `json:"draft"`
			}
			if err := list.Decode(&release); err != nil {
				return err
			}
			if !release.Draft {
				repo.Releases = append(repo.Releases, Release{excerpt(release.Tag, labelChars), release.Published})
			}
		}
		if len(repo.Releases) == count {
			return nil
		}
		_, err := list.Token() // More also says no when reading fails.
		return err
	})
}
