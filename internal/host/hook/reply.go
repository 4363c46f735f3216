package hook

import (
	"io"
	"strings"

	"spotter/internal/gate"
	"spotter/internal/secret"
	"spotter/internal/text"
)

const noticePrefix = "Spotter: "

// Lines is what [Host.Encode] returns to print several JSON values, one a line.
type Lines []any

// reply is a Reply that is taking shape.
type reply struct {
	decision     gate.Decision
	note, answer string
	context      []string
	notices      []string
}

func (x *Exchange) writeReply(w io.Writer) error {
	r := x.reply
	r.notices = x.noticesToShow()
	for i, notice := range r.notices {
		if !strings.HasPrefix(notice, "Spotter") {
			r.notices[i] = noticePrefix + notice
		}
	}
	encoded := x.host.Encode(x.Payload, Reply{
		Decision: r.decision,
		Continue: r.note,
		Answer:   r.answer,
		Context:  strings.Join(r.context, "\n\n"),
		Notice:   text.Plain(strings.Join(r.notices, "\n")),
	})
	lines, several := encoded.(Lines)
	if !several && encoded != nil {
		lines = Lines{encoded}
	}
	for _, line := range lines {
		if err := text.JSONEncoder(w).Encode(line); err != nil {
			return err
		}
	}
	return nil
}

// noticesToShow keeps this hook's notices if the host would hide them, and else adds those that were kept.
func (x *Exchange) noticesToShow() []string {
	kept := x.Memo.In("notices")
	if x.HidesNotices {
		for _, notice := range x.reply.notices {
			_ = kept.Put(notice, notice) // There is no other way to tell the user.
		}
		return nil
	}
	if x.Stage != AtStop || !x.Memo.Has("notices") {
		return x.reply.notices
	}
	defer kept.Clear()
	return append(All[string](kept), x.reply.notices...)
}

// Tell shows the user a line with this hook's reply.
func (x *Exchange) Tell(what text.Phrase) {
	x.reply.notices = append(x.reply.notices, x.shown(what))
}

// tellOnce is Tell, once in a session.
func (x *Exchange) tellOnce(what text.Phrase) {
	if first, err := x.Memo.Once("told " + what.EN); first || err != nil {
		x.Tell(what)
	}
}

func (x *Exchange) shown(what text.Phrase) string {
	return text.Line(secret.Mask(what.In(x.session().Lang(x.lang))), 600)
}

// seenByUser reports whether the host shows this hook's notices.
func (x *Exchange) seenByUser() bool { return !x.Info.Child && x.Stage != Unseen }
