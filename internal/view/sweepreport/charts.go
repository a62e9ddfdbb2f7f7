package sweepreport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/words"
)

// These bound a picture's size. sweep.csv has every point.
const (
	maxLineValues = 300
	maxHeatValues = 32
	maxHeatMaps   = 24
	maxScopes     = 2
)

func sweepChartName(figure string) string { return "sweep-" + strings.ReplaceAll(figure, ".", "-") }

// sweepFigure charts a figure over one or more keys.
func (s sweepData) sweepFigure(figure string) chart.Figure {
	name := figureName(figure)
	f := chart.Figure{
		Title:    strings.ToUpper(name[:1]) + name[1:] + " by " + strings.Join(s.keys(), ", "),
		Subtitle: s.conditions(), Notes: append(s.problemNotes(), s.unknownNotes(figure)...),
	}
	lacking := s.programsLacking(figure)
	s.variants = slices.DeleteFunc(slices.Clone(s.variants), func(e chart.Entry) bool { return slices.Contains(lacking, e.Name) })
	if budget.Unit(figure) == "units" && len(s.programs) > len(lacking) && len(s.variants) > 1 {
		f.Notes = append(f.Notes, words.OwnUnits)
	}
	if len(s.Axes) == 1 {
		s.addLines(&f, figure)
	} else {
		s.addHeat(&f, figure)
	}
	if s.anyFlawed() {
		f.Notes = append(f.Notes, flawKey)
	}
	return f
}

// key lays out at most limit of an axis's values, and returns their indices.
func (s sweepData) key(f *chart.Figure, axis, limit int) (chart.Key, []int) {
	a := s.Axes[axis]
	order := pickEvenly(a.Rising(), limit)
	if len(order) < len(a.Values) {
		noteLeftOut(f, len(order), len(a.Values), "values of "+a.Key+", evenly picked")
	}
	k := chart.Key{Name: a.Key}
	for _, i := range order {
		k.Labels = append(k.Labels, a.Values[i])
		if a.Numbers != nil {
			k.Numbers = append(k.Numbers, a.Numbers[i])
		}
	}
	return k, order
}

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func noteLeftOut(f *chart.Figure, shown, all int, what string) {
	if shown < all {
		f.Notes = append(f.Notes, fmt.Sprintf("This shows %d of %d %s; sweep.csv has them all.", shown, all, what))
	}
}

// readings reads a variant at some points, with a gap where a point lacks it.
func (s sweepData) readings(variant string, points []int, read func(*sweep.Variant) chart.Reading) []chart.Reading {
	readings := make([]chart.Reading, len(points))
	for i, point := range points {
		if v := s.Points[point].Variant(variant); v != nil {
			readings[i] = read(v)
		}
	}
	return readings
}

// addLines gives all players a panel, and the worst player another if a budget or tune looks at them.
func (s sweepData) addLines(f *chart.Figure, figure string) {
	key, points := s.key(f, 0, maxLineValues)
	variants := s.variants[:min(len(s.variants), chart.MaxRows)]
	noteLeftOut(f, len(variants), len(s.variants), "variants")
	lines := chart.Lines{X: key, Legend: variants}
	add := func(whose string, limits []chart.Limit, read func(*sweep.Variant) chart.Reading) {
		view := chart.View{Title: strings.TrimPrefix(budget.Unit(figure)+", "+whose, ", "), Limits: limits}
		for _, e := range variants {
			view.Series = append(view.Series, s.readings(e.Name, points, read))
		}
		lines.Views = append(lines.Views, view)
	}
	add("all players", nil, func(v *sweep.Variant) chart.Reading { return s.overall(v, figure) })
	f.Key = s.intervals("Whiskers span")
	if slices.ContainsFunc(s.Budgets, func(b plan.Budget) bool { return b.Figure == figure }) {
		f.Key += " Beside a budget, a whisker is the worst player's own."
	} else {
		f.Key += " Variants stand slightly apart, so that equal figures show."
	}
	scopes := s.scopes(figure)
	noteLeftOut(f, maxScopes, len(scopes), "groups with a budget")
	for i, c := range scopes[:min(len(scopes), maxScopes)] {
		add(c.String(), s.limits(figure, c), func(v *sweep.Variant) chart.Reading { return s.worst(v, figure, c) })
		if i == len(scopes)-1 && len(s.limits(figure, c)) > 0 {
			f.Key += " A budget judges the worst player; a hollow dot misses it."
		}
	}
	f.Body, f.Parts = lines.Draw, lines.Parts()
}

