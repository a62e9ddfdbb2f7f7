package tune

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/verdict"
)

// This file spares a tune the whole play of points that cannot win. Each candidate has a heat. Then they are played in full,
// the most promising first, until none is left whose best case could beat the leader.

const (
	// A search of fewer points than leastRaced saves little, and keeps its charts whole.
	leastRaced = 16
	// Finalists are played so many at a time, whatever the cores, so that those change nothing.
	finalBatch = 2
	// The finals go on until fewestFits fit, since the first may fail on fresh seeds.
	// They end at mostFits, as on a plateau, where the rest are no better by their heats.
	fewestFits, mostFits = 2, 4
)

// Race is the first part of a tune, which plays the grid.
type Race struct {
	Search
	grid *grid.Grid
	// heats has those of each point's variants, and finals the judgements of the points that were played in full.
	heats  [][]heat
	finals map[int][]final
}

// final is how a candidate did in full.
type final struct {
	cost float64
	// fit is 1 if it fits, 0 if not, and a half if it fits by a close verdict, which more seeds may overturn.
	fit float64
}

// An entrant is one variant at some points: at one, or at one for each --for-each value.
type entrant struct {
	points  []int
	variant string
	// These are the worst of its heats'.
	cost, bestCase, gap float64
	spoiled             bool
}

// NewRace returns the race of a search. It plays everything unless there is much to save and a heat can tell.
func NewRace(g *grid.Grid, search Search) *Race {
	return &Race{Search: search, grid: g, finals: map[int][]final{}}
}

// Jobs returns a job for each point. Those that lose their heats are noted as skipped.
func (r *Race) Jobs() jobs.List {
	list := sweep.Jobs(r.grid, r.Options)
	if !r.isWorthRunning() {
		return list
	}
	header, play := r.grid.Header, list.Do
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %v %d", header.Key, r.Objective, r.ForEach))
	header.Key = fmt.Sprintf("%x", sum[:8])
	list.Header, list.Lead = &header, r.lead
	list.Do = func(ctx context.Context, job *jobs.Job) (any, error) {
		if _, isFinal := r.finals[job.Number]; isFinal || r.heats[job.Number] == nil {
			return play(ctx, job)
		}
		job.Progress(1, 1)
		var whys []string
		for _, h := range r.heats[job.Number] {
			whys = append(whys, h.variant+" "+h.whyOut())
		}
		return sweep.Outraced(r.grid, job.Number, strings.Join(whys, "; ")), nil
	}
	return list
}

func (h heat) whyOut() string { return cmp.Or(h.miss, "trails the finalists") + ", in a brief match" }

// isWorthRunning is false for a real game, whose matches are not all alike from one play to the next, and for counts, which grow with the time played.
func (r *Race) isWorthRunning() bool {
	p := r.grid.First
	isCount := func(b plan.Budget) bool { return strings.HasSuffix(b.Figure, ".n") }
	if r.Exhaustive || p.Variants[0].Real != nil || isCount(plan.Budget{Figure: r.Objective.Figure}) || slices.ContainsFunc(r.grid.Budgets, isCount) {
		return false
	}
	whole := time.Duration(p.Seeds) * (p.Warmup + p.Duration)
	return r.grid.Axes[r.ForEach:].Points() >= leastRaced && 2*(p.Warmup+heatLength(p)) <= whole
}

// lead plays the heats, and then has the finalists played.
func (r *Race) lead(ctx context.Context, progress jobs.Progress, do func([]int) (*jobs.Results, error)) error {
	r.heats = make([][]heat, r.grid.Jobs)
	var ended atomic.Int64
	err := r.Options.Pool.Each(ctx, len(r.heats), func(ctx context.Context, point int) (err error) {
		r.heats[point], err = r.playHeats(ctx, point)
		progress(time.Duration(ended.Add(1)), time.Duration(len(r.heats)))
		return err
	})
	size := r.grid.Axes[r.ForEach:].Points()
	var starts []int
	for start := 0; start < len(r.heats) && err == nil; start += size {
		starts, err = append(starts, start), r.playFinals(r.entrants([]int{start}, size), do)
	}
	if len(starts) > 1 && err == nil {
		err = r.playFinals(r.entrants(starts, size), do)
	}
	return err
}

