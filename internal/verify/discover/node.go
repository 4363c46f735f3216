package discover

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
)

// maxNodes bounds a walk, since YAML's aliases can repeat a value without end.
const maxNodes = 5000

// node is a value of a YAML, JSON or TOML file. These formats allow many shapes
// for one key, so a node of the wrong shape reads as empty.
type node struct{ value any }

func (n node) exists() bool { return n.value != nil }

func (n node) get(keys ...string) node {
	for _, wanted := range keys {
		var found node
		for key, value := range n.entries() {
			if key == wanted {
				found = value
			}
		}
		n = found
	}
	return n
}

func (n node) entries() iter.Seq2[string, node] {
	return func(yield func(string, node) bool) {
		switch mapping := n.value.(type) {
		case yaml.MapSlice:
			for _, item := range mapping {
				if !yield(node{item.Key}.text(), node{item.Value}) {
					return
				}
			}
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(mapping)) {
				if !yield(key, node{mapping[key]}) {
					return
				}
			}
		}
	}
}

// items reads a single value as a list of one.
func (n node) items() (items []node) {
	list, isList := n.value.([]any)
	if !isList && n.exists() {
		return []node{n}
	}
	for _, item := range list {
		items = append(items, node{item})
	}
	return items
}

// text returns a scalar as text.
func (n node) text() string {
	switch n.value.(type) {
	case nil, []any, map[string]any, yaml.MapSlice:
		return ""
	}
	return fmt.Sprint(n.value)
}

// texts returns every scalar at or below the node.
func (n node) texts() (texts []string) {
	budget := maxNodes
	var walk func(node)
	walk = func(n node) {
		if budget--; budget < 0 {
			return
		}
		if s := n.text(); s != "" {
			texts = append(texts, s)
		} else if _, isList := n.value.([]any); isList {
			for _, item := range n.items() {
				walk(item)
			}
		}
		for _, value := range n.entries() {
			walk(value)
		}
	}
	walk(n)
	return texts
}

// lines joins every scalar at or below the node.
func (n node) lines() string { return strings.Join(n.texts(), "\n") }
