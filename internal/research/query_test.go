package research

import (
	"strings"
	"testing"

	"spotter/internal/text"
)

func FuzzQuery(f *testing.F) {
	f.Add("queue|user:me|-a OR \"b\"|/-x/ -NOT")
	f.Fuzz(func(t *testing.T, keywords string) {
		query, _ := queryOf(strings.Split(keywords, "|"), "")
		padded := " " + query + " "
		for _, syntax := range []string{":", `"`, "(", "@", " -", " /", " OR ", " AND ", " NOT "} {
			if strings.Contains(padded, syntax) || text.Len(query) > maxQueryChars {
				t.Fatalf("query %q", query)
			}
		}
	})
}
