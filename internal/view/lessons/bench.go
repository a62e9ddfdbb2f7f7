package lessons

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/netlab/netlab/internal/engine/quic"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// trial is one `netlab run` of one variant.
type trial struct {
	name string
	// scenario is a built-in's name, or empty for the default.
	scenario, variant string
	// sets are KEY=VALUE, with spaces between them.
	sets string
}

func (t trial) command() string {
	words := strings.Fields("netlab run " + t.scenario + " --variants " + t.variant)
	for set := range strings.FieldsSeq(t.sets) {
		words = append(words, "--set", set)
	}
	return strings.Join(words, " ")
}

func (t trial) load(games []game.Definition, more ...string) (*scenario.Scenario, error) {
	scenario, err := scenario.Load(t.scenario, games...)
	if err != nil {
		return nil, err
	}
	err = scenario.Override("variants", t.variant)
	for _, set := range append(strings.Fields(t.sets), more...) {
		key, value, _ := strings.Cut(set, "=")
		err = cmp.Or(err, scenario.Set(key, value))
	}
	return scenario, err
}

func (t trial) plan(games []game.Definition, more ...string) (*scenario.Scenario, *plan.Plan, error) {
	source, err := t.load(games, more...)
	if err != nil {
		return nil, nil, err
	}
	p, err := source.Plan()
	return source, p, err
}

// bench collects the results of one lesson's experiment.
type bench struct {
	games   []game.Definition
	figures figures
	models  map[string]plan.Model // by trial
	footage []footage             // by screen
}

func (l lesson) experiment(ctx context.Context, games []game.Definition) (*bench, error) {
	b := &bench{games: games, figures: figures{}, models: map[string]plan.Model{}}
	for _, t := range l.trials {
		if err := b.run(ctx, t, runner.Options{}); err != nil {
			return nil, fmt.Errorf("%s: %w", t.command(), err)
		}
	}
	for _, s := range l.playback.screens {
		if err := b.film(ctx, l, s); err != nil {
			return nil, fmt.Errorf("filming %s: %w", s.trial, err)
		}
	}
	if l.own != nil {
		return b, l.own(ctx, b)
	}
	return b, nil
}

// run plays a trial, and keeps its measures, the stages of its input delay and its settings.
func (b *bench) run(ctx context.Context, t trial, options runner.Options) error {
	source, p, err := t.plan(b.games)
	if err != nil {
		return err
	}
	options.Driver = quic.PlayInChild
	results, err := runner.Run(ctx, source, options)
	if err != nil {
		return err
	}
	result, variant := results.Variants[0], p.Variants[0]
	b.models[t.name] = variant.Model
	keep := func(name string, value float64) { b.figures[t.name+"/"+name] = value }

	for measure := range result.Metrics {
		for _, statistic := range []string{"", ".mean", ".p50", ".p99", ".max"} {
			if value, ok := result.Metrics.Get(measure + statistic); ok {
				keep(measure+statistic, value)
			}
		}
	}
	for _, stage := range result.Stages["input_delay_ms"] {
		keep("stage."+stage.Name, stage.MeanMS)
	}
	for _, peek := range result.Peeks {
		keep("peek."+peek.Peeker+"."+peek.Holder, peek.AdvantageMS)
	}
	for _, group := range result.Groups {
		if rtt, ok := group.Metrics.Get("rtt_ms"); ok {
			keep("rtt."+group.Name, rtt)
		}
	}

	keep("relevancy_radius", variant.RelevancyRadius)
	keep("players", float64(len(p.Players)))
	keep("tick_rate", float64(variant.TickRate))
	keep("snapshot_rate", float64(variant.SnapshotRate))
	keep("interp_delay", float64(variant.InterpDelay.Milliseconds()))
	keep("input_delay_ticks", float64(variant.InputDelayTicks))
	link := result.Links[0].Configured
	keep("link.rtt", 2*link.DelayMS) // every trial's links are alike both ways
	keep("link.jitter", link.JitterMS)
	keep("link.loss", link.LossPct)
	if units, ok := p.GameSettings["units"].(int); ok {
		keep("game.units", float64(units))
	}
	return nil
}
