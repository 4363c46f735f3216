// Package corpus holds the messages that the judge is trained and measured on.
// All are model-written and model-labelled. Only the trainer, tests and
// benchmarks import it, so it is not in the binary.
//
// A file is one batch, written apart from the others. "# label" starts the
// messages with that label, one a line, with \n for a line break. A line that
// starts with "// " is a comment.
package corpus

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"

	"spotter/internal/clarify/judge/label"
	"spotter/internal/text"
)

//go:embed first later
var files embed.FS

// heldOut names the batch that nothing is trained or tuned on.
const heldOut = "held-out"

// Message is one labelled message.
type Message struct {
	Text  string
	Label string // one of label.First or label.Later
	Batch string
}

// Ask reports whether a first message needs questions.
func (m Message) Ask() bool { return label.Asks(m.Label) }

// First returns messages that open a session.
func First() (training, held []Message) { return read("first") }

// Later returns messages that arrive while work is running.
func Later() (training, held []Message) { return read("later") }

func read(dir string) (training, held []Message) {
	names, _ := fs.Glob(files, dir+"/*.txt") // the pattern is well formed
	slices.Sort(names)
	for _, name := range names {
		data, _ := files.ReadFile(name) // it is embedded, and was just listed
		if batch := strings.TrimSuffix(path.Base(name), ".txt"); batch == heldOut {
			held = parse(batch, data)
		} else {
			training = append(training, parse(batch, data)...)
		}
	}
	return training, held
}

func parse(batch string, data []byte) (messages []Message) {
	current := ""
	unescape := strings.NewReplacer(`\n`, "\n", `\t`, "\t")
	for line := range strings.SplitSeq(text.Decode(data), "\n") {
		if name, ok := strings.CutPrefix(line, "# "); ok {
			current = name
		} else if line != "" && !strings.HasPrefix(line, "// ") {
			messages = append(messages, Message{unescape.Replace(line), current, batch})
		}
	}
	return messages
}
