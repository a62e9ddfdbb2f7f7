package runner

import (
	"context"
	"slices"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/runner/summary"
	"github.com/netlab/netlab/lab/result"
)

// RealGames plays a job whose variant is a real game. It also returns any reasons not to trust the match's figures.
type RealGames func(context.Context, *engine.Job) (_ *engine.Played, doubts []string, _ error)

// addDoubts puts the doubts on its matches into a result, once they are all in.
func addDoubts(v *result.Variant, doubts *summary.SeedNotes, seeds int) {
	v.Doubts = doubts.Sentences("doubt", seeds)
	v.Notes = slices.Concat(v.Doubts, v.Notes)
}
