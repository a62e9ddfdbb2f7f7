package link_test

import (
	"math"
	"testing"
	"time"

	"github.com/netlab/netlab/lab/link"
)

const ms = time.Millisecond

var shapes = []link.Shape{link.Uniform, link.Normal, link.Pareto}

func at(d time.Duration) link.Time { return link.Time(d) }

func millis(d time.Duration) float64 { return float64(d) / float64(ms) }

func open(t *testing.T, config link.Config, seed uint64, changes ...link.Change) *link.Direction {
	t.Helper()
	d, err := link.New(config, seed, changes...)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// sendEvery sends packets of 100 bytes, the first at time zero.
func sendEvery(d *link.Direction, gap time.Duration, packets int) []link.Fate {
	fates := make([]link.Fate, packets)
	for i := range fates {
		fates[i] = d.Send(at(time.Duration(i)*gap), 100)
	}
	return fates
}

// delaysOf returns the delays in milliseconds of packets that all arrived.
func delaysOf(fates []link.Fate, gap time.Duration) []float64 {
	delays := make([]float64, len(fates))
	for i, fate := range fates {
		delays[i] = millis(fate.Arrival.Sub(at(time.Duration(i) * gap)))
	}
	return delays
}

func overtakes(fates []link.Fate) (n int) {
	for i := 1; i < len(fates); i++ {
		if fates[i].Arrival < fates[i-1].Arrival {
			n++
		}
	}
	return n
}

func lost(fates []link.Fate) (n int) {
	for _, fate := range fates {
		if fate.Drop == link.Lost {
			n++
		}
	}
	return n
}

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s: got %.6g, want %.6g ± %.3g", what, got, want, tolerance)
	}
}

// wantBinomial allows four standard deviations.
func wantBinomial(t *testing.T, what string, count, trials int, p float64) {
	t.Helper()
	n := float64(trials)
	wantNear(t, what, float64(count), n*p, 4*math.Sqrt(n*p*(1-p)))
}
