package compare

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/result"
)

const timelineFile = "timeline.csv"

// timelines holds one variant's buckets, by the measure's name.
type timelines = map[string][]result.Bucket

// addTimelines gives the variants their charts over time. No figure rests on the file, so a bad one costs only a note.
func (r *Results) addTimelines(path string) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	if err == nil {
		defer file.Close()
		err = r.readTimelines(file)
	}
	if err != nil {
		r.notes = append(r.notes, fmt.Sprintf("No charts over time, as its %s cannot be used: %v.", timelineFile, err))
	}
}

// readTimelines changes nothing unless the whole file is of these results.
func (r *Results) readTimelines(file io.Reader) error {
	rows := csv.NewReader(asText(file))
	header, err := rows.Read()
	if err != nil || len(header) < 4 || !slices.Equal(header[:4], []string{"variant", "model", "from_s", "to_s"}) {
		return errors.New(`it does not start with "variant,model,from_s,to_s"`)
	}
	byVariant, starts := map[string]timelines{}, map[string][]float64{}
	for {
		row, err := rows.Read()
		if err == io.EOF {
			break
		}
		if err != nil {
			return err
		}
		name := strings.TrimPrefix(row[0], "'") // which keeps a spreadsheet from running it
		if byVariant[name] == nil {
			byVariant[name] = timelines{}
		}
		start, err := addRow(byVariant[name], header, row)
		if err != nil {
			line, _ := rows.FieldPos(0)
			return fmt.Errorf("line %d: %w", line, err)
		}
		starts[name] = append(starts[name], start)
	}
	for _, v := range r.Variants {
		if !splitsEvenly(starts[v.Name], r.Plan.Duration.Seconds()) || !addsUp(byVariant[v.Name], v.Metrics) {
			return fmt.Errorf("its rows for %s are not those of this %s", v.Name, ResultsFile)
		}
	}
	for i, v := range r.Variants {
		r.Variants[i].Charts.Timelines = byVariant[v.Name]
	}
	return nil
}

// addRow adds a bucket to each measure's timeline, and returns the time at which they start.
func addRow(t timelines, header, row []string) (start float64, err error) {
	cells := map[string]float64{}
	for i := 2; i < len(row); i++ {
		if row[i] == "" {
			continue
		}
		number, err := strconv.ParseFloat(row[i], 64)
		if _, ok := asFigure(number); err != nil || !ok {
			return 0, fmt.Errorf("%.40s is %.40q, which is not a number that netlab writes", header[i], row[i])
		}
		cells[header[i]] = number
	}
	for _, m := range metric.All {
		if name := m.Name; slices.Contains(header, name+".n") {
			t[name] = append(t[name], result.Bucket{N: int64(cells[name+".n"]), Min: cells[name+".min"], Mean: cells[name+".mean"], Max: cells[name+".max"]})
		}
	}
	return cells["from_s"], nil
}

// splitsEvenly reports whether buckets are all there and in order, since a chart places each by its rank.
func splitsEvenly(starts []float64, seconds float64) bool {
	for i, start := range starts {
		if math.Abs(start/seconds*float64(len(starts))-float64(i)) > 0.01 {
			return false
		}
	}
	return len(starts) > 0
}

// addsUp reports whether timelines hold the samples of a variant's spreads, and not those of another run into the same folder.
func addsUp(t timelines, metrics result.Metrics) bool {
	const rounding = 1e-3
	for name, buckets := range t {
		spread := metrics[name].Spread
		if spread == nil {
			continue
		}
		var n int64
		var sum float64
		for _, b := range buckets {
			n += b.N
			sum += float64(b.N) * b.Mean
		}
		if n != spread.N || math.Abs(sum-float64(n)*spread.Mean) > rounding*float64(n) {
			return false
		}
	}
	return true
}
