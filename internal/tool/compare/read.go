package compare

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/netlab/netlab/internal/scenario/budget"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/internal/verdict"
	"github.com/netlab/netlab/internal/verdict/breakdown"
	"github.com/netlab/netlab/lab/result"
)

// ResultsFile is what a folder of results holds.
const ResultsFile = "results.json"

const (
	maxBytes = 1 << 30
	fix      = "give the results.json that run, measure or playtest wrote, or its folder"
)

// Results is one results.json, as far as a comparison needs it.
type Results struct {
	// Name is what the comparison calls them, and Path is the file that was read.
	Name, Path string
	// Variants have no spikes, and their groups only a name. They have timelines if a timeline.csv gave them.
	Variants []result.Variant
	// Plan has only what a chart shows of a scenario: its length, its events and the variants' routes.
	Plan *plan.Plan

	scenario conditions
	notes    []string
	// version is empty if it was not recorded. early results are from before netlab listed flaws.
	version string
	early   bool
}

// stored is the part of results.json that is read. Its figures are checked first, as a lost one would read as 0.
type stored struct {
	Format   int
	Netlab   string
	Scenario json.RawMessage
	Points   json.RawMessage
	Variants []storedVariant
}

type storedVariant struct {
	Name, Model, Clock string
	Metrics            figures
	Stages             map[string][]result.Stage
	Links              []result.Link
	Groups             []struct{ Name string }
	Players            []struct {
		Name    string
		Metrics figures
		Cases   map[string]int64
	}
	Matches []struct {
		Seed    uint64
		Desync  *result.Desync
		Metrics figures
	}
	Budgets         []result.Verdict
	Flaws           []result.Flaw
	Events          []result.Event
	Unrepeatable    bool
	Doubts, Notes   []string
	MeasuredSeconds float64 `json:"measured_s"`
}

// figures are checked as they are read, so that a large file is never held as loose values.
type figures struct {
	metrics result.Metrics
	// damage is kept for the reader of the variant, who can say where it is.
	damage error
}

func (f *figures) UnmarshalJSON(text []byte) error {
	var loose map[string]any
	if json.Unmarshal(text, &loose) != nil {
		f.damage = errors.New(`"metrics" is not a table of figures`)
	} else if loose != nil {
		f.metrics, f.damage = readMetrics(loose)
	}
	return nil
}

// Read takes a results.json, or the folder that holds one.
func Read(path string) (*Results, error) {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		folder := path
		path = filepath.Join(folder, ResultsFile)
		info, err = os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("the folder %s has no %s; %s", folder, ResultsFile, fix)
		}
	}
	if err == nil && info.Size() > maxBytes {
		return nil, fmt.Errorf("%s is past the limit of 1 GiB; run with fewer seeds or variants", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %q: %w; %s", path, errors.Unwrap(err), fix)
	}
	defer file.Close()
	r, err := decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s %w; %s", path, err, fix)
	}
	r.Path = path
	if filepath.Base(path) == ResultsFile {
		r.addTimelines(filepath.Join(filepath.Dir(path), timelineFile))
	}
	return r, nil
}

func asText(r io.Reader) io.Reader {
	return transform.NewReader(io.LimitReader(r, maxBytes), unicode.BOMOverride(transform.Nop))
}

// decode's errors go on from the file's name.
func decode(r io.Reader) (*Results, error) {
	var file stored
	decoder := json.NewDecoder(asText(r))
	err := decoder.Decode(&file)
	syntax, notJSON := errors.AsType[*json.SyntaxError](err)
	mistyped, wrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case err == io.EOF:
		return nil, errors.New("is empty")
	case err == io.ErrUnexpectedEOF:
		return nil, errors.New("is cut short")
	case notJSON:
		return nil, fmt.Errorf("is not JSON at byte %d (%w)", syntax.Offset, err)
	case file.Format > 1:
		return nil, fmt.Errorf("has format %d, which needs a later netlab", file.Format)
	case file.Points != nil:
		return nil, errors.New("holds the many points of a sweep, a tuning or a population")
	case wrongType:
		return nil, fmt.Errorf("is not netlab's results: the JSON %s before byte %d does not belong there", mistyped.Value, mistyped.Offset)
	case err != nil:
		return nil, fmt.Errorf("cannot be read: %w", err)
	case file.Format != 1 || file.Scenario == nil || len(file.Variants) == 0:
		return nil, errors.New(`is not netlab's results, which have a "format", a "scenario" and "variants"`)
	}
	end := decoder.InputOffset()
	if _, err := decoder.Token(); err != io.EOF {
		return nil, fmt.Errorf("goes on after the results end, at byte %d", end)
	}
	results, err := file.results()
	if err != nil {
		return nil, fmt.Errorf("is damaged: %w", err)
	}
	return results, nil
}

