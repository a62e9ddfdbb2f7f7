package measure

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/observer/align"
	"github.com/netlab/netlab/internal/observer/impact"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/runner/summary"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
	"github.com/netlab/netlab/lab/result"
)

// Network is the packets of a match whose links are known.
type Network interface {
	// Advance takes those that were sent or arrived up to an instant, and Finish the rest.
	Advance(now link.Time) error
	Finish() error
	align.Links
}

// Judge returns the results of the logs over a plan's warm-up and duration, from Start. It also settles what the
// clocks are. Logs on one clock are read once, and progress starts again from 0 for each further pass.
func (m *Match) Judge(ctx context.Context, p *plan.Plan, progress jobs.Progress) (*result.Results, error) {
	measured, err := m.measure(ctx, p, func(now link.Time) bool {
		progress(time.Duration(now), p.Warmup+p.Duration)
		return true
	})
	if err != nil {
		return nil, err
	}
	return summary.Results(p, summary.OfMatch(p, p.Variants[0], p.Seed, measured)), nil
}

// Film reads the logs again, as far as some clips reach, and stores what it films in them. Call Judge first.
func (m *Match) Film(ctx context.Context, p *plan.Plan, progress jobs.Progress, clips []film.Clip) error {
	camera, reach := film.NewCamera(p, p.Variants[0], clips), p.Warmup+film.Reach(clips)
	_, err := m.play(ctx, p, camera.Tap(), nil, func(now link.Time) bool {
		progress(min(time.Duration(now), reach), reach)
		return !camera.Done(now)
	})
	for i, take := range camera.Takes() {
		clips[i].Takes = []film.Take{take}
	}
	return err
}

// play makes one pass over the logs, with the clocks as they stand. The tap and the lags, which may be nil, look on.
func (m *Match) play(ctx context.Context, p *plan.Plan, t tap.Tap, lags *lags, more func(link.Time) bool) (*tally.Tally, error) {
	recorder := tally.NewRecorder(len(p.Players), p.Warmup, p.Duration, p.Seed)
	recorder.Worst = impact.Slots(p)
	recorder.Notes = slices.Clone(m.Notes)
	config := telemetry.FeedConfig{Drew: t.DrewPoints, Marked: t.Marked, Config: align.Config{
		Recorder: recorder, TickRate: p.Variants[0].KnownTickRate, UnsureAuthorityClock: m.clocks > oneClock,
		Roles: m.rolesIn(p), Judged: t.Judged, OnlyPlaces: t.DrewPoints != nil,
	}}
	if lags != nil {
		config.Lagged, config.Preceded = lags.add, func(player int) { lags.preceded = player }
	}
	m.recordJoins(recorder)
	var network Network
	if m.Network != nil {
		network = m.Network(m.withJoins(p), recorder, t.Sent)
		config.Links = network
	}
	err := m.feed(ctx, config, network, more)
	if err == nil && network != nil {
		err = network.Finish()
	}
	return recorder.Tally, err
}

// feed gives the logs' lines to a judge in order of time, which counts from Start. The config's recorder has the
// measured time, and takes the figures. Now and then it asks `more` whether to go on. The network, which may be nil,
// keeps step.
func (m *Match) feed(ctx context.Context, config telemetry.FeedConfig, network Network, more func(now link.Time) bool) error {
	var readers []*reader
	for machine, l := range m.Logs {
		r, err := l.open()
		if err != nil {
			return err
		}
		defer r.file.Close()
		r.correct = func(t float64) float64 { return m.offsets.correct(machine, t) }
		if err := r.next(); err != nil {
			return err
		}
		readers = append(readers, r)
	}
	config.FillHitches, config.Names, config.Keys = true, m.names(), nil
	for _, l := range m.Logs[:len(config.Recorder.Players)] {
		config.Keys = append(config.Keys, l.Key)
	}
	config.Late = m.latePlayers()
	feed := telemetry.NewFeed(config)

	const stride = 250 * time.Millisecond
	var now, asked link.Time
	for machine := earliest(readers); machine >= 0; machine = earliest(readers) {
		r := readers[machine]
		now = link.Time(span(r.at - m.Start))
		if network != nil {
			if err := network.Advance(now); err != nil {
				return err
			}
		}
		if err := feed.Take(machine, now, m.Logs[machine].whilePresent(r.line)); err != nil {
			return r.fault(err)
		}
		if err := cmp.Or(ctx.Err(), r.next()); err != nil {
			return err
		}
		if now.Sub(asked) >= stride {
			asked = now
			if !more(now) || now.Sub(config.Recorder.To) > tally.Patience {
				break
			}
		}
	}
	feed.Finish(now)
	return nil
}

// earliest returns the reader whose line comes next, or -1. Of lines at one time, the first machine's is first.
func earliest(readers []*reader) int {
	first := -1
	for i, r := range readers {
		if r.line != nil && (first < 0 || r.at < readers[first].at) {
			first = i
		}
	}
	return first
}
