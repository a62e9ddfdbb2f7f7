package align

import (
	"math"
	"slices"

	"github.com/netlab/netlab/internal/observer/judge"
)

// picture is a frame that drew a player somewhere new.
type picture struct {
	reel
	// frame is its index among the screen's frames.
	frame int
	at    float64
	judge.Vector
	// velocity is that since the frame before, which came so long ago.
	velocity judge.Vector
	elapsed  float64
	// weight is the time for which it stands.
	weight float64
	// moved is whether the frame before drew them elsewhere.
	moved bool
}

// match is where on a curve a picture lies.
type match struct {
	moment float64
	// ages bounds the ages that fit nearly as well.
	ages span
	// miss is the distance to the curve, in seconds of travel.
	miss float64
	// outside is a moment of which the logs say nothing.
	outside bool
}

const (
	// Ages are looked for from newest to oldest, in seconds. A predicted player is ahead of the authority.
	newest, oldest = -0.75, 4.0
	// Of two ages that fit alike, as they do when a bot repeats itself, one past unlikelyAge loses.
	unlikelyAge = 1.0

	// A picture costs its weight times its miss, kept between closeMiss and worstMiss.
	closeMiss, worstMiss = 0.002, 0.1
	// A change of age costs as much as a miss of that size which lasts for stiffness, and at most that of longestChange.
	stiffness, longestChange = 0.03, 0.5
	// costScale makes those costs whole numbers.
	costScale = 1e8

	// The search keeps within nearGrains of the ages in question. Past lostMiss it widens with the miss,
	// up to lostReach, and once that has lasted for lostFor it covers all ages.
	nearGrains                   = 4
	lostMiss, lostReach, lostFor = 0.012, 0.4, 0.3
)

// matching is how some pictures lie on a curve.
type matching struct {
	matches []match
	// misfit is the mean miss, in which changes of age count too.
	misfit float64
}

// matchInStyle aligns pictures with a path as a style draws it.
func (l *lattice) matchInStyle(pictures []picture, h *path, s style, ages span) matching {
	t := h.trackOf(s)
	return l.matchPictures(s.bare(pictures), t, t.shaped(s.shape), h.speed, ages)
}

// matchPictures aligns pictures with a curve of a track. ages bounds the age just before them.
func (l *lattice) matchPictures(pictures []picture, t *track, c curve, speed float64, ages span) matching {
	low, high := grainOf(newest), grainOf(oldest)
	if ages != anyTime {
		ages.from, ages.to = min(max(ages.from, newest), oldest), max(min(ages.to, oldest), newest)
	}
	if ages.from > ages.to || ages == anyTime {
		ages = span{newest, unlikelyAge}
	}
	l.reset(stiffness*grain*costScale, stiffness*longestChange*costScale, grainOf(ages.from), grainOf(ages.to)+1, func(int) int32 { return 0 })
	var costs []int32
	var lost float64
	for n := range pictures {
		p := &pictures[n]
		now, near := grainOf(p.at)-t.first, l.contenders
		grow := nearGrains + int(p.weight/grain) // a moment that stands still ages with the clock
		from, to := near.low-grow, near.high+grow
		miss := p.missAt(c, now-near.best, speed)
		if miss > lostMiss {
			miss = p.missAt(c, nearestIndex(p.Vector, c, now-near.best, grow), speed)
		}
		if lost += p.weight; miss <= lostMiss {
			lost = 0
		} else if reach := grainOf(min(3*miss, lostReach)); lost < lostFor || miss < doubtfulMiss {
			from, to = min(from, near.best-reach), max(to, near.best+reach)
		} else {
			from, to = low, high
		}
		from, to = max(from, low), min(to, high)
		costs = p.costs(costs, c, now-from, now-to, speed)
		l.add(from, costs)
	}
	m := matching{matches: make([]match, 0, len(pictures)), misfit: float64(l.total) / costScale / weightOf(pictures)}
	// An age that the cheapest way could take for little more is in the bracket. A distant one is another
	// way altogether, which may have lost by chance, the more so if the fit is poor.
	chance := int32((float64(0.02*stiffness) + float64(0.1*m.misfit)) * costScale)
	margin := func(grains int) int32 {
		if grains > grainOf(worstMiss) {
			return chance + l.change(grains)/2
		}
		return l.perGrain + l.change(grains)/2
	}
	for i, choice := range l.solve(margin) {
		p := &pictures[i]
		found := p.project(t, c, grainOf(p.at)-t.first-choice.best, speed)
		age := p.at - found.moment
		found.ages = span{age - float64(float64(choice.best-choice.low)*grain), age + float64(float64(choice.high-choice.best)*grain)}
		m.matches = append(m.matches, found)
	}
	return m
}

