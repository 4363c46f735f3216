package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"spotter/internal/engine"
	"spotter/internal/model/direct"
	"spotter/internal/settings"
	"spotter/internal/text"
)

// pricedTotals adds money to the totals. A cost is null where the user has set no price.
type pricedTotals struct {
	engine.Totals
	Models []pricedUsage `json:"models"`
	Cost   *float64      `json:"cost"` // of all models
}

type pricedUsage struct {
	engine.ModelUsage
	Cost *float64 `json:"cost"`
}

func statsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Show what Spotter found and what it cost, over all projects",
		Long: `Count the findings of each check and advisor by what became of them, how often
Spotter stepped in, and the tokens of its reviews. Sessions are kept for 30 days.
Money is shown only for models whose prices you have set, per million tokens.`,
		Example: `  spotter stats --since 7d
  spotter config set prices "provider/model 1.25 0.125 10"  # uncached, cached, output`,
		Args: cobra.NoArgs,
	}
	asJSON, since := jsonFlag(cmd), sinceFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		env, err := loadEnvironment(cmd)
		if err != nil {
			return err
		}
		from, err := since()
		if err != nil {
			return err
		}
		totals, err := env.engine(direct.New).Totals(from)
		if err != nil {
			return err
		}
		warnAll(cmd, append(env.Problems, totals.Problems...))
		if *asJSON {
			return printJSON(cmd, priced(totals, env.Advisors))
		}
		printTotals(stdout(cmd), priced(totals, env.Advisors))
		return nil
	}
	return cmd
}

func priced(totals engine.Totals, prices settings.Advisors) pricedTotals {
	all := pricedTotals{Totals: totals, Models: []pricedUsage{}}
	sum, complete := 0.0, len(totals.Models) > 0
	for _, used := range totals.Models {
		row := pricedUsage{ModelUsage: used}
		if p, ok := prices.PriceOf(used.Model); ok {
			row.Cost = new((float64(used.Uncached)*p.Uncached + float64(used.Cached)*p.Cached + float64(used.Output)*p.Output) / 1e6)
			sum += *row.Cost
		}
		all.Models, complete = append(all.Models, row), complete && row.Cost != nil
	}
	if complete {
		all.Cost = &sum
	}
	return all
}

func printTotals(out printer, t pricedTotals) {
	out.line("%s\n", paint(bold, text.StatsExtent.With(t.Sessions, t.Interruptions, t.HeldCalls)))
	var sources, models [][]any
	for _, s := range t.Sources {
		sources = append(sources, []any{s.Source, s.Raised, s.Fixed, s.Dismissed, s.Open, s.Changed, s.Stale})
	}
	if len(sources) == 0 {
		out.say(text.StatsNoFindings)
	} else {
		out.table(text.StatsSources, sources)
	}
	unpriced := ""
	for _, m := range t.Models {
		var name any = m.Model
		if m.Model == "" {
			name = text.StatsNoModel
		} else if m.Cost == nil {
			unpriced = m.Model
		}
		models = append(models, []any{name, m.Uncached, m.Cached, m.Output, money(m.Cost)})
	}
	if out.line(""); len(models) == 0 {
		out.say(text.StatsNoTokens)
		return
	}
	out.table(text.StatsModels, models)
	if t.Cost != nil {
		out.line("\n%s", text.StatsCost.With(money(t.Cost)))
	} else if unpriced != "" {
		out.line("\n%s", paint(dim, text.StatsSetPrice.With(unpriced)))
	}
}

func money(amount *float64) string {
	switch {
	case amount == nil:
		return "-"
	case *amount < 1:
		return fmt.Sprintf("%.4f", *amount)
	}
	return fmt.Sprintf("%.2f", *amount)
}
