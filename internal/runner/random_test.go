package runner

import (
	"slices"
	"strconv"
	"testing"

	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/result"
)

const randomHolds = `
duration = "25s"
link.rtt = "40ms"
[[event]]
at = "4s"
for = "300ms"
every = "6s"
random = true
player = "p1"
hold = true
[[variant]]
model = "naive"
[[variant]]
model = "lockstep"
`

func playRandomHolds(t *testing.T, seed, seeds int) []result.Variant {
	s, err := scenario.Parse("holds.toml", []byte("seed = "+strconv.Itoa(seed)+"\nseeds = "+strconv.Itoa(seeds)+randomHolds))
	if err != nil {
		t.Fatal(err)
	}
	r, err := Run(t.Context(), s, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r.Variants
}

func TestEachMatchOfARunHasItsOwnRandomStarts(t *testing.T) {
	var times []int
	var packets int64
	var total int
	var longest float64
	for seed := 1; seed <= 4; seed++ {
		variants := playRandomHolds(t, seed, 1)
		e := variants[0].Events[0]
		if other := variants[1].Events[0]; other.Times != e.Times {
			t.Errorf("seed %d: %d starts in one variant, and %d in the other", seed, e.Times, other.Times)
		}
		times, total, longest = append(times, e.Times), total+e.Times, max(longest, *e.RecoveryMS)
		packets += variants[1].Links[0].Sent
	}
	if slices.Min(times) == slices.Max(times) {
		t.Errorf("every seed has %d starts", times[0])
	}
	together := playRandomHolds(t, 1, 4)
	if e := together[0].Events[0]; e.Times != total || *e.RecoveryMS != longest {
		t.Errorf("together there are %d starts and a recovery of %v ms; apart, %d and %v", e.Times, *e.RecoveryMS, total, longest)
	}
	if l := together[1].Links[0]; l.Sent != packets || l.Lost+l.Overflowed > 0 {
		t.Errorf("together the link has %+v; apart it sent %d packets", l, packets)
	}
}
