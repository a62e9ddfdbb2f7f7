// Package quic carries a match's messages over quic-go, in virtual time. It is the body of lab/quic.
package quic

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/netlab/netlab/internal/base/bubble"
	"github.com/netlab/netlab/internal/engine"
)

// PlayHere is a driver that stays in this process, and so marks its figures as not exactly repeatable.
func PlayHere(ctx context.Context, job *engine.Job) (*engine.Played, error) {
	played, err := play(ctx, job)
	if err == nil && played.Tally != nil {
		played.Tally.Unrepeatable = true
	}
	return played, err
}

// play plays a job in this process.
func play(ctx context.Context, job *engine.Job) (match *engine.Played, err error) {
	// The caller's Progress may read the clock or use a channel, which it must not do in virtual time.
	var played atomic.Int64
	inner, done := *job, make(chan struct{})
	inner.Progress = func(d time.Duration) { played.Store(int64(d)) }
	go func() {
		defer close(done)
		err = bubble.Run(func() (err error) {
			c := newCarrier(job.Plan.Variants[job.Variant].Transport)
			defer c.close()
			match, err = engine.Play(ctx, &inner, c)
			if err == nil && match.Tally != nil {
				match.Tally.Notes = c.notes()
			}
			return err
		})
	}()
	for ticks := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-ticks:
			job.Progress(time.Duration(played.Load()))
		case <-done:
			job.Progress(time.Duration(played.Load()))
			return match, err
		}
	}
}
