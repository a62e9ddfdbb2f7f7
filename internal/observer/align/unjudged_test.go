package align

import (
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// The viewer hosts, and has no own error. The runner's screen is 10 units behind, and further while they are cut off.
func TestAHostsErrorDoesNotStandForEveryonesInAnOutage(t *testing.T) {
	const cutFrom, cutTo = 400, 500
	r := tally.NewRecorder(2, 2*time.Second, 6*time.Second, 1)
	c := New(Config{Recorder: r, Names: names, Roles: Hosted})
	place := func(input int) Point { return Point{Vector: Vector{X: float64(input)}, Life: 1} }
	ran := make([]int, 1101)
	for n := 1; n < len(ran); n++ {
		at := link.Time(n) * link.Time(tick)
		if ran[n] = max(0, n-5); ran[n] >= cutFrom && ran[n] < cutTo {
			ran[n] = cutFrom - 1
		}
		for player, input := range []int{viewer: n, runner: ran[n]} {
			c.Sampled(player, at, int64(n))
			c.Moved(viewer, player, at, place(input).Vector)
			c.Ran(player, int64(input))
		}
		c.Drew(viewer, at, []Point{place(n), place(ran[n])}, nil, false)
		c.Drew(runner, at, []Point{place(n - 5), place(ran[max(0, n-5)])}, nil, false)
	}
	c.Finish(link.Time(len(ran)) * link.Time(tick))
	errors := r.Timelines[metric.OwnError]
	if calm := errors[r.Bucket(3000*ms)]; calm.Mean() != 5000 {
		t.Errorf("before the outage the mean own error is %g thousandths, want 5 units", calm.Mean())
	}
	if cut := errors[r.Bucket(4500*ms)]; cut.N > 0 {
		t.Errorf("in the outage it is %g thousandths, want none: no truth names the runner's inputs", cut.Mean())
	}
}
