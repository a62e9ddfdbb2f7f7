package client

import (
	"math"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
)

// timeSync gives up ticks when this peer's game runs ahead of another's. The one
// that is ahead waits or guesses more than its share, since inputs always reach it late.
//
// Games are compared by their start: the instant, on this machine's clock, from
// which they would have got this far without losing a tick. A later start is behind.
type timeSync struct {
	tickSpan, frameSpan time.Duration
	pacer               pacer         // every peer has the same
	merge               time.Duration // the longest wait at a turn server
	// guesses is whether ticks run before their inputs are here. If so, the aim is that all peers guess equally far ahead.
	guesses    bool
	remotes    []remoteGame  // by player
	known      []*remoteGame // those heard from
	dropped    int
	sinceYield int
	// inTurns is how far the longest lead at each tick exceeds the longest mean lead. A tick guesses
	// from whichever peer is furthest behind just then, and peers with long frames take turns at that.
	inTurns node.Average
}

// report is what one packet shows of another peer's game.
type report struct {
	start time.Duration
	// fresh is when the packet would have come, had it left just as its tick fell due.
	fresh time.Duration
	// advantage is that peer's own, and noise how much the round trip to it varies.
	advantage, noise time.Duration
}

type remoteGame struct {
	newest report
	start  node.Average
	// stale is how old that peer's newest packet is, counted from fresh, when a tick falls due here.
	// Packets leave only on frames, so it can differ between two games that have the same start.
	stale node.Average
}

const (
	ticksPerYield = 5  // spread out, so that the game slows and does not freeze
	startMemory   = 32 // samples, when the noise is a tick or more
	staleMemory   = 2 * time.Second
	longestFrame  = 50 * time.Millisecond // a longer silence is an outage, which yielding does not mend
	noLead        = time.Duration(math.MinInt64)
)

func (r *remoteGame) lead(start time.Duration) time.Duration {
	return r.start.Mean - start + r.stale.Mean
}

func (s *timeSync) heard(player int, newest report) {
	r := &s.remotes[player]
	if r.start.Samples == 0 {
		s.known = append(s.known, r)
	}
	r.newest = newest
	// A mean lags behind a drifting clock, so average over no more samples than the noise needs.
	r.start.Add(newest.start, 1+int(startMemory*min(newest.noise, s.tickSpan)/s.tickSpan))
}

// forget takes a player who is dropped, and whose last report would otherwise count for ever.
func (s *timeSync) forget(player int) {
	s.known = slices.DeleteFunc(s.known, func(r *remoteGame) bool { return r == &s.remotes[player] })
	s.dropped++
}

// games returns how many are still played, with this peer's.
func (s *timeSync) games() time.Duration { return time.Duration(len(s.remotes) - s.dropped) }

// ran takes the instant at which a tick that has just run fell due.
func (s *timeSync) ran(due time.Duration) {
	if !s.guesses || len(s.known) == 0 {
		return
	}
	memory := int(staleMemory / s.tickSpan)
	oldest := s.tickSpan + s.pacer.longestHold(s.frameSpan) + s.merge + longestFrame
	longestNow, longestMean := noLead, noLead
	for _, r := range s.known {
		stale := min(due-r.newest.fresh, oldest)
		r.stale.Add(stale, memory)
		longestNow, longestMean = max(longestNow, r.start.Mean+stale), max(longestMean, r.lead(0))
	}
	s.inTurns.Add(longestNow-longestMean, memory)
}

// advantage returns how far a game with a start is ahead of the mean of all. If it guesses, only
// the one furthest behind counts. Either way, the advantages of two peers differ by the lead.
func (s *timeSync) advantage(start time.Duration) time.Duration {
	var total, longest time.Duration
	for i, r := range s.known {
		lead := r.lead(start)
		total += lead
		if i == 0 || lead > longest {
			longest = lead
		}
	}
	if s.guesses {
		return (longest + s.inTurns.Mean) / 2
	}
	return total / s.games()
}

// shouldYield is called once for each due tick, and reports whether to give it up.
func (s *timeSync) shouldYield(start time.Duration) bool {
	s.sinceYield++
	if s.sinceYield < ticksPerYield {
		return false
	}
	// Yielding whole ticks can always bring n games within (n-1)/n of a tick. With a tighter bound, peers would yield for ever.
	allowed := s.tickSpan - s.tickSpan/(2*s.games())
	// The ticks of a long frame all run at its end, with newer inputs than lead allows for.
	batched := max(0, s.frameSpan-s.tickSpan) / 2
	// Rarer packets are staler by half the added gap, and merged ones by half a turn, at both ends alike, and that is no lead.
	var held time.Duration
	if s.guesses {
		held = (s.pacer.addedGap(s.frameSpan) + s.merge) / 2
	}
	own := s.advantage(start)
	for _, r := range s.known {
		// Both tests must say that this peer is ahead. By the lead alone, asymmetric links could make every peer yield.
		// By the advantages alone, which come a round trip late, it would yield again for what it has already given up.
		if min(own-r.newest.advantage, r.lead(start)+batched-held) > allowed+r.newest.noise {
			s.sinceYield = 0
			return true
		}
	}
	return false
}
