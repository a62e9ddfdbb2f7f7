package population

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/netlab/netlab/internal/base/spell"
)

// pool is the sessions up to some round trip, whose weights are running sums.
type pool []session

func (p pool) weight() float64 {
	if len(p) == 0 {
		return 0
	}
	return p[len(p)-1].weight
}

func (p pool) upTo(millis float64) pool {
	return p[:sort.Search(len(p), func(i int) bool { return p[i].rtt > float32(millis) })]
}

// groupsWithin returns the percentage of each group's weight that is in the first part of the pool.
func (p pool) groupsWithin(first pool, groups int) []float64 {
	if groups == 0 {
		return nil
	}
	within, whole, before := make([]float64, groups), make([]float64, groups), 0.0
	for i, s := range p {
		whole[s.group] += s.weight - before
		if i < len(first) {
			within[s.group] = whole[s.group]
		}
		before = s.weight
	}
	for group, weight := range whole {
		if weight > 0 { // a running sum can swallow a tiny weight
			within[group] = percent(within[group] / weight)
		}
	}
	return within
}

// at returns the session that lies a share of the way through the pool's weight.
func (p pool) at(share float64) session {
	return p[sort.Search(len(p)-1, func(i int) bool { return p[i].weight > share*p.weight() })]
}

// A lineup is one match to play.
type lineup struct {
	seed    uint64
	players []session
}

func (l lineup) roundTrips() string {
	var millis []string
	for _, player := range l.players {
		millis = append(millis, fmt.Sprint(player.rtt))
	}
	return spell.Some(millis)
}

// draw deals a round of matches. Each seat gets one session from each equal slice of the weight, in an order
// of its own (a Latin hypercube). So who meets whom is random, and a round is never short of slow links by chance.
func (p pool) draw(random *rand.Rand, matches, players int) []lineup {
	round := make([]lineup, matches)
	for i := range round {
		round[i].seed = random.Uint64()
	}
	for range players {
		for i, slice := range random.Perm(matches) {
			round[i].players = append(round[i].players, p.at((float64(slice)+float64(random.Float64()))/float64(matches)))
		}
	}
	return round
}

// lineups yields so many matches among the n-th pool. The first pool has everybody, and the rest rise by their limits.
// A match of the next wider pool in which all are under this one's limit is as good a draw as any, so those come first.
func lineups(pools []pool, n int, seed uint64, players, most int) iter.Seq[lineup] {
	return func(yield func(lineup) bool) {
		left := most
		if n > 0 {
			for l := range lineups(pools, (n+1)%len(pools), seed, players, most) {
				if !pools[n].admits(l) {
					continue
				}
				if left--; !yield(l) {
					return
				}
			}
		}
		for random := rand.New(rand.NewPCG(seed, uint64(n))); left > 0; {
			for _, l := range pools[n].draw(random, min(roundSize, left), players) {
				if left--; !yield(l) {
					return
				}
			}
		}
	}
}

func (p pool) admits(l lineup) bool {
	return !slices.ContainsFunc(l.players, func(s session) bool { return s.rtt > p[len(p)-1].rtt })
}

// usualLimits returns round limits that let in about a quarter, a half, three quarters, 90% and 97% of the players.
func (p pool) usualLimits() (limits []float64) {
	for _, share := range []float64{0.25, 0.5, 0.75, 0.9, 0.97} {
		limits = append(limits, 10*math.Ceil(float64(p.at(share).rtt)/10))
	}
	return slices.DeleteFunc(slices.Compact(limits), func(limit float64) bool { return len(p.upTo(limit)) == len(p) })
}

// linkOf returns a session as a scenario's link keys.
func (s *Sessions) linkOf(one session) map[string]string {
	keys := map[string]string{"link.rtt": fmt.Sprintf("%.3fms", one.rtt)}
	if s.jitter.factor > 0 {
		keys["link.jitter"] = fmt.Sprintf("%.3fms", float64(one.jitter)*s.jitter.factor)
		keys["link.jitter_shape"] = string(s.jitter.shape)
	}
	if s.hasLoss {
		loss := float64(one.loss)
		if !s.lossOneWay { // a round trip must get through twice
			loss = 1 - math.Sqrt(1-loss)
		}
		keys["link.loss"] = fmt.Sprintf("%.4f%%", 100*loss)
	}
	return keys
}
