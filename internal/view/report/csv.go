package report

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

// allPlayers stands in the player column of a variant's row over all players.
const allPlayers = "(all)"

// timelines are the measures that have a value over time.
var timelines = []metric.ID{
	metric.InputDelay, metric.RemoteDelay, metric.OwnError, metric.RemoteError,
	metric.GameSpeed, metric.UpKbps, metric.DownKbps,
}

// allFigures names every number, and every statistic of every spread.
func allFigures() (figures []string) {
	for _, m := range metric.All {
		figures = append(figures, m.Figures()...)
	}
	return figures
}

func summaryCSV(r *result.Results) ([]byte, error) {
	figures := allFigures()
	rows := [][]string{append([]string{"variant", "model", "player"}, figures...)}
	for _, v := range r.Variants {
		add := func(player string, metrics result.Metrics) {
			row := []string{textCell(v.Name), v.Model, player}
			for _, name := range figures {
				row = append(row, numberCell(metrics.Get(name)))
			}
			rows = append(rows, row)
		}
		add(allPlayers, v.Metrics)
		for _, player := range v.Players {
			add(textCell(player.Name, allPlayers), player.Metrics)
		}
	}
	return encodeCSV(rows)
}

func timelineCSV(p *plan.Plan, r *result.Results) ([]byte, error) {
	header := []string{"variant", "model", "from_s", "to_s"}
	for _, id := range timelines {
		name := metric.All[id].Name
		header = append(header, name+".n", name+".min", name+".mean", name+".max")
	}
	rows := [][]string{header}
	for _, v := range r.Variants {
		count := 0
		for _, buckets := range v.Charts.Timelines {
			count = max(count, len(buckets))
		}
		edge := func(i int) string { return numberCell(p.Duration.Seconds()*float64(i)/float64(count), true) }
		for i := range count {
			row := []string{textCell(v.Name), v.Model, edge(i), edge(i + 1)}
			for _, id := range timelines {
				var b result.Bucket
				if buckets := timeline(v, id); i < len(buckets) {
					b = buckets[i]
				}
				sampled := b.N > 0
				row = append(row, numberCell(float64(b.N), !unknown(v, id)), numberCell(b.Min, sampled), numberCell(b.Mean, sampled), numberCell(b.Max, sampled))
			}
			rows = append(rows, row)
		}
	}
	return encodeCSV(rows)
}

func timeline(v result.Variant, id metric.ID) []result.Bucket {
	return v.Charts.Timelines[metric.All[id].Name]
}

// textCell puts ' before a name that a spreadsheet would run as a formula, or that the file reserves.
// One that starts with ' gets another, so that two names never give one cell.
func textCell(s string, reserved ...string) string {
	if strings.IndexAny(s, "=+-@\t\r'") == 0 || slices.Contains(reserved, s) {
		return "'" + s
	}
	return s
}

func numberCell(v float64, present bool) string {
	if !present {
		return ""
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

func encodeCSV(rows [][]string) ([]byte, error) {
	var b bytes.Buffer
	err := csv.NewWriter(&b).WriteAll(rows)
	return b.Bytes(), err
}
