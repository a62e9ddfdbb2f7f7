package match

import (
	"context"
	"io"
	"time"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/scenarios"
)

// Options say how Run goes about its work. They never change a result.
type Options struct {
	// Jobs is how many matches run at once. Zero uses every core.
	Jobs int
	// Progress, if set, gets the simulated time so far and in all. Calls never overlap.
	Progress func(done, total time.Duration)
	// Record, if set, opens the file for a log of the server or of a peer, which package replay reads.
	// Run writes it as the match goes, and closes it. Calls for different matches may overlap.
	Record func(variant string, seed uint64, machine string) (io.WriteCloser, error)
	// QUIC plays the variants that use QUIC. Package quic sets it, so that other programs need not link quic-go.
	QUIC engine.Driver
}

// Run plays every variant of a scenario with each of its seeds.
// A variant that uses QUIC is an error here: see package quic.
func Run(ctx context.Context, s *scenarios.Scenario, options Options) (*Results, error) {
	return runner.Run(ctx, (*scenario.Scenario)(s), runner.Options{
		Pool: jobs.NewPool(options.Jobs), Progress: options.Progress, Record: options.Record, Driver: options.QUIC,
	})
}
