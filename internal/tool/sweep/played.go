package sweep

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netlab/netlab/internal/jobs"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/result"
)

// Played is finished points in their journals. One run's report and a merge's
// both come from here, which is why they have the same bytes.
type Played struct {
	Identity
	// holders has each point's journal, or nil for a point of another shard.
	holders []*journal
}

func join(journals ...*journal) *Played {
	p := &Played{journals[0].Identity, make([]*journal, journals[0].points())}
	for _, j := range journals {
		for i := range j.places {
			p.holders[i] = j
		}
	}
	return p
}

// Results reads the points back, and keeps the given figures beside the usual ones.
// A shard's Results have only that shard's points.
func (p *Played) Results(ctx context.Context, figures ...string) (*Results, error) {
	r := &Results{Axes: p.Axes, Budgets: p.Budgets, Figures: slices.Clone(Headline)}
	for _, b := range p.Budgets {
		r.Figures = union(r.Figures, []string{b.Figure})
	}
	r.Figures = union(r.Figures, figures)
	asked := len(r.Figures)
	r.Figures = union(r.Figures, []string{Missing, Timed})
	var held []int
	for i, j := range p.holders {
		if j != nil {
			held = append(held, i)
		}
	}
	r.Full = func(yield func(FullPoint, error) bool) {
		for _, i := range held {
			if err := ctx.Err(); err != nil {
				yield(FullPoint{}, err)
				return
			}
			if !yield(p.holders[i].point(i)) {
				return
			}
		}
	}
	r.Points = make([]Point, len(held))
	err := jobs.NewPool(0).Each(ctx, len(held), func(_ context.Context, n int) error {
		full, err := p.holders[held[n]].point(held[n])
		r.Points[n] = Point{At: coordinates(p.Axes, held[n]), Skipped: full.Skipped, Failed: full.Failed}
		for i, v := range full.Variants {
			d, unread := digest(v, full.matches(i), r.Figures)
			r.Points[n].Variants, err = append(r.Points[n].Variants, d), cmp.Or(err, unread)
		}
		return err
	})
	for i := len(r.Figures) - 1; i >= asked; i-- {
		r.dropIfAbsent(i)
	}
	return r, err
}

// dropIfAbsent removes the i-th figure, unless a variant has it.
func (r *Results) dropIfAbsent(i int) {
	for _, p := range r.Points {
		if slices.ContainsFunc(p.Variants, func(v Variant) bool { return !math.IsNaN(v.Figures[i].Value) }) {
			return
		}
	}
	r.Figures = slices.Delete(r.Figures, i, i+1)
	for _, p := range r.Points {
		for n, v := range p.Variants {
			p.Variants[n].Figures = slices.Delete(v.Figures, i, i+1)
		}
	}
}

func digest(v result.Variant, matches iter.Seq2[result.Outcome, error], figures []string) (Variant, error) {
	d := Variant{Name: v.Name, Model: v.Model, Figures: make([]Figure, len(figures)), Budgets: v.Budgets, Stall: stallOf(v)}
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
func figureOf(v result.Variant, name string, seeds []float64) Figure {
	f := Figure{math.NaN(), math.NaN(), math.NaN(), math.NaN()}
	if value, ok := v.Metrics.Get(name); ok {
		f.Value = value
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
	if n := float64(len(seeds)); n >= 2 {
		t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975)
		// Rounded as figures are, which also hides the last bits, where processors differ.
		f.Margin = math.Round(t*stat.StdErr(stat.StdDev(seeds, nil), n)*1e6) / 1e6
	}
	return f
}

// desyncOf describes the first of some matches whose peers disagreed, if any did.
func desyncOf(matches ...match.Outcome) string {
	for _, m := range matches {
		if d := m.Desync; d != nil {
			return fmt.Sprintf("desynced with seed %d at tick %d, in %s.%s", m.Seed, d.Tick, d.Entity, d.Field)
		}
	}
	return ""
}

// Faults describes the first point whose game broke and the first whose peers disagreed, if there are any.
func (r *Results) Faults() (failed, desynced string) {
	for _, p := range slices.Backward(r.Points) {
		if p.Failed != "" {
			failed = fmt.Sprintf("at %s: %s", label(r.Axes, p.At), p.Failed)
		}
		for _, v := range slices.Backward(p.Variants) {
			if v.Desync != "" {
				desynced = fmt.Sprintf("at %s: %s %s", label(r.Axes, p.At), v.Name, v.Desync)
			}
		}
	}
	return failed, desynced
}
