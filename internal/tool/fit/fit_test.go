package fit

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/capture"
	"github.com/netlab/netlab/lab/link"
)

const ms = time.Millisecond

func simulated(up, down link.Config, n int) *capture.Capture {
	return &capture.Capture{Probes: ping(up, down, 20*ms, n, 7), Interval: 20 * ms}
}

func within[N time.Duration | float64](got, want N, share float64) bool {
	return math.Abs(float64(got-want)) <= share*float64(want)
}

// 50,000 probes hold some 500 bursts, which fixes loss and burst to about 6%.
func TestAKnownLinkComesBack(t *testing.T) {
	for name, pair := range map[string][2]link.Config{
		"steady":      {{Delay: 40 * ms}},
		"uniform":     {{Delay: 40 * ms, Jitter: 10 * ms, JitterShape: link.Uniform, Loss: 0.05}},
		"normal":      {{Delay: 25 * ms, Jitter: 4 * ms, JitterShape: link.Normal, Loss: 0.3}},
		"bursty":      {{Delay: 60 * ms, Jitter: 8 * ms, JitterShape: link.Pareto, Loss: 0.03, Burst: 100 * ms}},
		"lossier one": {{Delay: 30 * ms, Loss: 0.1, Burst: 80 * ms}, {Delay: 30 * ms, Loss: 0.01}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if pair[1].Delay == 0 {
				pair[1] = pair[0]
			}
			p := Probes(simulated(pair[0], pair[1], 50_000))
			for i, got := range []link.Config{p.Up, p.Down} {
				want := pair[i]
				if !within(got.Delay, want.Delay, 0.01) || !within(got.Jitter, want.Jitter, 0.05) || want.Jitter > 0 && got.JitterShape != want.JitterShape ||
					!within(got.Loss, want.Loss, 0.2) || !within(got.Burst, want.Burst, 0.2) {
					t.Errorf("got %+v, want %+v", got, want)
				}
			}
			if len(p.Poor)+len(p.Short) > 0 {
				t.Errorf("it complains: %q %q", p.Poor, p.Short)
			}
		})
	}
}

func TestWhatNoLinkDoesIsCalledPoor(t *testing.T) {
	for want, spoil := range map[string]func(i int, p *capture.Probe){
		"p99": func(i int, p *capture.Probe) {
			if i%30 == 0 {
				p.RTT += 300 * ms
			}
		},
		"spikes": func(i int, p *capture.Probe) {
			if i == 500 {
				p.RTT = time.Minute
			}
		},
		"stays high or low": func(i int, p *capture.Probe) { p.RTT += time.Duration(i) * ms / 100 },
		"in a row": func(i int, p *capture.Probe) {
			if i%10 == 0 || i < 150 {
				p.Loss = capture.LostEitherWay
			}
		},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			steady := link.Config{Delay: 20 * ms, Jitter: ms}
			c := simulated(steady, steady, 3000)
			for i := range c.Probes {
				spoil(i, &c.Probes[i])
			}
			if poor := Probes(c).Poor; !strings.Contains(strings.Join(poor, "\n"), want) {
				t.Errorf("got %q", poor)
			}
		})
	}
}
