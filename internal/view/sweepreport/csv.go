package sweepreport

import (
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/tool/sweep"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// writeCSV streams a row for each point and variant, and one for a point with no variants.
func (s sweepData) writeCSV(w io.Writer) error {
	figures := words.AllFigures()
	statusColumns := []string{"skipped", "failed", "desync", "budgets", "missed"}
	header := []string{"point", "variant", "model"}
	for _, key := range s.keys() {
		header = append(header, table.TextCell(key, statusColumns...)) // budgets is a key too
	}
	header = slices.Concat(header, statusColumns, figures)
	for _, name := range s.Figures {
		header = append(header, name+".margin", name+".least", name+".most")
	}
	for _, name := range s.Figures {
		header = append(header, name+".low", name+".high")
	}
	header = append(header, "flaws")
	if s.setup.Clock != "" {
		header = append(header, "doubts")
	}
	out := csv.NewWriter(w)
	out.Write(header) // out keeps its first error
	n := 0
	for full, err := range s.Full {
		if err != nil {
			return err
		}
		p := s.Points[n]
		n++
		start := func(variant, model string) []string {
			row := []string{strconv.Itoa(n), table.TextCell(variant), model}
			for _, value := range s.values(p) {
				if _, err := strconv.ParseFloat(value, 64); err != nil { // a negative number is no formula
					value = table.TextCell(value)
				}
				row = append(row, value)
			}
			return append(row, table.TextCell(p.Skipped), table.TextCell(p.Failed))
		}
		if len(p.Variants) == 0 {
			row := start("", "")
			out.Write(append(row, make([]string, len(header)-len(row))...))
		}
		for i, v := range p.Variants {
			out.Write(append(start(v.Name, v.Model), s.resultCells(&v, full.Variants[i].Metrics, figures)...))
		}
	}
	out.Flush()
	return out.Error()
}

func (s sweepData) resultCells(v *sweep.Variant, m result.Metrics, figures []string) []string {
	word, misses := s.budgetSummary(v)
	cells := []string{table.TextCell(v.Desync), map[string]string{words.Met: "met", words.Missed: "missed"}[word], table.TextCell(misses)}
	for _, name := range figures {
		cells = append(cells, table.NumberCell(m.Get(name)))
	}
	add := func(values ...float64) {
		for _, value := range values {
			cells = append(cells, table.NumberCell(value, !math.IsNaN(value)))
		}
	}
	for _, f := range v.Figures {
		add(metric.Tidy((f.High-f.Low)/2), f.Least, f.Most)
	}
	for _, f := range v.Figures {
		add(f.Low, f.High)
	}
	cells = append(cells, strings.Join(words.Each(v.Flaws, func(f result.Flaw) string { return f.Measure }), " "))
	if s.setup.Clock != "" {
		cells = append(cells, table.TextCell(strings.Join(v.Doubts, " ")))
	}
	return cells
}
