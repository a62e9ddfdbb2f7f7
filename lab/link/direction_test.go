package link_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netlab/netlab/lab/link"
)

func TestJitterHasTheStatedMeanDeviationAndShape(t *testing.T) {
	const delay, jitter, packets = 200.0, 10.0, 500_000
	unitPareto := distuv.Pareto{Xm: 1, Alpha: 3}
	for _, c := range []struct {
		shape     link.Shape
		quantile  func(p float64) float64
		tolerance float64 // of the deviation, which a heavy tail is slow to settle
	}{
		{link.Normal, distuv.Normal{Mu: delay, Sigma: jitter}.Quantile, 0.05},
		{link.Pareto, func(p float64) float64 {
			return delay + jitter*(unitPareto.Quantile(p)-unitPareto.Mean())/unitPareto.StdDev()
		}, 0.5},
	} {
		t.Run(string(c.shape), func(t *testing.T) {
			config := link.Config{Delay: delay * ms, Jitter: jitter * ms, JitterShape: c.shape}
			delays := delaysOf(sendEvery(open(t, config, 1), ms, packets), ms)
			mean, deviation := stat.MeanStdDev(delays, nil)
			wantNear(t, "mean", mean, delay, 4*jitter/math.Sqrt(packets))
			wantNear(t, "deviation", deviation, jitter, c.tolerance)
			slices.Sort(delays)
			for _, p := range []float64{0.001, 0.1, 0.5, 0.9, 0.99, 0.9999} {
				below, _ := slices.BinarySearch(delays, c.quantile(p))
				wantBinomial(t, "delays below a quantile", below, packets, p)
			}
		})
	}
}

func TestJitterWiderThanTheDelayIsCutAtZero(t *testing.T) {
	delays := delaysOf(sendEvery(open(t, link.Config{Delay: 10 * ms, Jitter: 30 * ms}, 1), ms, 200_000), ms)
	wantNear(t, "shortest delay", slices.Min(delays), 0, 0)
	// A third are cut to zero, and the rest lie evenly up to 40 ms.
	wantNear(t, "mean delay", stat.Mean(delays, nil), 20*2.0/3, 0.15)
}

func TestBurstsAreTheSameWeatherAtAnyPacketRate(t *testing.T) {
	calm, storm := link.Config{Loss: 0.05, Burst: 80 * ms}, link.Config{Loss: 0.4, Burst: 30 * ms}
	// The second and third changes fall between two of the slow sender's packets.
	changes := []link.Change{{At: at(20_003 * ms), Config: storm}, {At: at(40_011 * ms)}, {At: at(40_027 * ms), Config: calm}}
	slow := sendEvery(open(t, calm, 7, changes...), 50*ms, 2000)
	fast := sendEvery(open(t, calm, 7, changes...), 5*ms, 20_000)
	for i, fate := range slow {
		if fate != fast[10*i] {
			t.Fatalf("at %d ms the slow sender met %+v and the fast one %+v", 50*i, fate, fast[10*i])
		}
	}
	if lost(slow) == 0 {
		t.Error("nothing was lost")
	}
}

func TestBurstsHaveTheStatedMeanLength(t *testing.T) {
	fates := sendEvery(open(t, link.Config{Loss: 0.2, Burst: 80 * ms}, 1), ms, 1_000_000)
	bursts := 0
	for i := 1; i < len(fates); i++ {
		if fates[i].Drop == link.Lost && fates[i-1].Drop != link.Lost {
			bursts++
		}
	}
	// Four standard errors of the mean of about 2,500 exponential lengths.
	wantNear(t, "milliseconds a burst", float64(lost(fates))/float64(bursts), 80, 4*80/math.Sqrt(2500))
}

func TestABurstyLinkMayStartInABadPeriod(t *testing.T) {
	const seeds = 5000
	bad := 0
	for seed := range uint64(seeds) {
		bad += lost(sendEvery(open(t, link.Config{Loss: 0.2, Burst: time.Second}, seed), 0, 1))
	}
	wantBinomial(t, "first packets lost", bad, seeds, 0.2)
}

