package judge

import (
	"math"
	"time"

	"github.com/netlab/netlab/lab/link"
)

// restTime is how long a player must have stood, with no other press, for a press to be timed.
const restTime = 250 * time.Millisecond

// sample is a position at an instant. input is the newest that the authority had run, or noInput.
type sample struct {
	at link.Time
	Vector
	input Input
}

func (v Vector) axes() [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

// course is one body's positions around a press. The first of before is from restTime or more before it.
type course struct{ before, after []sample }

// box is the range that each axis covers.
type box struct{ low, high [3]float64 }

func boxOf(samples []sample) box {
	b := box{samples[0].axes(), samples[0].axes()}
	for _, s := range samples {
		for axis, v := range s.axes() {
			b.low[axis], b.high[axis] = min(b.low[axis], v), max(b.high[axis], v)
		}
	}
	return b
}

// boxSince returns nil unless the samples reach back to an instant.
func boxSince(samples []sample, since link.Time) *box {
	if len(samples) == 0 || samples[0].at > since {
		return nil
	}
	return new(boxOf(samples))
}

func (b box) width(axis int) float64 { return b.high[axis] - b.low[axis] }

// heading is one way along one axis. Movement is judged along its main axis, so that a bob on another is not taken for it.
type heading struct {
	axis int
	sign float64
}

func (h heading) of(v Vector) float64 { return float64(h.sign * v.axes()[h.axis]) }

// edge returns the box's furthest point along a heading.
func (h heading) edge(b box) float64 { return max(h.sign*b.low[h.axis], h.sign*b.high[h.axis]) }

// departure is how a body left its resting place after a press.
type departure struct {
	rest box
	heading
	// reach is the furthest that it went in any restTime. It is the scale by which rest and movement are told apart.
	reach float64
	// first is the first position away from the resting place.
	first sample
}

// A body rests if it strays by at most these shares of its reach: along its heading, and across it.
const strayAlong, strayAcross = 1.0 / 15, 1.0 / 4

type restfulness int

const (
	restless restfulness = iota // it was not at rest at the press, or not seen
	stayed
	departed
)

func (c course) departure() (departure, restfulness) {
	if len(c.before) == 0 {
		return departure{}, restless
	}
	d := departure{rest: boxOf(c.before), reach: c.reach()}
	if max(d.rest.width(0), d.rest.width(1), d.rest.width(2)) > d.reach*strayAcross {
		return d, restless
	}
	var found bool
	d.heading, found = c.heading(d.rest, d.reach/8)
	if !found {
		return d, stayed
	}
	if d.rest.width(d.axis) > d.reach*strayAlong {
		return d, restless
	}
	d.rest = c.restingPlace()
	for _, s := range c.after {
		if d.of(s.Vector) > d.edge(d.rest)+d.noise(d.rest) {
			d.first = s
			break
		}
	}
	return d, departed
}

// restingPlace leaves out the last steps of an earlier move, which would pass for straying and so delay the start.
func (c course) restingPlace() box {
	if late := boxOf(c.before[len(c.before)/2:]); late.low == late.high {
		return late
	}
	return boxOf(c.before)
}

// noise returns how far beyond a box a resting body may still stray: its range again, or a rounding.
func (d departure) noise(b box) float64 { return max(b.width(d.axis), d.reach/1000) }

func (c course) reach() (reach float64) {
	from, next := c.before[len(c.before)-1], 0
	for _, s := range c.after {
		for ; s.at.Sub(c.after[next].at) >= restTime; next++ {
			from = c.after[next]
		}
		for _, moved := range s.minus(from.Vector).axes() {
			reach = max(reach, math.Abs(moved))
		}
	}
	return reach
}

// heading returns the way in which the body first gets more than a margin out of a box.
func (c course) heading(rest box, margin float64) (h heading, found bool) {
	for _, s := range c.after {
		for axis := range 3 {
			for _, way := range [...]heading{{axis, 1}, {axis, -1}} {
				if out := way.of(s.Vector) - way.edge(rest); out > margin {
					h, margin, found = way, out, true
				}
			}
		}
		if found {
			break
		}
	}
	return h, found
}

// restsAlike reports whether a box is the resting place of a departure, as nearly as rounding on the wire allows.
func (d departure) restsAlike(b box) bool {
	for axis := range 3 {
		if math.Abs(b.low[axis]-d.rest.low[axis]) > d.reach*strayAcross {
			return false
		}
	}
	return b.width(d.axis) <= d.reach*strayAlong
}

// stoodIn reports whether a box, which may be nil, is too small to hold any movement.
func (d departure) stoodIn(b *box) bool {
	for axis := 0; b != nil && axis < 3; axis++ {
		if b.width(axis) > max(2*d.rest.width(axis), d.reach/1000) {
			return false
		}
	}
	return b != nil
}

// shows returns the first frame of another's screen that draws the body as far from its resting place as the
// authority's first movement took it. A screen that was still behind must first have come back from that far.
func (c course) shows(d departure) (link.Time, restfulness) {
	edge := d.edge(d.rest)
	distance := float64((d.of(d.first.Vector) - edge) * 0.99) // less a little for rounding
	arrived := len(c.after) == 0
	if len(c.before) > 0 {
		if rest := c.restingPlace(); d.restsAlike(rest) {
			edge, distance, arrived = d.edge(rest), max(distance, d.noise(rest)), true
		}
	}
	for _, s := range c.after {
		far := d.of(s.Vector) >= edge+distance
		if far && arrived {
			return s.at, departed
		}
		arrived = arrived || !far
	}
	if arrived {
		return 0, stayed
	}
	return 0, restless
}
