package cli

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/engine"
	"spotter/internal/host/git"
	"spotter/internal/model/direct"
	"spotter/internal/text"
)

// Only `spotter review` reads these. A repository can set variables for an
// agent's hooks and for dsh, and must not choose where code is sent.
const (
	providerVariable = "SPOTTER_PROVIDER"
	modelVariable    = "SPOTTER_MODEL"
)

// chooseReviewer puts the flags, or else the variables, in place of the settings.
func (r *review) chooseReviewer(env *environment) {
	variable := func(name string) string {
		value := strings.TrimSpace(os.Getenv(name))
		// Git sets this for its hooks, which get the variables of an agent that commits.
		if value != "" && os.Getenv("GIT_EXEC_PATH") != "" {
			env.Problems = append(env.Problems, text.VariableInGitHook.With(name))
			return ""
		}
		return value
	}
	provider, model := strings.TrimSpace(r.provider), strings.TrimSpace(r.model)
	if provider == "" { // The variable's model would be meant for another provider than the flag's.
		provider, model = variable(providerVariable), cmp.Or(model, variable(modelVariable))
	}
	if provider == "" && model == "" {
		return
	}
	provider, ownModel, _ := strings.Cut(provider, "/")
	chosen := env.In("cli", env.workspace).Advisors
	if provider != "" && direct.StrandsModel(chosen, provider) {
		chosen.Model = ""
	}
	chosen.Provider, chosen.Model = cmp.Or(provider, chosen.Provider), cmp.Or(model, ownModel, chosen.Model)
	env.Advisors, env.Direct.Reviewers = chosen, nil
}

func (r *review) reviewDiff(cmd *cobra.Command, env environment, args []string) (result reviewed, _ error) {
	options, err := r.diffOptions(cmd, env, args)
	if err != nil {
		return result, err
	}
	err = withProgress(cmd, func(ctx context.Context, p *progress) error {
		diff, err := git.Read(ctx, env.workspace, options)
		if err != nil || len(diff.Changes) == 0 {
			result.Report = reportOfNothing()
			return err
		}
		asked := engine.Diff{
			Root: diff.Root, Changes: diff.Changes, Lang: language(), Task: r.task, Messages: diff.Messages,
			ProjectFiles: diff.BaseFiles(ctx), NoModel: r.noModel, Progress: p.countParts,
		}
		if diff.Snapshot != nil {
			defer diff.Snapshot.Close()
			asked.Files, result.notKept = diff.Snapshot, &text.NumbersOfCommit
		}
		result.Report, err = env.engine(p.models).ReviewDiff(ctx, asked)
		if len(diff.Unread) > 0 && result.Unreviewed == nil {
			result.Unreviewed = new(text.FilesUnread.With(text.Line(strings.Join(diff.Unread, ", "), 300)))
		}
		return err
	})
	return result, err
}

// diffOptions reads the arguments as git does: a revision, and then paths, which "--" sets apart.
func (r *review) diffOptions(cmd *cobra.Command, env environment, args []string) (o git.Options, err error) {
	o = git.Options{Revision: r.ref, Staged: r.staged, Paths: args}
	if r.ref == "" && !r.staged && len(args) == 0 {
		if o.Revision, err = git.BaseBranch(cmd.Context(), env.workspace); err == nil {
			stderr(cmd).say(paint(dim, text.ComparingWith.With(o.Revision)))
		}
		return o, err
	}
	dash := cmd.ArgsLenAtDash()
	if len(args) == 0 || dash == 0 || cmp.Or(r.ref, "HEAD") != "HEAD" {
		return o, nil
	}
	looksLikeRange := strings.Contains(args[0], "..") && !strings.HasPrefix(args[0], "..")
	if _, missing := os.Lstat(args[0]); dash > 0 || looksLikeRange && missing != nil || git.IsRevision(cmd.Context(), env.workspace, args[0]) {
		o.Revision, o.Paths = args[0], args[1:]
	}
	return o, nil
}
