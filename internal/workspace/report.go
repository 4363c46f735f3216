package workspace

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"spotter/internal/session"
	"spotter/internal/store"
	"spotter/internal/text"
)

// largestReport bounds the bytes of text in one batch's changes.
const largestReport = 2*largestText + 4<<20

var (
	errTooMuch = errors.New("too many changes")
	errOff     = errors.New("changed while Spotter was off")
)

// report turns a batch into changes, in order of path, and says what they leave out.
func (x *index) report(b batch) (changes []session.Change, gap *text.Phrase) {
	refusals, wanted := make([]error, len(b.Deltas)), [][]byte(nil)
	room := int64(largestReport)
	for i, d := range b.Deltas {
		size := d.Old.Stamp.Size + d.New.Stamp.Size
		switch refusals[i] = cmp.Or(x.withheld(d.New), d.unavailable()); {
		case b.Off:
			refusals[i] = errOff
		case refusals[i] != nil:
		case size > room:
			refusals[i] = errTooMuch
		default:
			room -= size
			if d.Old.InGit {
				wanted = append(wanted, d.Old.Blob)
			}
		}
	}
	blobs, workspace := x.files.blobs(wanted), x.absolute(".")
	r := &reader{Workspace: x.files}
	defer r.close()
	for i, d := range b.Deltas {
		change := session.Change{Path: x.files.path(d.New.Path), Op: d.op(), Unsure: d.Unsure, Ignored: d.New.Ignored}
		if name, ok := store.Inside(workspace, change.Path); ok {
			change.Path = name
		}
		err := refusals[i]
		if err == nil {
			change.Before, change.After, err = x.texts(r, d, blobs)
		}
		if err != nil {
			change.Before, change.After, change.Omitted = "", "", err.Error()
		}
		// Git's id for a file differs from ours where it converts it.
		touched := err == nil && change.Op == session.Updated && change.Before == change.After && d.Old.Stamp.Size == d.New.Stamp.Size
		if !touched && !same(d.Old, d.New) {
			changes = append(changes, change)
		}
	}
	slices.SortStableFunc(changes, func(a, b session.Change) int { return cmp.Compare(a.Path, b.Path) })
	return changes, b.gap()
}

// withheld says why a file's text is neither copied nor reported, if it is not.
func (x *index) withheld(e entry) error {
	if err := x.files.withheld(e.Path); err != nil || !e.Ignored {
		return err
	}
	return errIgnored
}

func (b batch) gap() *text.Phrase {
	switch {
	case b.Partial:
		return new(text.ChangesPartial)
	case b.LeftOut > 0:
		return new(text.ChangesLeftOut.With(b.LeftOut))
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
	switch {
	case d.New.Stamp.Size > largestText:
		return errTooLarge
	case d.New.Omitted != "" && d.New.Omitted != errNotKept.Error():
		return errors.New(d.New.Omitted)
	case d.Old.Omitted != "":
		return errors.New(d.Old.Omitted)
	}
	return nil
}

func (x *index) texts(r *reader, d delta, blobs map[string][]byte) (before, after string, err error) {
	if !d.New.Absent {
		if after, err = x.newText(r, d.New); err != nil {
			return "", "", err
		}
	}
	if d.Old.Absent {
		return "", after, nil
	} else if !d.Old.InGit {
		before, err = x.restore(d.Old.Copy, after)
		return before, after, err
	}
	// A blob that a filter made, such as a pointer to a large file, has another size than the file had.
	blob, ok := blobs[string(d.Old.Blob)]
	extra := int(d.Old.Stamp.Size) - len(blob)
	filtered := d.Old.Stamp != stamp{} && extra != 0 && extra != bytes.Count(blob, []byte("\n"))
	if binary(blob) {
		return "", "", errBinary
	} else if !ok || filtered {
		return "", "", errNotKept
	}
	return text.Decode(blob), after, nil
}

// newText returns the text that a change led to, though the file may have changed again.
func (x *index) newText(r *reader, e entry) (string, error) {
	data, err := r.whole(e.Path)
	switch {
	case e.Copy.Length > 0 && (err != nil || !identify(data).holds(e.Blob)):
		return x.restore(e.Copy, text.Decode(data))
	case err != nil:
		return "", errUnreadable
	case binary(data):
		return "", errBinary
	}
	return text.Decode(data), nil
}
