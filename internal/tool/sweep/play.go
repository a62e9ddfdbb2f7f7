package sweep

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/lab/result"
)

// Jobs returns a job for each of a grid's points.
func Jobs(g *grid.Grid, options runner.Options) jobs.List {
	return jobs.List{Header: &g.Header, Cost: g.Cost, Size: g.Size, Do: func(ctx context.Context, job *jobs.Job) (any, error) {
		point := entry{FullPoint: FullPoint{Set: g.Axes.Set(g.Axes.At(job.Number)), Variants: []result.Variant{}}}
		s, p, err := g.Point(job.Number)
		if err != nil {
			point.Skipped = err.Error()
			return point, nil
		}
		matches, options := newBatcher(job, p), options
		options.Progress, options.Outcome = job.Progress, matches.add
		results, err := runner.Run(ctx, s, options)
		if failure := Failure(err); failure != "" {
			point.Failed, point.GamesFault, err = failure, new(errors.Is(err, engine.ErrGame)), nil
		} else if err == nil {
			point.Variants = results.Variants
		}
		for i := range point.Variants {
			point.Variants[i].Matches = matches.first[i]
		}
		return point, cmp.Or(g.Played(ctx, job.Number, err), matches.err)
	}}
}

// Outraced returns the result of a job whose point a tune leaves unplayed, for a reason.
func Outraced(g *grid.Grid, point int, why string) any {
	return entry{FullPoint: FullPoint{Set: g.Axes.Set(g.Axes.At(point)), Skipped: why, Variants: []result.Variant{}}, Outraced: true}
}

// Failure describes an error that is a fault of the game, and so a result. It is empty for any other.
func Failure(err error) string {
	if !errors.Is(err, engine.ErrGame) && !errors.Is(err, engine.ErrPanic) {
		return ""
	}
	first, _, _ := strings.Cut(err.Error(), "\n") // the lines after it hold one machine's paths
	return first
}
