package model

import (
	"slices"
	"strings"
)

// effortRank places a level of reasoning effort on one scale for all providers.
func effortRank(effort string) (rank int, known bool) {
	switch strings.ToLower(effort) {
	case "off", "none":
		return -10, true // Far from the rest: a little thinking is nearer to much than to none.
	case "minimal":
		return 1, true
	case "low":
		return 2, true
	case "medium":
		return 3, true
	case "high":
		return 4, true
	case "xhigh":
		return 5, true
	case "max":
		return 6, true
	}
	return 0, false
}

// IsEffort reports whether word names a level of reasoning effort.
func IsEffort(word string) bool {
	_, known := effortRank(word)
	return known
}

// NearestEffort returns the level closest to want that the route's model takes,
// the higher of two that are equally close. It returns "", the model's default,
// if the model takes none or want is no level. A model that the catalogue does
// not list is taken to be like its provider's first.
func NearestEffort(catalog []Provider, r Route, want string) string {
	wanted, ranked := effortRank(want)
	nearest, least := "", 0
	for _, effort := range efforts(catalog, r) {
		if strings.EqualFold(effort, want) {
			return effort
		}
		rank, known := effortRank(effort)
		distance := max(2*(rank-wanted), 2*(wanted-rank)+1)
		if ranked && known && (nearest == "" || distance < least) {
			nearest, least = effort, distance
		}
	}
	return nearest
}

func efforts(catalog []Provider, r Route) []string {
	for _, provider := range catalog {
		if provider.ID == r.Provider && len(provider.Models) > 0 {
			listed := slices.IndexFunc(provider.Models, func(m Info) bool { return m.ID == r.Model })
			return provider.Models[max(listed, 0)].Efforts
		}
	}
	return nil
}
