package align

import (
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// speed follows one machine's newest tick, and on a player's machine also the tick of its truth.
type speed struct{ newest, truth tickCounter }

// tickCounter follows one count of ticks.
type tickCounter struct {
	// tick is the last that it printed, at an instant.
	tick int64
	at   link.Time
	// buckets is nil before the first. It has the ticks that ran and that were due in each stretch of the timeline, in millionths.
	buckets []metric.Stat
}

// Ticked gives the number of a machine's newest tick.
func (a *Aligner) Ticked(machine int, at link.Time, tick int64) {
	a.count(&a.speeds[machine].newest, at, tick)
}

// TickedTruth gives the number of the tick that a player's machine gives the truth of.
func (a *Aligner) TickedTruth(machine int, at link.Time, tick int64) {
	a.count(&a.speeds[machine].truth, at, tick)
}

func (a *Aligner) count(c *tickCounter, at link.Time, tick int64) {
	r := a.Recorder
	if c.buckets == nil {
		c.buckets, c.tick, c.at = make([]metric.Stat, r.Buckets()), tick, at
	}
	if at <= c.at {
		return
	}
	// The ticks are spread over the time since the last line, which may be several buckets.
	perNanosecond := float64(tick-c.tick) / float64(at-c.at)
	const finest = 10e6
	for from := max(c.at, r.From); from < min(at, r.To); from += finest {
		length := float64(min(at, r.To, from+finest) - from)
		c.buckets[r.Bucket(from)].Count(int64(max(-1e12, min(length*perNanosecond*1e6, 1e12))), int64(length*float64(a.TickRate)/1e3))
	}
	c.tick, c.at = tick, at
}

func (c *tickCounter) total() (all metric.Stat) {
	for i := range c.buckets {
		all.Count(c.buckets[i].Sum, c.buckets[i].N)
	}
	return all
}

// recordSpeeds gives each player the speed of their own machine or of the one that serves them, whichever is slower.
// A peer is served by none, so the confirmed ticks only stand in where its own are unknown.
func (a *Aligner) recordSpeeds() {
	for i, p := range a.players {
		slowest, speed := &a.speeds[i].newest, a.speeds[i].newest.total()
		others := []*tickCounter{&a.speeds[len(a.players)].newest}
		if !p.byPeer || speed.N == 0 {
			others = append(others, &a.speeds[p.authority].truth)
		}
		for _, other := range others {
			if served := other.total(); served.N > 0 && (speed.N == 0 || served.Mean() < speed.Mean()) {
				slowest, speed = other, served
			}
		}
		a.Recorder.Players[i][metric.GameSpeed].Count(max(0, speed.Sum), speed.N)
		for bucket, ticks := range slowest.buckets {
			if ticks.N > 0 {
				a.Recorder.Timelines[metric.GameSpeed][bucket].Note(int64(max(0, ticks.Mean()) * tally.TimelineScale))
			}
		}
	}
}
