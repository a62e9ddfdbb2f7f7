package export

import (
	"math"
	"regexp"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/scenario/netem"
	"github.com/netlab/netlab/lab/link"
)

const ms = time.Millisecond

// behaviour returns, of 100-byte packets at 100 a second, the mean delay, its mean
// distance from the set delay, the drops, their runs, the copies and the overtakes.
func behaviour(t *testing.T, c link.Config, seed uint64) (b [6]float64) {
	const packets = 1_000_000
	d, err := link.New(c, seed)
	if err != nil {
		t.Fatal(err)
	}
	var last link.Fate
	for i := range link.Time(packets) {
		now := i * link.Time(10*ms)
		fate := d.Send(now, 100)
		delay, arrived := fate.Arrival.Sub(now), fate.Drop == link.NotDropped
		if arrived {
			b[0], b[1] = b[0]+delay.Seconds(), b[1]+(delay-c.Delay).Abs().Seconds()
		}
		for i, happened := range []bool{!arrived, !arrived && last.Drop == link.NotDropped, fate.Copy == link.CopyArrives, arrived && fate.Arrival < last.Arrival} {
			if happened {
				b[2+i]++
			}
		}
		last = fate
	}
	return b
}

func TestLinkReadBackFromNetemBehavesTheSame(t *testing.T) {
	for _, c := range []link.Config{
		{Delay: 60 * ms, Jitter: 20 * ms, Loss: 0.05},
		{Delay: 60 * ms, Jitter: 10 * ms, JitterShape: link.Normal, Duplicate: 0.05},
		{Delay: 60 * ms, Jitter: 30 * ms, Ordered: true},
		{Delay: 20 * ms, Loss: 0.2, Burst: 40 * ms},
		{Delay: 50 * ms, Rate: 64_000, Queue: 8000},
		{Delay: 50 * ms, Jitter: 9 * ms, JitterShape: link.NetemPareto, Reorder: 0.25, ReorderGap: 3, Limit: 1000},
	} {
		text := exported("netem", "eth0", c)
		line, err := netem.Parse(regexp.MustCompile(`tc qdisc replace .*`).FindString(text))
		if err != nil {
			t.Fatal(err)
		}
		want, got := behaviour(t, c, 1), behaviour(t, line.Config, 2)
		for i := range want {
			// Four deviations of the difference between two counts of 50,000.
			if math.Abs(got[i]-want[i]) > 0.025*want[i] {
				t.Errorf("%+v: got %v, want %v", c, got, want)
			}
		}
	}
}
