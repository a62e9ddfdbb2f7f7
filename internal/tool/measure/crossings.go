package measure

import (
	"slices"

	"github.com/netlab/netlab/internal/observer/telemetry"
)

// maxCrossings bounds a record of crossings. When it is full, its stride doubles and half of them go.
const maxCrossings = 4096

// crossings records when one player's input numbers passed each multiple of a stride, in one log. Strides are powers
// of two, so any two logs keep some of the same inputs, whatever their lengths and clocks. The zero value works.
type crossings struct {
	list []crossing
	// strideBits is the stride's logarithm.
	strideBits int

	started     bool
	first, last telemetry.Count
	lastAt      float64
}

// crossing is two successive lines, with their input numbers and their times.
type crossing struct {
	from, to      telemetry.Count
	before, after float64
}

// multiple returns the highest multiple of a stride that the second line has reached, and whether the first had not.
func (c crossing) multiple(strideBits int) (n telemetry.Count, crossed bool) {
	n = c.to >> strideBits << strideBits
	return n, n > c.from
}

func (c *crossings) add(n telemetry.Count, at float64) {
	// A number that falls most of the way back is a new connection's. A lesser fall is an input that was overtaken.
	if !c.started || n < c.first+(c.last-c.first)/2 {
		*c = crossings{started: true, first: n, last: n}
	}
	next := crossing{from: c.last, to: n, before: c.lastAt, after: at}
	c.last, c.lastAt = max(c.last, n), at
	if _, crossed := next.multiple(c.strideBits); crossed {
		c.list = append(c.list, next)
	}
	for len(c.list) >= maxCrossings {
		c.strideBits++
		c.list = slices.DeleteFunc(c.list, func(old crossing) bool {
			_, crossed := old.multiple(c.strideBits)
			return !crossed
		})
	}
}

// trip is one input's way from a client to the authority.
type trip struct {
	// ran is on the authority's clock. The client sampled the input after notYet and no later than sampled, on its own.
	ran, notYet, sampled float64
}

// trips joins a client's record with the authority's record of the same player. The second may be nil.
func trips(client, authority *crossings) (all []trip) {
	if authority == nil {
		return nil
	}
	strideBits, sampled := max(client.strideBits, authority.strideBits), client.list
	for _, ran := range authority.list {
		n, crossed := ran.multiple(strideBits)
		for len(sampled) > 0 && sampled[0].to < n {
			sampled = sampled[1:]
		}
		if crossed && len(sampled) > 0 && sampled[0].from < n {
			all = append(all, trip{ran: ran.after, notYet: sampled[0].before, sampled: sampled[0].after})
		}
	}
	return all
}

// ranEarly reports whether the authority ran inputs before the client had them, which no link can do.
//
// A server that hangs, and stamps its ticks with the times at which they were due, runs a few inputs early on one
// clock too. So it must be many of them, for some seconds on end.
func ranEarly(trips []trip) bool {
	const stretchTrips, stretchSeconds, stretchesOnEnd = 20, 1.0, 3
	var from, early, stretches int
	for i, t := range trips {
		if t.ran < t.notYet-finest {
			early++
		}
		count := i + 1 - from
		if count < stretchTrips || t.ran-trips[from].ran < stretchSeconds {
			continue
		}
		stretches++
		if early < count/4 {
			stretches = 0
		}
		if stretches == stretchesOnEnd {
			return true
		}
		from, early = i+1, 0
	}
	return false
}
