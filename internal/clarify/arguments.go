package clarify

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"spotter/internal/secret"
	"spotter/internal/text"
)

// Limits on the tools' arguments, in characters and items.
const (
	maxArguments = 200000
	maxSummary   = 4000
	maxItem      = 2000
	maxItems     = 50
	maxOptions   = 8
)

// Mistake is a fault in a tool's arguments, which the model can correct.
type Mistake struct {
	Reason string
	text.Phrase
}

func invalid(field string, cause text.Phrase) *Mistake {
	return &Mistake{"invalid-arguments", text.BadArgument.With(field, cause)}
}

// Decode reads a tool's arguments into the struct that v points to.
func Decode(arguments json.RawMessage, v any) *Mistake {
	if len(arguments) > maxArguments {
		return invalid("arguments", text.AtMostChars.With(maxArguments))
	}
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(v)
	var wrongType *json.UnmarshalTypeError
	switch {
	case errors.As(err, &wrongType):
		return invalid(cmp.Or(wrongType.Field, "arguments"), text.WrongType.With(wrongType.Value))
	case err != nil:
		return invalid("arguments", text.Of(errors.New(strings.TrimPrefix(err.Error(), "json: "))))
	}
	return nil
}

// StartArgs is the arguments of grill_start.
type StartArgs struct {
	Task            string          `json:"task"`
	Mode            string          `json:"mode"`
	AnswerSummary   string          `json:"answer_summary"`
	AskedDimensions []string        `json:"asked_dimensions"`
	Questions       []AskedQuestion `json:"questions"`
}

func (a StartArgs) isNewTask() bool { return a.Mode == "" || a.Mode == "new-task" }

// AskedQuestion is a question as the agent writes it.
type AskedQuestion struct {
	ID          string        `json:"id"`
	Header      string        `json:"header"`
	Question    string        `json:"question"`
	Dimension   string        `json:"dimension"`
	Options     []askedOption `json:"options"`
	Recommended any           `json:"recommended"` // a label, or an index from 0
	MultiSelect bool          `json:"multi_select"`

	recommended int
}

func (q AskedQuestion) recommendation() string { return q.Options[q.recommended].Label }

func (q AskedQuestion) otherLabels() (labels []string) {
	for i, option := range q.Options {
		if i != q.recommended {
			labels = append(labels, option.Label)
		}
	}
	return labels
}

type askedOption struct {
	Label       string `json:"label"`
	Description string `json:"description"`
	Recommended bool   `json:"recommended"`
}

// UnmarshalJSON takes a bare label too.
func (o *askedOption) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &o.Label) == nil {
		return nil
	}
	type fields askedOption
	return json.Unmarshal(data, (*fields)(o))
}

func notDimension(d string) bool {
	return !slices.Contains([]string{"goal", "scope", "constraint", "acceptance"}, d)
}

// ReadStart validates the arguments of grill_start.
func ReadStart(arguments json.RawMessage) (args StartArgs, _ *Mistake) {
	if mistake := Decode(arguments, &args); mistake != nil {
		return args, mistake
	}
	summarised := strings.TrimSpace(args.AnswerSummary) != ""
	switch {
	case strings.TrimSpace(args.Task) == "":
		return args, &Mistake{"empty-task", text.BadArgument.With("task", text.Required)}
	case !slices.Contains([]string{"", "new-task", "drift-check", "continue"}, args.Mode):
		return args, invalid("mode", text.OneOf.With("new-task, drift-check, continue"))
	case slices.ContainsFunc(args.AskedDimensions, notDimension):
		return args, invalid("asked_dimensions", text.OneOf.With("goal, scope, constraint, acceptance"))
	case text.Len(args.AnswerSummary) > maxSummary:
		return args, &Mistake{"invalid-continuation", text.BadArgument.With("answer_summary", text.AtMostChars.With(maxSummary))}
	case args.Mode == "continue" && len(args.Questions) == 0 && summarised != (len(args.AskedDimensions) > 0):
		return args, &Mistake{"invalid-continuation", text.SummaryAndDimensions}
	case len(args.Questions) > maxItems:
		return args, invalid("questions", text.AtMostItems.With(maxItems))
	}
	ids := map[string]bool{}
	for i := range args.Questions {
		q := &args.Questions[i]
		if field, cause := q.normalise(); field != "" {
			return args, invalid(fmt.Sprintf("questions[%d].%s", i, field), cause)
		}
		// Our own cards' ids are never lent, so that no answer can be taken for a yes.
		for n := i + 1; q.ID == "" || q.ID == confirmID || ids[q.ID]; n++ {
			q.ID = fmt.Sprintf("q%d", n)
		}
		ids[q.ID] = true
	}
	return args, nil
}

