package cli

import (
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"spotter/internal/eval"
	"spotter/internal/secret"
	"spotter/internal/session"
	"spotter/internal/text"
)

func evalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval [CASE... | FOLDER]",
		Short: "Measure your reviewer model on built-in sessions, or on your own",
		Long: `Have the built-in advisor review short sessions on the model in your settings, and
count faults caught, false alarms and tokens. Some sessions hold a fault that no
check can see; the rest are sound. None of your files is sent.

With a FOLDER, your own saved sessions in it are reviewed instead, and so are sent.
Its labels.yml lists them:
  - file: fee.jsonl
    fault: the fee is subtracted  # leave this and signs out for a sound session
    signs: [subtract, minus]      # a finding that has one of these has caught it
    project: shop                 # optional: a copy of the project, in the folder

This costs tokens: one review for each case. The exit code is 2 if any case was
not reviewed.`,
		Example: `  spotter config set provider deepseek && spotter eval
  spotter eval --json sql-injection
  spotter eval ./my-sessions`,
	}
	asJSON := jsonFlag(cmd)
	profileFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		env, err := loadEnvironment(cmd)
		if err != nil {
			return err
		}
		warnAll(cmd, env.Problems)
		cases, err := env.evalCases(cmd, names)
		if err != nil {
			return err
		}
		var score eval.Score
		err = withProgress(cmd, func(ctx context.Context, p *progress) (err error) {
			score, err = eval.Run(ctx, cases, env.Resolved, p.models)
			return err
		})
		if err == nil && *asJSON {
			err = printJSON(cmd, score)
		} else if err == nil {
			printScore(stdout(cmd), score)
		}
		if err == nil && score.Unreviewed > 0 {
			return exitError
		}
		return err
	}
	return cmd
}

// evalCases takes a name for a folder only if no built-in case has it.
func (env environment) evalCases(cmd *cobra.Command, names []string) ([]eval.Case, error) {
	cases, unknown := eval.Cases(names...)
	if unknown == nil || len(names) != 1 {
		return cases, unknown
	} else if info, err := os.Stat(names[0]); err != nil || !info.IsDir() {
		return nil, unknown
	}
	// The evaluation has a home of its own, so it would not find the values to mask.
	secret.LearnFiles(append(secret.Search(names[0]), filepath.Join(env.home.Dsh, ".env"), filepath.Join(env.home.Dsh, ".credentials.yaml"))...)
	return eval.Labelled(names[0], func(path string) ([]session.Event, error) {
		s, err := readSession(path, nil)
		if warnAll(cmd, s.warnings); err == nil && s.gap != nil {
			err = *s.gap
		}
		return s.events, err
	})
}

func printScore(out printer, score eval.Score) {
	for _, r := range score.Results {
		switch r.Verdict {
		case eval.Caught:
			out.line("%s %s: %s", paint(green, "✓"), r.Name, text.EvalCaught)
		case eval.Quiet:
			out.line("%s %s: %s", paint(green, "✓"), r.Name, text.EvalQuiet)
		case eval.Missed:
			out.line("%s %s: %s", paint(red, "✗"), r.Name, text.EvalMissed.With(r.Fault))
		case eval.FalseAlarm:
			out.line("%s %s: %s", paint(red, "✗"), r.Name, text.EvalFalseAlarm.With(text.Line(r.Findings[0].Text, 200)))
		case eval.Unreviewed:
			out.line("%s %s: %s", paint(yellow, "?"), r.Name, text.StatusUnreviewed.With(*r.Cause))
		}
	}
	out.line("\n%s", paint(bold, text.EvalScore.With(score.Caught, score.Faults, score.FalseAlarms, score.Sound, score.Unreviewed)))
	out.say(text.TokensOf.With(score.Route.Provider+"/"+score.Route.Model, score.Usage.Cached, score.Usage.Uncached, score.Usage.Output))
}
