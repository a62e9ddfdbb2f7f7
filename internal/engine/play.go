package engine

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/engine/transport"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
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
	// LeftOut has the parts of measuring that a built-in netcode may spare itself.
	LeftOut tally.Parts
	// Progress gets the simulated time so far.
	Progress func(played time.Duration)
}

// Played is what a job gives: its figures, or if it has clips, what was filmed of each.
type Played struct {
	Tally *tally.Tally
	Takes []film.Take
}

// Driver plays a job whose transport needs a carrier.
type Driver func(context.Context, *Job) (*Played, error)

// Play plays one match to its end, over plain UDP if carrier is nil.
func Play(ctx context.Context, job *Job, carrier transport.Carrier) (_ *Played, err error) {
	logs := &recording{create: job.Record}
	defer func() { err = logs.close(err) }()
	m := &Match{plan: job.Plan.ForSeed(job.Seed), variant: job.Plan.Variants[job.Variant], seed: job.Seed, recording: logs, carrier: carrier}
	m.participant = newParticipant(ctx, m, job)
	defer func() { err = m.participant.close(err) }()
	if job.Clips != nil {
		camera := film.NewCamera(m.plan, m.variant, job.Clips)
		if err := m.start(Hooks{Tap: camera.Tap()}); err != nil {
			return nil, err
		}
		if err := m.playOn(ctx, job.Progress, func() bool { return camera.Done(m.now) }); err != nil {
			return nil, err
		}
		return &Played{Takes: camera.Takes()}, nil
	}
	if err := m.start(Hooks{leftOut: job.LeftOut}); err != nil {
		return nil, err
	}
	if err := cmp.Or(m.playOn(ctx, job.Progress, func() bool { return logs.err != nil }), logs.err); err != nil {
		return nil, err
	}
	return &Played{Tally: m.tally}, nil
}

// playOn plays to the end, or until done.
func (m *Match) playOn(ctx context.Context, progress func(played time.Duration), done func() bool) error {
	if m.carrier == nil && !m.participant.waits() { // such a match keeps its core's cache if it keeps its thread
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
	}
	const stride = 250 * time.Millisecond
	for at := time.Duration(m.now); at < m.end(); {
		at = min(at+stride, m.end())
		if err := m.advanceUnlessStopped(ctx, at); err != nil {
			return err
		}
		progress(at)
		if done() {
			return nil
		}
	}
	return m.drain(ctx)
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
