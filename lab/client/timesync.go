package client

import (
	"time"

	"github.com/netlab/netlab/lab/internal/node"
)

// timeSync gives up ticks when this peer's game runs ahead of another's. The one
// that is ahead waits or guesses more than its share, since inputs always reach it late.
//
// Games are compared by their start: the instant, on this machine's clock, from
// which they would have got this far without losing a tick. A later start is behind.
type timeSync struct {
	tickSpan   time.Duration
	remotes    []remoteGame // by player; this peer's own stays empty
	sinceYield int
}

type remoteGame struct {
	start node.Average
	// noise is how much the round trip varies, and so how far start may be off.
	noise time.Duration
	// advantage is what that peer last reported as its own.
	advantage time.Duration
}

const (
	ticksPerYield = 5  // spread out, so that the game slows and does not freeze
	startMemory   = 32 // samples, when the noise is a tick or more
)

// heard takes another peer's start and advantage, as one packet shows them.
func (s *timeSync) heard(player int, start, advantage, noise time.Duration) {
	r := &s.remotes[player]
	// A mean trails a drifting clock, so it is no longer than the noise calls for.
	r.start.Add(start, 1+int(startMemory*min(noise, s.tickSpan)/s.tickSpan))
	r.advantage, r.noise = advantage, noise
}

// advantage returns how far a game with a start is ahead of the mean of all, itself included.
func (s *timeSync) advantage(start time.Duration) time.Duration {
	var total time.Duration
	for i := range s.remotes {
		if r := &s.remotes[i]; r.start.Samples > 0 {
			total += r.start.Mean - start
		}
	}
	return total / time.Duration(len(s.remotes))
}

// shouldYield is called once for each due tick, and reports whether to give it up.
func (s *timeSync) shouldYield(start time.Duration) bool {
	s.sinceYield++
	if s.sinceYield < ticksPerYield {
		return false
	}
	// Whole ticks can always bring n games within (n-1)/n of a tick. Asking for less would never end.
	allowed := s.tickSpan - s.tickSpan/time.Duration(2*len(s.remotes))
	own := s.advantage(start)
	for i := range s.remotes {
		r := &s.remotes[i]
		// Lopsided links can make every peer seem ahead of some other. Advantages put them all in one order.
		lead := min(r.start.Mean-start, own-r.advantage)
		if r.start.Samples > 0 && lead > allowed+r.noise {
			s.sinceYield = 0
			return true
		}
	}
	return false
}
