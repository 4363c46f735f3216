package cli

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"spotter/internal/engine"
	"spotter/internal/model/direct"
	"spotter/internal/session"
	"spotter/internal/text"
)

const (
	shownSessions = 20
	shortIDChars  = 8
)

// sessionRow is a session in a list.
type sessionRow struct {
	ID        string        `json:"id"`
	Host      string        `json:"host"`
	Workspace string        `json:"workspace"`
	Active    time.Time     `json:"active,omitzero"`
	Task      string        `json:"task"`
	Watching  bool          `json:"watching"`
	Needs     []engine.Need `json:"needs"`
	Open      int           `json:"open"` // findings of its own
}

func sessionsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sessions",
		Short: "List the watched sessions of all agents, and which needs you",
		Long: `List the sessions that Spotter has watched, newest first. One needs you for:
  questions  changes are held until you answer
  held call  the guard has held a call since you last wrote
  findings   a concern or blocker that it raised is still open`,
		Example: "  spotter sessions\n  spotter sessions --json",
		Args:    cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	all := cmd.Flags().BoolP("all", "a", false, "list all sessions, not only the latest and those that need you")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		env, err := loadEnvironment(cmd)
		if err != nil {
			return err
		}
		e := env.engine(direct.New)
		infos, err := e.Sessions("")
		if err != nil {
			return err
		}
		rows := []sessionRow{}
		for i, o := range e.Overviews(infos) {
			if o.Err != nil {
				stderr(cmd).warn(o.Err)
			}
			if info := o.Session; *all || *asJSON || i < shownSessions || len(o.Needs) > 0 {
				rows = append(rows, sessionRow{info.ID, info.Host, info.Workspace, o.Active, text.Line(o.Task, 200), o.Watching, o.Needs, o.Open})
			}
		}
		if *asJSON {
			return printJSON(cmd, map[string]any{"sessions": rows})
		}
		env.printSessions(stdout(cmd), rows, infos)
		return nil
	}
	return cmd
}

func (env environment) printSessions(out printer, rows []sessionRow, all []session.Info) {
	if len(rows) == 0 {
		out.say(text.SessionsNone)
		return
	}
	words := map[engine.Need]text.Phrase{engine.NeedsAnswers: text.NeedAnswers, engine.NeedsApproval: text.NeedApproval, engine.NeedsDecision: text.NeedOpenFindings}
	var cells [][]any
	for _, row := range rows {
		var needs []string
		for _, need := range row.Needs {
			needs = append(needs, words[need].In(out.lang))
		}
		cells = append(cells, []any{
			shortID(row.ID, all), row.Host, minute(row.Active), underHome(env.home, row.Workspace),
			cmp.Or(strings.Join(needs, ", "), "-"), text.Line(row.Task, 50),
		})
	}
	out.table(text.SessionsColumns, cells)
	if more := len(all) - len(rows); more > 0 {
		out.say(paint(dim, text.SessionsMore.With(more)))
	}
	out.line("\n%s", paint(dim, text.SessionsHint))
}

// shortID returns a start of an ID that --session takes for that session alone.
func shortID(id string, all []session.Info) string {
	for n := shortIDChars; n < text.Len(id); n++ {
		start := text.Head(id, n)
		if !slices.ContainsFunc(all, func(other session.Info) bool { return other.ID != id && strings.HasPrefix(other.ID, start) }) {
			return start
		}
	}
	return id
}

func minute(moment time.Time) string {
	if moment.IsZero() {
		return "-"
	}
	return moment.Local().Format("2006-01-02 15:04")
}
