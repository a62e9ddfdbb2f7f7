package engine

import (
	"io"

	"golang.org/x/sync/semaphore"
)

// Extras are the options of a run that are netlab's own, and no promise to users.
type Extras struct {
	// Driver plays the variants that use QUIC, and programs that have no command.
	Driver Driver
	// Telemetry, if set, opens the file for the telemetry lines of a built-in netcode's machine, as Record does for its log.
	Telemetry func(variant string, seed uint64, machine string) (io.WriteCloser, error)
	// Checkpoints, if set, is filled by the run, for Film to start from.
	Checkpoints *Checkpoints
	// Slots, if set, takes the place of Jobs. Runs that share it leave no core idle.
	Slots *semaphore.Weighted
	// Outcome, if set, gets the match.Outcome of each variant's i-th seed, in calls that may overlap.
	// The results then list only the first match that desynced, so they do not grow with the seeds.
	Outcome func(variant, i int, outcome any)
}

// Hidden holds Extras and exports nothing, so that match.Options can embed it.
type Hidden struct{ extras Extras }

func (h *Hidden) reveal() *Extras { return &h.extras }

// ExtrasOf returns the extras in a *match.Options.
func ExtrasOf(options interface{ reveal() *Extras }) *Extras { return options.reveal() }
