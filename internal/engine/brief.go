package engine

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"spotter/internal/clarify"
	"spotter/internal/text"
)

// EndBrief ends the task with its brief, on the user's command.
func (s *Session) EndBrief() error {
	var refusal error
	err := s.update(func(t *tx) {
		if c := &t.st.Clarify; c.Task == "" && c.Brief == nil && !c.Closed {
			refusal = text.NoTaskToEnd
			return
		}
		t.st.Clarify.EndTask()
		t.hint(text.HintBriefEnded)
	})
	return cmp.Or(err, refusal)
}

// SetBrief makes the user's own words the confirmed brief.
func (s *Session) SetBrief(words string) error {
	var refusal error
	err := s.update(func(t *tx) {
		var brief *clarify.Brief
		if brief, refusal = t.st.Clarify.SetBrief(words); refusal == nil {
			t.hint(text.HintBrief.With(brief.Text(t.st.Lang)))
			_, _ = t.remember(brief) // It tells the user of a failure.
		}
	})
	return cmp.Or(err, refusal)
}

// SetBriefFromFile is SetBrief with the text that a file has now.
func (s *Session) SetBriefFromFile(path string) error {
	words, err := readBrief(path)
	if err == nil {
		err = s.SetBrief(words)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == path {
		err = pathErr.Err
	}
	if err != nil {
		return text.BriefFile.Wrap(text.Line(path, 300), err)
	}
	return nil
}

func readBrief(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", text.BriefNotText
	case info.Size() > clarify.MaxOwnBrief*utf8.UTFMax:
		return "", text.BriefTooLong.With(clarify.MaxOwnBrief)
	}
	data, err := os.ReadFile(path)
	words := text.Decode(data)
	if strings.ContainsAny(words, "\x00\uFFFD") {
		return "", text.BriefNotText
	}
	return words, err
}

// briefCommand runs what the user typed after "brief" in the chat.
func (s *Session) briefCommand(words string) (text.Phrase, error) {
	words = strings.TrimSpace(words)
	end := strings.IndexFunc(words+" ", unicode.IsSpace)
	verb, rest := strings.ToLower(words[:end]), strings.TrimSpace(words[end:])
	switch {
	case verb == "end" && rest == "":
		return text.TaskEnded, s.EndBrief()
	case verb == "set":
		return text.BriefReplaced, s.SetBrief(rest)
	case verb == "file" && rest != "":
		path := strings.Trim(strings.TrimPrefix(rest, "@"), `"'`)
		if !filepath.IsAbs(path) {
			path = filepath.Join(s.info.Workspace, path)
		}
		return text.BriefReplaced, s.SetBriefFromFile(path)
	}
	return text.Phrase{}, text.BriefUsage
}

// DescribeBrief words the brief, and whether the user has confirmed it.
func (s Status) DescribeBrief(lang text.Lang) string {
	switch {
	case s.Brief == nil:
		return text.NoBrief.In(lang)
	case s.Confirmed:
		return text.BriefConfirmed.With(s.Brief.Text(lang)).In(lang)
	}
	return text.BriefUnconfirmed.With(s.Brief.Text(lang)).In(lang)
}

// tellThisTurn tells the user something, once for each of their messages.
func (t *tx) tellThisTurn(what text.Phrase) {
	t.tellOnce(strconv.Itoa(t.st.Clarify.Messages)+what.EN, Notice{Phrase: what})
}