func (s stored) results() (_ *Results, err error) {
	r := &Results{version: s.Netlab, early: s.Variants[0].Flaws == nil}
	r.scenario, r.Plan, err = readScenario(s.Scenario)
	if err != nil {
		return nil, fmt.Errorf("in its scenario, %w", err)
	}
	named := map[string]bool{}
	for i, v := range s.Variants {
		if v.Name == "" || named[v.Name] || v.Metrics.metrics == nil && v.Metrics.damage == nil {
			return nil, fmt.Errorf(`variant %d needs "metrics", and a "name" of its own`, i+1)
		}
		named[v.Name] = true
		variant, err := v.variant(r.Plan.Duration)
		if err != nil {
			return nil, fmt.Errorf("in variant %.60q, %w", v.Name, err)
		}
		r.Variants = append(r.Variants, variant)
	}
	return r, nil
}

func (s storedVariant) variant(duration time.Duration) (result.Variant, error) {
	v := result.Variant{
		Name: s.Name, Model: s.Model, Clock: s.Clock, Metrics: s.Metrics.metrics, Stages: s.Stages, Links: s.Links,
		Budgets: s.Budgets, Flaws: s.Flaws, Events: s.Events, Unrepeatable: s.Unrepeatable, Doubts: s.Doubts, Notes: s.Notes,
		MeasuredSeconds: cmp.Or(s.MeasuredSeconds, duration.Seconds()*float64(len(s.Matches))),
	}
	err := cmp.Or(s.Metrics.damage, checkStages(s.Stages))
	for _, group := range s.Groups {
		v.Groups = append(v.Groups, result.Subject{Name: group.Name})
	}
	for _, p := range s.Players {
		v.Players = append(v.Players, result.Subject{Name: p.Name, Metrics: p.Metrics.metrics, Cases: p.Cases})
		err = cmp.Or(err, p.Metrics.damage)
	}
	for _, m := range s.Matches {
		v.Matches = append(v.Matches, result.Outcome{Seed: m.Seed, Desync: m.Desync, Metrics: m.Metrics.metrics})
		err = cmp.Or(err, m.Metrics.damage)
	}
	if err != nil {
		return v, err
	}
	// Without this, a flaw that an early baseline had too would be called new.
	var budgets []plan.Budget
	for _, judged := range v.Budgets {
		if b, err := budget.Parse(judged.Budget); err == nil {
			budgets = append(budgets, b)
		}
	}
	verdict.FillFlaws(&v, budgets)
	if i := slices.IndexFunc(v.Matches, func(m result.Outcome) bool { return m.Desync != nil }); i >= 0 {
		v.Notes = append(v.Notes, fmt.Sprintf("The peers desynced: %s.", verdict.DescribeDesync(v.Matches[i].Desync)))
	}
	for _, flaw := range v.Flaws {
		if flaw.Measure != verdict.Desync {
			v.Notes = append(v.Notes, fmt.Sprintf("Its figures flatter it: %s.", verdict.Describe(flaw)))
		}
	}
	return v, nil
}

// readMetrics passes over the measures of a later netlab.
func readMetrics(stored map[string]any) (result.Metrics, error) {
	metrics := result.Metrics{}
	for _, m := range metric.All {
		value, present := stored[m.Name]
		if !present {
			continue
		}
		if m.Kind != metric.Spread {
			number, ok := asFigure(value)
			if !ok {
				return nil, fmt.Errorf("%s is not a number that netlab writes", m.Name)
			}
			metrics[m.Name] = result.Value{Number: number}
			continue
		}
		members, _ := value.(map[string]any)
		f := map[string]float64{}
		for _, statistic := range metric.Statistics { // n is first
			number, ok := asFigure(members[statistic])
			if !ok && (statistic == "n" || f["n"] != 0) {
				return nil, fmt.Errorf("%s.%s is missing, or not a number that netlab writes", m.Name, statistic)
			}
			f[statistic] = number
		}
		metrics[m.Name] = result.Value{Spread: &result.Spread{
			N: int64(f["n"]), Mean: f["mean"], Min: f["min"], P50: f["p50"], P95: f["p95"], P99: f["p99"], Max: f["max"],
		}}
	}
	return metrics, nil
}

func checkStages(stages map[string][]result.Stage) error {
	for _, id := range breakdown.Delays {
		for _, stage := range stages[metric.All[id].Name] {
			if _, ok := asFigure(stage.MeanMS); !ok {
				return fmt.Errorf("the stage %.60q of %s is not a number that netlab writes", stage.Name, metric.All[id].Name)
			}
		}
	}
	return nil
}

// asFigure refuses sizes that no match gives, and at which a change in percent or a chart's axis would overflow.
func asFigure(value any) (float64, bool) {
	number, ok := value.(float64)
	size := math.Abs(number)
	return number, ok && (size == 0 || size > 1e-18 && size < 1e18)
}
