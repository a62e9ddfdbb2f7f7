package link

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
)

// Drop says why a packet does not arrive.
type Drop uint8

// The reasons for a drop.
const (
	NotDropped Drop = iota
	Lost            // by Loss, Chain or LossTrace
	Overflowed      // the bottleneck's Queue or the Limit had no room
)

// Fate is what becomes of one packet.
type Fate struct {
	// Arrival is when the packet arrives, unless it is dropped.
	Arrival Time
	// Drop says whether the packet is dropped, and why.
	Drop Drop
	// Copy says whether the link made a second copy, and CopyArrival when that arrives.
	Copy        Copy
	CopyArrival Time
	// A fifth field would take a Fate out of registers, and cost a quarter of the link's speed.
}

// Copy says whether a packet was duplicated, and what became of the duplicate.
type Copy uint8

// What can become of a duplicate.
const (
	NoCopy Copy = iota
	CopyArrives
	CopyOverflowed
)

// Direction is one direction of a link. A packet meets loss, then duplication,
// then the bottleneck, then delay and jitter. It is not safe for concurrent use.
type Direction struct {
	config  Config
	changes []Change // still to come, in order
	seed    uint64

	// One stream for each impairment, so that changing one leaves the others' draws alone.
	lossDice, duplicateDice, jitterDice rand.PCG
	lossOdds, duplicateOdds             odds

	bursts      bursts
	bottleneck  bottleneck
	lastArrival Time
	// nextCross is when the next packet of the cross traffic comes.
	nextCross Time

	// patterned is whether loss has a Chain or a trace, which most links can skip.
	patterned bool
	chain     chain
	reorderer reorderer
	held      backlog
}

// The streams of a direction's seed.
const (
	lossStream = iota + 1
	duplicateStream
	jitterStream
	burstStream
	chainStream
	reorderStream
	crossStream
)

// New returns a direction that starts as config and then follows changes, which
// must be in order of time.
func New(config Config, seed uint64, changes ...Change) (*Direction, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	d := &Direction{
		seed:          seed,
		lossDice:      stream(seed, lossStream),
		duplicateDice: stream(seed, duplicateStream),
		jitterDice:    stream(seed, jitterStream),
		chain:         chain{dice: stream(seed, chainStream)},
		reorderer:     reorderer{dice: stream(seed, reorderStream)},
	}
	d.adopt(Change{Config: config})
	if err := d.SetChanges(changes...); err != nil {
		return nil, err
	}
	return d, nil
}

// SetChanges replaces the changes that are still to come. They must be in order of
// time. Packets already sent keep their fates, and their places in the queue.
func (d *Direction) SetChanges(changes ...Change) error {
	last := &d.config
	for i, change := range changes {
		last = &changes[i].Config
		if err := change.Config.check(); err != nil {
			return err
		}
		if i > 0 && change.At < changes[i-1].At {
			return errors.New("link: changes are not in order of time")
		}
	}
	if last.Hold {
		return errors.New("link: a Hold never ends, want a later Change without it")
	}
	d.changes = slices.Clone(changes)
	return nil
}

// Send returns the fate of a packet of size bytes, headers included, sent at
// now. Calls must come in order of time.
func (d *Direction) Send(now Time, size int) Fate {
	for len(d.changes) > 0 && d.changes[0].At <= now {
		d.crossUntil(d.changes[0].At)
		d.adopt(d.changes[0])
		d.changes = d.changes[1:]
	}
	if d.config.CrossTraffic > 0 {
		d.crossUntil(now)
	}
	if d.patterned && d.losesByPattern(now) || d.loses(now) {
		if d.config.Limit == 0 || d.config.Loss == 1 || !d.duplicateOdds.happens(&d.duplicateDice) {
			return Fate{Drop: Lost}
		}
		arrival, drop := d.carry(now, size) // netem loses one of the two
		return Fate{Arrival: arrival, Drop: drop}
	}
	arrival, drop := d.carry(now, size)
	if !d.duplicateOdds.happens(&d.duplicateDice) {
		return Fate{Arrival: arrival, Drop: drop}
	}
	// netem sends a copy through its loss again.
	if d.config.Limit > 0 && (d.patterned && d.losesByPattern(now) || d.loses(now)) {
		return Fate{Arrival: arrival, Drop: drop}
	}
	again, copyDrop := d.carry(now, size)
	if copyDrop == NotDropped {
		return Fate{arrival, drop, CopyArrives, again}
	}
	return Fate{Arrival: arrival, Drop: drop, Copy: CopyOverflowed}
}

func (d *Direction) adopt(change Change) {
	c := change.Config
	if c.Loss != d.config.Loss || c.Burst != d.config.Burst {
		d.bursts = newBursts(c, change.At, stream(d.seed+uint64(change.At), burstStream))
	}
	if c.Rate == 0 && c.RateTrace == nil {
		c.CrossTraffic = 0
	}
	if c.CrossTraffic > 0 && c.CrossTraffic != d.config.CrossTraffic {
		d.nextCross = firstCross(&c, change.At, stream(d.seed+uint64(change.At), crossStream))
	}
	if c.Limit > 0 {
		c.Queue = math.MaxInt
	} else if c.Queue == 0 {
		c.Queue = DefaultQueue
	}
	d.patterned = c.Chain != GilbertElliott{} || c.LossTrace != nil
	d.config, d.lossOdds, d.duplicateOdds = c, oddsOf(c.Loss), oddsOf(c.Duplicate)
}

func (d *Direction) loses(now Time) bool {
	if d.config.Burst > 0 {
		return d.bursts.badAt(now)
	}
	return d.lossOdds.happens(&d.lossDice)
}

func (d *Direction) losesByPattern(now Time) bool {
	c := &d.config
	return d.chain.loses(&c.Chain) || c.LossTrace != nil && c.LossTrace.at(now, c.TraceStart).Lost
}

func (d *Direction) carry(now Time, size int) (Time, Drop) {
	c := &d.config
	if c.Limit > 0 && d.held.count(now) >= c.Limit {
		return 0, Overflowed
	}
	if c.Rate > 0 && c.Limit == 0 || c.RateTrace != nil {
		var fits bool
		now, fits = d.bottleneck.pass(now, size, c, d.changes)
		if !fits {
			return 0, Overflowed
		}
	} else if c.Hold {
		now = releaseOf(now, c, d.changes)
	}
	arrival := now
	if c.Reorder == 0 || !d.reorderer.skips(c) {
		delay := c.Delay
		if c.DelayTrace != nil {
			delay += c.DelayTrace.at(now, c.TraceStart).Delay
		}
		if c.Jitter > 0 {
			delay += jitter(c.JitterShape, c.Jitter, &d.jitterDice)
		}
		arrival = now.Add(max(0, delay))
		if c.Limit > 0 && c.Rate > 0 {
			arrival = max(arrival, d.lastArrival) + timeFor(c.workFor(size), c.Rate)
		}
	}
	if c.Ordered || c.Hold {
		arrival = max(arrival, d.lastArrival)
	}
	if c.Limit > 0 {
		d.held.add(arrival)
	}
	d.lastArrival = max(d.lastArrival, arrival)
	return arrival, NotDropped
}
