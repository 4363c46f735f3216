package clarify

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"sync"
	"time"

	"spotter/internal/model"
	"spotter/internal/secret"
	"spotter/internal/text"
)

//go:embed opinion.md
var opinionPrompt string

const (
	// OpinionWait is the longest that a first change waits for a second opinion.
	OpinionWait  = 5 * time.Second
	opinionLimit = 15 * time.Second
)

// Opinion is a message about which the local judge was unsure.
type Opinion struct {
	Message     int      `json:"message"`
	Local       bool     `json:"local,omitempty"` // the local verdict was ask
	Missing     []string `json:"missing,omitempty"`
	Attachments int      `json:"attachments,omitempty"`
	Later       bool     `json:"later,omitempty"`   // work has begun
	Earlier     string   `json:"earlier,omitempty"` // the user's previous message
	Answer      string   `json:"answer,omitempty"`  // the agent's previous answer
}

// Settle ends the wait for a second opinion. With ask nil, none came: a mode
// that holds changes goes by the local verdict, and otherwise the agent decides.
func (s *State) Settle(ask *bool, p Policy) {
	opinion := s.Opinion
	if opinion == nil {
		return
	}
	s.Opinion = nil
	switch {
	case ask != nil && *ask, ask == nil && opinion.Local && p.Mode().Holds():
		s.closeOnVague(opinion.Missing, p)
	case ask == nil && p.Attended:
		s.Hint = text.HintLookFirst.In(p.Lang)
	}
}

var opinionVerdict = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:verdict\W{1,6}|^\W*)(?:(ask)|go)\b`)
})

// SecondOpinion asks a model, once, whether the latest message needs an interview.
func (s *State) SecondOpinion(ctx context.Context, client model.Client, route model.Route, p Policy) (ask bool, used model.Usage, err error) {
	reply, err := model.Attempt(ctx, client, model.Request{
		Route:     route,
		System:    opinionPrompt,
		Messages:  []model.Message{{Role: model.User, Text: s.opinionInput(p)}},
		MaxTokens: 4096, // The verdict is one word, but some models cannot help thinking first.
	}, opinionLimit)
	if err != nil {
		return false, reply.Usage, err
	}
	match := opinionVerdict().FindStringSubmatch(reply.Message.Text)
	if match == nil {
		return false, reply.Usage, errors.New("the reply holds no verdict")
	}
	return match[1] != "", reply.Usage, nil
}

func (s *State) opinionInput(p Policy) (input string) {
	quote := func(heading, body string) string { return "# " + heading + "\n" + text.Indent(body, "> ") + "\n" }
	o := s.Opinion
	if o.Later {
		input = quote("Previous turn: the user", o.Earlier) + quote("Previous turn: the agent", secret.Tail(o.Answer, maxKept))
	} else if o.Answer != "" {
		input = quote("Before any work, the agent had said", secret.Tail(o.Answer, maxKept))
	}
	input += quote("The user's message", s.Latest)
	if o.Attachments > 0 {
		input += fmt.Sprintf("# It has %d attachments, which the agent can see\n", o.Attachments)
	}
	switch p.Intensity {
	case "gentle":
		input += "# This user wants to be asked only when it cannot be avoided\n"
	case "grill":
		input += "# This user also wants to be asked when a new task gives no way to tell that it is done\n"
	}
	return input
}
