package link

import (
	"math"
	"math/rand/v2"

	"github.com/netlab/netlab/internal/base/ring"
)

// This file has the mechanisms that are particular to Linux's netem.

// GilbertElliott is loss with a good and a bad state. It starts good, and may
// change state once a packet. Each field is a chance from 0 to 1.
type GilbertElliott struct {
	Enter, Leave      float64 // the bad state
	BadLoss, GoodLoss float64 // of a packet in each state
}

func (g GilbertElliott) meanLoss() float64 {
	if g.Enter == 0 {
		return g.GoodLoss
	}
	return (float64(g.Enter*g.BadLoss) + float64(g.Leave*g.GoodLoss)) / (g.Enter + g.Leave)
}

type chain struct {
	dice rand.PCG
	bad  bool
}

func (c *chain) loses(g *GilbertElliott) bool {
	change, loss := g.Enter, g.GoodLoss
	if c.bad {
		change, loss = g.Leave, g.BadLoss
	}
	c.bad = c.bad != oddsOf(change).happens(&c.dice)
	return oddsOf(loss).happens(&c.dice)
}

type reorderer struct {
	dice    rand.PCG
	delayed int // packets since the last that skipped
}

func (r *reorderer) skips(c *Config) bool {
	r.delayed++
	if r.delayed < c.ReorderGap || !oddsOf(c.Reorder).happens(&r.dice) {
		return false
	}
	r.delayed = 0
	return true
}

// backlog has the arrivals of the packets that count against Limit, earliest first.
type backlog struct{ due ring.Queue[Time] }

func (b *backlog) count(now Time) int {
	for b.due.Len() > 0 && *b.due.At(0) <= now {
		b.due.Pop()
	}
	return b.due.Len()
}

func (b *backlog) add(arrival Time) {
	b.due.Push()
	i := b.due.Len() - 1
	for ; i > 0 && *b.due.At(i - 1) > arrival; i-- {
		*b.due.At(i) = *b.due.At(i - 1)
	}
	*b.due.At(i) = arrival
}

func clipped(deviations float64) float64 { return max(-4, min(deviations, 4)) }

// netemPareto scales a draw of pareto as netem's table does.
func netemPareto(draw float64) float64 { return clipped(draw * 4 / 3) }

// paretoNormal mixes a normal draw with the pareto one of the same rank, as
// netem's table does. Converting each product keeps it from being fused.
func paretoNormal(z float64) float64 {
	// The share of normal draws above z, by its power series.
	area, term := 0.0, z
	for n := 0.0; math.Abs(term) > 1e-9; n++ {
		area += term / (n + n + 1)
		term = term * z * z / -(n + n + 2)
	}
	above := 0.5 - area/(math.Sqrt2*math.SqrtPi)
	root := 1.0 // of above, cubed, by Newton's method; exact enough wherever it is not clipped
	for range 8 {
		root = (root + root + above/(root*root)) / 3
	}
	return (z + float64(3*netemPareto(1/root-1.5))) / 4
}
