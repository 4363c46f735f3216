package cli

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/engine"
	"spotter/internal/finding"
	"spotter/internal/text"
)

// reviewFormat writes a review's result in one form.
type reviewFormat func(io.Writer, reviewed) error

func reviewFormats() map[string]reviewFormat {
	return map[string]reviewFormat{
		"text": writeReviewText, "json": writeReviewJSON, "github": writeAnnotations, "sarif": writeSARIF, "markdown": writeReviewMarkdown,
	}
}

func formatNames() []string { return slices.Sorted(maps.Keys(reviewFormats())) }

// output is a format, and the file that gets it, or "" for standard output.
type output struct{ format, file string }

// outputs refuses what it can before any tokens are spent.
func (r *review) outputs() (outputs []output, _ error) {
	asked, printed := r.formats, ""
	if r.asJSON {
		asked = append(asked, "json")
	}
	for _, word := range asked {
		name, file, toFile := strings.Cut(word, "=")
		if name = strings.ToLower(strings.TrimSpace(name)); reviewFormats()[name] == nil || toFile && file == "" {
			return nil, text.InField.With("--format", text.WantChoice.With(strings.Join(formatNames(), ", "), strconv.Quote(word)))
		}
		if _, err := os.Stat(filepath.Dir(file)); err != nil {
			return nil, text.InField.Wrap("--format", err)
		}
		switch {
		case toFile:
			outputs = append(outputs, output{name, file})
		case printed != "" && printed != name:
			return nil, text.OneFormatToPrint
		default:
			printed = name
		}
	}
	return append(outputs, output{format: cmp.Or(printed, "text")}), nil
}

// writeReview writes every output, even if one fails.
func writeReview(cmd *cobra.Command, outputs []output, r reviewed) (err error) {
	if r.Unreviewed != nil && *r.Unreviewed == text.NoProvider { // Those words are for an agent's session.
		r.Warnings, r.Unreviewed = r.otherWarnings(), &text.NoProviderHere
	}
	for _, o := range outputs {
		write := reviewFormats()[o.format]
		if o.file != "" {
			var content bytes.Buffer
			err = errors.Join(err, write(&content, r), os.WriteFile(o.file, content.Bytes(), 0o666))
			continue
		}
		if o.format != "json" {
			warnAll(cmd, r.otherWarnings())
		}
		err = errors.Join(err, write(cmd.OutOrStdout(), r))
	}
	return err
}

// otherWarnings leaves out the one that repeats why the work was not reviewed.
func (r reviewed) otherWarnings() []text.Phrase {
	return slices.DeleteFunc(slices.Clone(r.Warnings), func(warning text.Phrase) bool {
		return r.Unreviewed != nil && strings.HasSuffix(warning.EN, r.Unreviewed.EN)
	})
}

// verdict sums the review up. There is none if it found nothing in work that it did not see.
func (r reviewed) verdict() (_ text.Phrase, ok bool) {
	switch {
	case len(r.Findings) > 0:
		return tally(r.Findings), true
	case r.noModel:
		return text.ChecksFoundNothing, r.Unreviewed == nil
	}
	return text.NoFindings, r.Unreviewed == nil
}

// gaps says what was not reviewed.
func (r reviewed) gaps() (gaps []text.Phrase) {
	if r.Unreviewed != nil {
		gaps = append(gaps, text.StatusUnreviewed.With(*r.Unreviewed))
	}
	for _, missed := range r.Coverage.Missed() {
		if r.Unreviewed == nil || *r.Unreviewed != missed.Describe() && *r.Unreviewed != text.NoProviderHere {
			gaps = append(gaps, text.StatusUnseen.With(missed.Describe()))
		}
	}
	return gaps
}

// asides is what a reader may want to know besides the findings and the gaps.
func (r reviewed) asides() (asides []text.Phrase) {
	if len(r.LockFiles) > 0 {
		asides = append(asides, text.LockFilesNamed.With(text.Line(strings.Join(r.LockFiles, ", "), 300)))
	}
	for _, a := range r.Advisors {
		if a.Usage.Spent() > 0 {
			asides = append(asides, text.TokensOf.With(a.Name+" ("+a.Route.Provider+"/"+a.Route.Model+")", a.Usage.Cached, a.Usage.Uncached, a.Usage.Output))
		}
	}
	return asides
}

func writeReviewJSON(w io.Writer, r reviewed) error {
	shown := struct {
		Outcome engine.Outcome `json:"outcome"`
		engine.Report
		Unreviewed *string  `json:"unreviewed"`
		Warnings   []string `json:"warnings"`
	}{Outcome: outcomeOf(r.Report), Report: r.Report, Warnings: inLanguage(r.Warnings)}
	if r.Unreviewed != nil {
		shown.Unreviewed = new(r.Unreviewed.In(language()))
	}
	return writeJSON(w, shown)
}

func writeReviewText(w io.Writer, r reviewed) error {
	out := newPrinter(w)
	printFindings(out, r.Findings)
	if len(r.Settled) > 0 {
		out.say(paint(dim, text.SettledFindings))
		printFindings(out, r.Settled)
	}
	if r.notKept != nil && len(r.Findings) > 0 {
		out.say(paint(dim, *r.notKept))
	}
	for _, note := range r.Coverage.Dropped {
		out.say(paint(yellow, note.Describe()))
	}
	if verdict, ok := r.verdict(); len(r.Findings) > 0 {
		out.say(paint(bold, verdict))
	} else if ok {
		out.say(paint(green, verdict))
	}
	for _, gap := range r.gaps() {
		out.say(paint(yellow, gap))
	}
	for _, aside := range r.asides() {
		out.say(paint(dim, aside))
	}
	return nil
}

func tally(findings []finding.Finding) text.Phrase {
	count := map[finding.Severity]int{}
	for _, f := range findings {
		count[f.Severity]++
	}
	return text.Tally.With(count[finding.Blocker], count[finding.Concern], count[finding.Nit])
}
