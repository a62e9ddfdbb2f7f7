package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/netlab/netlab/internal/base/units"
	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/tool/measure"
	"github.com/netlab/netlab/internal/view/runreport"
)

type measureFlags struct {
	name, warmup   once
	budgets        []string
	output         *outputFlags
	junit          *junitFlag
	tickRate       once
	separateClocks bool
}

func newMeasure() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "measure LOG...",
		Short: "Judge the logs that a real game wrote, and write a report",
		Long: `Read the telemetry lines in the logs of one match, one log for each machine, and
print the table and write the report that run would.

A log that draws is a player's, named after its file. The time that all the logs
cover is measured, less the warm-up. Logs tell nothing of the links.`,
		Example: `  netlab measure server.log p1.log p2.log
  netlab measure logs/*.log --name nightly --warmup 5s
  netlab measure server.log laptop.log desktop.log --separate-clocks
  netlab measure logs/*.log --budget 'remote_delay_ms.p95 <= 250' --no-report`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("measure needs the logs of one match, such as server.log p1.log p2.log")
			}
			return nil
		},
	}
	f := new(measureFlags)
	cmd.Flags().Var(&f.name, "name", "the `NAME` of the variant and of the report (default measured)")
	cmd.Flags().Var(&f.warmup, "warmup", "leave out this `TIME` after the last machine has started (default 2s, or a playtest's own)")
	addBudgetFlag(cmd, &f.budgets)
	cmd.Flags().Var(&f.tickRate, "tick-rate", realTickRateUsage)
	cmd.Flags().BoolVar(&f.separateClocks, "separate-clocks", false, "the machines' clocks may differ by any amount; needs input numbers")
	f.junit = addJUnitFlag(cmd, "budget")
	f.output = addOutputFlags(cmd, "<name>")
	cmd.Flags().Lookup("jobs").Usage = "read at most `N` logs at once (default and limit: one a core)"
	cmd.RunE = f.run
	return cmd
}

func (f *measureFlags) run(cmd *cobra.Command, paths []string) error {
	if err := f.junit.check(); err != nil {
		return err
	}
	pool, err := f.output.pool()
	if err != nil {
		return err
	}
	logs, source, err := f.load(cmd.Context(), paths, pool)
	if err != nil {
		return badInput{err}
	}
	p, err := source.Plan()
	if err != nil {
		return badInput{err}
	}
	folder, err := f.output.claim(cmd, cmd.Name(), p.Name, runreport.Files())
	if err != nil {
		return err
	}
	defer folder.Close()
	return reporter{cmd: cmd, plan: p, json: f.output.json, junit: f.junit, folder: folder}.reportLogs(logs)
}

// reportLogs judges a real game's logs, and reports on them.
func (r reporter) reportLogs(logs *measure.Match) error {
	bar := newProgress(r.cmd.ErrOrStderr())
	// The meter keeps the bar from going back when separate clocks need another pass.
	meter := jobs.Meter{Report: bar.update, Total: r.plan.Warmup + r.plan.Duration}
	results, err := logs.Judge(r.cmd.Context(), r.plan, meter.Part(meter.Total))
	bar.clear()
	if err != nil {
		return badInput{err}
	}
	return r.report(results, func(progress jobs.Progress, clips []film.Clip) error {
		if err := logs.Film(r.cmd.Context(), r.plan, progress, clips); err != nil {
			return badInput{err}
		}
		return nil
	})
}

func (f *measureFlags) load(ctx context.Context, paths []string, pool *jobs.Pool) (_ *measure.Match, _ *scenario.Scenario, err error) {
	name := "measured"
	var warmup time.Duration
	if f.name.given {
		name = f.name.text
	}
	if f.warmup.given {
		warmup, err = units.ParseTime(f.warmup.text)
	}
	if err != nil || warmup < 0 || warmup > time.Hour {
		return nil, nil, fmt.Errorf("--warmup is %q; give a time from 0s to 1h, such as 5s", f.warmup.text)
	}
	logs := make([]*measure.Log, len(paths))
	err = pool.Each(ctx, len(paths), func(ctx context.Context, i int) (err error) {
		logs[i], err = measure.Check(ctx, paths[i])
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	m, err := measure.NewMatch(ctx, logs, f.separateClocks)
	if err != nil {
		return nil, nil, err
	}
	if !f.warmup.given {
		warmup = m.Warmup
	}
	source, err := m.Scenario(name, warmup)
	if err == nil && f.tickRate.given {
		err = source.Override("tick-rate", f.tickRate.text)
	}
	for _, text := range f.budgets {
		if err == nil {
			err = source.AddBudget(text)
		}
	}
	return m, source, err
}