// missAt returns the picture's distance from a curve at an index, in seconds of travel. Outside the curve it is 0.
func (p *picture) missAt(c curve, index int, speed float64) float64 {
	if index < 0 || index >= len(c) {
		return 0
	}
	return distance(c[index], p.Vector) / speed
}

// nearestIndex returns the index at which a curve is nearest to a place, around one. Outside the curve it is that one.
func nearestIndex(place judge.Vector, c curve, index, around int) int {
	if index < 0 || index >= len(c) {
		return index
	}
	least, nearest := math.Inf(1), index
	for i := max(0, index-around); i < min(len(c), index+around+1); i++ {
		if off := c[i].Minus(place); off.Dot(off) < least {
			least, nearest = off.Dot(off), i
		}
	}
	return nearest
}

// costs returns the picture's cost at each index of a curve, from first down to last. Those outside the curve tie with
// the best. It writes over [room].
func (p *picture) costs(room []int32, c curve, first, last int, speed float64) []int32 {
	const longestStay = 50
	costs := slices.Grow(room[:0], first-last+1)[:first-last+1]
	from, to := max(last, 0), min(first+1, len(c))
	if from >= to {
		clear(costs)
		return costs
	}
	perUnit, most := p.weight*costScale/speed, float64(p.weight*costScale*worstMiss)
	free := float64(p.weight * costScale * closeMiss)
	place, dearest := p.Vector, int32(most-free)
	perStay := int32(0)
	if p.moved {
		perStay = int32(free / 4)
	}
	stayed := 0 // the grains for which the curve has been where it is
	for stayed < min(from, longestStay) && c[from-stayed-1] == c[from] {
		stayed++
	}
	for i := from; i < to; i++ {
		cost := dearest
		if miss := float64(distance(c[i], place) * perUnit); miss < most {
			cost = max(0, int32(miss-free))
		}
		// A picture that has just arrived somewhere shows the start of the stay there, and hardly its end.
		if stayed > 0 && perStay > 0 {
			cost += perStay * min(int32(stayed), longestStay, (int32(most)-cost+perStay-1)/perStay)
		}
		costs[first-i] = cost
		stayed++
		if i+1 == len(c) || c[i+1] != c[i] {
			stayed = 0
		}
	}
	if to-from < len(costs) {
		best := slices.Min(costs[first+1-to:][:to-from])
		for i := range costs {
			if first-i < from || first-i >= to {
				costs[i] = best
			}
		}
	}
	return costs
}

// project finds the moment nearest to the picture, within a grain of an index.
func (p *picture) project(t *track, c curve, index int, speed float64) match {
	m := match{moment: t.timeOf(index), outside: index < 0 || index >= len(c)}
	if m.outside {
		return m
	}
	least := distance(c[index], p.Vector)
	for _, side := range [...]int{-1, 1} {
		if other := index + side; other >= 0 && other < len(c) && c[other] != c[index] {
			along := c[other].Minus(c[index])
			share := max(0, min(1, p.Minus(c[index]).Dot(along)/along.Dot(along)))
			if miss := distance(between(c[index], c[other], share), p.Vector); miss < least {
				least, m.moment = miss, t.timeOf(index)+float64(float64(side)*share*grain)
			}
		}
	}
	m.miss = least / speed
	return m
}
