package roster

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"spotter/internal/settings"
	"spotter/internal/text"
)

const (
	maxYAMLTokens = 20_000
	maxYAMLDepth  = 32
	maxYAMLColumn = 256     // of a dash or question mark, which bounds block nesting
	maxYAMLWeight = 2 << 20 // in bytes, with aliases expanded
	nodeWeight    = 32
)

// decodeYAML returns the documents of an untrusted file. It calls warn for a
// fault that does not keep the file from being read.
func decodeYAML(content string, warn func(error)) (documents []any, err error) {
	defer func() {
		if cause := recover(); cause != nil { // No file of a repository may stop the engine.
			err = fmt.Errorf("%v", cause)
		}
	}()
	tokens := lexer.Tokenize(unpaste(content))
	if tooDeep(tokens) {
		return nil, text.TooIntricate
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return nil, settings.YAMLError(err)
	}
	weight := scale{anchors: map[string]int{}}
	for _, doc := range file.Docs {
		if doc.Body == nil || doc.Body.Type() == ast.DirectiveType {
			continue
		}
		if ast.Walk(&weight, doc.Body); weight.total > maxYAMLWeight {
			return nil, text.TooIntricate
		}
		for _, node := range ast.Filter(ast.MappingType, doc.Body) {
			mapping := node.(*ast.MappingNode)
			reportRepeats(mapping, warn)
			mergeFirst(mapping)
		}
		var document any
		if err := yaml.NodeToValue(doc.Body, &document, yaml.AllowDuplicateMapKey()); err != nil {
			return nil, settings.YAMLError(err)
		}
		documents = append(documents, document)
	}
	return documents, nil
}

// unpaste undoes what copying from a web page or a chat does to YAML: no-break
// spaces, and a code fence around it. Line numbers stay as they were.
func unpaste(content string) string {
	content = strings.ReplaceAll(content, "\u00a0", " ")
	if trimmed := strings.TrimSpace(content); strings.HasPrefix(trimmed, "```") {
		return strings.Replace(strings.TrimSuffix(strings.TrimRight(content, " \n"), "```"), "```", "#", 1)
	}
	return content
}

// reportRepeats finds what a forgotten dash leaves: two entries in one.
func reportRepeats(mapping *ast.MappingNode, warn func(error)) {
	seen := map[string]bool{}
	for _, pair := range mapping.Values {
		key := pair.Key.GetToken()
		if seen[key.Value] {
			warn(text.KeyTwice.With(key.Position.Line, text.Line(key.Value, maxNameChars)))
		}
		seen[key.Value] = true
	}
}

// mergeFirst lets a mapping's own keys win over merged ones wherever `<<`
// stands, as YAML says. The decoder lets the later key win.
func mergeFirst(mapping *ast.MappingNode) {
	if i := slices.IndexFunc(mapping.Values, func(v *ast.MappingValueNode) bool { return v.Key.IsMergeKey() }); i > 0 {
		mapping.Values = slices.Concat(mapping.Values[i:i+1], mapping.Values[:i], mapping.Values[i+1:])
	}
}

func tooDeep(tokens token.Tokens) bool {
	depth := 0
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			depth++
		case token.SequenceEndType, token.MappingEndType:
			depth = max(depth-1, 0)
		case token.SequenceEntryType, token.MappingKeyType:
			if t.Position.Column > maxYAMLColumn {
				return true
			}
		}
		if depth > maxYAMLDepth {
			return true
		}
	}
	return len(tokens) > maxYAMLTokens
}

// scale weighs a document as it would be with its aliases expanded, without
// expanding them.
type scale struct {
	total   int
	anchors map[string]int
}

func (s *scale) Visit(node ast.Node) ast.Visitor {
	if node == nil || s.total > maxYAMLWeight {
		return nil
	}
	switch n := node.(type) {
	case *ast.AnchorNode:
		name, before := n.Name.GetToken().Value, s.total
		s.anchors[name] = maxYAMLWeight // An alias inside its own anchor has no end.
		ast.Walk(s, n.Value)
		s.anchors[name] = s.total - before
		return nil
	case *ast.AliasNode:
		s.total += s.anchors[n.Value.GetToken().Value]
	case *ast.StringNode:
		s.total += len(n.Value)
	}
	s.total += nodeWeight
	return s
}
