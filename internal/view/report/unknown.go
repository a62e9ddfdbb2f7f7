package report

import (
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/tool/breakdown"
	"github.com/netlab/netlab/lab/result"
)

// This file decides what is left out because a program does not show it, and says why.

const (
	onlyPositions = "netlab sees only the positions that a program prints, and not its insides"
	notPrinted    = "the lines that it printed do not show that"
	noPackets     = "logs say nothing of packets"
	ownUnits      = "A program's errors and jumps are in its own units, which need not be another variant's."
)

func isProgram(v result.Variant) bool { return plan.Model(v.Model).Traits().Outside }

func anyProgram(variants []result.Variant) bool { return slices.ContainsFunc(variants, isProgram) }

func onlyPrograms(variants []result.Variant) bool {
	return !slices.ContainsFunc(variants, func(v result.Variant) bool { return !isProgram(v) })
}

// unknown reports whether a variant is a program that did not show a measure.
func unknown(v result.Variant, id metric.ID) bool {
	_, ok := mean(v.Metrics, id)
	return isProgram(v) && !ok
}

func speedKnown(v result.Variant) bool { return !unknown(v, metric.GameSpeed) }

// lacksStages reports whether a variant is a program of which neither delay could be split.
func lacksStages(v result.Variant) bool { return isProgram(v) && !breakdown.Any(v) }

// lacksRemoteDelay reports whether a variant is a program of which only the view's age tells how late it draws the others.
func lacksRemoteDelay(v result.Variant) bool { return unknown(v, metric.RemoteDelay) }

func programsOf(variants []result.Variant) []result.Variant {
	return slices.DeleteFunc(slices.Clone(variants), func(v result.Variant) bool { return !isProgram(v) })
}

// allNotes returns the variants' notes, and then what the tables leave out for programs.
func allNotes(p *plan.Plan, r *result.Results) []string {
	lines := notes(r)
	if lacking := slices.DeleteFunc(slices.Clone(r.Variants), speedKnown); len(lacking) > 0 {
		lines = append(lines, "No game speed for "+listed(each(lacking, variantName))+`: it needs "tick" in the lines and, for a real game, --tick-rate.`)
	}
	if anyProgram(r.Variants) {
		lines = append(lines, "No corrections for a program: "+onlyPositions+".")
	}
	if p.NoLinks {
		lines = append(lines, "No round trip, links, bandwidth or causes of spikes: "+noPackets+".")
	}
	if anyProgram(r.Variants) && len(r.Variants) > 1 {
		lines = append(lines, ownUnits)
	}
	return lines
}

// omits reports whether a variant has nothing for a topic's chart.
func (t topic) omits(v result.Variant) bool {
	return t.stacked && lacksStages(v) || unknown(v, t.lanes[0].measure) && unknown(v, t.lanes[1].measure)
}

// rows returns the variants that have a row in a topic's chart, by index, and a line on the rest.
func (t topic) rows(p *plan.Plan, r *result.Results) (shown []int, leftOut string) {
	var names []string
	for i, v := range r.Variants {
		if t.omits(v) {
			names = append(names, v.Name)
		} else {
			shown = append(shown, i)
		}
	}
	why := notPrinted
	switch {
	case names == nil:
		return shown, ""
	case p.NoLinks && !t.lanes[0].isSpread():
		why = noPackets
	}
	return shown, "No " + t.file + " chart for " + strings.Join(names, ", ") + ": " + why + "."
}

// unitOf names the unit of a topic's axes.
func (t topic) unitOf(variants []result.Variant) string {
	switch {
	case t.unit != gameUnits || !anyProgram(variants):
		return t.unit
	case len(variants) == 1:
		return "the program's units"
	}
	return "own units"
}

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
		if v := variantAt(p, variant); v != nil && reading(s.figureOf(v, figure).Value).Present {
			return true
		}
	}
	return false
}

// unknown reports whether a sweep has only programs, none of which showed a figure.
func (s sweepData) unknown(figure string) bool {
	return len(s.programs) > 0 && len(s.programsLacking(figure)) == len(s.variants)
}

func (s sweepData) known(figures []string) []string {
	return slices.DeleteFunc(slices.Clone(figures), s.unknown)
}

// unknownNotes says which of some figures a sweep's programs lack.
func (s sweepData) unknownNotes(figures ...string) (lines []string) {
	for _, program := range s.programs {
		lacking := map[string][]string{}
		for _, figure := range figures {
			switch {
			case s.everHas(program, figure):
			case programsCanShow(figure):
				lacking[notPrinted] = append(lacking[notPrinted], figure)
			default:
				lacking[onlyPositions] = append(lacking[onlyPositions], figure)
			}
		}
		for _, why := range []string{notPrinted, onlyPositions} {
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
