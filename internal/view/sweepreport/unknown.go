package sweepreport

import (
	"math"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/words"
)

// programsLacking names the programs of a sweep that have a figure at no point.
func (s sweepData) programsLacking(figure string) (names []string) {
	for _, name := range s.programs {
		if !s.everHas(name, figure) {
			names = append(names, name)
		}
	}
	return names
}

func (s sweepData) everHas(variant, figure string) bool {
	for _, p := range s.Points {
		if v := p.Variant(variant); v != nil && !math.IsNaN(s.figureOf(v, figure).Value) {
			return true
		}
	}
	return false
}

// unknown reports whether a sweep has only programs, none of which showed a figure.
func (s sweepData) unknown(figure string) bool {
	return len(s.programs) > 0 && len(s.programsLacking(figure)) == len(s.variants)
}

// known returns those of some figures that the sweep kept, and can show.
func (s sweepData) known(figures []string) []string {
	return slices.DeleteFunc(slices.Clone(figures), func(name string) bool { return !slices.Contains(s.Figures, name) || s.unknown(name) })
}

// unknownNotes says which of some figures a sweep's programs lack.
func (s sweepData) unknownNotes(figures ...string) (lines []string) {
	for _, program := range s.programs {
		lacking := map[string][]string{}
		for _, figure := range figures {
			switch {
			case !slices.Contains(s.Figures, figure), s.everHas(program, figure):
			case programsCanShow(figure):
				lacking[words.NotPrinted] = append(lacking[words.NotPrinted], figure)
			default:
				lacking[words.OnlyPositions] = append(lacking[words.OnlyPositions], figure)
			}
		}
		for _, why := range []string{words.NotPrinted, words.OnlyPositions} {
			if names := lacking[why]; names != nil {
				lines = append(lines, "No "+strings.Join(names, " or ")+" for "+program+": "+why+".")
			}
		}
	}
	return lines
}

func programsCanShow(figure string) bool {
	return slices.ContainsFunc(plan.Program.Traits().Measures, func(id metric.ID) bool { return slices.Contains(metric.All[id].Figures(), figure) })
}
