package web

import (
	"math"
	"time"

	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/link"
)

// The charts show the last chartSlots slots that are complete.
const (
	slotSpan   = 200 * time.Millisecond
	chartSlots = 75
	// A screen's headline figures are over the last recentSlots, and its speed over the last second.
	recentSlots = 15
	secondSlots = int(time.Second / slotSpan)
)

// A gauge sums samples by the slot of time in which they were taken. They may come late.
type gauge [chartSlots + 2]slot

type slot struct {
	number int
	sum    float64
	n      int
}

func slotOf(at time.Duration) int { return int(at / slotSpan) }

func (g *gauge) add(at time.Duration, value float64) {
	number := slotOf(at)
	s := &g[number%len(g)]
	if s.number < number {
		*s = slot{number: number}
	}
	if s.number == number {
		s.sum, s.n = s.sum+value, s.n+1
	}
}

// A summary makes a figure of some slots before end, or nil if they hold none.
type summary func(end, slots int) *float64

func (g *gauge) total(end, slots int) (sum float64, n int) {
	for number := max(0, end-slots); number < end; number++ {
		if s := &g[number%len(g)]; s.number == number {
			sum, n = sum+s.sum, n+s.n
		}
	}
	return sum, n
}

func (g *gauge) mean(end, slots int) *float64 {
	sum, n := g.total(end, slots)
	if n == 0 {
		return nil
	}
	return new(hundredths(sum / float64(n)))
}

func (g *gauge) perSecond(end, slots int) *float64 {
	if end <= 0 {
		return nil
	}
	sum, _ := g.total(end, slots)
	return new(hundredths(sum / (time.Duration(min(end, slots)) * slotSpan).Seconds()))
}

func hundredths(n float64) float64 { return math.Round(n*100) / 100 }

// meter measures one player in one match.
type meter struct {
	you int

	ownError, remoteError, objectError, inputDelay gauge
	// kilobits counts both directions, and ticks those that the authority has run.
	kilobits, ticks gauge
	// flights sums the seconds that packets have spent on their way.
	flights gauge
	// rollbacks has a sample for each, and hits one for each judged shot: 100 if it was confirmed, or else 0.
	rollbacks, hits             gauge
	confirmedShots, judgedShots int64
	// pending has the counts of inputs held for replay.
	pending gauge
}

func (m *meter) watch(id metric.ID, player int, at link.Time, sample int64) {
	if player != m.you {
		return
	}
	value := float64(sample) * metric.All[id].Scale
	switch id {
	case metric.OwnError:
		m.ownError.add(time.Duration(at), value)
	case metric.RemoteError:
		m.remoteError.add(time.Duration(at), value)
	case metric.ObjectError:
		m.objectError.add(time.Duration(at), value)
	case metric.InputDelay:
		m.inputDelay.add(time.Duration(at), value)
	case metric.RollbackDepth:
		m.rollbacks.add(time.Duration(at), 1)
	case metric.PendingInputs:
		m.pending.add(time.Duration(at), value)
	}
}

// countFlights takes every packet that was on its way in one frame's span.
// A count at the frame's instant would miss those that are sent and arrive between two frames.
func (m *meter) countFlights(packets []tap.Packet, from, to time.Duration) {
	for _, p := range packets {
		flown := min(p.Fate.Arrival, link.Time(to)).Sub(max(p.At, link.Time(from)))
		if p.Fate.Drop == link.NotDropped && flown > 0 {
			m.flights.add(from, flown.Seconds())
		}
	}
}

// countShots takes the totals since the match began.
func (m *meter) countShots(now time.Duration, confirmed, judged int64) {
	for ; m.judgedShots < judged; m.judgedShots++ {
		percent := 0.0
		if m.confirmedShots < confirmed {
			m.confirmedShots++
			percent = 100
		}
		m.hits.add(now, percent)
	}
}
