package measure_test

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/runner"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/tool/measure"
	"github.com/netlab/netlab/lab/result"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// judged returns what the logs in a folder measure, after a warm-up of two seconds.
func judged(t *testing.T, dir string) (result.Variant, error) {
	v, _, err := judgedWith(t, dir, false)
	return v, err
}

// judgedWith may take the clocks as separate. It also returns how often the match was judged from its start.
func judgedWith(t *testing.T, dir string, separateClocks bool) (_ result.Variant, passes int, _ error) {
	var logs []*measure.Log
	for _, path := range must(filepath.Glob(filepath.Join(dir, "*.log"))) {
		log, err := measure.Check(t.Context(), path)
		if err != nil {
			return result.Variant{}, 0, err
		}
		logs = append(logs, log)
	}
	m, err := measure.NewMatch(t.Context(), logs, separateClocks)
	if err != nil {
		return result.Variant{}, 0, err
	}
	s, err := m.Scenario("mine", 2*time.Second)
	if err != nil {
		return result.Variant{}, 0, err
	}
	last := time.Duration(math.MaxInt64)
	results, err := m.Judge(t.Context(), must(s.Plan()), func(now, _ time.Duration) {
		if now < last {
			passes++
		}
		last = now
	})
	if err != nil {
		return result.Variant{}, 0, err
	}
	return results.Variants[0], passes, nil
}

// bothWays plays a scenario of one match, and returns its own results and those from its logs.
func bothWays(t *testing.T, source string) (run, logs result.Variant) {
	dir := t.TempDir()
	var options runner.Options
	options.Telemetry = func(_ string, _ uint64, machine string) (io.WriteCloser, error) {
		return os.Create(filepath.Join(dir, machine+".log"))
	}
	results := must(runner.Run(t.Context(), must(scenario.Parse("test", []byte(source))), options))
	return results.Variants[0], must(judged(t, dir))
}

func figure(t *testing.T, m result.Metrics, name string) float64 {
	t.Helper()
	value, ok := m.Get(name)
	if !ok {
		t.Fatalf("there is no %s", name)
	}
	return value
}

func wantNear(t *testing.T, m result.Metrics, name string, want, within float64) {
	t.Helper()
	if got := figure(t, m, name); got < want-within || got > want+within {
		t.Errorf("%s is %g, want %g ± %.3g", name, got, want, within)
	}
}
