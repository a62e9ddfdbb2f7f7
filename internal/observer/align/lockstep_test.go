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

// stalling is two peers that sample an input before they know whether its frame can run a tick. Input n runs in tick n.
type stalling struct {
	// An input is sampled delay ticks early, and takes lag frames to come. A peer runs up to guesses ticks without the other's.
	delay, lag, guesses int
	// One that pauses also waits in three frames of ten, as if to let the other catch up.
	ticks, stops, pauses bool
}

// play returns what was found on the runner's screen, and the mean input delay and frozen share of the game's own record.
func (g stalling) play() (found *metric.Set, delay time.Duration, frozen float64) {
	const frames, from, to = 1700, 200, 1400
	random := rand.New(rand.NewPCG(uint64(g.lag), 0))
	r := tally.NewRecorder(2, from*tick, (to-from)*tick, 1)
	c := New(Config{Recorder: r, Names: names, Roles: Peers})
	// Both peers keep the same pace, and hold the same keys.
	places, sampledBy := make([]Vector, g.delay+1), []int{g.delay}
	pressedAt := map[int]int{}
	var held Vector
	ran, confirmed, next, presses := 0, 0, 30, 0
	for n := 1; n <= frames; n++ {
		at, measured := link.Time(n)*link.Time(tick), n >= from && n < to
		if len(places)-1 <= ran+g.delay {
			if n >= next {
				heading := 2 * math.Pi * random.Float64()
				if g.stops && held != (Vector{}) && random.IntN(3) == 0 {
					held = Vector{}
				} else {
					held = Vector{X: math.Cos(heading), Y: math.Sin(heading)}
				}
				next, pressedAt[len(places)] = n+20+random.IntN(30), n
				c.Pressed(runner, at)
				c.Pressed(viewer, at)
			}
			places = append(places, places[len(places)-1].Plus(held))
		}
		sampledBy = append(sampledBy, len(places)-1)
		heard := sampledBy[max(0, n-g.lag)]
		if ran < heard+g.guesses && !(g.pauses && n%10 < 3) {
			ran++
			if pressed := pressedAt[ran]; pressed >= from && pressed < to {
				delay, presses = delay+time.Duration(n-pressed)*tick, presses+1
			}
		} else if measured {
			frozen += 1.0 / (to - from)
		}
		for ; confirmed < min(ran, heard); confirmed++ {
			for player := range 2 {
				c.Confirms(viewer, player, int64(confirmed+1))
				c.Confirms(runner, player, int64(confirmed+1))
				c.Moved(viewer, player, at, places[confirmed+1])
				c.Ran(player, int64(confirmed+1))
			}
		}
		for peer := range 2 {
			if g.ticks {
				c.Ticked(peer, at, int64(ran+1000))
			}
			c.Sampled(peer, at, int64(len(places)-1))
			c.Drew(peer, at, []Point{{Vector: places[ran], Life: 1}, {Vector: places[ran], Life: 1}}, nil, false)
		}
	}
	c.Finish(frames * link.Time(tick))
	return &r.Players[runner], delay / time.Duration(presses), frozen
}

func TestAPeerThatSamplesAndThenStallsHasNotShownThatInput(t *testing.T) {
	for _, g := range []stalling{
		{delay: 2, lag: 7, ticks: true, stops: true}, {delay: 2, lag: 7, stops: true}, {delay: 4, lag: 12, stops: true},
		{delay: 0, lag: 14, guesses: 6, ticks: true, stops: true}, {delay: 2, lag: 14, guesses: 6, ticks: true, stops: true},
		{delay: 2, lag: 8, guesses: 20, pauses: true}, {delay: 2, lag: 14, guesses: 6}, {delay: 2, lag: 14, guesses: 6, stops: true},
	} {
		found, delay, frozen := g.play()
		if got := found[metric.InputDelay]; got.Unknown.N > 0 || !(math.Abs(got.Mean()-float64(delay.Microseconds())) <= 1) {
			t.Errorf("%+v: %d presses took %.0f µs and %d are untimed, want %v", g, got.N, got.Mean(), got.Unknown.N, delay)
		}
		if got := found[metric.Frozen].Mean(); frozen < 0.2 || !(math.Abs(got-frozen) <= 0.01) {
			t.Errorf("%+v: %.3f of the frames are frozen, want %.3f", g, got, frozen)
		}
	}
}
