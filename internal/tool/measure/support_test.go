package measure_test

import (
	"context"
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/tool/measure"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/scenarios"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// judged returns what the logs in a folder measure, after a warm-up of two seconds.
func judged(t *testing.T, dir string) (match.Variant, error) {
	v, _, err := judgedWith(t, dir, false)
	return v, err
}

// judgedWith may take the clocks as separate. It also returns how often the match was judged from its start.
func judgedWith(t *testing.T, dir string, separateClocks bool) (_ match.Variant, passes int, _ error) {
	var logs []*measure.Log
	for _, path := range must(filepath.Glob(filepath.Join(dir, "*.log"))) {
		log, err := measure.Check(t.Context(), path)
		if err != nil {
			return match.Variant{}, 0, err
		}
		logs = append(logs, log)
	}
	m, err := measure.NewMatch(t.Context(), logs, separateClocks)
	if err != nil {
		return match.Variant{}, 0, err
	}
	s, err := m.Scenario("mine", 2*time.Second)
	if err != nil {
		return match.Variant{}, 0, err
	}
	var options match.Options
	engine.ExtrasOf(&options).Driver = func(ctx context.Context, job *engine.Job) (*engine.Played, error) {
		last := time.Duration(math.MaxInt64)
		job.Progress = func(now time.Duration) {
			if now < last {
				passes++
			}
			last = now
		}
		return m.Play(ctx, job)
	}
	results, err := match.Run(t.Context(), (*scenarios.Scenario)(s), options)
	if err != nil {
		return match.Variant{}, 0, err
	}
	return results.Variants[0], passes, nil
}

// bothWays plays a scenario of one match, and returns its own results and those from its logs.
func bothWays(t *testing.T, scenario string) (run, logs match.Variant) {
	dir := t.TempDir()
	var options match.Options
	engine.ExtrasOf(&options).Telemetry = func(_ string, _ uint64, machine string) (io.WriteCloser, error) {
		return os.Create(filepath.Join(dir, machine+".log"))
	}
	results := must(match.Run(t.Context(), must(scenarios.Parse("test", []byte(scenario))), options))
	return results.Variants[0], must(judged(t, dir))
}

func figure(t *testing.T, m match.Metrics, name string) float64 {
	t.Helper()
	value, ok := m.Get(name)
	if !ok {
		t.Fatalf("there is no %s", name)
	}
	return value
}

func wantNear(t *testing.T, m match.Metrics, name string, want, within float64) {
	t.Helper()
	if got := figure(t, m, name); got < want-within || got > want+within {
		t.Errorf("%s is %g, want %g ± %.3g", name, got, want, within)
	}
}
