package examples_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"testing"
)

var stageNames = []string{"frame_wait", "uplink", "to_authority", "downlink", "to_screen"}

type spread struct{ N, Mean float64 }

type metrics struct {
	Input     spread  `json:"input_delay_ms"`
	Remote    spread  `json:"remote_delay_ms"`
	ViewAge   spread  `json:"view_age_ms"`
	Depth     spread  `json:"rollback_depth"`
	RoundTrip float64 `json:"rtt_ms"`
	Speed     float64 `json:"game_speed"`
	Up        float64 `json:"up_pps"`
	Down      float64 `json:"down_pps"`
}

type variant struct {
	Metrics metrics
	Stages  map[string][]struct {
		Stage string
		Mean  float64 `json:"mean_ms"`
	}
}

// read returns the results in a folder, which must have both delays.
func read(t *testing.T, dir string) variant {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, "results.json"))
	if err != nil {
		t.Fatal(err)
	}
	var results struct{ Variants []variant }
	if err := json.Unmarshal(text, &results); err != nil {
		t.Fatal(err)
	}
	v := results.Variants[0]
	if v.Metrics.Input.N < 30 || v.Metrics.Remote.N < 30 {
		t.Fatalf("only %v input delays and %v remote ones were timed, want 30 of each", v.Metrics.Input.N, v.Metrics.Remote.N)
	}
	return v
}

// stages returns the parts of a playtest's remote delay by name. All must be there, and add up to the mean.
func stages(t *testing.T, dir string) map[string]float64 {
	t.Helper()
	v := read(t, dir)
	means, sum := map[string]float64{}, 0.0
	for _, s := range v.Stages["remote_delay_ms"] {
		means[s.Stage] = s.Mean
	}
	for _, stage := range stageNames {
		mean, given := means[stage]
		if !given {
			t.Errorf("the stages are %v, want %s among them", means, stage)
		}
		sum += mean
	}
	if math.Abs(sum-v.Metrics.Remote.Mean) > 0.01 {
		t.Errorf("the stages %v add up to %g, want the mean of %g", means, sum, v.Metrics.Remote.Mean)
	}
	return means
}

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	report := t.Errorf
	if math.Abs(got-want) <= tolerance {
		report = t.Logf
	}
	report("%s is %.2f, want %.2f ± %.2f", what, got, want, tolerance)
}
