package report

import (
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/netlab/netlab/internal/chart"
	"github.com/netlab/netlab/internal/metric"
	"github.com/netlab/netlab/internal/plan"
	"github.com/netlab/netlab/lab/match"
)

// column is one figure of the headline table, on the terminal and on the page.
type column struct {
	// Upper and Lower are the two lines of the heading.
	Upper, Lower string
	Unit         string
	measure      metric.ID
	statistic    string
	places       int
}

var headline = []column{
	{"round", "trip", "ms", metric.RTT, "", 1},
	{"input", "delay", "mean ms", metric.InputDelay, ".mean", 1},
	{"input", "delay", "p95 ms", metric.InputDelay, ".p95", 1},
	{"remote", "delay", "mean ms", metric.RemoteDelay, ".mean", 1},
	{"own", "error", "mean", metric.OwnError, ".mean", 2},
	{"remote", "error", "mean", metric.RemoteError, ".mean", 2},
	{"", "corrections", "a minute", metric.CorrectionsPerMin, "", 1},
	{"game", "speed", "", metric.GameSpeed, "", 3},
	{"", "up", "kbit/s", metric.UpKbps, "", 1},
	{"", "down", "kbit/s", metric.DownKbps, "", 1},
}

func headlineCells(m match.Metrics) []string {
	var cells []string
	for _, c := range headline {
		cells = append(cells, lookUp(m, metric.All[c.measure].Name+c.statistic, c.places))
	}
	return cells
}

// Table writes the title, the conditions, a row for each variant, and the variants' notes.
func Table(w io.Writer, p *plan.Plan, r *match.Results) error {
	rows := [][]string{{""}, {""}, {"variant"}}
	for _, c := range headline {
		rows[0], rows[1], rows[2] = append(rows[0], c.Upper), append(rows[1], c.Lower), append(rows[2], c.Unit)
	}
	for _, v := range r.Variants {
		rows = append(rows, append([]string{chart.Printable(v.Name)}, headlineCells(v.Metrics)...))
	}
	lines := append([]string{title(p), conditions(p), ""}, align(rows)...)
	if n := notes(r); len(n) > 0 {
		lines = append(append(lines, ""), n...)
	}
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(strings.TrimRight(chart.Printable(line), " ") + "\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// align sets the first column to the left and the rest to the right.
func align(rows [][]string) []string {
	const gutter = 3
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	lines := make([]string, len(rows))
	for n, row := range rows {
		lines[n] = row[0] + strings.Repeat(" ", widths[0]-uniseg.StringWidth(row[0]))
		for i := 1; i < len(row); i++ {
			lines[n] += strings.Repeat(" ", gutter+widths[i]-uniseg.StringWidth(row[i])) + row[i]
		}
	}
	return lines
}
