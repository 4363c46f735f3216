package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"spotter/internal/engine"
	"spotter/internal/finding"
	"spotter/internal/model/direct"
	"spotter/internal/session"
	"spotter/internal/text"
)

func statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show how the latest session in this work tree stands",
		Long: `Show a session's gate, the work tree's findings, what no advisor has seen, and tokens by advisor.

With --fail-on, the exit code is 1 if any of the named conditions holds:
  blocker     a blocker is open
  concern     a concern or a blocker is open
  unreviewed  some of the work was not reviewed
  questions   changes are held until somebody answers
It is 2 if there is no session.`,
		Example: `  spotter status
  spotter status --fail-on blocker,unreviewed,questions`,
		Args: cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	sessionFlag(cmd)
	failOn := cmd.Flags().StringSlice("fail-on", nil, "fail on these `conditions`")
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("fail-on", cobra.FixedCompletions(conditions(), cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		_, status, err := openSession(cmd)
		if err != nil {
			return err
		}
		failed, err := holding(status, *failOn)
		if err != nil {
			return err
		}
		if *asJSON {
			err = printJSON(cmd, status)
		} else {
			out := stdout(cmd)
			out.say(paint(dim, text.SessionIs.With(status.Session.ID, status.Session.Host)))
			out.say(laidOut(status.Describe(out.lang)))
		}
		if err != nil || len(failed) == 0 {
			return err
		}
		stderr(cmd).say(paint(red, text.FailedOn.With(strings.Join(failed, ", "))))
		return exitFound
	}
	return cmd
}

func conditions() []string { return []string{"blocker", "concern", "unreviewed", "questions"} }

// holding returns those of the named conditions that hold.
func holding(status engine.Status, names []string) (held []string, _ error) {
	for _, name := range names {
		var holds bool
		switch name = strings.ToLower(strings.TrimSpace(name)); name {
		case "blocker", "concern":
			least := finding.Severity(name).Rank()
			holds = slices.ContainsFunc(status.Open(), func(f finding.Finding) bool { return f.Severity.Rank() >= least })
		case "unreviewed":
			holds = !status.FullyReviewed()
		case "questions":
			holds = status.NeedsAnswers
		default:
			return nil, text.InField.With("--fail-on", text.WantChoice.With(strings.Join(conditions(), ", "), name))
		}
		if holds {
			held = append(held, name)
		}
	}
	return held, nil
}

// sessionFlag gives a command and its subcommands the --session flag.
func sessionFlag(cmd *cobra.Command) {
	cmd.PersistentFlags().String("session", "", "use the session with this `id`, or a unique start of it, in any folder")
}

// openSession opens the session that the flag names, or this folder's latest.
func openSession(cmd *cobra.Command) (*engine.Session, engine.Status, error) {
	env, err := loadEnvironment(cmd)
	if err != nil {
		return nil, engine.Status{}, err
	}
	e := env.engine(direct.New)
	info, err := env.chooseSession(e, cmd.Flag("session").Value.String())
	if err != nil {
		return nil, engine.Status{}, err
	}
	if _, inGit := env.home.WorkTreeRoot(env.workspace); inGit && env.home.WorkTree(info.Workspace) != env.home.WorkTree(env.workspace) {
		stderr(cmd).warn(text.SessionElsewhere.With(info.Workspace))
	}
	s := e.Session(info)
	status, err := s.Status()
	return s, status, err
}

func (env environment) chooseSession(e *engine.Engine, id string) (session.Info, error) {
	if id == "" {
		return env.nearestSession(e)
	}
	infos, err := e.Sessions("")
	if exact := slices.IndexFunc(infos, func(info session.Info) bool { return info.ID == id }); exact >= 0 {
		return infos[exact], nil
	}
	infos = slices.DeleteFunc(infos, func(info session.Info) bool { return !strings.HasPrefix(info.ID, id) })
	switch {
	case err != nil:
		return session.Info{}, err
	case len(infos) == 0:
		return session.Info{}, text.NoSuchSession.With(id)
	case len(infos) > 1:
		return session.Info{}, text.SessionNotUnique.With(len(infos), id)
	}
	return infos[0], nil
}

// nearestSession also finds a session whose agent has moved to another worktree,
// as long as this one has no findings of its own.
func (env environment) nearestSession(e *engine.Engine) (session.Info, error) {
	info, noSession := env.latestSession(e)
	if !errors.Is(noSession, text.NoSessionHere) {
		return info, noSession
	}
	if here, err := e.Session(session.Info{Workspace: env.workspace}).Status(); err != nil || len(here.Findings) > 0 {
		return info, cmp.Or(err, noSession)
	}
	infos, err := e.Sessions("")
	repository := env.home.Repository(env.workspace)
	if i := slices.IndexFunc(infos, func(info session.Info) bool { return env.home.Repository(info.Workspace) == repository }); i >= 0 {
		return infos[i], nil
	}
	return info, cmp.Or(err, noSession)
}

// latestSession looks in this folder and then upwards. It stops at a repository's
// root and short of the user's home, where sessions are about something else.
func (env environment) latestSession(e *engine.Engine) (session.Info, error) {
	for folder := env.workspace; ; folder = filepath.Dir(folder) {
		infos, err := e.Sessions(folder)
		if err != nil {
			return session.Info{}, err
		} else if len(infos) > 0 {
			return infos[0], nil
		}
		_, notRoot := os.Lstat(filepath.Join(folder, ".git"))
		if parent := filepath.Dir(folder); notRoot == nil || parent == folder || parent == env.home.User {
			return session.Info{}, text.NoSessionHere.Wrap(env.workspace)
		}
	}
}
