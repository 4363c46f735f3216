package cli

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"spotter/internal/finding"
	"spotter/internal/text"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type sarifObject = map[string]any

// writeSARIF writes SARIF 2.1.0, with a rule for each check or advisor that found something.
func writeSARIF(w io.Writer, r reviewed) error {
	rules, results, notifications := []sarifObject{}, []sarifObject{}, []sarifObject{}
	var sources []string
	for _, f := range r.Findings {
		if !slices.Contains(sources, f.Source) {
			sources = append(sources, f.Source)
			rules = append(rules, sarifObject{"id": f.Source, "shortDescription": sarifMessage("Spotter: " + f.Source)})
		}
		results = append(results, sarifObject{
			"ruleId":    f.Source,
			"ruleIndex": slices.Index(sources, f.Source),
			"level":     map[finding.Severity]string{finding.Blocker: "error", finding.Concern: "warning", finding.Nit: "note"}[f.Severity],
			"message":   sarifMessage(f.Text),
			"locations": []sarifObject{{"physicalLocation": sarifLocation(f.Evidence)}},
		})
	}
	for _, gap := range r.gaps() {
		notifications = append(notifications, sarifObject{"level": "warning", "message": sarifMessage(gap.In(language()))})
	}
	return writeJSON(w, sarifObject{
		"$schema": sarifSchema,
		"version": "2.1.0",
		"runs": []sarifObject{{
			"tool":        sarifObject{"driver": sarifObject{"name": "Spotter", "version": version, "rules": rules}},
			"invocations": []sarifObject{{"executionSuccessful": r.Unreviewed == nil, "toolExecutionNotifications": notifications}},
			"results":     results,
		}},
	})
}

// sarifMessage breaks up what SARIF would read as a link, and escapes its placeholders.
func sarifMessage(s string) sarifObject {
	return sarifObject{"text": strings.NewReplacer("](", "] (", "{", "{{", "}", "}}").Replace(text.Plain(s))}
}

// sarifLocation gives a finding about no file the repository's top, since GitHub wants a location for each.
func sarifLocation(e finding.Evidence) sarifObject {
	if !filepath.IsLocal(e.Path) {
		e = finding.Evidence{Path: "."}
	}
	location := sarifObject{"artifactLocation": sarifObject{"uri": (&url.URL{Path: e.Path}).String(), "uriBaseId": "%SRCROOT%"}}
	if e.Line > 0 {
		location["region"] = sarifObject{"startLine": e.Line}
	}
	return location
}
