package game_test

import (
	"math"
	"testing"

	"github.com/netlab/netlab/lab/game"
)

func TestRandIsSplitMix64(t *testing.T) {
	// What Java's SplittableRandom, another SplitMix64, draws from this seed.
	r := game.NewRand(1234567)
	for _, want := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423} {
		if got := r.Uint64(); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

func TestNeighbouringKeysShareNoDraws(t *testing.T) {
	const n = 20
	seen := map[uint64]bool{}
	for i := range uint64(n * n * n) {
		r := game.NewRand(i%n, i/n%n, i/n/n)
		seen[r.Uint64()], seen[r.Uint64()] = true, true
	}
	if len(seen) != 2*n*n*n {
		t.Errorf("%d of %d draws differ", len(seen), 2*n*n*n)
	}
}

func TestRangesAreEvenAndIncludeBothEnds(t *testing.T) {
	const draws = 30_000
	r := game.NewRand(1)
	for name, draw := range map[string]func() int64{
		"Int":        func() int64 { return int64(r.Int(-1, 2)) },
		"Duration":   func() int64 { return int64(r.Duration(-1, 2)) },
		"widest Int": func() int64 { return int64(r.Int(math.MinInt32, math.MaxInt32))>>30 + 1 },
	} {
		counts := map[int64]float64{}
		for range draws {
			counts[draw()]++
		}
		for value := int64(-1); value <= 2; value++ {
			if len(counts) != 4 || math.Abs(counts[value]-draws/4) > 4*math.Sqrt(draws*0.25*0.75) {
				t.Fatalf("%s drew %v", name, counts)
			}
		}
	}
}
