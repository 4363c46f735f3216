package claude

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"spotter/internal/host/hook"
	"spotter/internal/secret"
)

// maxRemarkChars is how much is kept of one piece of the agent's text.
const maxRemarkChars = 20_000

// remark is a piece of the agent's text, as it was shown. Only the next event
// tells whether that was a remark before a call, or the answer.
type remark struct {
	Message string
	Text    string
	Time    int64
}

func remarks(x *hook.Exchange) hook.Memo { return x.Memo.In("remarks") }

func keepRemark(x *hook.Exchange) error {
	if x.Info.Child || awaitsParent(x) || !x.Watching() {
		return nil
	}
	piece := remark{x.Field("message_id").Str, secret.Head(x.Field("delta").Str, maxRemarkChars), time.Now().UnixNano()}
	return remarks(x).Put(piece.Message+" "+strconv.FormatInt(x.Field("index").Int(), 10), piece)
}

func sayRemarks(x *hook.Exchange) error {
	if x.Info.Child || !x.Memo.Has("remarks") {
		return nil
	}
	return x.Memo.Locked(func() (err error) {
		pieces := hook.All[remark](remarks(x))
		remarks(x).Clear()
		slices.SortFunc(pieces, func(a, b remark) int { return cmp.Compare(a.Time, b.Time) })
		var said strings.Builder
		for i, piece := range pieces {
			said.WriteString(piece.Text)
			if i == len(pieces)-1 || pieces[i+1].Message != piece.Message {
				err = errors.Join(err, x.Say(said.String()))
				said.Reset()
			}
		}
		return err
	})
}
