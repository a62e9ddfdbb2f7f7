package judge

import (
	"slices"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// Comparison sets where a frame drew a player beside what they really did.
type Comparison struct {
	Player int
	Drawn  Point
	// True is where the newest input that they had sampled takes them. Its Life is 0 if that is unknown.
	True Point
	// If Paced, Ran is how far they ran in the time since the last frame, at the moment that this one stands for.
	Ran   Vector
	Paced bool
}

// Compare records the errors and jumps of a measured frame. A screen's frames come in order.
func (j *Judge) Compare(viewer int, at link.Time, all []Comparison) {
	j.judgeErrors(viewer, at, all)
	j.judgeJumps(viewer, at, all)
}

func (j *Judge) judgeErrors(viewer int, at link.Time, all []Comparison) {
	r := j.Recorder
	for i := 0; j.Judged != nil && i < len(all); i++ {
		if c := &all[i]; c.Drawn.sameBody(&c.True) {
			j.Judged(viewer, at, c.Player, c.True.Vector)
		}
	}
	// This loop makes no calls, which would cost it its registers.
	remote, n, own := j.samples, 0, int64(-1)
	for i := range all {
		c := &all[i]
		if !c.Drawn.sameBody(&c.True) {
			continue
		}
		if distance := c.Drawn.Minus(c.True.Vector).milliunits(); c.Player == viewer {
			own = distance
		} else {
			remote[n] = distance
			n++
		}
	}
	if own >= 0 {
		r.Record(metric.OwnError, viewer, at, own)
		r.Timelines[metric.OwnError][r.Bucket(at)].Note(own)
		r.Suffered(tally.OwnError, viewer, at, at, own)
	}
	r.RecordAll(metric.RemoteError, viewer, at, remote[:n])
	if r.Worst != nil && n > 0 {
		r.Suffered(tally.RemoteError, viewer, at, at, slices.Max(remote[:n]))
	}
}

// judgeJumps compares how far a frame moved each other player with how far they ran.
func (j *Judge) judgeJumps(viewer int, at link.Time, all []Comparison) {
	s := &j.screens[viewer]
	before, follows, jumps, n := s.comparedAt, s.follows, j.samples, 0
	for i := range all {
		c := &all[i]
		last := &follows[c.Player]
		if c.Paced && c.Player != viewer && last.comparedAt == before && c.Drawn.sameBody(&last.compared) {
			jumps[n] = c.Drawn.Minus(last.compared.Vector).Minus(c.Ran).milliunits()
			n++
		}
		last.compared, last.comparedAt = c.Drawn, at
	}
	s.comparedAt = at
	j.Recorder.RecordAll(metric.RemoteJump, viewer, at, jumps[:n])
}
