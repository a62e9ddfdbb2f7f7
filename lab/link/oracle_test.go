package link_test

import (
	"math"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/netlab/netlab/lab/link"
)

func TestOracleL1ArrivalIsExact(t *testing.T) {
	for _, oneWay := range []time.Duration{50 * ms, ms, 0, 1, 333_333_333, time.Hour} {
		up, down := open(t, link.Config{Delay: oneWay}, 1), open(t, link.Config{Delay: oneWay}, 2)
		for _, sent := range []link.Time{0, 16_666_667, at(24 * time.Hour)} {
			there := up.Send(sent, 100).Arrival
			back := down.Send(there, 100).Arrival
			if there.Sub(sent) != oneWay || back.Sub(sent) != 2*oneWay {
				t.Errorf("delay %v: arrived after %v, echoed after %v", oneWay, there.Sub(sent), back.Sub(sent))
			}
		}
	}
}

func TestOracleL2DelaysDoNotAddUp(t *testing.T) {
	for _, c := range []struct {
		packets          int
		gap, delay, last time.Duration
	}{
		{1000, ms, 100 * ms, 1099 * ms},
		{500, 0, 30 * ms, 30 * ms},
		{61, 50 * ms, 2 * time.Second, 5 * time.Second},
	} {
		for _, ordered := range []bool{false, true} {
			fates := sendEvery(open(t, link.Config{Delay: c.delay, Ordered: ordered}, 1), c.gap, c.packets)
			if got := fates[c.packets-1].Arrival; got != at(c.last) {
				t.Errorf("%+v, ordered %v: the last arrived at %v", c, ordered, got.Sub(0))
			}
		}
	}
}

func TestOracleL3LossAppliesEachWay(t *testing.T) {
	const packets = 400_000
	for _, c := range []struct{ oneWay, echo float64 }{{0.10, 0.19}, {0.005, 0.009975}, {0.5, 0.75}} {
		up, down := open(t, link.Config{Loss: c.oneWay}, 1), open(t, link.Config{Loss: c.oneWay}, 2)
		lostUp, lostDown := 0, 0
		for _, fate := range sendEvery(up, ms, packets) {
			if fate.Drop == link.Lost {
				lostUp++
			} else if down.Send(fate.Arrival, 100).Drop == link.Lost {
				lostDown++
			}
		}
		wantBinomial(t, "lost going up", lostUp, packets, c.oneWay)
		wantBinomial(t, "lost coming down", lostDown, packets-lostUp, c.oneWay)
		wantBinomial(t, "echoes lost", lostUp+lostDown, packets, c.echo)
	}
}

func TestOracleL4JitterFillsItsRangeAndReorders(t *testing.T) {
	for _, c := range []struct{ delay, jitter, gap time.Duration }{{50 * ms, 40 * ms, 10 * ms}, {20 * ms, 20 * ms, ms}} {
		fates := sendEvery(open(t, link.Config{Delay: c.delay, Jitter: c.jitter}, 1), c.gap, 200_000)
		delays := delaysOf(fates, c.gap)
		var tenths [10]int
		for _, delay := range delays {
			place := (delay - millis(c.delay-c.jitter)) / millis(2*c.jitter)
			if place < 0 || place > 1 {
				t.Fatalf("%+v: a delay of %v ms", c, delay)
			}
			tenths[min(9, int(place*10))]++
		}
		for _, count := range tenths {
			wantBinomial(t, "delays in a tenth of the range", count, len(delays), 0.1)
		}
		wantNear(t, "mean delay", stat.Mean(delays, nil), millis(c.delay), 0.2)
		if overtakes(fates) == 0 {
			t.Errorf("%+v: nothing was reordered", c)
		}
	}
}

func TestOracleL4OrderedPacketsWaitForEachOther(t *testing.T) {
	for _, c := range []struct {
		gap  time.Duration
		mean float64
	}{
		{10 * ms, 62.8},
		{40 * ms, 51.667}, // only the packet before can hold one back: 50 + 40³ ÷ (6 × 80²)
		{80 * ms, 50},     // none can
	} {
		fates := sendEvery(open(t, link.Config{Delay: 50 * ms, Jitter: 40 * ms, Ordered: true}, 1), c.gap, 200_000)
		wantNear(t, "mean delay", stat.Mean(delaysOf(fates, c.gap), nil), c.mean, 0.2)
		if n := overtakes(fates); n > 0 {
			t.Errorf("%v apart: %d packets overtook another", c.gap, n)
		}
	}
}

func TestOracleL5BurstLossKeepsItsShareAtAnyPacketRate(t *testing.T) {
	for _, config := range []link.Config{{Loss: 0.05, Burst: 80 * ms}, {Loss: 0.01, Burst: 200 * ms}, {Loss: 0.3, Burst: 10 * ms}} {
		for _, perSecond := range []int{20, 200} {
			fates := sendEvery(open(t, config, 1), time.Second/time.Duration(perSecond), 3600*perSecond)
			wantNear(t, "share lost", float64(lost(fates))/float64(len(fates)), config.Loss, 0.005)
		}
	}
}

