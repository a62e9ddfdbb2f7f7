// Package capture reads measurements of real networks: the output of ping and
// irtt, round trips in CSV, and Mahimahi traces.
//
// The reply line of Linux's ping was checked against the source of iputils, and those of macOS, busybox and Windows
// against real logs. The formats of mtr were checked against its source and the output of version 0.95, and WinMTR's
// against its source.
package capture

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// The formats of a capture.
const (
	Ping     = "ping"
	IRTT     = "irtt"
	CSV      = "csv"
	Mahimahi = "mahimahi"
)

// OpportunityBytes is what may leave at one delivery opportunity of a Mahimahi trace.
const OpportunityBytes = 1500

const (
	maxBytes  = 256 << 20
	maxProbes = 10_000_000 // also bounds what a gap in the sequence numbers can claim
	mostNotes = 8
	maxRTT    = time.Hour
	maxSpan   = 366 * 24 * time.Hour

	assumedInterval = time.Second // every ping's default
)

// ErrChooseHost ends the error of a file that measured several hosts, which are never merged.
var ErrChooseHost = errors.New("choose one with --host, or in a scenario with trace_host")

var errTooManyProbes = fmt.Errorf("it has more than %d probes, counting gaps in the sequence: cut it into parts", maxProbes)

// Capture is what a file measured. It has Opportunities if its format is
// Mahimahi, Totals if it is a summary, and otherwise Probes, at least one of which was answered.
type Capture struct {
	Format string

	// Probes are in order of sending. The first is sent at zero, and pauses in the probing take no time.
	Probes []Probe
	// Interval is the mean time from one probe to the next, and above zero.
	Interval time.Duration
	// Timing says where the times of sending come from.
	Timing Timing
	// OneWay says that the file tells a round trip's two halves apart.
	OneWay bool
	// Duplicates counts the replies to a probe after its first.
	Duplicates int

	// Totals stand in place of all the above in a summary, which has no single probes.
	Totals *Totals

	// Opportunities are the milliseconds at which OpportunityBytes may leave. They
	// never decrease, and repeat after the last, which is above zero.
	Opportunities []uint32

	// Notes say what was assumed or left out in reading, a sentence each.
	Notes []string
	// Warnings are the Notes that put the result in doubt, such as a line not understood.
	Warnings []string

	steps  []time.Duration // from each probe to the next. One of zero is unknown, and takes the others' mean.
	pauses int
	paused time.Duration // the pauses' sum
}

// Timing is a source of the times of sending, in words that can follow an interval.
type Timing string

// The sources of times.
const (
	Stamped    Timing = "by its time stamps"
	Summarised Timing = "by its summary"
	Given      Timing = "as given"
	Assumed    Timing = "assumed"
)

// Probe is one packet sent, and what came of it.
type Probe struct {
	Sent time.Duration // since the first probe
	RTT  time.Duration // zero if lost
	skew float32       // the share of RTT spent on the way up, less a half
	Loss Loss
}

// Loss says whether a probe was lost, and where.
type Loss uint8

// What can become of a probe.
const (
	Answered Loss = iota
	LostEitherWay
	LostUp
	LostDown
)

// Lost says whether the probe had no reply.
func (p Probe) Lost() bool { return p.Loss != Answered }

// Up is the delay to the far end: half the round trip unless the capture is OneWay.
func (p Probe) Up() time.Duration {
	return time.Duration(float64(p.RTT) * (0.5 + float64(p.skew)))
}

// Down is the rest of the round trip.
func (p Probe) Down() time.Duration { return p.RTT - p.Up() }

// Duration is the time that the capture covers, after which a replay of it repeats.
func (c *Capture) Duration() time.Duration {
	if c.Format == Mahimahi {
		return time.Duration(c.Opportunities[len(c.Opportunities)-1]) * time.Millisecond
	}
	return c.Probes[len(c.Probes)-1].Sent + c.Interval
}

// Received counts the probes that were answered.
func (c *Capture) Received() int { return answered(c.Probes) }

func answered(probes []Probe) int {
	n := 0
	for _, p := range probes {
		if !p.Lost() {
			n++
		}
	}
	return n
}

func (c *Capture) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); len(c.Notes) < mostNotes && !slices.Contains(c.Notes, text) {
		c.Notes = append(c.Notes, text)
	}
}

// warn adds a note that the user must see even if the output goes to a file.
func (c *Capture) warn(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); len(c.Warnings) < mostNotes && !slices.Contains(c.Warnings, text) {
		c.Warnings, c.Notes = append(c.Warnings, text), append(c.Notes, text)
	}
}

// padded lengthens probes to n with lost ones.
func padded(probes []Probe, n int) ([]Probe, error) {
	if n > maxProbes {
		return nil, errTooManyProbes
	}
	probes = slices.Grow(probes, max(0, n-len(probes)))
	for len(probes) < n {
		probes = append(probes, Probe{Sent: unstamped, Loss: LostEitherWay})
	}
	return probes, nil
}

// roundTrip converts a count of units, and refuses one that no network gives.
func roundTrip(count float64, unit time.Duration) (time.Duration, error) {
	ns := float64(count * float64(unit)) // the conversion keeps it from fusing with the sum below
	if !(ns >= 0 && ns <= float64(maxRTT)) {
		return 0, fmt.Errorf("a round trip of %g s is not between zero and an hour", ns/float64(time.Second))
	}
	return time.Duration(ns + 0.5), nil
}
