package sweepreport

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/tool/tune"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/words"
)

const maxFronts = 6

// paretoFigures are on the front beside the objective.
var paretoFigures = [3]string{sweep.Delay, sweep.Error, sweep.Bandwidth}

func (s sweepData) paretoFigure() chart.Figure {
	f := chart.Figure{
		Title: "Pareto front: what " + s.tuning.Objective.Figure + " costs, for the worst player", Subtitle: s.conditions(), Notes: s.problemNotes(),
		Key: "Large marks are on the front: unbeaten on all these figures at once. Filled marks fit; hollow and grey ones do not.",
	}
	f.Notes = append(f.Notes, "Labels give "+strings.Join(s.chosenKeys(), ", ")+" for the front, where there is room.")
	if s.anyFlawed() {
		f.Notes = append(f.Notes, flawKey+" It is never on the front.")
	}
	scatter := chart.Scatter{Legend: s.variants[:min(len(s.variants), chart.MaxRows)]}
	for _, figure := range s.frontFigures() {
		name, statistic := words.SplitFigure(figure)
		title := fmt.Sprintf("%s (%s)", strings.TrimSpace(name+" "+statistic), budget.Unit(figure))
		scatter.Titles = append(scatter.Titles, strings.TrimSuffix(title, " ()"))
		scatter.Limits = append(scatter.Limits, append(s.limits(figure, scope{}), s.limits(figure, scope{atLeast: true})...))
	}
	choices, unplaced := s.tuning.Choices, 0
	shown := pickEvenly(indices(len(choices)), maxFronts)
	noteLeftOut(&f, len(shown), len(choices), "--for-each values, evenly picked")
	for _, i := range shown {
		cloud, lacking := s.cloud(i)
		scatter.Clouds, unplaced = append(scatter.Clouds, cloud), unplaced+lacking
	}
	if unplaced > 0 {
		f.Notes = append(f.Notes, "Not drawn, for want of one of the figures: "+words.Counted(unplaced, "candidate")+".")
	}
	if n := scatter.OffScale(); n > 0 {
		f.Notes = append(f.Notes, "The axes span the candidates that fit. That puts "+words.Counted(n, "other")+" off the scale in some panel.")
	}
	f.Body, f.MinBody, f.Parts = scatter.Draw, scatter.Height(), scatter.Parts()
	return f
}

// cloud places the candidates of a choice, and counts those that lack a figure.
func (s sweepData) cloud(choice int) (cloud chart.Cloud, lacking int) {
	type place struct{ point, variant int }
	c := s.tuning.Choices[choice]
	fits, front := map[place]bool{}, map[place]bool{}
	values := map[place]float64{}
	for _, miss := range c.Dropped {
		values[place{miss.Point, miss.Variant}] = miss.Value
	}
	for _, candidate := range c.Ranking {
		values[place{candidate.Point, candidate.Variant}] = candidate.Value
		fits[place{candidate.Point, candidate.Variant}] = candidate.Check == nil || candidate.Check.Obstacle == ""
	}
	for _, candidate := range c.Front {
		front[place{candidate.Point, candidate.Variant}] = true
	}
	marked, label := c.Best, "winner"
	if c.Nearest != nil {
		marked, label = &c.Nearest.Candidate, "nearest miss"
	}
	cloud.Title = "no point could be played"
	if marked != nil {
		cloud.Title = label + ": " + s.describe(*marked) + s.flawSuffix(*marked)
	}
	cloud.Title = strings.TrimPrefix(settings(s.keys(), c.For)+" · "+cloud.Title, " · ")

	each := len(s.Points) / len(s.tuning.Choices) // the --for-each axes change slowest
	for point := choice * each; point < (choice+1)*each; point++ {
		for i, v := range s.Points[point].Variants {
			spot := chart.Spot{Color: s.entry(v.Name).Color, Fits: fits[place{point, i}], Front: front[place{point, i}], Flawed: len(v.Flaws) > 0}
			candidate := tune.Candidate{Point: point, Variant: i, Value: values[place{point, i}]}
			for _, figure := range s.frontFigures() {
				spot.Values = append(spot.Values, s.cost(candidate, figure))
			}
			if spot.Front {
				spot.Label = strings.Join(s.chosen(candidate)[1:], ", ")
			}
			if marked != nil && marked.Point == point && marked.Variant == i {
				spot.Label, spot.Ringed = label, true
			}
			if c.Simplest != nil && c.Simplest.Point == point && c.Simplest.Variant == i {
				spot.Label, spot.Ringed = "simplest", true
			}
			if slices.ContainsFunc(spot.Values, func(v float64) bool { return math.IsNaN(v) }) {
				lacking++
			} else {
				cloud.Spots = append(cloud.Spots, spot)
			}
		}
	}
	return cloud, lacking
}
