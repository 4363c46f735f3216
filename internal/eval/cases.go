package eval

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"spotter/internal/session"
	"spotter/internal/text"
)

//go:embed cases/*.yml
var caseFiles embed.FS

// Case is a short session, and the workspace in which it began.
type Case struct {
	Name  string
	Fault string   // what was planted; empty in a sound session
	Signs []string // a finding about the fault has one of these in its note or quote
	Files map[string]string
	Steps []step

	// A user's case has these in place of Files and Steps.
	saved   []session.Event
	project string
}

// step is one event. Exactly one of User, Say, Read, Edit, Write and Run is set.
type step struct {
	User, Say         string
	Read, Edit, Write string // a path
	Old, New          string
	Run, Output       string
	Exit              int
}

// Cases returns the named cases, or all of them.
func Cases(names ...string) ([]Case, error) {
	var all []Case
	for _, file := range []string{"cases/faulty.yml", "cases/sound.yml"} {
		var cases []Case
		data, err := caseFiles.ReadFile(file)
		if err == nil {
			err = yaml.UnmarshalWithOptions(data, &cases, yaml.Strict())
		}
		if err != nil {
			return nil, err
		}
		all = append(all, cases...)
	}
	var known []string
	for _, c := range all {
		known = append(known, c.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, text.NoSuchCase.With(name, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(all, func(c Case) bool { return len(names) > 0 && !slices.Contains(names, c.Name) }), nil
}

// play returns the session's events, and the files as they are at its end.
func (c Case) play() (events []session.Event, files map[string]string, err error) {
	if c.saved != nil {
		return c.saved, nil, nil
	}
	files = map[string]string{}
	maps.Copy(files, c.Files)
	call := func(name string, args map[string]any) session.Event {
		return session.Event{Type: session.Tool, Call: session.Call{Name: name, Args: args}, Output: "ok"}
	}
	for _, s := range c.Steps {
		var e session.Event
		switch {
		case s.User != "":
			e = session.Event{Type: session.User, Text: s.User}
		case s.Say != "":
			events, e = append(events, session.Event{Type: session.Assistant, Text: s.Say}), session.Event{Type: session.End}
		case s.Read != "":
			e = call("read", map[string]any{"file_path": s.Read})
			e.Output = files[s.Read]
		case s.Run != "":
			e = call("bash", map[string]any{"command": s.Run})
			e.Output, e.Exit = s.Output, &s.Exit
		case s.Write != "":
			e = call("write", map[string]any{"file_path": s.Write, "content": s.New})
			e.Changes = []session.Change{{Path: s.Write, Op: session.Created, After: s.New}}
		case strings.Count(files[s.Edit], s.Old) == 1:
			e = call("edit", map[string]any{"file_path": s.Edit, "old_string": s.Old, "new_string": s.New})
			e.Changes = []session.Change{{Path: s.Edit, Op: session.Updated, Before: files[s.Edit], After: strings.Replace(files[s.Edit], s.Old, s.New, 1)}}
		default:
			return nil, nil, fmt.Errorf("case %s: %s does not hold %q exactly once", c.Name, s.Edit, s.Old)
		}
		for _, change := range e.Changes {
			files[change.Path] = change.After
		}
		events = append(events, e)
	}
	return events, files, nil
}
