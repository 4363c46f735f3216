package cli

import (
	"bufio"
	"cmp"
	"context"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"spotter/internal/model"
	"spotter/internal/model/direct"
	"spotter/internal/model/login"
	"spotter/internal/roster"
	"spotter/internal/settings"
	"spotter/internal/store"
	"spotter/internal/text"
)

func reviewerFlag(cmd *cobra.Command) {
	cmd.Flags().String("reviewer", "", "who reviews in this agent: claude or codex (your login and its plan), another `provider`, provider/model, or none")
}

// setUpReviewer gives a host the reviewer that --reviewer names, or that the
// user picks at a terminal. It returns what is left for them to do.
func setUpReviewer(cmd *cobra.Command, home store.Home, host, title string) (left []text.Phrase, err error) {
	ctx, current := cmd.Context(), settings.Load(home, settings.Rows{})
	choice := strings.TrimSpace(cmd.Flag("reviewer").Value.String())
	if choice == "" {
		if _, ok := routeIn(ctx, current.In(host, "")); ok || current.Direct.Reviewers[host] != "" {
			return nil, nil
		}
		if choice = offerLogins(cmd, host, title); choice == "" {
			return []text.Phrase{text.ChooseReviewer.With(reviewerCommand(host))}, nil
		}
	}
	if strings.EqualFold(choice, settings.NoReviewer) {
		return nil, settings.SaveReviewer(home, host, choice)
	}
	current.Direct.Reviewers = map[string]string{host: choice}
	chosen := current.In(host, "")
	route, ok := routeIn(ctx, chosen)
	if !ok {
		return nil, cmp.Or[error](current.Direct.Err, text.ReviewerUnknown.With(text.Line(choice, 80)))
	}
	said := []text.Phrase{text.ReviewerChosen.With(title, route.Provider, route.Model)}
	if program := direct.Program(chosen.Values, route.Provider); program != nil {
		path, err := program.Path()
		if err == nil {
			err = settings.SaveProgram(home, program.Name, path)
		}
		if err != nil {
			return nil, err
		}
		said = append(said, text.ReviewerOnPlan.With(program.Title))
	}
	if fault := reviewerFault(ctx, chosen.Values, route.Provider); fault != nil {
		left = append(left, text.Of(fault))
	}
	if err := settings.SaveReviewer(home, host, choice); err != nil {
		return nil, err
	}
	out := stdout(cmd)
	if wantsJSON(cmd) {
		out = stderr(cmd)
	}
	for _, fact := range said {
		out.say(fact)
	}
	return left, nil
}

func wantsJSON(cmd *cobra.Command) bool {
	asJSON, _ := cmd.Flags().GetBool("json") // The command has the flag.
	return asJSON
}

// routeIn returns where the default advisor's reviews go.
func routeIn(ctx context.Context, s settings.Resolved) (model.Route, bool) {
	catalog, _ := direct.New(s.Values).Catalog(ctx) // Settings that cannot be read give no route.
	route, _, ok := roster.Advisor{}.Route(s.Advisors, model.Route{}, catalog)
	return route, ok && s.Direct.Err == nil
}

// reviewerFault says what a provider lacks, without asking a model: its program, its login or its key.
func reviewerFault(ctx context.Context, v settings.Values, provider string) error {
	if program := direct.Program(v, provider); program != nil {
		return program.Check(ctx)
	}
	return direct.MissingKey(v, provider)
}

// presentPrograms lists the logins that could review, with the host's own last:
// another maker's model does not share the agent's blind spots.
func presentPrograms(host string) (present []*login.Program) {
	for _, name := range login.Names() {
		program := login.Named(name, "", "")
		if _, err := program.Path(); err == nil && name == host {
			present = append(present, program)
		} else if err == nil {
			present = slices.Insert(present, 0, program)
		}
	}
	return present
}

// reviewerCommand is the one command that gives a host a reviewer.
func reviewerCommand(host string) string {
	reviewer := model.DeepSeek
	if present := presentPrograms(host); len(present) > 0 {
		reviewer = present[len(present)-1].Name // The host's own is the likeliest to be logged in.
	}
	return "spotter install " + host + " --reviewer " + reviewer
}

// offerLogins asks a user at a terminal, and returns "" for anything but a listed number.
func offerLogins(cmd *cobra.Command, host, title string) string {
	in, isFile := cmd.InOrStdin().(*os.File)
	out := stdout(cmd)
	if canType := isFile && term.IsTerminal(int(in.Fd())); !canType || !out.terminal || wantsJSON(cmd) {
		return ""
	}
	programs := slices.DeleteFunc(presentPrograms(host), func(p *login.Program) bool { return p.Check(cmd.Context()) != nil })
	if len(programs) == 0 {
		return ""
	}
	out.say(text.ReviewerOffer.With(title))
	for i, program := range programs {
		option := text.ReviewerOption.With(program.Title, program.Models[0])
		if program.Name != host && slices.Contains(login.Names(), host) {
			option = text.ReviewerOther.With(option)
		}
		out.line("  %s  %s", paint(bold, i+1), option)
	}
	out.say(text.ReviewerAsk)
	answer, _ := bufio.NewReader(in).ReadString('\n') // The end of input is no yes.
	if n, err := strconv.Atoi(strings.TrimSpace(answer)); err == nil && n >= 1 && n <= len(programs) {
		return programs[n-1].Name
	}
	return ""
}
