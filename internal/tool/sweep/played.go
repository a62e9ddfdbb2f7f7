package sweep

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/lab/result"
)

// Read reads the points back, and keeps the given figures beside the usual ones. A shard's Results have only that shard's points.
func Read(ctx context.Context, played *grid.Played, pool *jobs.Pool, figures ...string) (*Results, error) {
	r := &Results{Axes: played.Axes, Budgets: played.Budgets}
	keep := func(figures ...string) {
		for _, figure := range figures {
			if !slices.Contains(r.Figures, figure) {
				r.Figures = append(r.Figures, figure)
			}
		}
	}
	keep(Headline...)
	for _, b := range played.Budgets {
		keep(b.Figure)
	}
	keep(figures...)
	asked := len(r.Figures)
	keep(watched...)
	held := played.Held()
	r.Full = func(yield func(FullPoint, error) bool) {
		for _, i := range held {
			point, err := readPoint(played, i)
			if !yield(point.FullPoint, cmp.Or(ctx.Err(), err)) {
				return
			}
		}
	}
	r.Points = make([]Point, len(held))
	err := pool.Each(ctx, len(held), func(_ context.Context, n int) error {
		full, err := readPoint(played, held[n])
		r.Points[n] = Point{At: r.Axes.At(held[n]), Skipped: full.Skipped, Failed: full.Failed, GamesFault: *full.GamesFault, Outraced: full.Outraced}
		for i := range full.Variants {
			d, unread := digest(&full.Variants[i], full.matches(i), r.Figures)
			r.Points[n].Variants, err = append(r.Points[n].Variants, d), cmp.Or(err, unread)
		}
		return err
	})
	for i := len(r.Figures) - 1; i >= asked; i-- {
		r.dropIfAbsent(i)
	}
	return r, err
}

// ReadPoint returns one point of a whole sweep.
func ReadPoint(played *grid.Played, i int) (FullPoint, error) {
	point, err := readPoint(played, i)
	return point.FullPoint, err
}

// readPoint also fills in what a stored journal may lack.
func readPoint(played *grid.Played, i int) (point entry, err error) {
	err = played.Read(i, &point)
	point.matches = func(variant int) iter.Seq2[result.Outcome, error] {
		return matchesOf(played.Results, i, variant, point.Variants[variant].Matches)
	}
	for n := range point.Variants {
		verdict.FillFlaws(&point.Variants[n], played.Budgets)
	}
	if point.GamesFault == nil {
		point.GamesFault = new(strings.Contains(point.Failed, engine.ErrGame.Error()))
	}
	return point, err
}

// has reports whether any variant has the i-th figure.
func (r *Results) has(i int) bool {
	return slices.ContainsFunc(r.Points, func(p Point) bool {
		return slices.ContainsFunc(p.Variants, func(v Variant) bool { return !math.IsNaN(v.Figures[i].Value) })
	})
}

// dropIfAbsent removes the i-th figure, unless a variant has it.
func (r *Results) dropIfAbsent(i int) {
	if r.has(i) {
		return
	}
	r.Figures = slices.Delete(r.Figures, i, i+1)
	for _, p := range r.Points {
		for n, v := range p.Variants {
			p.Variants[n].Figures = slices.Delete(v.Figures, i, i+1)
		}
	}
}

func digest(v *result.Variant, matches iter.Seq2[result.Outcome, error], figures []string) (Variant, error) {
	d := Variant{Name: v.Name, Model: v.Model, Figures: make([]Figure, len(figures)), Budgets: v.Budgets, Flaws: v.Flaws, Doubts: v.Doubts}
	seeds := make([][]float64, len(figures))
	for m, err := range matches {
		if err != nil {
			return d, err
		}
		d.Seeds++
		d.Desync = cmp.Or(d.Desync, desyncOf(m))
		for i, name := range figures {
			if value, ok := m.Metrics.Get(name); ok {
				seeds[i] = append(seeds[i], value)
			}
		}
	}
	for i, name := range figures {
		d.Figures[i] = figureOf(v, name, seeds[i])
	}
	return d, nil
}

// figureOf takes the figure in each match that has it.
func figureOf(v *result.Variant, name string, seeds []float64) Figure {
	f := Figure{math.NaN(), math.NaN(), math.NaN(), math.NaN(), math.NaN()}
	if interval, ok := verdict.IntervalOver(v, name, seeds); ok {
		f.Value, f.Low, f.High = interval.Value, interval.Low, interval.High
	}
	var players []float64
	for _, player := range v.Players {
		if value, ok := player.Metrics.Get(name); ok {
			players = append(players, value)
		}
	}
	if len(players) > 0 {
		f.Least, f.Most = slices.Min(players), slices.Max(players)
	}
	return f
}

// desyncOf describes how a match's peers disagreed, if they did.
func desyncOf(m result.Outcome) string {
	if d := m.Desync; d != nil {
		return fmt.Sprintf("desynced with seed %d: %s", m.Seed, verdict.DescribeDesync(d))
	}
	return ""
}

// FirstFailure returns the error of the first point whose game broke, or nil. It is an engine.ErrGame if the point's was.
func (r *Results) FirstFailure() error {
	for _, p := range r.Points {
		if p.Failed != "" {
			return failure{fmt.Sprintf("at %s: %s", r.Axes.Label(p.At), p.Failed), p.GamesFault}
		}
	}
	return nil
}

type failure struct {
	text       string
	gamesFault bool
}

func (f failure) Error() string        { return f.text }
func (f failure) Is(target error) bool { return f.gamesFault && target == engine.ErrGame }

// FirstDesync describes the first point whose peers disagreed, if any did.
func (r *Results) FirstDesync() string {
	for _, p := range r.Points {
		for _, v := range p.Variants {
			if v.Desync != "" {
				return fmt.Sprintf("at %s: %s %s", r.Axes.Label(p.At), v.Name, v.Desync)
			}
		}
	}
	return ""
}

// Doubts describes the first point whose figures are in doubt, and counts the rest.
func (r *Results) Doubts() (doubts []string) {
	doubted := 0
	for _, p := range r.Points {
		for _, v := range p.Variants {
			if len(v.Doubts) == 0 {
				continue
			}
			doubted++
			if doubted == 1 {
				doubts = []string{fmt.Sprintf("At %s: %s", r.Axes.Label(p.At), strings.Join(v.Doubts, " "))}
			}
		}
	}
	if doubted > 1 {
		doubts = append(doubts, fmt.Sprintf("In all, the figures of %d of %d points are in doubt.", doubted, len(r.Points)))
	}
	return doubts
}
