package advisor

import (
	"context"
	"slices"
	"strings"
	"time"

	"spotter/internal/finding"
	"spotter/internal/model"
	"spotter/internal/roster"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

// Reviewer is an advisor with all that it needs to review one session.
type Reviewer struct {
	roster.Advisor
	Guidance []roster.Guidance
	// Rules returns the agent's rules for some files. It is nil if they are not to be shown.
	Rules    func(touched []string) []roster.Rules
	Settings settings.Advisors
	Client   model.Client
	Catalog  []model.Provider
	Route    model.Route
	Tools    Toolbox // nil where there is no workspace
	Journal  Journal
	CacheKey string
}

// Task is what one review is about, besides the backlog.
type Task struct {
	Occasion Occasion
	Standing Standing
	Open     []finding.Finding
}

// Result is what a review gave. Usage and Restart hold even if it failed.
type Result struct {
	Notes      []finding.Note
	Sources    finding.Sources   // for proving the notes; without Files
	Shown      []finding.Finding // the open findings that the advisor saw
	Fixed      []string          // the numbers of those that it calls fixed
	Usage      model.Usage
	ToolRounds int
	Raw        string // the reply that held the verdict
	CutOff     bool   // that reply was cut off, and may have had more to say
	Restart    string // why the history started again, if it did
}

// Review has the advisor read the next page of its backlog. The history moves
// on only if that ends in a verdict, so what was not reviewed is read next time.
func (r Reviewer) Review(ctx context.Context, h *History, task Task) (Result, error) {
	restart := ""
	switch {
	case len(h.Messages) == 0:
	case h.Provider != r.Route.Provider || h.Model != r.Route.Model:
		restart = "the route changed"
	case h.size() > r.Settings.MaxHistoryChars:
		restart = "it passed maxHistoryChars"
	case r.Rules == nil && len(h.Rules) > 0:
		restart = "projectRules was switched off"
	}
	result, err := r.review(ctx, h, task, restart)
	// A history that the provider refuses would otherwise fail every later review.
	if restart == "" && len(h.Messages) > 0 && (model.Is(err, model.ContextFull) || model.Is(err, model.InvalidRequest)) {
		used := result.Usage
		result, err = r.review(ctx, h, task, "the provider refused it")
		result.Usage = result.Usage.Add(used)
	}
	if model.Is(err, model.ContextFull) { // The page alone is too long for the model.
		used := result.Usage
		r.Settings.MaxTranscriptChars /= 2
		r.Settings.MaxHistoryChars = r.Settings.MaxTranscriptChars // It sizes the rules and the earlier words.
		result, err = r.review(ctx, h, task, "the model's window is small")
		result.Usage = result.Usage.Add(used)
	}
	return result, err
}

func (r Reviewer) review(ctx context.Context, saved *History, task Task, restart string) (Result, error) {
	h := *saved
	opening := ""
	if restart != "" || len(h.Messages) == 0 {
		h.restart(r.Route)
		words, repliedTo, err := h.earlier(r.Journal)
		if err != nil {
			return Result{}, err
		}
		if len(words) > 0 {
			opening = "# What the user said earlier\n" + standingWords(words, r.Settings.MaxHistoryChars/4)
		}
		if len(repliedTo) > 0 {
			opening += "# What the user's latest message replies to\n" + split(repliedTo[0], r.Settings.MaxHistoryChars/6)[0].Text + "\n"
		}
	}
	if standing := task.Standing.text(); store.Key(standing) != h.Standing {
		if standing == "" && h.Standing != "" {
			opening += "# The earlier brief and preferences no longer apply\n"
		}
		opening, h.Standing = opening+standing, store.Key(standing)
	}
	shown := mostRelevant(task.Open)
	closing := openFindings(shown, len(task.Open))
	if h.FixFailed {
		closing += failedFixNote
	}
	limit := r.Settings.MaxTranscriptChars
	var page string
	page, h.Backlog = h.Backlog.take(max(limit-text.Len(opening+closing), limit*2/3))
	input := r.newRules(&h, changedFiles(page)) + opening + task.Occasion.heading() + "\n" + page + closing

	talk := r.converse(append(slices.Clone(h.Messages), model.Message{Role: model.User, Text: input}), r.effort(task.Occasion, h.FixFailed))
	notes, err := talk.run(ctx)
	result := Result{Notes: notes, Shown: shown, Usage: talk.usage, ToolRounds: talk.rounds, Raw: talk.raw, CutOff: talk.cutOff, Restart: restart}
	if err != nil {
		return result, err
	}
	messages := talk.request.Messages
	pages, reads := textOf(messages, model.User), textOf(messages, model.ToolResult)
	result.Sources = finding.Sources{
		Transcript: pages + reads,
		Content:    Marked(pages, "+ ") + reads,
		Added:      Marked(page, "+"),
		Deleted:    Marked(page, "-"),
		Said:       Marked(pages, "#>"),
		Changed:    changedFiles(pages),
	}
	for i := range notes {
		notes[i].Source = r.Name
	}
	result.Fixed, h.Messages = readFixed(talk.raw), messages
	if task.Occasion != Checkpoint && h.Backlog.Empty() {
		h.FixFailed = false
	}
	*saved = h
	return result, nil
}

// effort is the user's setting, or else what the review is worth.
func (r Reviewer) effort(occasion Occasion, fixFailed bool) string {
	switch {
	case r.Route.Effort != "":
	case fixFailed:
		return model.NearestEffort(r.Catalog, r.Route, "high")
	case occasion == Checkpoint:
		return model.NearestEffort(r.Catalog, r.Route, "low")
	}
	return r.Route.Effort
}

func (r Reviewer) converse(messages []model.Message, effort string) *conversation {
	route, tools := r.Route, r.offeredTools()
	route.Effort = effort
	return &conversation{
		reviewer: r,
		limit:    time.Duration(r.Settings.ReviewTimeoutSeconds) * time.Second,
		request: model.Request{
			Route:     route,
			System:    system(r.Advisor, r.Guidance, len(tools) > 0),
			Messages:  messages,
			Tools:     tools,
			MaxTokens: r.Settings.ReviewMaxTokens,
			CacheKey:  r.CacheKey,
		},
	}
}

func textOf(messages []model.Message, role model.Role) string {
	var out strings.Builder
	for _, m := range messages {
		if m.Role == role {
			out.WriteString(m.Text + "\n")
		}
	}
	return out.String()
}
