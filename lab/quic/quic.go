// Package quic plays matches over quic-go itself, in virtual time.
//
// QUIC draws connection ids and packet numbers from crypto/rand, and they steer
// when it sends. [Run] leaves that global alone, so its results vary a little
// from run to run. [Isolate] plays each match in a child process with a seeded
// source, which is what the netlab command does.
package quic

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/netlab/netlab/internal/engine/transport"
	"github.com/netlab/netlab/internal/observer/measure"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/scenarios"
)

// Run is [match.Run] for scenarios in which a variant may use QUIC. It stays in
// the caller's process, and marks those variants as not exactly repeatable.
func Run(ctx context.Context, s *scenarios.Scenario, options match.Options) (*match.Results, error) {
	transport.Drive(&options, func(ctx context.Context, job *transport.Job) (*measure.Tally, error) {
		tally, err := play(ctx, job)
		if err == nil {
			tally.Unrepeatable = true
		}
		return tally, err
	})
	return match.Run(ctx, s, options)
}

// inVirtualTime runs f with a clock that jumps ahead whenever f and its goroutines are
// all blocked. It panics if one of them is left. No method of the zero T may be called.
func inVirtualTime(f func()) { synctest.Test(new(testing.T), func(*testing.T) { f() }) }

// play plays a job in this process.
func play(ctx context.Context, job *transport.Job) (tally *measure.Tally, err error) {
	// The caller's Progress may read the clock or use a channel, which it must not do in virtual time.
	var played atomic.Int64
	inner, done := *job, make(chan struct{})
	inner.Progress = func(d time.Duration) { played.Store(int64(d)) }
	go func() {
		defer close(done)
		inVirtualTime(func() {
			c := newCarrier(job.Plan.Variants[job.Variant].Transport)
			defer c.close()
			if tally, err = transport.Play(ctx, &inner, c); err == nil {
				tally.Notes = c.notes()
			}
		})
	}()
	for ticks := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-ticks:
			job.Progress(time.Duration(played.Load()))
		case <-done:
			job.Progress(time.Duration(played.Load()))
			return tally, err
		}
	}
}