// normalise tidies a question and finds its recommended option, or names the field at fault.
func (q *AskedQuestion) normalise() (field string, cause text.Phrase) {
	tidy := func(s string, n int) string { return text.Line(secret.Mask(s), n) }
	q.ID, q.Header, q.Question = tidy(q.ID, 60), tidy(q.Header, 60), tidy(q.Question, maxItem)
	switch {
	case q.Question == "":
		return "question", text.Required
	case len(q.Options) < 2 || len(q.Options) > maxOptions:
		return "options", text.OptionCount.With(maxOptions)
	case q.Dimension != "" && notDimension(q.Dimension):
		return "dimension", text.OneOf.With("goal, scope, constraint, acceptance")
	}
	q.recommended = -1
	wanted, _ := q.Recommended.(string)
	wanted, _ = withoutBadge(tidy(wanted, 200))
	for i := range q.Options {
		option := &q.Options[i]
		label, badged := withoutBadge(tidy(option.Label, 200))
		option.Label, option.Description = label, tidy(option.Description, 500)
		if label == "" {
			return fmt.Sprintf("options[%d].label", i), text.Required
		}
		if q.recommended < 0 && (badged || option.Recommended || strings.EqualFold(label, wanted) || q.Recommended == float64(i)) {
			q.recommended = i
		}
	}
	if q.recommended < 0 {
		return "recommended", text.NameAnOption
	}
	return "", text.Phrase{}
}

func withoutBadge(label string) (string, bool) {
	for _, badge := range []string{"(Recommended)", "(recommended)", "（推荐）", "(推荐)"} {
		if bare, found := strings.CutSuffix(label, badge); found {
			return strings.TrimSpace(bare), true
		}
	}
	return label, false
}

// ConfirmArgs is the arguments of grill_confirm.
type ConfirmArgs struct {
	Requirements string   `json:"requirements"`
	Assumptions  []string `json:"assumptions"`
	Paths        []string `json:"paths"`
	Commands     []string `json:"commands"`
	Preferences  []string `json:"preferences_learned"`
	Confirmed    bool     `json:"confirmed"` // accepted and ignored: the agent's word is no yes
}

// ReadConfirm validates the arguments of grill_confirm.
func ReadConfirm(arguments json.RawMessage) (args ConfirmArgs, _ *Mistake) {
	if mistake := Decode(arguments, &args); mistake != nil {
		return args, mistake
	}
	switch {
	case text.Fold(args.Requirements) == "":
		return args, &Mistake{"empty-requirements", text.BadArgument.With("requirements", text.Required)}
	case text.Len(args.Requirements) > maxRequirements:
		return args, &Mistake{"requirements-too-long", text.BadArgument.With("requirements", text.AtMostChars.With(maxRequirements))}
	}
	for _, list := range []struct {
		field string
		items []string
	}{{"assumptions", args.Assumptions}, {"paths", args.Paths}, {"commands", args.Commands}, {"preferences_learned", args.Preferences}} {
		if len(list.items) > maxItems {
			return args, invalid(list.field, text.AtMostItems.With(maxItems))
		}
		if i := slices.IndexFunc(list.items, func(item string) bool { return text.Len(item) > maxItem }); i >= 0 {
			return args, invalid(fmt.Sprintf("%s[%d]", list.field, i), text.AtMostChars.With(maxItem))
		}
	}
	return args, nil
}

// ResearchArgs is the arguments of grill_research.
type ResearchArgs struct {
	Keywords   []string `json:"keywords"`
	Applicable bool     `json:"applicable"`
}
