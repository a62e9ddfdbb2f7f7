// Package soak plays random scenarios and checks what must hold in all of them. It has only tests.
package soak

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/quic"
	"github.com/netlab/netlab/lab/scenarios"
)

var (
	first = flag.Int("first", 0, "the number of the first random scenario")
	count = flag.Int("scenarios", 300, "how many random scenarios to play")
)

func TestRandomScenariosKeepEveryInvariant(t *testing.T) {
	if testing.Short() {
		*count = min(*count, 100)
	}
	var taken, played, failed atomic.Int64
	var workers sync.WaitGroup
	start := time.Now()
	for range runtime.GOMAXPROCS(0) {
		dir := filepath.Join(t.TempDir(), "logs")
		workers.Go(func() {
			for i := int(taken.Add(1)); i <= *count; i = int(taken.Add(1)) {
				n := *first + i - 1
				// With GODEBUG=tracebacklabels=1 a crash prints the label, from any goroutine of the match.
				pprof.Do(t.Context(), pprof.Labels("scenario", fmt.Sprint(n)), func(ctx context.Context) {
					if err := check(ctx, n, dir); err != nil {
						failed.Add(1)
						t.Errorf("scenario %d: %v\n\nmake soak-scenarios FIRST=%[1]d SCENARIOS=1 repeats it:\n\n%[3]s", n, err, randomScenario(n))
					}
				})
				if done := played.Add(1); done%1000 == 0 {
					t.Logf("%d of %d played in %v, and %d failed", done, *count, time.Since(start).Round(time.Second), failed.Load())
				}
			}
		})
	}
	workers.Wait()
}

func logPath(dir string, seed uint64, machine string) string {
	return filepath.Join(dir, fmt.Sprint(seed, "-", machine))
}

func check(ctx context.Context, n int, dir string) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute) // only ends a match that hangs
	defer cancel()
	s, err := scenarios.Parse("soak.toml", []byte(randomScenario(n)))
	if err != nil {
		return err
	}
	p, err := (*scenario.Scenario)(s).Plan()
	if err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	record := func(_ string, seed uint64, machine string) (io.WriteCloser, error) {
		return os.Create(logPath(dir, seed, machine))
	}
	results, err := quic.Run(ctx, s, match.Options{Record: record})
	if err != nil {
		return err
	}
	written, err := json.Marshal(results) // JSON has no NaN or infinity
	v := &results.Variants[0]
	if err == nil && n%10 == 0 && !v.Unrepeatable {
		err = playsTheSameAgain(ctx, s, written)
	}
	return errors.Join(err, packetsAreConserved(v), figuresArePossible(v), noGameOutrunsItsClock(v, p), buffersKeepTheirBounds(v, p),
		sendersKeepTheirLimits(v, p), verdictsFollowTheFigures(v, p), blameAddsUp(v), historiesAgree(ctx, v, p, dir))
}

// playsTheSameAgain plays what show prints of a scenario, with no logs and one match at a time.
func playsTheSameAgain(ctx context.Context, s *scenarios.Scenario, want []byte) error {
	text, err := s.TOML()
	if err != nil {
		return err
	}
	shown, err := scenarios.Parse("soak.toml", []byte(text))
	if err != nil {
		return err
	}
	results, err := match.Run(ctx, shown, match.Options{Jobs: 1})
	if err != nil {
		return err
	}
	got, err := json.Marshal(results)
	if err != nil || !bytes.Equal(got, want) {
		return errors.Join(err, errors.New("what show prints gives other results"))
	}
	return nil
}
