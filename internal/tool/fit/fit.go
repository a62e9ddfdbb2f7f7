// Package fit finds the link that is most like a capture, and says how alike they are.
package fit

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/scenario/capture"
	"github.com/netlab/netlab/lab/link"
)

// simulatedProbes are sent through a fitted link to measure it.
const simulatedProbes = 200_000

// Profile is a link fitted to a capture's probes.
type Profile struct {
	Up, Down link.Config
	// Capture sums up the file, and Fitted the probes sent through Up and Down.
	Capture, Fitted Summary
	// Poor lists the ways in which the link is unlike the capture, and Short
	// what the capture has too few probes to show.
	Poor, Short []string
}

// Summary is what became of some probes.
type Summary struct {
	Sent     int     `json:"sent"`
	Received int     `json:"received"`
	LossPct  float64 `json:"loss_pct"`
	RTT      Spread  `json:"rtt_ms"`

	trips      sample
	longestRun int // of lost probes
}

// Spread describes round trips, in milliseconds. What a summary does not give is NaN.
type Spread struct {
	N    int     `json:"n"`
	Mean float64 `json:"mean"`
	Min  float64 `json:"min"`
	P50  float64 `json:"p50"`
	P95  float64 `json:"p95"`
	P99  float64 `json:"p99"`
	Max  float64 `json:"max"`
}

// Probes fits a link to a capture that has probes, or their totals.
func Probes(c *capture.Capture) Profile {
	if c.Totals != nil {
		return fromTotals(*c.Totals)
	}
	p := Profile{Capture: summarise(c.Probes)}
	p.Up, p.Down = fitDelays(c, p.Capture.trips)
	fitLosses(c, &p.Up, &p.Down)
	p.Fitted = summarise(ping(p.Up, p.Down, c.Interval, simulatedProbes, 1))
	p.Poor, p.Short = p.differences(c), p.shortfalls()
	return p
}

// ping sends n probes up a link, and each that arrives back down.
func ping(up, down link.Config, interval time.Duration, n int, seed uint64) []capture.Probe {
	const size = 84 // ping's default, with headers
	type echo struct {
		at    link.Time
		probe *capture.Probe
	}
	there, back := direction(up, 2*seed), direction(down, 2*seed+1)
	probes := make([]capture.Probe, n)
	echoes := make([]echo, 0, n)
	for i := range probes {
		p := &probes[i]
		p.Sent = time.Duration(i) * min(interval, time.Hour)
		fate := there.Send(link.Time(p.Sent), size)
		if fate.Drop == link.NotDropped {
			echoes = append(echoes, echo{fate.Arrival, p})
		} else {
			p.Loss = capture.LostUp
		}
	}
	slices.SortFunc(echoes, func(a, b echo) int { return cmp.Compare(a.at, b.at) })
	for _, e := range echoes {
		fate := back.Send(e.at, size)
		if fate.Drop == link.NotDropped {
			e.probe.RTT = time.Duration(fate.Arrival) - e.probe.Sent
		} else {
			e.probe.Loss = capture.LostDown
		}
	}
	return probes
}

func direction(c link.Config, seed uint64) *link.Direction {
	d, err := link.New(c, seed)
	if err != nil {
		panic(err) // a fit keeps within the link's limits
	}
	return d
}

func summarise(probes []capture.Probe) Summary {
	trips := sampleOf(probes, roundTrip)
	s := Summary{Sent: len(probes), Received: len(trips), trips: trips}
	s.LossPct = 100 * float64(s.Sent-s.Received) / float64(s.Sent)
	run := 0
	for _, p := range probes {
		run++
		if !p.Lost() {
			run = 0
		}
		s.longestRun = max(s.longestRun, run)
	}
	if len(trips) > 0 {
		s.RTT = Spread{len(trips), trips.mean(), trips.at(0), trips.at(0.5), trips.at(0.95), trips.at(0.99), trips.at(1)}
	}
	return s
}

// sample is values in rising order.
type sample []float64

func roundTrip(p capture.Probe) time.Duration { return p.RTT }

// sampleOf returns a delay of each answered probe, in milliseconds.
func sampleOf(probes []capture.Probe, delay func(capture.Probe) time.Duration) sample {
	s := make(sample, 0, len(probes))
	for _, p := range probes {
		if !p.Lost() {
			s = append(s, milliseconds(delay(p)))
		}
	}
	slices.Sort(s)
	return s
}

// at returns the least value that a share of the sample is at or below.
func (s sample) at(share float64) float64 {
	return s[min(max(int(math.Ceil(share*float64(len(s))))-1, 0), len(s)-1)]
}

func (s sample) mean() (mean float64) {
	for _, v := range s {
		mean += v
	}
	return mean / float64(len(s))
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// rounded keeps three digits, so that the link measured is the link printed.
func rounded(x float64) float64 {
	if x <= 0 {
		return 0
	}
	scale := math.Pow(10, 2-math.Floor(math.Log10(x)))
	return math.Round(x*scale) / scale
}

// span converts milliseconds to a time that a link accepts.
func span(ms float64) time.Duration {
	return time.Duration(rounded(min(ms, milliseconds(time.Hour))) * float64(time.Millisecond)).Round(time.Microsecond)
}
