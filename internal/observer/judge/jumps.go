package judge

import (
	"time"

	"github.com/netlab/netlab/internal/scenario/metric"
)

// judgeJumps compares how far a frame moved each other player with how far they ran in
// a frame's time, at the moment that the frame stands for.
func (j *Judge) judgeJumps(viewer int, f *waitingFrame) {
	s := &j.screens[viewer]
	before := s.judgedAt
	s.judgedAt = f.at
	if before == 0 || !j.covers(f.clock) {
		for i := range f.drawn {
			last := &s.follows[f.drawn[i].player]
			last.judged, last.judgedAt = f.drawn[i].Point, f.at
		}
		return
	}
	ticks := float64(f.at.Sub(before)) * float64(j.TickRate) / float64(time.Second)
	from, fromShare := j.truth.evenAt(f.clock - ticks)
	to, toShare := j.truth.evenAt(f.clock)
	follows, jumps, n := s.follows, j.samples, 0
	from, to = from[:len(follows)], to[:len(follows)]
	s.follows[viewer].judgedAt = 0 // their own avatar has no jumps
	for i := range f.drawn {
		drawn := &f.drawn[i]
		player := drawn.player
		last := &follows[player]
		if last.judgedAt == before && drawn.sameBody(&last.judged) {
			ran := to[player].after(toShare).minus(from[player].after(fromShare))
			jumps[n] = drawn.minus(last.judged.Vector).minus(ran).milliunits()
			n++
		}
		last.judged = drawn.Point
		last.judgedAt = f.at
	}
	j.Recorder.RecordAll(metric.RemoteJump, viewer, f.at, jumps[:n])
}

// covers reports whether the even paths hold a moment, and the second before it.
func (j *Judge) covers(moment float64) bool {
	return moment <= float64(j.truth.tick) && int(j.truth.tick-Tick(moment))+j.TickRate < j.truth.memory
}

// evenAt returns the even steps of the tick that holds a moment, and the share of the way through it. No moment is before the start.
func (t *truth) evenAt(moment float64) (steps []evenStep, share float64) {
	if moment < 0 {
		moment = 0
	}
	tick := Tick(moment)
	return t.even(tick), moment - float64(tick)
}
