package shell

import (
	"slices"
	"strings"

	"spotter/internal/text"
)

// PowerShell is read only as far as pipelines of plain words, strings and simple
// filters. Parentheses, subexpressions, assignments and the like end the reading.

const cmdlets = `get-childitem gci dir ls get-content gc cat type get-item gi get-itemproperty get-location gl pwd test-path
	resolve-path split-path join-path select-string sls select-object select sort-object measure-object measure group-object
	group compare-object get-unique get-member gm where-object where ? format-table ft format-list fl format-wide out-string
	out-host out-null write-output echo write-host convertto-json convertfrom-json convertto-csv convertfrom-csv import-csv
	get-filehash get-date get-process gps ps get-service get-command gcm get-alias get-acl get-psdrive get-host findstr
	set-location sl cd push-location pop-location`

// nativeReaders take the same arguments as under Bash, and are no cmdlet's alias.
const nativeReaders = "git rg go node npm pnpm yarn python python3 pip cargo rustc java dotnet docker kubectl gh whoami hostname"

func (s *Script) readPowerShell(src string) {
	r := powerReader{Script: s, rest: src}
	for r.rest != "" {
		if !r.command() {
			return
		}
	}
}

type powerReader struct {
	*Script
	rest string
	dir  string
}

// command reads up to the next separator, and reports whether it understood it.
func (r *powerReader) command() bool {
	start, c := r.rest, Command{Dir: r.dir}
	var words []powerWord
	for {
		r.rest = strings.TrimLeft(r.rest, " \t")
		part := start[:len(start)-len(r.rest)]
		if separator, ok := r.take("&& || | ; \r\n \n"); ok || r.rest == "" {
			c.Piped = separator == "|"
			c.ExitHidden = separator != "&&" && strings.Trim(r.rest, " \t\r\n;") != ""
			r.finish(c, words, part)
			return true
		}
		word, ok := r.word()
		if !ok || r.rest != "" && !strings.Contains(" \t\r\n;|,", r.rest[:1]) && word.text != "," {
			r.blame(start, text.ShellSyntax)
			return false
		}
		if word.kind != discard {
			words = append(words, word)
		}
	}
}

// take consumes one of the prefixes, which single spaces separate.
func (r *powerReader) take(prefixes string) (string, bool) {
	for prefix := range strings.SplitSeq(prefixes, " ") {
		if rest, ok := strings.CutPrefix(r.rest, prefix); ok {
			r.rest = rest
			return prefix, true
		}
	}
	return "", false
}

type powerWord struct {
	text string
	kind wordKind
}

type wordKind int

const (
	plainWord  wordKind = iota
	stringWord          // as a command's name, it is only printed
	dataWord            // a variable, a filter or a comma: no text known
	discard             // a redirection that writes no file
)

// typographic quotes and dashes work like the plain ones in PowerShell.
const typographic = "‘’‚‛“”„–—―"

func (r *powerReader) word() (powerWord, bool) {
	start := r.rest
	if _, ok := r.take("2>&1 2>$null >$null *>$null"); ok {
		return powerWord{kind: discard}, true
	}
	switch quote := r.rest[:1]; quote {
	case "'", `"`:
		body, rest, closed := strings.Cut(r.rest[1:], quote)
		r.rest = rest
		expands := quote == `"` && (strings.Contains(body, "`") || strings.Contains(strings.TrimSuffix(body, "$"), "$"))
		return powerWord{body, stringWord}, closed && !expands && !strings.ContainsAny(body, typographic)
	case ",":
		r.rest = r.rest[1:]
		return powerWord{",", dataWord}, true
	case "$":
		r.rest = strings.TrimLeft(r.rest[1:], letters+`0123456789_:.\/`)
		return powerWord{start[:len(start)-len(r.rest)], dataWord}, true
	case "{":
		ok := r.filter()
		return powerWord{start[:len(start)-len(r.rest)], dataWord}, ok
	}
	r.rest = strings.TrimLeftFunc(r.rest, func(c rune) bool {
		return c >= 0x4e00 && c <= 0x9fff || strings.ContainsRune(letters+`0123456789_-.\/:*?=~+%^`, c)
	})
	word := start[:len(start)-len(r.rest)]
	return powerWord{word, plainWord}, word != "" && word != "--%"
}

