package sweep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/plan"
)

// PlayPart plays one part of a study at a legal point, and returns what the journal keeps of it.
type PlayPart func(ctx context.Context, s *scenario.Scenario, p *plan.Plan, part int, options runner.Options) (any, error)

// StudyPoint is a part as the journal keeps it.
type StudyPoint[T any] struct {
	Set     map[string]string
	Skipped string `json:",omitempty"`
	Result  T
}

// EachLegal visits the points that can be played, until one gives an error.
func (g *Grid) EachLegal(visit func(*scenario.Scenario, *plan.Plan) error) error {
	for i := range g.work {
		if s, p, err := g.point(i); err == nil {
			if err := visit(s, p); err != nil {
				return err
			}
		}
	}
	return nil
}

// ForStudy returns a grid that plays something else at each point, in parts that are journaled and sharded as points are.
// The parts become its last axis. about must change with whatever changes their results.
func (g *Grid) ForStudy(about any, parts Axis, play PlayPart) (_ *Grid, err error) {
	study, n := *g, len(parts.Values)
	if len(g.work)*n > maxMatches {
		return nil, fmt.Errorf("%d points of %d parts are past the limit of %d; use fewer --vary values", len(g.work), n, maxMatches)
	}
	study.Study, err = json.Marshal(about)
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s %q", g.Key, study.Study, parts.Values))
	study.Key, study.Axes, study.work = fmt.Sprintf("%x", sum[:8]), append(slices.Clone(g.Axes), parts), nil
	for _, work := range g.work {
		study.work = append(study.work, slices.Repeat([]time.Duration{work}, n)...)
	}
	study.playPart = func(ctx context.Context, i int, options runner.Options) (any, error) {
		point := StudyPoint[any]{Set: setOf(g.Axes, coordinates(g.Axes, i/n))}
		s, p, err := g.point(i / n)
		if err != nil {
			point.Skipped = err.Error()
			return point, nil
		}
		point.Result, err = play(ctx, s, p, i%n, options)
		return point, cmp.Or(g.code.checkUnchanged(), study.atPoint(ctx, i, err))
	}
	return &study, err
}

// entry plays a point, and returns what the journal keeps of it, with the names of the batches that it wrote there.
func (g *Grid) entry(ctx context.Context, i int, options runner.Options, journal io.Writer) (point any, batches []string, err error) {
	if g.playPart != nil {
		point, err = g.playPart(ctx, i, options)
		return point, nil, err
	}
	full, err := g.play(ctx, i, options, journal)
	return full, full.batches, err
}

// StudyPoints reads back every part of a whole study, in order.
func StudyPoints[T any](p *Played) ([]StudyPoint[T], error) {
	points := make([]StudyPoint[T], len(p.holders))
	for i, j := range p.holders {
		if err := j.decode(i, &points[i]); err != nil {
			return nil, err
		}
	}
	return points, nil
}
