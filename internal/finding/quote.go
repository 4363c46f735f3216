package finding

import (
	"slices"
	"strings"
	"unicode"

	"spotter/internal/secret"
	"spotter/internal/text"
)

const (
	// shortestQuote is the length below which a quote is found anywhere.
	shortestQuote = 3
	// tellingQuote is the length from which a quote names one place, as "return nil" does not.
	tellingQuote = 12
)

func telling(quote string) bool { return len(squeeze(quote)) >= tellingQuote }

func tooShort(quote string) bool {
	return text.Len(strings.Trim(squeeze(quote), ".…")) < shortestQuote
}

// contents reads each file once, however many quotes are held against it.
type contents struct {
	files Files
	read  map[string]*content
}

type content struct {
	text, squeezed, masked string
	err                    error
}

func newContents(files Files) *contents { return &contents{files, map[string]*content{}} }

// holds allows for the reviewer having seen the file with its secrets masked.
func (c *contents) holds(path, quote string) (bool, error) {
	file := c.read[path]
	if file == nil {
		file = &content{}
		file.text, file.err = c.files.Text(path)
		file.squeezed, c.read[path] = squeeze(file.text), file
	}
	if file.err != nil || holdsSqueezed(file.squeezed, quote) {
		return file.err == nil, file.err
	}
	if file.masked == "" {
		file.masked = squeeze(secret.Mask(file.text))
	}
	return holdsSqueezed(file.masked, quote), nil
}

func (c *contents) firstWith(paths []string, quote string) (string, bool) {
	i := slices.IndexFunc(paths, func(path string) bool {
		present, _ := c.holds(path, quote) // A file that cannot be read is not it.
		return present
	})
	if i < 0 {
		return "", false
	}
	return paths[i], true
}

// holds reports whether source has the quote, white space and diff marks
// aside. An ellipsis in the quote stands for any text.
func holds(source, quote string) bool { return holdsSqueezed(squeeze(source), quote) }

func holdsSqueezed(rest, quote string) bool {
	for part := range strings.SplitSeq(strings.ReplaceAll(squeeze(quote), "…", "..."), "...") {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			return false
		}
	}
	return true
}

func squeeze(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, strings.Join(bareLines(s), ""))
}

// bareLines splits text into lines without the marks that a review puts before
// them: line numbers, diff signs and quoting.
func bareLines(s string) []string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		if rest, numbered := strings.CutPrefix(strings.TrimLeft(line, "0123456789"), "\t"); numbered {
			line = rest
		}
		lines[i] = strings.TrimLeft(line, "+-> \t")
	}
	return lines
}

// unwrap removes the backticks or ellipses that models put around a quote.
func unwrap(quote string) string {
	quote = strings.Trim(strings.TrimSpace(quote), "`…")
	return strings.TrimSuffix(strings.TrimPrefix(quote, "..."), "...")
}
