package population

import "sync"

// This file lets the parts of one point play each match once. A part gives the same figures whether or not it finds a match played,
// so shards and resumed runs do too.

// match is one lineup's verdicts. They may be read once ended is closed.
type match struct {
	ended    chan struct{}
	verdicts []verdicts
	doubt    string
	err      error
}

// playedMatches has those of one point that a ping limit may want, by their seeds.
type playedMatches struct {
	// widest is the pool of the highest limit, or nil if there is none.
	widest pool
	mu     sync.Mutex
	bySeed map[uint64]*match
}

// claim returns a lineup's match. If it is new, the caller must play it.
func (p *playedMatches) claim(l lineup) (m *match, isNew bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if m = p.bySeed[l.seed]; m != nil {
		return m, false
	}
	m = &match{ended: make(chan struct{})}
	if p.widest != nil && p.widest.admits(l) {
		p.bySeed[l.seed] = m
	}
	return m, true
}

// sharedMatches has the matches of the point whose parts are now starting. Parts start in order, and those that run keep theirs.
type sharedMatches struct {
	mu     sync.Mutex
	point  int
	played *playedMatches
}

func (s *sharedMatches) at(point int, pools []pool) *playedMatches {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.played == nil || s.point != point {
		s.point, s.played = point, &playedMatches{bySeed: map[uint64]*match{}}
		if len(pools) > 1 {
			s.played.widest = pools[len(pools)-1]
		}
	}
	return s.played
}
