package soak

import (
	"context"
	"flag"
	"maps"
	"math"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/scenarios"
)

// TestMain makes the relations quick and repeatable. The same flags on the command line win.
func TestMain(m *testing.M) {
	flag.Set("rapid.checks", "10")
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.nofailfile", "true")
	flag.Set("rapid.shrinktime", "10s")
	os.Exit(m.Run())
}

// always checks a relation on random settings. A failure is shrunk, and prints the scenarios that it played.
func always(t *testing.T, relation func(*rapid.T)) {
	t.Helper()
	t.Parallel()
	rapid.Check(t, relation)
}

func show(t *rapid.T, s setup) { t.Logf("scenario:\n%s", s) }

func parse(t *rapid.T, s setup) *scenarios.Scenario {
	parsed, err := scenarios.Parse("relation.toml", []byte(s.String()))
	if err != nil {
		t.Fatalf("%v\n%s", err, s)
	}
	return parsed
}

func play(t *rapid.T, s setup) match.Variant {
	show(t, s)
	return playUnshown(t, s)
}

func playUnshown(t *rapid.T, s setup) match.Variant {
	results, err := match.Run(context.Background(), parse(t, s), match.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, s)
	}
	return results.Variants[0]
}

func figure(t *rapid.T, m match.Metrics, name string) float64 {
	value, ok := m.Get(name)
	if !ok {
		t.Fatalf("there is no %s", name)
	}
	return value
}

// wantAlike compares a player's figures in two runs. One that is absent counts as 0.
func wantAlike(t *rapid.T, a, b match.Subject, within float64, names ...string) {
	t.Helper()
	for _, name := range names {
		first, _ := a.Metrics.Get(name)
		second, _ := b.Metrics.Get(name)
		if math.Abs(first-second) > within {
			t.Fatalf("%s of %s is %g and then %g, want them within %g", name, a.Name, first, second, within)
		}
	}
}

// pairs holds, by name, two figures to compare.
type pairs map[string][2]float64

// wantSameMeans fails if the two sides of a pair differ, over seeds, by more than sampling error.
func wantSameMeans(t *rapid.T, sample func(seed int) pairs) {
	t.Helper()
	compareMeans(t, sample, math.Abs)
}

// wantNoHigherMeans fails only if the first side is the higher.
func wantNoHigherMeans(t *rapid.T, sample func(seed int) pairs) {
	t.Helper()
	compareMeans(t, sample, func(gap float64) float64 { return gap })
}

// compareMeans doubles the seeds while a gap is suspect, so that only a real one costs time. The standard error comes
// from the seeds' own scatter, since stalls and losses come in clumps that a binomial bound would not allow for.
func compareMeans(t *rapid.T, sample func(seed int) pairs, excess func(gap float64) float64) {
	t.Helper()
	const (
		firstSeeds, seedsToConvict, mostSeeds = 4, 32, 128
		// In standard errors. Chance passes the second about once in a million.
		suspect, certain = 1.5, 5.5
	)
	sides := map[string][2][]float64{}
	for seed, seeds := 1, firstSeeds; seeds <= mostSeeds; seeds *= 2 {
		for ; seed <= seeds; seed++ {
			for name, pair := range sample(seed) {
				sides[name] = [2][]float64{append(sides[name][0], pair[0]), append(sides[name][1], pair[1])}
			}
		}
		settled := true
		for _, name := range slices.Sorted(maps.Keys(sides)) {
			first, firstError := meanAndError(sides[name][0])
			second, secondError := meanAndError(sides[name][1])
			gap, standardError := excess(first-second), math.Hypot(firstError, secondError)
			if seeds >= seedsToConvict && gap > certain*standardError {
				t.Fatalf("over seeds 1 to %d, %s is %.4g against %.4g, with a standard error of %.2g", seeds, name, first, second, standardError)
			}
			settled = settled && gap <= suspect*standardError
		}
		if settled {
			return
		}
	}
}

func meanAndError(samples []float64) (mean, standardError float64) {
	n := float64(len(samples))
	var sum, squares float64
	for _, x := range samples {
		sum += x
	}
	mean = sum / n
	for _, x := range samples {
		squares += (x - mean) * (x - mean)
	}
	return mean, math.Sqrt(squares / (n - 1) / n)
}
