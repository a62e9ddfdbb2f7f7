package explain

import (
	"fmt"
	"sort"
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// serverPace follows the time that an authoritative server loses to long ticks and hitches.
type serverPace struct {
	// tickedAt is when its newest tick started, and behind all the time that it had lost by then.
	tickedAt link.Time
	behind   time.Duration
	// late has the newest lateTicksKept ticks that started late.
	late ring.Queue[lateTick]
	// lost has the time lost in each bucket of the timeline. It is nil if there is none.
	lost []time.Duration
}

// lateTick was due at From, and started at To.
type lateTick struct {
	plan.Period
	tick         game.Tick
	behindBefore time.Duration
}

const lateTicksKept = 1 << 14

// serverTicked takes the start of one of the server's ticks.
func (e *Explainer) serverTicked(tick game.Tick) {
	s, now := &e.server, e.now()
	s.tickedAt = now
	due := link.Time(node.TimeOf(int64(tick), e.World.TickRate)).Add(s.behind)
	if now <= due {
		return
	}
	if s.late.Len() == lateTicksKept {
		s.late.Pop()
	}
	*s.late.Push() = lateTick{plan.Period{From: due, To: now}, tick, s.behind}
	s.behind += now.Sub(due)
	from, to := max(due, e.Recorder.From), min(now, e.Recorder.To)
	e.countLost(from, to)
	for player := range e.players {
		if from < to && e.Recorder.Present(player) {
			e.Recorder.Suffered(tally.ServerLate, player, from, to, now.Sub(due).Microseconds())
		}
	}
}

func (e *Explainer) countLost(from, to link.Time) {
	if e.server.lost == nil {
		e.server.lost = make([]time.Duration, e.Recorder.Buckets())
	}
	for from < to {
		bucket := e.Recorder.Bucket(from)
		end := min(to, e.Recorder.BucketEnd(bucket))
		e.server.lost[bucket] += end.Sub(from)
		from = end
	}
}

// ServerBehind returns the time that the server had lost when it started a tick.
func (e *Explainer) ServerBehind(tick game.Tick) time.Duration {
	late := &e.server.late
	if late.Len() == 0 || late.Back().tick <= tick {
		return e.server.behind
	}
	return late.At(sort.Search(late.Len(), func(i int) bool { return late.At(i).tick > tick })).behindBefore
}

// finishSpeed puts a player's game speed on the timeline, and holds it to the server's.
func (e *Explainer) finishSpeed(p *player) {
	var beyondServer int64
	for bucket, ticks := range p.ticks {
		if ticks.whole == 0 {
			continue
		}
		ran := int64(ticks.part) * tally.TimelineScale
		if lost := e.server.lost; lost != nil && lost[bucket] > 0 {
			// A client ticks on by itself, but its world moves no faster than the server's.
			length := e.Recorder.Duration() / time.Duration(len(lost))
			served := int64(ticks.whole) * (max(0, length-lost[bucket]) * tally.TimelineScale / length).Nanoseconds()
			beyondServer += max(0, ran-served)
			ran = min(ran, served)
		}
		e.Recorder.Timelines[metric.GameSpeed][bucket].Note(ran / int64(ticks.whole))
	}
	p.stats[metric.GameSpeed].Sum -= (beyondServer + tally.TimelineScale/2) / tally.TimelineScale
}

// whyServerLate returns the time that the server has lost since an instant, and what cost it most of that.
func (e *Explainer) whyServerLate(since link.Time) (lost time.Duration, why string) {
	var worst plan.Period
	for i := e.server.late.Len() - 1; i >= 0 && e.server.late.At(i).To > since; i-- {
		late := e.server.late.At(i).Period
		lost += late.To.Sub(max(since, late.From))
		if late.To-late.From > worst.To-worst.From {
			worst = late
		}
	}
	if lost == 0 {
		return 0, ""
	}
	for _, hitch := range e.Plan.ServerHitches() {
		if hitch.To == worst.To {
			return lost, fmt.Sprintf("the server froze for %s from %s", tally.Millis(hitch.To.Sub(hitch.From)), e.Recorder.When(hitch.From))
		}
	}
	took := worst.To.Sub(worst.From) + e.World.Span
	return lost, fmt.Sprintf("the server fell behind: a tick took %s, and one is due every %s", tally.Millis(took), tally.Millis(e.World.Span))
}
