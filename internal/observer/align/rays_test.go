package align

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// The runner is pushed one way or another against friction, so the first snapshot after a press hardly differs.
// The viewer goes on from the newest snapshot at its velocity, and has a press once that snapshot includes it.
func TestAScreenThatGoesStraightOnFromSnapshotsIsTimedByThem(t *testing.T) {
	const ticks, up, down = 3000, 4, 5
	for seed, every := range []int{3, 5, 5, 10, 10, 10} {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		r := tally.NewRecorder(2, 0, (ticks-300)*tick, 1)
		c := New(Config{Recorder: r, Names: names})
		places, velocity, heading := []Vector{{}}, Vector{}, 0.0
		place := func(n int) Vector { return places[max(0, n)] }
		var turn, side, sum, presses float64
		for n, next := 1, 50; n <= ticks; n++ {
			at := link.Time(n) * link.Time(tick)
			if n == next {
				turn, side, next = float64(random.IntN(3)-1), float64((int(side)+2+random.IntN(2))%3-1), n+15+random.IntN(45)
				c.Pressed(runner, at)
				if n < ticks-300 {
					sum, presses = sum+float64((n+up+every-1)/every*every+down-n), presses+1
				}
			}
			heading += 0.03 * turn
			velocity = velocity.Times(0.94).Plus(Vector{X: math.Cos(heading + side), Y: math.Sin(heading + side)}.Times(0.15))
			places = append(places, place(n-1).Plus(velocity))
			c.Sampled(runner, at, int64(n))
			c.Moved(server, runner, at, place(n-up))
			c.Ran(runner, int64(n-up))
			sent := (n - down) / every * every
			guess := place(sent - up).Plus(place(sent - up).Minus(place(sent - up - 1)).Times(float64(n - down - sent)))
			c.Drew(viewer, at, []Point{{Life: 1}, {Vector: guess, Life: 1}}, nil, false)
			c.Drew(runner, at, []Point{{Life: 1}, {Vector: place(n), Life: 1}}, nil, false)
		}
		c.Finish(ticks * link.Time(tick))
		got := r.Players[viewer][metric.RemoteDelay]
		if inTicks := got.Mean() / float64(tick.Microseconds()); !(math.Abs(inTicks-sum/presses) <= 1) || float64(got.N) < 0.9*presses {
			t.Errorf("a snapshot every %d ticks: %d presses took %.1f ticks, want %v in %.1f", every, got.N, inTicks, presses, sum/presses)
		}
	}
}