// addHeat maps the two keys with the most values, with a panel for each variant and each combination of the rest.
func (s sweepData) addHeat(f *chart.Figure, figure string) {
	axes := indices(len(s.Axes))
	slices.SortStableFunc(axes, func(i, j int) int { return len(s.Axes[j].Values) - len(s.Axes[i].Values) })
	x, y := min(axes[0], axes[1]), max(axes[0], axes[1])
	xKey, xs := s.key(f, x, maxHeatValues)
	yKey, ys := s.key(f, y, maxHeatValues)
	heat := chart.Heat{X: xKey, Y: yKey, Unit: budget.Unit(figure)}
	id, _ := metric.Of(figure)
	heat.LowIsWorse = metric.All[id].Better == metric.Higher || slices.ContainsFunc(s.scopes(figure), func(c scope) bool { return c.atLeast })
	for places := words.Places(figure); places >= 0 && (places > 1 || heat.Unit != "" || heat.Formats == nil); places-- {
		heat.Formats = append(heat.Formats, func(v float64) string { return words.Decimal(v, places) })
	}
	var read func(*sweep.Variant) chart.Reading
	read, f.Key = s.cellReader(figure)

	panels := 0
	for origin, p := range s.Points {
		if p.At[x] != 0 || p.At[y] != 0 {
			continue
		}
		panels += len(s.variants)
		if len(heat.Maps) > 0 && panels > maxHeatMaps {
			continue
		}
		var points []int
		for _, row := range ys {
			for _, column := range xs {
				points = append(points, origin+row*s.Axes.Stride(y)+column*s.Axes.Stride(x))
			}
		}
		for _, e := range s.variants[:min(len(s.variants), maxHeatMaps)] {
			heat.Maps = append(heat.Maps, chart.HeatMap{
				Entry: e, Details: slices.Delete(slices.Delete(pairs(s.keys(), s.values(p)), y, y+1), x, x+1), Readings: s.readings(e.Name, points, read),
			})
		}
	}
	noteLeftOut(f, len(heat.Maps), panels, "panels, from the first")
	switch n := len(s.variants); {
	case len(heat.Maps) > n && n > 1 && n <= 5: // a column for each variant
		heat.Columns = n
	case len(heat.Maps) == 4:
		heat.Columns = 2
	default:
		heat.Columns = min(len(heat.Maps), 3)
	}
	f.Body, f.MinBody, f.Parts = heat.Draw, heat.Height(), heat.Parts()
}

// cellReader returns what a heat map's cells hold, and a sentence that says so.
func (s sweepData) cellReader(figure string) (func(*sweep.Variant) chart.Reading, string) {
	const gaps = " A dash is a skipped point or an absent figure."
	scopes := s.scopes(figure)
	if len(scopes) == 0 {
		return func(v *sweep.Variant) chart.Reading { return s.overall(v, figure) }, "Each cell is over all players and seeds." + gaps
	}
	shown := scopes[0]
	if len(scopes) > 1 {
		shown.group = ""
	}
	var budgets []string
	for _, b := range s.Budgets {
		if b.Figure == figure {
			budgets = append(budgets, words.BudgetName(b))
		}
	}
	key := "Each cell is for the " + shown.String() + "."
	if budgets != nil {
		key += " A red corner misses " + strings.Join(budgets, " or ") + "."
	}
	return func(v *sweep.Variant) chart.Reading {
		r := s.worst(v, figure, shown)
		r.Missed = slices.ContainsFunc(s.pairVerdicts(v.Name, v.Budgets), func(j budgetVerdict) bool { return j.Figure == figure && j.missed() })
		return r
	}, key + gaps
}
