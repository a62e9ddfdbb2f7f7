package runreport

import (
	"fmt"
	"strings"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/chart"
	"github.com/netlab/netlab/internal/view/topic"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

func eventChart(index int) string { return fmt.Sprint("event-", index+1) }

// topicFigure draws a topic for the variants that have its figures. It reports false if none has.
func topicFigure(t topic.Topic, p *plan.Plan, r *result.Results) (f chart.Figure, drawn bool) {
	rows, leftOut := topicRows(t, p, r)
	if rows == nil {
		return f, false
	}
	const maxNotes = 4
	var lines []string
	for _, row := range rows {
		if row.IsProgram() { // a program may have no game speed, and then nothing else in a chart would show that it stalled
			lines = append(lines, flawPoints(row.Variant)...)
		}
	}
	lines = append(lines, variantNotes(r.Variants)...)
	if len(lines) > maxNotes {
		lines = append(lines[:maxNotes-1], fmt.Sprintf("The report has %d more notes.", len(lines)-maxNotes+1))
	}
	if leftOut != "" {
		lines = append(lines, leftOut)
	}
	return t.Figure(rows, words.Conditions(p), lines), true
}

// topicRows returns the rows of a topic's chart, and a sentence on the variants that have no row.
func topicRows(t topic.Topic, p *plan.Plan, r *result.Results) (rows []topic.Row, leftOut string) {
	var names []string
	for i, color := range chart.VariantColors(r.Variants) {
		if v := r.Variants[i]; t.Omits(v) {
			names = append(names, v.Name)
		} else {
			rows = append(rows, topic.Row{Variant: v, Plan: p, Color: color})
		}
	}
	if names == nil {
		return rows, ""
	}
	why := words.NotPrinted
	if t.NeedsPackets && !packetsKnown(r) {
		why = words.NoPackets
	}
	return rows, "No " + t.File + " chart for " + strings.Join(names, ", ") + ": " + why + "."
}
