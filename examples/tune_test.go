package examples_test

import (
	"encoding/json"
	"maps"
	"os/exec"
	"slices"
	"testing"
	"time"
)

// A longer buffer hides more late and lost snapshots, so the best is the longest that the budget allows. Remote delay is
// the round trip, the buffer, and about 25 ms of ticks and frames. So each winner is 20 ms under it, and the next 20 over.
func TestTuneFindsTheGodotGamesBestBufferTwice(t *testing.T) {
	want := map[string]string{"40ms": "0.12", "80ms": "0.08", "120ms": "0.04"}
	args := slices.Concat([]string{"tune"}, godot(t, "{param.buffer}"), []string{
		"--virtual", "--seeds", "3", "--jitter", "5ms", "--loss", "2%", "--duration", "10s",
		"--for-each", "link.rtt=40ms,80ms,120ms", "--vary", "param.buffer=0.04..0.16:0.04",
		"--budget", "remote_delay_ms.mean <= 205", "--minimize", "remote_jump.mean", "--json", "--no-report",
	})
	var answers [2][]byte
	for i := range answers {
		start, tune := time.Now(), exec.Command(*binary, args...)
		tune.Stderr = t.Output()
		var err error
		if answers[i], err = tune.Output(); err != nil {
			t.Fatal(err)
		}
		t.Logf("the tune took %.0f s", time.Since(start).Seconds())
	}
	if !slices.Equal(answers[0], answers[1]) {
		t.Error("two tunes gave different results")
	}

	var answer struct {
		Best []struct{ For, Set map[string]string }
	}
	if err := json.Unmarshal(answers[0], &answer); err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, best := range answer.Best {
		got[best.For["link.rtt"]] = best.Set["param.buffer"]
	}
	if !maps.Equal(got, want) {
		t.Errorf("the best buffers by round trip are %v, want %v", got, want)
	}
}
