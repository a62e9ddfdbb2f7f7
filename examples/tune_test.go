package examples_test

import (
	"encoding/json"
	"maps"
	"os/exec"
	"slices"
	"testing"
	"time"
)

// Snapshots are 50 ms apart, so a screen is frozen while the next one is later than the buffer less 50 ms. For normal
// jitter, that is this share of the time. The least delay within 1% is at the first buffer that is marked.
//
//	jitter  30 ms  60 ms  90 ms  120 ms
//	 0 ms   40%    0% *
//	15 ms   41%    4.5%   0% *
//	30 ms   45%    15%    2.5%   0.2% *
func TestTuneFindsTheGodotGamesBestBufferTwice(t *testing.T) {
	want := map[string]string{"0ms": "0.06", "15ms": "0.09", "30ms": "0.12"}
	args := slices.Concat([]string{"tune"}, godot(t, "{param.buffer}"), []string{
		"--virtual", "--seeds", "3", "--rtt", "200ms", "--loss", "0%", "--duration", "10s",
		"--for-each", "link.jitter=0ms,15ms,30ms", "--vary", "param.buffer=0.03,0.06,0.09,0.12",
		"--budget", "frozen_pct <= 1", "--minimize", "remote_delay_ms.mean", "--json", "--no-report",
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
		got[best.For["link.jitter"]] = best.Set["param.buffer"]
	}
	if !maps.Equal(got, want) {
		t.Errorf("the best buffers by jitter are %v, want %v", got, want)
	}
}
