package words

import (
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/verdict/breakdown"
	"github.com/netlab/netlab/lab/result"
)

// Screen names the screen on which a delay ends.
func Screen(delay metric.ID) string {
	if delay == metric.InputDelay {
		return "own screen"
	}
	return "others’"
}

func Stage(s metric.Stage) string { return strings.ReplaceAll(metric.Stages[s].Name, "_", " ") }

const (
	otherStages = "A program's stages are cut at other places than a built-in netcode's, so compare only their totals."
	linksInside = `Where a program has no uplink and downlink, "to authority" and "to screen" include the time on the network.`
)

// StageNotes warns against misreading the stages of the programs among some variants.
func StageNotes(variants []result.Variant) (lines []string) {
	var program, builtIn, linksHidden bool
	for _, v := range variants {
		if !v.IsProgram() {
			builtIn = true
		} else if v.KnowsStages() {
			program = true
			linksHidden = linksHidden || !breakdown.LinksApart(v) && slices.Contains(breakdown.StagesUsed(v), metric.ToAuthority)
		}
	}
	if program && builtIn {
		lines = append(lines, otherStages)
	}
	if linksHidden {
		lines = append(lines, linksInside)
	}
	return lines
}
