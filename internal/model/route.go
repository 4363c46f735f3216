package model

import (
	"cmp"
	"strings"
)

// One provider has two names: its own, and that of dsh's adapter.
const (
	DeepSeek      = "deepseek"
	DeepSeekInDsh = "deepseek-official"
)

// Route says where a request goes. An empty effort is the model's default.
type Route struct {
	Provider string `json:"provider"`
	Model    string `json:"model"`
	Effort   string `json:"reasoningEffort,omitempty"`
}

// ParseRoutes reads a route as people write it, where models may be a list. It
// returns at least one route, best first. An empty part is left to be inherited.
func ParseRoutes(provider, models, effort string) (routes []Route) {
	for item := range strings.SplitSeq(strings.ReplaceAll(models, "，", ","), ",") {
		if item = strings.TrimSpace(item); item != "" {
			routes = append(routes, parseRoute(provider, item, effort))
		}
	}
	if len(routes) == 0 {
		routes = append(routes, parseRoute(provider, "", effort))
	}
	return routes
}

// parseRoute reads "provider/model:effort", in which only the model is needed.
func parseRoute(provider, item, effort string) Route {
	r := Route{Provider: provider, Model: item, Effort: effort}
	if i := strings.LastIndex(item, ":"); i >= 0 && IsEffort(item[i+1:]) {
		r.Model, r.Effort = item[:i], item[i+1:]
	}
	if IsEffort(r.Effort) {
		r.Effort = strings.ToLower(r.Effort)
	}
	prefix, rest, _ := strings.Cut(r.Model, "/")
	switch {
	case strings.HasPrefix(r.Model, "@") && rest == "": // A role in another tool; "@cf/…" is a model.
		r.Model = ""
	case strings.HasPrefix(prefix, "@") || prefix == "" || rest == "":
	case provider == "" || SameProvider(prefix, provider):
		r.Provider, r.Model = cmp.Or(provider, prefix), rest
	}
	return r
}

// NameInDsh returns the name under which dsh knows a provider.
func NameInDsh(provider string) string {
	if strings.EqualFold(provider, DeepSeek) {
		return DeepSeekInDsh
	}
	return provider
}

// SameProvider reports whether two names mean one provider.
func SameProvider(a, b string) bool { return strings.EqualFold(NameInDsh(a), NameInDsh(b)) }
