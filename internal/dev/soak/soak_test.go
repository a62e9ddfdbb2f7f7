// Package soak plays random scenarios and checks what must hold in all of them. It has only tests.
package soak

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/quic"
	"github.com/netlab/netlab/lab/replay"
	"github.com/netlab/netlab/lab/scenarios"
)

var count = flag.Int("scenarios", 300, "how many random scenarios to play")

func TestRandomScenariosKeepEveryInvariant(t *testing.T) {
	for n := range *count {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			text := randomScenario(n)
			if err := check(text, t.TempDir()); err != nil {
				t.Errorf("%v\n\nThis scenario repeats it:\n\n%s", err, text)
			}
		})
	}
}

func check(text, dir string) error {
	s, err := scenarios.Parse("soak.toml", []byte(text))
	if err != nil {
		return err
	}
	p, err := (*scenario.Scenario)(s).Plan()
	if err != nil {
		return err
	}
	record := func(_ string, _ uint64, machine string) (io.WriteCloser, error) {
		return os.Create(filepath.Join(dir, machine))
	}
	results, err := quic.Run(context.Background(), s, match.Options{Record: record})
	if err != nil {
		return err
	}
	_, notANumber := json.Marshal(results) // JSON has no NaN or infinity
	v := &results.Variants[0]
	return errors.Join(notANumber, packetsAreConserved(v), figuresArePossible(v), noGameOutrunsItsClock(v, p),
		buffersKeepTheirBounds(v, p.Variants[0]), historiesAgree(v, dir))
}

func packetsAreConserved(v *match.Variant) error {
	for _, l := range v.Links {
		if l.Sent+l.Duplicated != l.Delivered+l.Lost+l.Overflowed+l.InFlight || l.InFlight < 0 {
			return fmt.Errorf("packets are not conserved: %+v", l)
		}
	}
	return nil
}

// Ticks are due by the true time, so only a fast clock, steering, or ticks left over from the warm-up can pass a speed of 1.
func noGameOutrunsItsClock(v *match.Variant, p *plan.Plan) error {
	for i, player := range p.Players {
		rate := 1 + float64(player.DriftPPM)/1e6
		leftOver := 2/float64(p.Variants[0].TickRate) + 2/float64(player.FrameRate) // in seconds
		if p.Variants[0].Buffered {
			rate, leftOver = 1.1*rate, leftOver+0.25
		}
		if speed, _ := v.Players[i].Metrics.Get("game_speed"); speed > rate*(1+leftOver/p.Duration.Seconds()) {
			return fmt.Errorf("game_speed of %s is %g, on a clock of rate %g", player.Name, speed, rate)
		}
	}
	return nil
}

func figuresArePossible(v *match.Variant) error {
	for _, player := range v.Players {
		for name, value := range player.Metrics {
			s := value.Spread
			id, _ := metric.Find(name)
			if value.Number < 0 && !id.Signed() || strings.HasSuffix(name, "_pct") && value.Number > 100 ||
				s != nil && !(0 <= s.Min && s.Min <= s.P50 && s.P50 <= s.P95 && s.P95 <= s.P99 && s.P99 <= s.Max && s.Min <= s.Mean && s.Mean <= s.Max) {
				return fmt.Errorf("%s of %s is impossible: %g %+v", name, player.Name, value.Number, s)
			}
		}
	}
	for delay, stages := range v.Stages {
		rest, _ := v.Metrics.Get(delay + ".mean")
		for _, stage := range stages {
			if rest -= stage.MeanMS; stage.MeanMS < 0 {
				return fmt.Errorf("a stage of %s is negative: %+v", delay, stages)
			}
		}
		if math.Abs(rest) > 1e-4 {
			return fmt.Errorf("the stages of %s miss its mean by %g", delay, rest)
		}
	}
	return nil
}

func buffersKeepTheirBounds(v *match.Variant, settings plan.Variant) error {
	tick := 1000 / float64(settings.TickRate)
	held := 2 * float64(settings.TicksPerPacket()-1) // the inputs of a packet, and the room for a lost one
	for name, bound := range map[string]float64{
		"pending_inputs.max":      20 * float64(settings.TickRate), // ten seconds, rounded up to a power of two
		"server_buffer_ticks.max": float64(max(0, settings.InputBufferTicks)) + held + 4 + 450/tick,
		"rollback_depth.max":      float64(settings.MaxPrediction),
		"rewind_ms.max":           float64(settings.MaxRewind.Milliseconds()),
		"input_delay_ms.max":      10_000,
		"remote_delay_ms.max":     10_000,
	} {
		if got, _ := v.Metrics.Get(name); got > bound {
			return fmt.Errorf("%s is %g, past its bound of %g", name, got, bound)
		}
	}
	return nil
}

// historiesAgree also checks that the longest log, replayed offline, has the result's hash.
func historiesAgree(v *match.Variant, dir string) error {
	if d := v.Matches[0].Desync; d != nil {
		return fmt.Errorf("desync: %+v", d)
	}
	logs, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var longest replay.Log
	for _, log := range logs {
		verdict, err := replay.Verify(context.Background(), filepath.Join(dir, log.Name()), replay.Options{})
		if err != nil || verdict.Difference != nil || verdict.Cut {
			return fmt.Errorf("the log of %s does not verify: %+v, error %v", log.Name(), verdict, err)
		}
		if verdict.Ticks >= longest.Ticks {
			longest = verdict.Log
		}
	}
	if longest.Hash != v.Matches[0].Hash {
		return fmt.Errorf("the result's hash is %s, and the longest log is %+v", v.Matches[0].Hash, longest)
	}
	return nil
}
