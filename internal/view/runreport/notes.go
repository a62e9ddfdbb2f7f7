package runreport

import (
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// allNotes returns the variants' notes, and then what the tables leave out for programs.
func allNotes(r *result.Results) []string {
	lines := variantNotes(r.Variants)
	var noSpeed []string
	for _, v := range r.Variants {
		lines = append(lines, words.ClockNotes(v.Clock)...)
		if !v.Knows("game_speed") {
			noSpeed = append(noSpeed, v.Name)
		}
	}
	if noSpeed != nil {
		lines = append(lines, "No game speed for "+words.Listed(noSpeed)+`: it needs "tick" in the lines and, for a real game, --tick-rate.`)
	}
	if slices.ContainsFunc(r.Variants, result.Variant.IsProgram) {
		lines = append(lines, "No corrections for a program: "+words.OnlyPositions+".")
	}
	if !packetsKnown(r) {
		lines = append(lines, "No round trip, links, bandwidth or causes of spikes: "+words.NoPackets+".")
	}
	if slices.ContainsFunc(r.Variants, result.Variant.OwnUnits) && len(r.Variants) > 1 {
		lines = append(lines, words.OwnUnits)
	}
	return lines
}

// pressingNotes returns the notes that could change a decision, apart from the doubts, which the answer has.
func pressingNotes(r *result.Results) []string {
	variants := slices.Clone(r.Variants)
	for i, v := range variants {
		variants[i].Notes = slices.DeleteFunc(slices.Clone(v.Notes), func(note string) bool {
			return slices.Contains(v.Asides, note) || slices.Contains(v.Doubts, note)
		})
	}
	return variantNotes(variants)
}

// packetsKnown is false for results that were measured from logs alone.
func packetsKnown(r *result.Results) bool {
	return slices.ContainsFunc(r.Variants, result.Variant.KnowsPackets)
}

func programsOf(variants []result.Variant) []result.Variant {
	return slices.DeleteFunc(slices.Clone(variants), func(v result.Variant) bool { return !v.IsProgram() })
}

// variantNotes returns each different note once, after the names of its variants unless it is about them all.
func variantNotes(variants []result.Variant) []string {
	var lines []string
	about := map[string][]string{}
	for _, v := range variants {
		for _, note := range v.Notes {
			if about[note] == nil {
				lines = append(lines, note)
			}
			about[note] = slices.Compact(append(about[note], v.Name))
		}
	}
	for i, note := range lines {
		if len(about[note]) < len(variants) {
			lines[i] = strings.Join(about[note], ", ") + ": " + note
		}
	}
	return lines
}