// filter reads a script block that only compares, such as { $_.Length -gt 1kb }.
// It must start with a variable, or its first word would be a command.
func (r *powerReader) filter() bool {
	r.rest = strings.TrimLeft(r.rest[1:], " ")
	for first := true; r.rest != "" && r.rest[0] != '{'; first = false {
		if _, ok := r.take("}"); ok {
			return true
		}
		word, ok := r.word()
		operator := strings.HasPrefix(word.text, "-") && strings.Trim(word.text[1:], letters) == ""
		number := digits(strings.TrimRight(strings.ToLower(word.text), "kmgb"))
		if !ok || first && !strings.HasPrefix(word.text, "$") || word.kind == plainWord && !operator && !number {
			return false
		}
		r.rest = strings.TrimLeft(r.rest, " ")
	}
	return false
}

func (r *powerReader) finish(c Command, words []powerWord, part string) {
	if len(words) == 0 {
		return
	}
	for _, word := range words {
		c.Args = append(c.Args, word.text)
	}
	name := strings.ToLower(words[0].text)
	if err := powerReads(name, words); err != nil {
		c.Change = true
		r.blame(part, err)
	}
	if text.Among(name, "cd sl set-location push-location") && len(words) == 2 {
		r.dir = resolve(r.dir, strings.ReplaceAll(words[1].text, `\`, "/"))
	}
	r.commands = append(r.commands, c)
}

func powerReads(name string, words []powerWord) error {
	native := strings.TrimSuffix(name, ".exe")
	switch {
	case words[0].kind != plainWord && len(words) == 1 && !strings.HasPrefix(name, "{"):
		return nil // A lone value is printed.
	case words[0].kind != plainWord:
		return text.ShellSyntax
	case text.Among(name, cmdlets):
		return nil
	case text.Among(name, "foreach-object foreach %") && len(words) == 2 && words[1].kind == dataWord && strings.HasPrefix(words[1].text, "{"):
		return nil // Given a name instead of a block, it calls that method.
	case name == "sort" && !slices.ContainsFunc(words[1:], func(w powerWord) bool { return !sortsObjects(w) }):
		return nil
	case !text.Among(native, nativeReaders):
		return text.ShellUnknown.With(excerpt(words[0].text))
	}
	args := make([]value, len(words)-1)
	for i, word := range words[1:] {
		args[i] = word.passed()
	}
	return reads(native, args)
}

// passed is what is known of a word once it has reached a program that is no cmdlet.
func (w powerWord) passed() value {
	// On the way, an empty string can vanish and one with quotes can split.
	mangled := w.text == "" || strings.Contains(w.text, `"`) || w.kind == stringWord && strings.HasSuffix(w.text, `\`)
	if w.kind == dataWord || mangled {
		return value{text: w.text, many: true}
	}
	wildcard := strings.IndexAny(w.text, "*?")
	if w.kind == stringWord || wildcard < 0 {
		return literal(w.text)
	}
	// Outside Windows a wildcard becomes file names, each by its shortest path. So
	// even ./* can start with a dash, and only a path that leads straight down cannot.
	straight := strings.Contains(letters, w.text[:1]) && !text.HasAny(w.text, "..", ":")
	if !straight {
		return value{text: w.text, many: true}
	}
	return value{text: w.text, lead: w.text[:wildcard], operand: true, tame: true, many: true}
}

// sortsObjects reports whether a word is harmless to the Unix sort too, which
// is what that name runs outside Windows.
func sortsObjects(w powerWord) bool {
	return w.kind == plainWord && (strings.Trim(w.text, letters) == "" || text.Among(strings.ToLower(w.text), "-descending -unique"))
}
