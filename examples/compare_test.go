package examples_test

import (
	"runtime"
	"strconv"
	"testing"
)

// Each build plays on seeds of its own, so the unchanged one cannot pass merely by repeating the baseline's bytes.
func TestCompareCatchesTenMillisecondsOnABusyMachine(t *testing.T) {
	unchanged, slower := godot(t, "0.1"), godot(t, "0.11")
	keepEveryCoreBusy(t)
	seed := 0
	played := func(game []string) string {
		seed += 100
		dir := playtest(t, game, "--virtual", "--seed", strconv.Itoa(seed), "--seeds", "3", "--loss", "1%", "--duration", "10s")
		t.Logf("from seed %d, remote delay is %.1f ms", seed, read(t, dir).Metrics.Remote.Mean)
		return dir
	}
	const rule = "remote_delay_ms.mean +5ms"
	baseline := played(unchanged)
	for range 3 {
		wantStatus(t, 0, "compare", baseline, played(unchanged), "--fail-on", rule, "--no-report")
		wantStatus(t, 1, "compare", baseline, played(slower), "--fail-on", rule, "--no-report")
	}
}

func keepEveryCoreBusy(t *testing.T) {
	test := t.Context()
	for range runtime.NumCPU() {
		go func() {
			for test.Err() == nil {
			}
		}()
	}
}