// entrants returns each setting and variant that has a heat in all the searches that begin at some points, the most promising first.
func (r *Race) entrants(starts []int, size int) (all []entrant) {
	for place := range size {
		for _, first := range r.heats[starts[0]+place] {
			e := entrant{variant: first.variant, cost: math.Inf(-1), bestCase: math.Inf(-1)}
			for _, start := range starts {
				if i := r.indexOf(start+place, e.variant); i >= 0 {
					h := r.heats[start+place][i]
					e.points, e.gap, e.spoiled = append(e.points, start+place), max(e.gap, h.gap), e.spoiled || h.spoiled
					if !math.IsNaN(h.cost + h.bestCase) { // one with no figure may have any
						e.cost, e.bestCase = max(e.cost, h.cost), max(e.bestCase, h.bestCase)
					}
				}
			}
			if len(e.points) == len(starts) {
				all = append(all, e)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b entrant) int { return cmp.Or(cmp.Compare(a.gap, b.gap), cmp.Compare(a.cost, b.cost)) })
	return all
}

func (r *Race) indexOf(point int, variant string) int {
	return slices.IndexFunc(r.heats[point], func(h heat) bool { return h.variant == variant })
}

// playFinals has entrants played in full for as long as one of the rest may win. If none fits, the nearest misses are played too.
func (r *Race) playFinals(waiting []entrant, do func([]int) (*jobs.Results, error)) error {
	fits, leader, misses := 0.0, math.Inf(1), 0
	var winner entrant
	for fits < mostFits {
		var batch []entrant
		waiting = slices.DeleteFunc(waiting, func(e entrant) bool {
			mayWin := e.gap == 0 && (fits < fewestFits || e.bestCase < leader)
			taken := len(batch) < finalBatch && (mayWin || e.gap > 0 && fits == 0 && misses < mostFits)
			if taken {
				batch = append(batch, e)
			}
			if taken && e.gap > 0 {
				misses++
			}
			return taken
		})
		if len(batch) == 0 {
			break
		}
		if err := r.playInFull(batch, do); err != nil {
			return err
		}
		for _, e := range batch {
			f := r.finalOf(e)
			if fits += f.fit; f.fit > 0 && f.cost < leader {
				winner, leader = e, f.cost
			}
		}
	}
	if fits == 0 {
		return nil
	}
	return r.playInFull(r.simplestLike(winner, waiting), do)
}

// simplestLike returns the few simplest of some entrants that are simpler than the winner, and whose heats were as good as its.
func (r *Race) simplestLike(winner entrant, entrants []entrant) []entrant {
	steps := func(e entrant) int {
		return r.stepsTo(r.grid.Axes.At(e.points[0]), r.indexOf(e.points[0], e.variant))
	}
	entrants = slices.DeleteFunc(entrants, func(e entrant) bool {
		trails := e.cost > winner.cost && verdict.Apart(r.Objective.Figure, math.Abs(e.cost), math.Abs(winner.cost)) >= 1
		return e.gap > 0 || e.spoiled || trails || steps(e) >= steps(winner)
	})
	slices.SortStableFunc(entrants, func(a, b entrant) int { return steps(a) - steps(b) })
	return entrants[:min(len(entrants), finalBatch)]
}

func (r *Race) playInFull(batch []entrant, do func([]int) (*jobs.Results, error)) error {
	var points []int
	for _, e := range batch {
		for _, point := range e.points {
			if _, played := r.finals[point]; !played {
				points, r.finals[point] = append(points, point), nil
			}
		}
	}
	results, err := do(points)
	if err != nil {
		return err
	}
	for _, point := range points {
		_, p, err := r.grid.Point(point)
		if err != nil {
			return err
		}
		full, err := sweep.ReadPoint(&grid.Played{Header: r.grid.Header, Results: results}, point)
		if err != nil {
			return err
		}
		for i := range full.Variants {
			j := r.Objective.judge(p, i, &full.Variants[i])
			f := final{cost: r.Objective.cost(j.value)}
			if j.obstacle == "" && inDoubt(j, full.Variants[i].Budgets) {
				f.fit = 0.5
			} else if j.obstacle == "" {
				f.fit = 1
			}
			r.finals[point] = append(r.finals[point], f)
		}
	}
	return nil
}

// finalOf returns the worst that an entrant did at its points.
func (r *Race) finalOf(e entrant) final {
	worst := final{math.Inf(-1), 1}
	for _, point := range e.points {
		if len(r.finals[point]) == 0 { // its game broke
			return final{}
		}
		f := r.finals[point][r.indexOf(point, e.variant)]
		worst = final{max(worst.cost, f.cost), min(worst.fit, f.fit)}
	}
	return worst
}

// Early is a candidate that was dropped after its heat.
type Early struct {
	Point   int
	Variant string
	Why     string
	// Beaten is one that may well fit.
	Beaten bool
}

// droppedEarly returns the candidates of the points, from one up to another, that were not played in full.
func (r *Race) droppedEarly(points []sweep.Point, from, to int) (all []Early) {
	for point := from; point < to; point++ {
		for i := 0; points[point].Outraced && i < len(r.heats[point]); i++ {
			h := r.heats[point][i]
			all = append(all, Early{point, h.variant, h.whyOut(), h.miss == ""})
		}
	}
	return all
}
