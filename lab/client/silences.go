package client

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
)

// silences times out the other peers. A peer that hears nobody has most likely lost its own link, and must not have
// the others drop each other. So each one's silence is timed by a clock that stops while all are interrupted.
type silences struct {
	anyone node.Connection
	each   []node.Connection
	// heardAt is the newest arrival from anyone, and stopped is how long the clock had stood still by then.
	heardAt node.Time
	stopped time.Duration
}

func newSilences(players int, timeout time.Duration) silences {
	s := silences{anyone: node.Connection{Timeout: timeout}, each: make([]node.Connection, players)}
	for i := range s.each {
		s.each[i].Timeout = timeout
	}
	return s
}

func (s *silences) clock(now node.Time) node.Time {
	return min(now, s.heardAt+node.Time(s.anyone.Timeout/2)) - node.Time(s.stopped)
}

func (s *silences) heard(player int, at node.Time) {
	at = max(at, s.heardAt)
	clock := s.clock(at)
	s.heardAt, s.stopped = at, at.Sub(clock)
	s.anyone.Heard(at)
	s.each[player].Heard(clock)
}

// lost reports, once, that a player has timed out, and lostAll that nobody at all was heard for the timeout.
func (s *silences) lost(player int, now node.Time) bool { return s.each[player].Expired(s.clock(now)) }

func (s *silences) lostAll(now node.Time) bool { return s.anyone.Expired(now) }
