package judge

import (
	"math"
	"time"

	"github.com/netlab/netlab/internal/scenario/metric"
)

// judgeJumps compares how far a frame moved each other player with how far they ran in
// a frame's time, at the moment that the frame stands for.
func (j *Judge) judgeJumps(viewer int, f *waitingFrame) {
	s := &j.screens[viewer]
	covered := s.judgedAt != 0 && j.covers(f.clock)
	ticks := float64(f.at.Sub(s.judgedAt)) * float64(j.TickRate) / float64(time.Second)
	from, to := j.truth.evenAt(max(0, f.clock-ticks)), j.truth.evenAt(f.clock)
	jumps := j.samples[:0]
	for i := range f.drawn {
		drawn := &f.drawn[i]
		last := &s.follows[drawn.player]
		if covered && drawn.player != viewer && last.judgedAt == s.judgedAt && drawn.sameBody(&last.judged) {
			ran := to.of(drawn.player).minus(from.of(drawn.player))
			jumps = append(jumps, drawn.minus(last.judged.Vector).minus(ran).milliunits())
		}
		last.judged, last.judgedAt = drawn.Point, f.at
	}
	s.judgedAt = f.at
	j.Recorder.RecordAll(metric.RemoteJump, viewer, f.at, jumps)
}

// covers reports whether the even paths hold a moment, and the second before it.
func (j *Judge) covers(moment float64) bool {
	return moment <= float64(j.truth.tick) && int(j.truth.tick-Tick(moment))+j.TickRate < j.truth.memory
}

// evenPlaces is where every player is on their even path, a share of the way through a tick.
type evenPlaces struct {
	from, to []Vector
	share    float64
}

func (t *truth) evenAt(moment float64) evenPlaces {
	tick := math.Floor(moment)
	return evenPlaces{t.even(Tick(tick)), t.even(Tick(tick) + 1), moment - tick}
}

func (e *evenPlaces) of(player int) Vector {
	return e.from[player].plus(e.to[player].minus(e.from[player]).times(e.share))
}