func TestACopyHasItsOwnDelayAndItsOwnPlaceInTheQueue(t *testing.T) {
	const packets = 50_000
	copies, early := 0, 0
	for _, fate := range sendEvery(open(t, link.Config{Delay: 50 * ms, Jitter: 10 * ms, Duplicate: 0.1}, 1), ms, packets) {
		if fate.Copy != link.NoCopy {
			copies++
			if fate.CopyArrival < fate.Arrival {
				early++
			}
		}
	}
	wantBinomial(t, "copies", copies, packets, 0.1)
	wantBinomial(t, "copies that arrive first", early, copies, 0.5)

	got := sendEvery(open(t, link.Config{Duplicate: 1, Rate: 800_000, Queue: 300}, 1), 0, 2)
	want := []link.Fate{
		{Arrival: at(ms), Copy: link.CopyArrives, CopyArrival: at(2 * ms)},
		{Arrival: at(3 * ms), Copy: link.CopyOverflowed},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAChangeAppliesFromItsInstant(t *testing.T) {
	d := open(t, link.Config{Delay: 50 * ms}, 1,
		link.Change{At: at(20 * ms), Config: link.Config{Loss: 1}},
		link.Change{At: at(30 * ms), Config: link.Config{Delay: time.Second}},
		link.Change{At: at(30 * ms), Config: link.Config{Delay: 5 * ms}},
		link.Change{At: at(40 * ms), Config: link.Config{Delay: 5 * ms, Ordered: true}},
	)
	want := []link.Fate{
		{Arrival: at(50 * ms)},
		{Arrival: at(60 * ms)}, // already on its way when the link dies
		{Drop: link.Lost},
		{Arrival: at(35 * ms)}, // the later of two changes at one instant holds
		{Arrival: at(60 * ms)}, // behind everything sent before it
	}
	if got := sendEvery(d, 10*ms, len(want)); !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestABacklogDrainsAtTheRateThatFollows(t *testing.T) {
	// Four packets of 800 bits wait at time zero, and the rate changes halfway through the second.
	for rate, want := range map[int64][]float64{
		80_000: {100, 155, 165, 175},
		4000:   {100, 250, 450, 650},
		0:      {100, 150, 150, 150},
	} {
		d := open(t, link.Config{Rate: 8000}, 1, link.Change{At: at(150 * ms), Config: link.Config{Rate: rate}})
		if got := delaysOf(sendEvery(d, 0, 4), 0); !slices.Equal(got, want) {
			t.Errorf("to %d bit/s: arrivals at %v ms, want %v", rate, got, want)
		}
		if next := d.Send(at(150*ms), 100).Arrival; millis(next.Sub(0)) < want[3] {
			t.Errorf("to %d bit/s: a new packet passed the backlog, at %v", rate, next.Sub(0))
		}
	}
}

func TestOnlyTheSeedAndTheLossDecideWhatIsLost(t *testing.T) {
	drops := func(config link.Config, seed uint64) (drops []link.Drop) {
		for _, fate := range sendEvery(open(t, config, seed), ms, 1000) {
			drops = append(drops, fate.Drop)
		}
		return drops
	}
	plain := drops(link.Config{Loss: 0.3}, 1)
	if !slices.Equal(plain, drops(link.Config{Loss: 0.3, Jitter: ms, JitterShape: link.Normal, Duplicate: 0.5}, 1)) {
		t.Error("jitter and duplication changed which packets are lost")
	}
	if slices.Equal(plain, drops(link.Config{Loss: 0.3}, 2)) {
		t.Error("two seeds lost the same packets")
	}
}

func TestABadConfigIsRefusedByName(t *testing.T) {
	for field, configs := range map[string][]link.Config{
		"Delay":       {{Delay: -1}, {Delay: 2 * time.Hour}},
		"Jitter":      {{Jitter: -1}, {Jitter: math.MaxInt64}},
		"JitterShape": {{JitterShape: "gaussian"}},
		"Loss":        {{Loss: 2}, {Loss: -0.1}, {Loss: math.NaN()}},
		"Burst":       {{Burst: 1}, {Burst: -time.Second}},
		"Duplicate":   {{Duplicate: 1.5}, {Duplicate: math.NaN()}},
		"Rate":        {{Rate: -1}},
		"Queue":       {{Queue: -1}, {Queue: math.MaxInt32}},
	} {
		for _, config := range configs {
			_, asStart := link.New(config, 1)
			_, asChange := link.New(link.Config{}, 1, link.Change{Config: config})
			for _, err := range []error{asStart, asChange} {
				if err == nil || !strings.Contains(err.Error(), field+" is") {
					t.Errorf("%+v: got %v, want an error that names %s", config, err, field)
				}
			}
		}
	}
	if _, err := link.New(link.Config{}, 1, link.Change{At: 2}, link.Change{At: 1}); err == nil {
		t.Error("changes out of order were accepted")
	}
}

func TestSendingAllocatesNothing(t *testing.T) {
	for _, shape := range shapes {
		d := open(t, link.Config{Delay: 50 * ms, Jitter: 5 * ms, JitterShape: shape, Loss: 0.1, Burst: 20 * ms, Duplicate: 0.1, Rate: 1e6}, 1)
		var now link.Time
		allocations := testing.AllocsPerRun(1, func() {
			for range 5000 {
				now = now.Add(ms)
				d.Send(now, 200)
			}
		})
		if allocations > 0 {
			t.Errorf("%s: %v allocations", shape, allocations)
		}
	}
}
