package judge

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"spotter/internal/clarify/judge/label"
	"spotter/internal/clarify/judge/linear"
	"spotter/internal/text"
)

const (
	namesRead  = 2000 // characters of the message
	namesTried = 8
	// emptyFolderOdds is how much likelier a project's main choices are open
	// where no code has made any of them.
	emptyFolderOdds = 3
)

// weighWorkspace uses two facts that cost a few system calls.
func (c chances) weighWorkspace(message string, workspace fs.FS) {
	switch {
	case namesDocument(message, workspace): // The choices, or what was agreed, may well be in it.
		c.move(label.Open, label.Clear)
		c.move(label.Unseen, label.Clear)
	case isEmpty(workspace):
		c[slices.Index(label.First, label.Open)] *= emptyFolderOdds
		total := linear.Sum(c)
		for i := range c {
			c[i] /= total
		}
	}
}

// namesDocument reports whether the message names a text document that exists.
func namesDocument(message string, workspace fs.FS) bool {
	isSeparator := func(r rune) bool { return text.IsHan(r) || strings.ContainsRune(" \t\r\n@#:,;()[]`'\"，。：、", r) }
	tried := 0
	for _, word := range strings.FieldsFunc(text.Head(message, namesRead), isSeparator) {
		name := path.Clean(strings.ReplaceAll(strings.TrimRight(word, ".?!"), `\`, "/"))
		if !text.Among(strings.ToLower(path.Ext(name)), ".md .mdx .txt .rst .adoc .pdf") || tried == namesTried {
			continue
		}
		tried++
		if info, err := fs.Stat(workspace, name); err == nil && info.Size() > 0 {
			return true
		}
	}
	return false
}

// isEmpty reports whether the folder holds nothing but hidden entries.
func isEmpty(workspace fs.FS) bool {
	const enough = 16
	file, err := workspace.Open(".")
	if err != nil {
		return false
	}
	defer file.Close()
	folder, ok := file.(fs.ReadDirFile)
	if !ok {
		return false
	}
	entries, _ := folder.ReadDir(enough) // An empty folder gives io.EOF.
	return len(entries) < enough && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name()[0] != '.' })
}
