package runreport

import (
	"bytes"
	"encoding/csv"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/view/table"
	"github.com/netlab/netlab/internal/view/words"
	"github.com/netlab/netlab/lab/result"
)

// allPlayers stands in the player column of a variant's row over all players.
const allPlayers = "(all)"

// timelines are the measures that have a value over time.
var timelines = []metric.ID{
	metric.InputDelay, metric.RemoteDelay, metric.OwnError, metric.RemoteError,
	metric.GameSpeed, metric.UpKbps, metric.DownKbps,
}

func summaryCSV(r *result.Results) ([]byte, error) {
	figures := words.AllFigures()
	rows := [][]string{append([]string{"variant", "model", "player"}, figures...)}
	for _, v := range r.Variants {
		add := func(player string, metrics result.Metrics) {
			row := []string{table.TextCell(v.Name), v.Model, player}
			for _, name := range figures {
				row = append(row, table.NumberCell(metrics.Get(name)))
			}
			rows = append(rows, row)
		}
		add(allPlayers, v.Metrics)
		for _, player := range v.Players {
			add(table.TextCell(player.Name, allPlayers), player.Metrics)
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
		edge := func(i int) string { return table.NumberCell(p.Duration.Seconds()*float64(i)/float64(count), true) }
		for i := range count {
			row := []string{table.TextCell(v.Name), v.Model, edge(i), edge(i + 1)}
			for _, id := range timelines {
				var b result.Bucket
				name := metric.All[id].Name
				if buckets := v.Charts.Timelines[name]; i < len(buckets) {
					b = buckets[i]
				}
				sampled := b.N > 0
				row = append(row, table.NumberCell(float64(b.N), v.Knows(name)), table.NumberCell(b.Min, sampled), table.NumberCell(b.Mean, sampled), table.NumberCell(b.Max, sampled))
			}
			rows = append(rows, row)
		}
	}
	return encodeCSV(rows)
}

func encodeCSV(rows [][]string) ([]byte, error) {
	var b bytes.Buffer
	err := csv.NewWriter(&b).WriteAll(rows)
	return b.Bytes(), err
}
