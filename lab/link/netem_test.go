package link_test

import (
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/netlab/netlab/lab/link"
)

func TestOracleL9GilbertElliottByPacket(t *testing.T) {
	const packets = 1_000_000
	c := link.Config{Chain: link.GilbertElliott{Enter: 0.01, Leave: 0.25, BadLoss: 1}}
	fates, bursts := sendEvery(open(t, c, 1), ms, packets), 0
	for i := 1; i < packets; i++ {
		if fates[i].Drop == link.Lost && fates[i-1].Drop != link.Lost {
			bursts++
		}
	}
	wantNear(t, "loss", float64(lost(fates))/packets, 0.03846, 0.002)
	wantNear(t, "burst", float64(lost(fates))/float64(bursts), 4, 0.15)
	wantNear(t, "MeanLoss", c.MeanLoss(), 0.03846, 1e-5)
}

// The figures are those of the tables that iproute2 6.1 installs.
func TestNetemShapesMatchItsTables(t *testing.T) {
	for shape, want := range map[link.Shape][5]float64{ // mean, deviation, p5, p50, p95
		link.NetemNormal:       {0, 1, -1.646, 0, 1.645},
		link.NetemPareto:       {-0.033, 0.820, -0.644, -0.320, 1.618},
		link.NetemParetoNormal: {-0.025, 0.834, -0.894, -0.240, 1.625},
	} {
		draws := delaysOf(sendEvery(open(t, link.Config{Delay: 10 * ms, Jitter: ms, JitterShape: shape}, 1), ms, 400_000), ms)
		slices.Sort(draws)
		n := len(draws)
		for i, got := range []float64{stat.Mean(draws, nil) - 10, stat.StdDev(draws, nil), draws[n/20] - 10, draws[n/2] - 10, draws[n-n/20] - 10} {
			wantNear(t, string(shape), got, want[i], []float64{0.007, 0.01, 0.015, 0.01, 0.03}[i])
		}
		wantNear(t, "the latest", draws[n-1], 10, 4)
	}
}

func TestNetemQueueAndTraces(t *testing.T) {
	capacity, _ := link.NewRateTrace([]time.Duration{2 * ms, 2 * ms, 10 * ms})
	trace, _ := link.NewTrace([]link.Sample{{Delay: -ms}, {At: at(ms), Lost: true}, {At: at(2 * ms), Delay: 4 * ms}}, 3*ms)
	for name, c := range map[string]struct {
		config   link.Config
		change   []link.Change
		size     int
		gap      time.Duration
		arrivals []float64 // ms; -1 is a drop
	}{
		"the limit counts delayed packets": {link.Config{Delay: 3 * ms, Limit: 2}, nil, 100, ms, []float64{3, 4, -1, 6, 7, -1}},
		"every third skips the delay":      {link.Config{Delay: 9 * ms, Reorder: 1, ReorderGap: 3}, nil, 100, ms, []float64{9, 10, 2, 12, 13, 5}},
		"rate follows delay":               {link.Config{Delay: 9 * ms, Rate: 400_000, Limit: 3}, nil, 100, ms, []float64{11, 13, 15, -1}},
		"netem's rate counts overhead":     {link.Config{Rate: 400_000, Overhead: 14, Limit: 3}, nil, 86, 0, []float64{2, 4, 6}},
		"overhead takes no room":           {link.Config{Rate: 400_000, Overhead: 14, Queue: 172}, nil, 86, 0, []float64{2, 4, -1}},
		"a trace wraps":                    {link.Config{Delay: 5 * ms, DelayTrace: trace, LossTrace: trace}, nil, 100, ms, []float64{4, -1, 11, 7, -1, 14}},
		"packets share and span turns":     {link.Config{RateTrace: capacity}, nil, 1000, 0, []float64{2, 2, 10, 10, 12, 12, 12, 20}},
		"unused turns are lost":            {link.Config{RateTrace: capacity}, nil, 100, 5 * ms, []float64{2, 10, 10, 20, 20}},
		"a backlog meets the next rate": {link.Config{RateTrace: capacity}, []link.Change{{At: at(5 * ms), Config: link.Config{Rate: 8e6}}},
			2000, 0, []float64{2, 6, 8}},
	} {
		d := open(t, c.config, 1, c.change...)
		var got []float64
		for i := range c.arrivals {
			fate := d.Send(at(time.Duration(i)*c.gap), c.size)
			if got = append(got, millis(fate.Arrival.Sub(0))); fate.Drop != link.NotDropped {
				got[i] = -1
			}
		}
		if !slices.Equal(got, c.arrivals) {
			t.Errorf("%s: got %v, want %v", name, got, c.arrivals)
		}
		now := at(time.Second)
		if n := testing.AllocsPerRun(100, func() { now += at(ms); d.Send(now, 100) }); n > 0 {
			t.Errorf("%s: %v allocations a packet", name, n)
		}
	}
}

// With loss p and duplication q, netem delivers (1−q)(1−p) + q(p + (1−p)(2−p)) a packet.
func TestANetemCopyMeetsTheLossAgain(t *testing.T) {
	const packets = 200_000
	for name, c := range map[string]struct {
		config link.Config
		want   float64
	}{
		"random loss":  {link.Config{Delay: 10 * ms, Loss: 0.2, Duplicate: 0.5, Limit: 1000}, 1.22},
		"every packet": {link.Config{Loss: 0.5, Duplicate: 1, Limit: 1000}, 1.25},
		"gemodel":      {link.Config{Chain: link.GilbertElliott{Enter: 0.2, Leave: 0.8, BadLoss: 1}, Duplicate: 0.5, Limit: 1000}, 1.22},
		"not netem":    {link.Config{Loss: 0.2, Duplicate: 0.5}, 0.8 * 1.5},
	} {
		delivered := 0.0
		for _, fate := range sendEvery(open(t, c.config, 1), ms, packets) {
			if fate.Drop == link.NotDropped {
				delivered++
			}
			if fate.Copy == link.CopyArrives {
				delivered++
			}
		}
		wantNear(t, name, delivered/packets, c.want, 0.006)
	}
}
