package gamegen

import (
	"math"
	"math/rand/v2"
)

// faultPeriod is the seconds from one outage or hitch to the next.
const faultPeriod = 5.0

// link is one direction of one player's connection.
type link struct {
	game   *Game
	player int
	up     bool
	random *rand.Rand
}

// arrival returns when a packet that is sent now arrives, if it does.
func (l link) arrival(now float64) (at float64, arrives bool) {
	g := l.game
	rtt := g.RTT
	if l.player < len(g.RTTs) {
		rtt = g.RTTs[l.player]
	}
	delay := (rtt.Seconds() + g.Ramp.Seconds()*now/g.end()) / 2
	if l.player == 0 && l.up {
		delay += g.Asymmetry.Seconds()
	} else if l.player == 0 {
		delay -= g.Asymmetry.Seconds()
	}
	delay += between(l.random, -1, 1) * g.Jitter.Seconds()
	lost := l.random.Float64() < g.Loss
	dead := (l.player == 0 || g.AllOut) && math.Mod(now+1, faultPeriod) < g.Outage.Seconds()
	return now + max(0, delay), !lost && !dead
}
