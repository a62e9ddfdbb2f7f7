package match

import (
	"cmp"
	"context"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/engine/transport"
	"github.com/netlab/netlab/internal/observer/measure"
	"github.com/netlab/netlab/lab/link"
)

// playToEnd plays one match to its end, over plain UDP if carrier is nil.
func playToEnd(ctx context.Context, job *transport.Job, carrier transport.Carrier) (_ *measure.Tally, err error) {
	logs := &recording{create: job.Record}
	defer func() { err = logs.close(err) }()
	m := &Match{plan: job.Plan, variant: job.Plan.Variants[job.Variant], seed: job.Seed, recording: logs, carrier: carrier}
	var hooks Hooks
	var camera *film.Camera
	if job.Clips != nil {
		camera = film.NewCamera(m.plan, m.variant, job.Clips)
		hooks.tap = camera.Tap()
	}
	if err := m.start(hooks); err != nil {
		return nil, err
	}
	const stride = 250 * time.Millisecond
	for at := time.Duration(0); at < m.end(); {
		at = min(at+stride, m.end())
		if err := cmp.Or(logs.err, m.advanceUnlessStopped(ctx, at)); err != nil {
			return nil, err
		}
		job.Progress(at)
		if camera != nil && camera.Done(link.Time(at), measure.Patience) {
			return &measure.Tally{Takes: camera.Takes()}, nil
		}
	}
	if err = m.drain(ctx); err == nil && camera != nil {
		return &measure.Tally{Takes: camera.Takes()}, nil
	}
	return m.tally, err
}

// advanceUnlessStopped goes in steps short enough for the largest match to answer an interrupt at once.
func (m *Match) advanceUnlessStopped(ctx context.Context, to time.Duration) error {
	step := max(time.Second/time.Duration(len(m.plan.Players)*m.variant.TickRate)*32, time.Millisecond)
	for at := time.Duration(m.observer.Now); ; {
		at = min(at+step, to)
		if err := cmp.Or(ctx.Err(), m.Advance(at)); err != nil || at == to {
			return err
		}
	}
}
