package engine

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/engine/transport"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/link"
)

// Job is one match to play.
type Job struct {
	Plan *plan.Plan
	// Source returns the scenario as text, from which another process can make the same Plan.
	Source  func() (string, error)
	Variant int
	Seed    uint64
	// Record, if set, opens the file for a machine's log.
	Record func(machine string) (io.WriteCloser, error)
	// Telemetry, if set, opens the file for a machine's telemetry lines.
	Telemetry func(machine string) (io.WriteCloser, error)
	// Clips, if set, are filmed in place of measuring, and the match stops once they are.
	Clips []film.Clip
	// Progress gets the simulated time so far.
	Progress func(played time.Duration)
}

// Played is what a job gives: its figures, or if it has clips, what was filmed of each.
type Played struct {
	Tally  *tally.Tally
	Packed []film.PackedClip
}

// Driver plays a job that Play cannot play alone.
type Driver func(context.Context, *Job) (*Played, error)

// Play plays one match to its end, over plain UDP if carrier is nil.
func Play(ctx context.Context, job *Job, carrier transport.Carrier) (_ *Played, err error) {
	logs := &recording{create: job.Record}
	defer func() { err = logs.close(err) }()
	m := &Match{plan: job.Plan, variant: job.Plan.Variants[job.Variant], seed: job.Seed, recording: logs, carrier: carrier}
	if m.variant.Model.Traits().Outside {
		m.programs = &programs{ctx: ctx}
		defer func() {
			m.programs.stop()
			if err != nil {
				err = cmp.Or(ctx.Err(), err) // a program that an interrupt stopped is not at fault
			}
		}()
	}
	var lines telemetryLogs
	defer func() { err = lines.close(err) }()
	if err := lines.open(job); err != nil {
		return nil, err
	}
	m.telemetry = lines.writer
	var hooks Hooks
	var camera *film.Camera
	if job.Clips != nil {
		camera = film.NewCamera(m.plan, m.variant, job.Clips)
		hooks.Tap = camera.Tap()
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
		if camera != nil && camera.Done(link.Time(at), tally.Patience) {
			return &Played{Packed: camera.Packed()}, nil
		}
	}
	if err := m.drain(ctx); err != nil {
		return nil, err
	}
	if camera != nil {
		return &Played{Packed: camera.Packed()}, nil
	}
	return &Played{Tally: m.tally}, nil
}

// advanceUnlessStopped goes in steps short enough for the largest match to answer an interrupt at once.
func (m *Match) advanceUnlessStopped(ctx context.Context, to time.Duration) error {
	step := max(time.Second/time.Duration(len(m.plan.Players)*m.variant.TickRate)*32, time.Millisecond)
	for at := time.Duration(m.now); ; {
		at = min(at+step, to)
		if err := cmp.Or(ctx.Err(), m.Advance(at)); err != nil || at == to {
			return err
		}
	}
}
