package sweepreport

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/grid"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/tool/tune"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// sweepData is a sweep's results, with what its tables and charts all need.
type sweepData struct {
	*sweep.Results
	setup *grid.Setup
	// tuning is nil for a plain sweep.
	tuning *tune.Tuning
	// variants has each name that any point has.
	variants []chart.Entry
	// programs names the variants that are programs.
	programs []string
	// fewestSeeds is the least number of seeds that any point was played with.
	fewestSeeds int
	// moves returns the surest and largest first.
	moves func() []sweep.Move
	// onTerminal is set for text that cannot count on a report's files.
	onTerminal bool
}

func newSweepData(setup *grid.Setup, r *sweep.Results, t *tune.Tuning) sweepData {
	s := sweepData{Results: r, setup: setup, tuning: t}
	var models []plan.Model
	for _, point := range r.Points {
		for _, v := range point.Variants {
			s.fewestSeeds = min(cmp.Or(s.fewestSeeds, v.Seeds), v.Seeds)
			if s.entry(v.Name).Name == "" {
				s.variants, models = append(s.variants, chart.Entry{Name: v.Name}), append(models, plan.Model(v.Model))
			}
		}
	}
	for i, c := range chart.Colors(models) {
		s.variants[i].Color = c
		if models[i].Traits().Outside {
			s.programs = append(s.programs, s.variants[i].Name)
		}
	}
	names := words.Each(s.variants, func(e chart.Entry) string { return e.Name })
	s.moves = sync.OnceValue(func() []sweep.Move { return r.Moves(names) })
	return s
}

func (s sweepData) entry(variant string) chart.Entry {
	if i := slices.IndexFunc(s.variants, func(e chart.Entry) bool { return e.Name == variant }); i >= 0 {
		return s.variants[i]
	}
	return chart.Entry{}
}

func (s sweepData) figureOf(v *sweep.Variant, name string) sweep.Figure {
	return v.Figures[slices.Index(s.Figures, name)]
}

func (s sweepData) keys() []string { return s.Axes.Keys() }

func (s sweepData) values(p sweep.Point) (values []string) {
	for i, a := range s.Axes {
		values = append(values, a.Values[p.At[i]])
	}
	return values
}

// pairs writes each value with its key, as --set takes them.
func pairs(keys, values []string) (all []string) {
	for i, value := range values {
		all = append(all, keys[i]+"="+value)
	}
	return all
}

func settings(keys, values []string) string { return strings.Join(pairs(keys, values), " ") }

func (s sweepData) conditions() string {
	return s.setup.Conditions + " · " + words.Counted(len(s.Points), "point")
}

// alwaysCharted have their chart files even where they are flat, since a script may look for them by name.
var alwaysCharted = []string{sweep.Delay, "own_error.p95", sweep.Error, sweep.Bandwidth, "game_speed"}

// chartedMoves bounds how many figures are charted only because they moved.
const chartedMoves = 6

// charted returns the figures whose charts are on the page: those that moved most, and each that is budgeted or tuned for.
func (s sweepData) charted() []string {
	moved := s.moved()
	return union(moved[:min(len(moved), chartedMoves)], s.asked()...)
}

// budgetVerdict is a budget with its verdict on one variant.
type budgetVerdict struct {
	plan.Budget
	verdict result.Verdict
}

func (j budgetVerdict) missed() bool { return verdict.Missed(j.verdict) }

// pairVerdicts pairs each verdict with its budget. Budgets with the same text are paired in order.
func (s sweepData) pairVerdicts(variant string, verdicts []result.Verdict) (all []budgetVerdict) {
	left := slices.Clone(s.Budgets)
	for _, held := range verdicts {
		if i := slices.IndexFunc(left, func(b plan.Budget) bool { return b.Text == held.Budget && b.Binds(variant) }); i >= 0 {
			all, left = append(all, budgetVerdict{left[i], held}), slices.Delete(left, i, i+1)
		}
	}
	return all
}

// scope says which group's worst figure counts, and whether lower is worse. An empty group is everyone.
type scope struct {
	group   string
	atLeast bool
}

func scopeOf(b plan.Budget) scope { return scope{b.Group, b.AtLeast} }

func (c scope) String() string {
	name := "worst player"
	if c.group != "" {
		name += " of " + c.group
	}
	if c.atLeast {
		name += " (the lowest)"
	}
	return name
}

// scopes returns the ways in which the budgets and the objective look at a figure.
func (s sweepData) scopes(figure string) (scopes []scope) {
	if t := s.tuning; t != nil && t.Objective.Figure == figure {
		scopes = append(scopes, scope{atLeast: t.Objective.Maximize})
	}
	for _, b := range s.Budgets {
		if b.Figure == figure && !slices.Contains(scopes, scopeOf(b)) {
			scopes = append(scopes, scopeOf(b))
		}
	}
	return scopes
}

// overall reads a figure over all players, with its interval.
func (s sweepData) overall(v *sweep.Variant, figure string) chart.Reading {
	f := s.figureOf(v, figure)
	r := chart.ReadingOf(f.Value)
	r.Flawed = len(v.Flaws) > 0
	if r.Present {
		r = r.Between(f.Low, f.High)
	}
	return r
}

// worst reads a figure as the budgets of a scope judge it.
func (s sweepData) worst(v *sweep.Variant, figure string, c scope) (r chart.Reading) {
	switch f := s.figureOf(v, figure); {
	case c.group != "": // only a verdict knows a group's worst
	case c.atLeast:
		r = chart.ReadingOf(f.Least)
	default:
		r = chart.ReadingOf(f.Most)
	}
	r.Flawed = len(v.Flaws) > 0
	for _, j := range s.pairVerdicts(v.Name, v.Budgets) {
		if j.Figure == figure && scopeOf(j.Budget) == c {
			r.Missed = r.Missed || j.missed()
			r.Present, r.Value = j.verdict.Value != nil, 0
			if r.Present {
				r.Value = *j.verdict.Value
			}
			if low, high := j.verdict.Low, j.verdict.High; low != nil && high != nil {
				r = r.Between(*low, *high)
			}
		}
	}
	return r
}

func (s sweepData) limits(figure string, c scope) (limits []chart.Limit) {
	for _, b := range s.Budgets {
		if b.Figure == figure && scopeOf(b) == c {
			limits = append(limits, chart.Limit{Label: words.BudgetName(b), Value: b.Limit})
		}
	}
	return limits
}

// intervals says what a mark, such as "±", means in this sweep.
func (s sweepData) intervals(mark string) string {
	if s.fewestSeeds < 2 {
		return mark + " the 95% interval. On one seed it leaves out how matches differ: --seeds 5 adds that."
	}
	return mark + " the 95% interval."
}

// pickEvenly picks at most limit of some items, a whole step apart so that an even range stays even.
func pickEvenly[T any](items []T, limit int) (picked []T) {
	for i := 0; i < len(items); i += (len(items) + limit - 1) / limit {
		picked = append(picked, items[i])
	}
	return picked
}