func TestOracleL5PacketsOfOneInstantShareAFate(t *testing.T) {
	d := open(t, link.Config{Loss: 0.05, Burst: 80 * ms}, 1)
	seen := map[link.Drop]bool{}
	for now := link.Time(0); now < at(time.Minute); now = now.Add(10 * ms) {
		first := d.Send(now, 100).Drop
		seen[first] = true
		if d.Send(now, 1200).Drop != first || d.Send(now, 30).Drop != first {
			t.Fatalf("fates differ at %v", now.Sub(0))
		}
	}
	if !seen[link.Lost] || !seen[link.NotDropped] {
		t.Errorf("a minute saw only the fates %v", seen)
	}
}

func TestOracleL6BottleneckSpacesPacketsAndFillsItsQueue(t *testing.T) {
	for _, c := range []struct {
		config      link.Config
		size        int
		apart, full time.Duration
	}{
		{link.Config{Rate: 1_000_000}, 1200, 9600 * time.Microsecond, 512 * ms},
		{link.Config{Rate: 256_000, Queue: 8000, Delay: 70 * ms}, 128, 4 * ms, 250 * ms},
	} {
		d := open(t, c.config, 1)
		previous, worst, overflowed := at(c.config.Delay), time.Duration(0), 0
		for now := link.Time(0); now < at(3*time.Second); now = now.Add(ms) {
			fate := d.Send(now, c.size)
			if fate.Drop == link.Overflowed {
				overflowed++
				continue
			}
			if apart := fate.Arrival.Sub(previous); apart != c.apart {
				t.Fatalf("%+v: packets arrived %v apart", c, apart)
			}
			previous, worst = fate.Arrival, max(worst, fate.Arrival.Sub(now)-c.config.Delay)
		}
		wantNear(t, "delay of a full queue", millis(worst), millis(c.full), millis(2*c.apart))
		if overflowed == 0 {
			t.Errorf("%+v: the queue never overflowed", c)
		}
	}
}

func TestOracleL8EveryPacketIsAccountedFor(t *testing.T) {
	configs := rapid.Custom(func(t *rapid.T) link.Config {
		return link.Config{
			Delay:       time.Duration(rapid.IntRange(0, 300).Draw(t, "delay")) * ms,
			Jitter:      time.Duration(rapid.IntRange(0, 300).Draw(t, "jitter")) * ms,
			JitterShape: rapid.SampledFrom(shapes).Draw(t, "shape"),
			Ordered:     rapid.Bool().Draw(t, "ordered"),
			Loss:        rapid.Float64Range(0, 1).Draw(t, "loss"),
			Burst:       time.Duration(rapid.IntRange(0, 200).Draw(t, "burst")) * ms,
			Duplicate:   rapid.Float64Range(0, 1).Draw(t, "duplicate"),
			Rate:        rapid.SampledFrom([]int64{0, 1, 64_000, 1e6, math.MaxInt64}).Draw(t, "rate"),
			Queue:       rapid.IntRange(0, 5000).Draw(t, "queue"),
		}
	})
	for seed := range 200 {
		const packets = 500
		config := configs.Example(seed)
		var duplicated, delivered, inFlight, lost, overflowed int
		for i, fate := range sendEvery(open(t, config, uint64(seed)), ms, packets) {
			count := func(arrival link.Time, drop link.Drop) {
				switch {
				case drop == link.Lost && config.Loss > 0:
					lost++
				case drop == link.Overflowed && config.Rate > 0:
					overflowed++
				case drop == link.NotDropped && arrival > at(packets*ms):
					inFlight++
				case drop == link.NotDropped && arrival >= at(time.Duration(i)*ms):
					delivered++
				}
			}
			count(fate.Arrival, fate.Drop)
			if fate.Copy != link.NoCopy {
				duplicated++
				count(fate.CopyArrival, map[link.Copy]link.Drop{link.CopyOverflowed: link.Overflowed}[fate.Copy])
			}
		}
		if possible := delivered + inFlight + lost + overflowed; possible != packets+duplicated {
			t.Fatalf("%+v: %d of %d packets met a fate that this link can give", config, possible, packets+duplicated)
		}
	}
}

func TestOracleL8NothingCrossesADeadLink(t *testing.T) {
	for _, config := range []link.Config{{Loss: 1}, {Loss: 1, Burst: 80 * ms}, {Loss: 1, Duplicate: 1, Rate: 1000}} {
		for _, fate := range sendEvery(open(t, config, 1), 10*ms, 50_000) {
			if fate != (link.Fate{Drop: link.Lost}) {
				t.Fatalf("%+v: %+v", config, fate)
			}
		}
	}
}
