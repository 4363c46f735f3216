package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"spotter/internal/finding"
	"spotter/internal/text"
)

// writeAnnotations writes the workflow commands with which GitHub Actions marks lines of a pull request.
func writeAnnotations(w io.Writer, r reviewed) error {
	out := newPrinter(w)
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	annotate := func(level, title string, place finding.Evidence, message string) {
		properties := "title=" + property.Replace(text.Plain(title))
		if filepath.IsLocal(place.Path) {
			properties += ",file=" + property.Replace(text.Plain(place.Path))
			if place.Line > 0 {
				properties += fmt.Sprintf(",line=%d", place.Line)
			}
		}
		fmt.Fprintln(w, withoutLogCommands("::"+level+" "+properties+"::"+data.Replace(text.Plain(message)), "# #"))
	}
	for _, f := range r.Findings {
		level := map[finding.Severity]string{finding.Blocker: "error", finding.Concern: "warning", finding.Nit: "notice"}[f.Severity]
		_, body, _ := strings.Cut(f.Describe(out.lang), "\n")
		annotate(level, fmt.Sprintf("Spotter: %s (%s)", f.Severity, strings.Join(f.Sources, ", ")), f.Evidence, strings.TrimSpace(body))
	}
	for _, gap := range r.gaps() {
		annotate("warning", "Spotter", finding.Evidence{}, gap.In(out.lang))
	}
	for _, note := range r.Coverage.Dropped {
		out.say(note.Describe())
	}
	if verdict, ok := r.verdict(); ok {
		out.say(verdict)
	}
	for _, aside := range r.asides() {
		out.say(aside)
	}
	return nil
}

// writeReviewMarkdown writes for a job's summary or a comment. Nothing from a
// model or a file becomes a link, an image, a mention or a heading.
func writeReviewMarkdown(w io.Writer, r reviewed) error {
	out := newPrinter(w)
	words := func(p text.Phrase) string { return text.MarkdownWords(p.In(out.lang)) }
	out.line("### %s\n", text.ReviewHeading)
	if verdict, ok := r.verdict(); ok {
		out.line("%s\n", verdict)
	}
	for _, gap := range r.gaps() {
		out.line("> %s\n", words(gap))
	}
	for _, f := range r.Findings {
		place := ""
		if f.Evidence.Path != "" {
			place = " " + text.MarkdownCode(f.Evidence.Place())
		}
		out.line("- **%s**%s (%s): %s", f.Severity, place, text.MarkdownWords(strings.Join(f.Sources, ", ")), text.MarkdownWords(f.Text))
		if f.Evidence.Quote != "" {
			out.line("  > %s", text.MarkdownCode(f.Evidence.Quote))
		}
		out.line("")
	}
	for _, note := range r.Coverage.Dropped {
		out.line("%s\n", words(note.Describe()))
	}
	for _, aside := range r.asides() {
		out.line("<sub>%s</sub>\n", words(aside))
	}
	return nil
}
