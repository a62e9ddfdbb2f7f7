package measure

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/observer/align"
	"github.com/netlab/netlab/internal/observer/impact"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/lab/link"
)

// Network is the packets of a match whose links are known.
type Network interface {
	// Advance takes those that were sent or arrived up to an instant, and Finish the rest.
	Advance(now link.Time) error
	Finish() error
	align.Links
}

// play does a job once, with the clocks as they stand. The lags, which may be nil, watch.
func (m *Match) play(ctx context.Context, job *engine.Job, lags *lags) (*engine.Played, error) {
	p := job.Plan
	recorder := tally.NewRecorder(len(p.Players), p.Warmup, p.Duration, job.Seed)
	recorder.Worst = impact.Slots(p)
	recorder.Notes = slices.Clone(m.Notes)
	config := telemetry.FeedConfig{Config: align.Config{Recorder: recorder, TickRate: p.Variants[job.Variant].KnownTickRate}}
	config.UnsureAuthorityClock = m.clocks > oneClock
	if lags != nil {
		config.Lagged, config.Preceded = lags.add, func(player int) { lags.preceded = player }
	}
	var camera *film.Camera
	var sent func(tap.Packet)
	if job.Clips != nil {
		camera = film.NewCamera(p, p.Variants[job.Variant], job.Clips)
		taps := camera.Tap()
		config.Drew, config.OnlyPlaces, sent = taps.DrewPoints, true, taps.Sent
		config.Judged = func(viewer int, at link.Time, player int, truth judge.Vector) {
			taps.Judged(viewer, at, player, tap.Point(truth))
		}
	}
	var network Network
	if m.Network != nil {
		network = m.Network(job, recorder, sent)
		config.Links = network
	}
	err := m.judge(ctx, config, network, func(now link.Time) bool {
		job.Progress(time.Duration(now))
		return camera == nil || !camera.Done(now)
	})
	if err == nil && network != nil {
		err = network.Finish()
	}
	if err != nil {
		return nil, err
	}
	if camera != nil {
		return &engine.Played{Packed: camera.Packed()}, nil
	}
	return &engine.Played{Tally: recorder.Tally}, nil
}

// judge feeds the logs' lines to a judge in order of time, which counts from Start. The config's recorder has
// the measured time, and takes the figures. Now and then it asks more whether to go on. The network, which may be nil, keeps step.
func (m *Match) judge(ctx context.Context, config telemetry.FeedConfig, network Network, more func(now link.Time) bool) error {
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
		if err := feed.Take(machine, now, r.line); err != nil {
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
