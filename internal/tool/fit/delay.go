package fit

import (
	"math"
	"slices"
	"sync"
	"time"

	"github.com/netlab/netlab/internal/scenario/capture"
	"github.com/netlab/netlab/lab/link"
)

// template is what a shape of jitter does at a size of 1, as a link draws it.
type template struct {
	shape link.Shape
	// reach is how many jitters below its mean a delay commonly falls. A fit
	// leaves that much room, as a link cuts off a delay at zero.
	reach  float64
	byWays map[int]sample // the sum over one direction, and over two
}

var templates = sync.OnceValue(func() []template {
	const draws, delay, jitter = 100_000, time.Second, time.Millisecond
	all := []template{{shape: link.Normal}, {shape: link.Uniform}, {shape: link.Pareto}}
	for i := range all {
		t := &all[i]
		t.byWays = map[int]sample{}
		jittery := link.Config{Delay: delay, Jitter: jitter, JitterShape: t.shape}
		for i, back := range []link.Config{{}, jittery} {
			t.byWays[i+1] = sampleOf(ping(jittery, back, time.Minute, draws, 2), func(p capture.Probe) time.Duration {
				return p.RTT - delay - back.Delay
			})
		}
		t.reach = -t.byWays[1].at(0.02)
	}
	return all
})

// fitDelays gives the directions different jitter only where the capture clearly shows it.
func fitDelays(c *capture.Capture, trips sample) (up, down link.Config) {
	if c.OneWay && len(trips) >= enoughReplies {
		ups, downs := sampleOf(c.Probes, capture.Probe.Up), sampleOf(c.Probes, capture.Probe.Down)
		up, down = fitDelay(ups, 1), fitDelay(downs, 1)
		upWidth, downWidth := ups.at(0.9)-ups.at(0.1), downs.at(0.9)-downs.at(0.1)
		if math.Abs(upWidth-downWidth) > max(slackMs, max(upWidth, downWidth)/3) {
			return up, down
		}
		// One direction shows a shape more plainly than the sum of two does.
		if up.JitterShape == down.JitterShape {
			up.Delay, up.Jitter = span(milliseconds(up.Delay+down.Delay)/2), span(milliseconds(up.Jitter+down.Jitter)/2)
			return up, up
		}
	}
	both := fitDelay(trips, 2)
	return both, both
}

// fitDelay returns the direction which, crossed so many ways, has quantiles nearest
// a sample's. It sums distances and not their squares, so that a few spikes do not decide it.
func fitDelay(delays sample, ways int) (best link.Config) {
	const mostQuantiles, searchSteps = 400, 60
	n := min(len(delays), mostQuantiles)
	seen, drawn, rest := make([]float64, n), make([]float64, n), make(sample, n)
	least := math.Inf(1)
	for _, t := range templates() {
		for i := range n {
			share := (float64(i) + 0.5) / float64(n)
			seen[i], drawn[i] = delays.at(share)/float64(ways), t.byWays[ways].at(share)/float64(ways)
		}
		try := func(jitter float64) (delay, distance float64) {
			for i := range n {
				rest[i] = seen[i] - jitter*drawn[i]
			}
			slices.Sort(rest)
			delay = max((rest[(n-1)/2]+rest[n/2])/2, t.reach*jitter)
			for _, r := range rest {
				distance += math.Abs(r - delay)
			}
			return delay, distance
		}
		// The distance is convex in the jitter, so a third of the range can go at each step.
		low, high := 0.0, 2*(seen[n-1]-seen[0])
		for range searchSteps {
			third := (high - low) / 3
			_, below := try(low + third)
			if _, above := try(high - third); below <= above {
				high -= third
			} else {
				low += third
			}
		}
		if delay, distance := try(low); distance < least {
			least, best = distance, link.Config{Delay: span(delay), Jitter: span(low), JitterShape: t.shape}
		}
	}
	return best
}
