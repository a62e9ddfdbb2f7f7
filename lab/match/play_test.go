package match_test

import (
	"context"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/scenarios"
)

// The conditions that the oracles assume unless they say otherwise.
const (
	tickMS = 1000.0 / 60
	speed  = 220.0
	step   = speed / 60

	plainArena = "[game]\ncollisions = false\n"
	strafe     = "script = \"wait 1s; move right 1s; wait 1s; move left 1s\"\n"
)

// scenario parses text and then sets keys, which come as key, value, key, value.
func scenario(t testing.TB, text string, sets ...any) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Parse("test.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(sets); i += 2 {
		key, value := sets[i].(string), fmt.Sprint(sets[i+1])
		set := s.Set
		if key == "variants" {
			set = s.Override
		}
		if err := set(key, value); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// play runs one model and returns its result.
func play(t testing.TB, model, text string, sets ...any) match.Variant {
	t.Helper()
	results, err := match.Run(context.Background(), scenario(t, text, append([]any{"variants", model}, sets...)...), match.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return results.Variants[0]
}

// watch runs one model and also returns every sample of one measure.
func watch(t testing.TB, measure, model, text string, sets ...any) (match.Variant, []match.Sample) {
	t.Helper()
	var samples []match.Sample
	hooks := match.Hooks{Watch: func(s match.Sample) {
		if s.Measure == measure {
			samples = append(samples, s)
		}
	}}
	m, err := match.New(scenario(t, text, append([]any{"variants", model}, sets...)...), model, 1, hooks)
	if err != nil {
		t.Fatal(err)
	}
	v, err := m.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return v, samples
}

// during returns the count, sum and largest of the samples from one instant up to another.
func during(samples []match.Sample, from, to time.Duration) (n int, sum, largest float64) {
	for _, s := range samples {
		if s.At >= from && s.At < to {
			n, sum, largest = n+1, sum+s.Value, max(largest, s.Value)
		}
	}
	return n, sum, largest
}

func figure(t testing.TB, m match.Metrics, name string) float64 {
	t.Helper()
	v, ok := m.Get(name)
	if !ok {
		t.Fatalf("%s is absent", name)
	}
	return v
}

func wantBetween(t testing.TB, m match.Metrics, name string, low, high float64) {
	t.Helper()
	if got := figure(t, m, name); got < low || got > high {
		t.Errorf("%s = %g, want %g to %g", name, got, low, high)
	}
}

func wantNear(t testing.TB, m match.Metrics, name string, want, within float64) {
	t.Helper()
	wantBetween(t, m, name, want-within, want+within)
}

func ms(v float64) string { return fmt.Sprintf("%gms", v) }

func span(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

// binomial returns four standard deviations, in percent, of the share of n trials that have probability p.
func binomial(p, n float64) float64 { return 400 * math.Sqrt(p*(1-p)/n) }

// each runs a parallel subtest for every case.
func each[T any](t *testing.T, cases []T, test func(*testing.T, T)) {
	for _, c := range cases {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			test(t, c)
		})
	}
}

var models = []string{"naive", "predicted", "reconciled", "lockstep", "rollback"}

func isPeer(model string) bool { return model == "lockstep" || model == "rollback" }

func percent(share float64) string { return fmt.Sprintf("%.6g%%", 100*share) }

var games = []string{"arena", "duel", "rts"}
