package chart

import (
	"math"
	"slices"
	"testing"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
)

func TestEveryStageHasAColourUnlikeTheOthers(t *testing.T) {
	const leastDistance = 50 // in RGB
	for s := range metric.StageCount {
		for other := range s {
			a, b := StageColor(s), StageColor(other)
			if d := math.Hypot(math.Hypot(float64(a.R)-float64(b.R), float64(a.G)-float64(b.G)), float64(a.B)-float64(b.B)); d < leastDistance {
				t.Errorf("%s is only %.0f from %s", metric.Stages[s].Name, d, metric.Stages[other].Name)
			}
		}
		if CSS(StageColor(s)) == "#000000" {
			t.Errorf("%s has no colour", metric.Stages[s].Name)
		}
	}
}

func TestProgramsAndModelsAllDifferInColour(t *testing.T) {
	seen := map[string]bool{}
	for _, c := range Colors(slices.Concat(plan.Models, slices.Repeat([]plan.Model{plan.Program}, 8))) {
		if seen[CSS(c)] {
			t.Errorf("%s comes twice", CSS(c))
		}
		seen[CSS(c)] = true
	}
}
