package align

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// zigzag returns the place after each input of a runner who turns sharply at uneven times, and the inputs that turn.
func zigzag(random *rand.Rand, ticks int) (places []Vector, turns map[int]bool) {
	places, turns = []Vector{{}}, map[int]bool{}
	for n, next, heading := 1, 20, 0.0; n <= ticks; n++ {
		if n == next {
			heading, next, turns[n] = heading+1+4*random.Float64(), n+15+random.IntN(45), true
		}
		places = append(places, places[n-1].Plus(Vector{X: math.Cos(heading), Y: math.Sin(heading)}))
	}
	return places, turns
}

func wantPlainDelay(t *testing.T, seed uint64, r *tally.Recorder, ticks float64) {
	t.Helper()
	got := r.Players[viewer][metric.RemoteDelay]
	if inTicks := got.Mean() / float64(tick.Microseconds()); !(math.Abs(inTicks-ticks) <= 1) || len(r.Notes) > 0 {
		t.Errorf("seed %d: %d presses took %.1f ticks, with the notes %q; want %.1f and none", seed, got.N, inTicks, r.Notes, ticks)
	}
}

// The runner's link is long and uneven. The viewer has none, so its data is as fresh as the authority's.
func TestAScreenBesideTheAuthorityThatDrawsInputsAsTheyComeIsNoGuess(t *testing.T) {
	const ticks, up = 1300, 12
	for seed, authority := range []int{viewer, server} {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		r := tally.NewRecorder(2, 0, (ticks-300)*tick, 1)
		c := New(Config{Recorder: r, Names: names, Roles: Hosted})
		places, turns := zigzag(random, ticks)
		var sum, presses float64
		for n, ran := 1, 0; n <= ticks; n++ {
			at := link.Time(n) * link.Time(tick)
			for come := n - up - random.IntN(2); ran < come; {
				ran++
				c.Moved(authority, runner, at-link.Time(1+3*(come-ran))*ms, places[ran])
				c.Ran(runner, int64(ran))
				if turns[ran] && ran < ticks-300 {
					sum, presses = sum+float64(n-ran), presses+1
				}
			}
			if turns[n] {
				c.Pressed(runner, at)
			}
			c.Sampled(runner, at, int64(n))
			c.Drew(viewer, at, []Point{{Life: 1}, {Vector: places[ran], Life: 1}}, nil, false)
			c.Drew(runner, at, []Point{{Life: 1}, {Vector: places[n], Life: 1}}, nil, false)
		}
		c.Finish(ticks * link.Time(tick))
		wantPlainDelay(t, uint64(seed), r, sum/presses)
	}
}

// A few seconds have few corners, and a screen that steers its clock is off the usual age for most of them.
func TestAScreenThatInterpolatesByAWanderingClockIsNoGuess(t *testing.T) {
	const ticks, up, every = 600, 6, 5
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		r := tally.NewRecorder(2, time.Second, 3*time.Second, 1)
		c := New(Config{Recorder: r, Names: names})
		places, turns := zigzag(random, ticks)
		truth := func(n int) Vector { return places[max(0, n-up)] }
		var sum, presses float64
		for n, reached := 1, 0; n <= ticks; n++ {
			at := link.Time(n) * link.Time(tick)
			if turns[n] {
				c.Pressed(runner, at)
			}
			c.Sampled(runner, at, int64(n))
			c.Moved(server, runner, at, truth(n))
			c.Ran(runner, int64(n-up))
			moment := max(0, float64(n)-16+1.5*math.Sin(float64(n)/25))
			for ; float64(reached+up) <= moment; reached++ {
				if turns[reached] && r.Counts(link.Time(reached)*link.Time(tick)) {
					sum, presses = sum+float64(n-reached), presses+1
				}
			}
			sent := int(moment) / every * every
			drawn := between(truth(sent), truth(sent+every), (moment-float64(sent))/every)
			c.Drew(viewer, at, []Point{{Life: 1}, {Vector: drawn, Life: 1}}, nil, false)
			c.Drew(runner, at, []Point{{Life: 1}, {Vector: places[n], Life: 1}}, nil, false)
		}
		c.Finish(ticks * link.Time(tick))
		wantPlainDelay(t, seed, r, sum/presses)
	}
}

// steadyLinks takes one time for every flight.
type steadyLinks struct {
	Links
	flight time.Duration
}

func (l steadyLinks) Flights(_, _ int, _, _ link.Time) (up, down time.Duration) {
	return l.flight, l.flight
}

func (l steadyLinks) Soonest(_, _ int, _ link.Time) time.Duration { return l.flight + tick/2 }

func (steadyLinks) Heard(int, link.Time) (newest, next link.Time, found bool) { return 0, 0, false }

func (steadyLinks) WhyDelayed(_, _ int, _, _ link.Time) tally.Cause { return tally.Cause{} }

// The picture is 35 ms old, and lies between two ticks. The later one is only 30 ms old.
func TestASmoothPictureThatItsLinkLeavesNoTimeToInterpolateHasNoAge(t *testing.T) {
	const ticks = 1300
	for flight, aged := range map[time.Duration]bool{20 * time.Millisecond: true, 33 * time.Millisecond: false} {
		r := tally.NewRecorder(2, time.Second, 5*time.Second, 1)
		c := New(Config{Recorder: r, Names: names, Links: steadyLinks{flight: flight}})
		places, _ := zigzag(rand.New(rand.NewPCG(1, 0)), ticks)
		for n := 4; n <= ticks; n++ {
			at := link.Time(n) * link.Time(tick)
			c.Moved(server, viewer, at, Vector{})
			c.Moved(server, runner, at, places[n])
			c.Drew(viewer, at, []Point{{Life: 1}, {Vector: between(places[n-4], places[n-3], 0.5), Life: 1}}, nil, false)
		}
		c.Finish(ticks * link.Time(tick))
		if age := r.Players[viewer][metric.ViewAge]; (age.N > 0) != aged || aged && math.Abs(age.Mean()-35_000) > 1000 {
			t.Errorf("with flights of %v, %d ages of %.0f µs; want any: %t", flight, age.N, age.Mean(), aged)
		}
	}
}
