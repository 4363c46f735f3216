package workspace

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"spotter/internal/session"
	"spotter/internal/text"
)

// largestReport bounds the bytes of text in one call's changes.
const largestReport = 4 << 20

var errTooMuch = errors.New("too many changes")

// report turns a call's deltas into changes, in order of path.
func (x *index) report(call *openCall) Outcome {
	refusals, wanted := make([]error, len(call.Deltas)), [][]byte(nil)
	room := int64(largestReport)
	for i, d := range call.Deltas {
		size := d.Old.Stamp.Size + d.New.Stamp.Size
		if refusals[i] = cmp.Or(x.withheld(d.New.Path), d.unavailable()); refusals[i] == nil && size > room {
			refusals[i] = errTooMuch
		}
		if refusals[i] != nil {
			continue
		}
		room -= size
		if d.Old.InGit {
			wanted = append(wanted, d.Old.Blob)
		}
	}
	outcome, blobs := Outcome{Tracked: true, Gap: call.gap()}, x.blobs(wanted)
	for i, d := range call.Deltas {
		change := session.Change{Path: d.New.Path, Op: d.op(), Unsure: d.Unsure, Ignored: d.New.Hidden && x.ignored(d.New.Path)}
		err := refusals[i]
		if err == nil {
			change.Before, change.After, err = x.texts(d, blobs)
		}
		if err != nil {
			change.Before, change.After, change.Omitted = "", "", err.Error()
		}
		// Git's id for a file differs from ours where it converts line ends.
		touched := err == nil && change.Op == session.Updated && d.Old.InGit && change.Before == change.After && d.Old.Stamp.Size == d.New.Stamp.Size
		if !touched && !same(d.Old, d.New) {
			outcome.Changes = append(outcome.Changes, change)
		}
	}
	slices.SortStableFunc(outcome.Changes, func(a, b session.Change) int { return cmp.Compare(a.Path, b.Path) })
	return outcome
}

func (call *openCall) gap() *text.Phrase {
	switch {
	case call.Partial:
		return new(text.ChangesPartial)
	case call.LeftOut > 0:
		return new(text.ChangesLeftOut.With(call.LeftOut))
	}
	return nil
}

func (d delta) op() session.Op {
	switch {
	case d.Old.Absent:
		return session.Created
	case d.New.Absent:
		return session.Deleted
	}
	return session.Updated
}

// unavailable says why a delta has no texts. The new one needs no copy, since
// it is usually still in the file.
func (d delta) unavailable() error {
	if d.New.Omitted != "" && d.New.Omitted != errNotKept.Error() {
		return errors.New(d.New.Omitted)
	} else if d.Old.Omitted != "" {
		return errors.New(d.Old.Omitted)
	}
	return nil
}

func (x *index) texts(d delta, blobs map[string][]byte) (before, after string, err error) {
	if !d.New.Absent {
		if after, err = x.text(d.New.Path, largestText); err != nil && !errors.Is(err, errBinary) {
			err = errUnreadable
		}
		// A call nested in this one may have changed the file again.
		if d.New.Copy.Length > 0 && !same(d.New, x.lookup(d.New.Path)) {
			after, err = x.restore(d.New.Copy, after)
		}
	}
	if err != nil || d.Old.Absent {
		return "", after, err
	} else if !d.Old.InGit {
		before, err = x.restore(d.Old.Copy, after)
		return before, after, err
	}
	// A blob that a filter made, such as a pointer to a large file, has another size than the file had.
	blob, ok := blobs[string(d.Old.Blob)]
	if extra := int(d.Old.Stamp.Size) - len(blob); !ok || extra != 0 && extra != bytes.Count(blob, []byte("\n")) {
		return "", "", errNotKept
	} else if binary(blob) {
		return "", "", errBinary
	}
	return text.Decode(blob), after, nil
}
