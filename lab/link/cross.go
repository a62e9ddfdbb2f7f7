package link

import (
	"math/rand/v2"
	"time"
)

// CrossPacketBytes is the size of each packet of a Config's CrossTraffic, headers included.
const CrossPacketBytes = 1500

func (c *Config) crossInterval() Time { return timeFor(workOf(CrossPacketBytes), c.CrossTraffic) }

// firstCross draws the phase of the cross traffic, so that it is not in step with a game's ticks in the same way for every seed.
func firstCross(c *Config, from Time, dice rand.PCG) Time {
	return from + Time(dice.Uint64()%uint64(c.crossInterval()))
}

// crossUntil sends the cross traffic that comes before an instant, up to which the Config must hold.
func (d *Direction) crossUntil(until Time) {
	c := &d.config
	if c.CrossTraffic == 0 {
		return
	}
	for interval := c.crossInterval(); d.nextCross < until; d.nextCross += interval {
		if c.Limit > 0 {
			d.carry(d.nextCross, CrossPacketBytes) // netem's queue holds a packet for its delay too
			continue
		}
		_, fits := d.bottleneck.pass(d.nextCross, CrossPacketBytes, c, d.changes)
		alone := fits && d.bottleneck.waiting.Len() == 1 && timeFor(c.workFor(CrossPacketBytes), max(1, c.Rate)) <= interval
		full := !fits && c.CrossTraffic > c.Rate
		if (alone || full) && c.Rate > 0 && !c.Hold {
			d.skipSteadyTime(until, interval)
		}
	}
}

// skipSteadyTime moves a queue that stays empty, or stays full, over most of a long silence.
// Otherwise a client that comes to a proxy after a day would first wait for a day's cross traffic.
func (d *Direction) skipSteadyTime(until, interval Time) {
	const long = Time(10 * time.Second)
	waiting := &d.bottleneck.waiting
	busyUntil := d.nextCross
	if waiting.Len() > 0 {
		busyUntil = waiting.Back().leaves
	}
	if until-busyUntil < 2*long {
		return
	}
	skipped := (until - busyUntil - long) / interval * interval
	for i := range waiting.Len() {
		waiting.At(i).leaves += skipped
	}
	d.nextCross += skipped
}
