package plan

import (
	"hash/fnv"
	"iter"
	"slices"
	"time"

	"github.com/netlab/netlab/internal/base/chance"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// Event marks a change on charts. Its effects are already in the links and hitches.
type Event struct {
	Name string
	// At counts from the end of the warm-up.
	At, For time.Duration
	// Every is the time from one start to the next, or 0 if it happens once.
	Every time.Duration
	// Random makes Every a mean, and has Seed draw each start after the first.
	Random bool
	Seed   uint64
}

// Starts yields At, and each repeat that starts before an end.
func (e Event) Starts(end time.Duration) iter.Seq[time.Duration] {
	return func(yield func(time.Duration) bool) {
		dice := e.dice()
		for at := e.At; yield(at) && e.Every > 0; {
			at += e.gap(&dice)
			if at >= end {
				return
			}
		}
	}
}

// dice are keyed by the name, so that adding an event moves no other.
func (e Event) dice() game.Rand {
	name := fnv.New64a()
	name.Write([]byte("event " + e.Name))
	return game.NewRand(e.Seed, name.Sum64())
}

// gap returns the time from one start to the next. A random event is as likely to start at any instant after it has ended.
func (e Event) gap(dice *game.Rand) time.Duration {
	if !e.Random {
		return e.Every
	}
	return e.For + time.Duration(float64(e.Every-e.For)*chance.NegativeLog(dice.Uint64()))
}

// ForSeed returns the plan of one match, whose seed has drawn the random events.
func (p *Plan) ForSeed(seed uint64) *Plan {
	if !slices.ContainsFunc(p.Events, func(e Event) bool { return e.Random && e.Seed != seed }) {
		return p
	}
	copied := *p
	p.Redraw(&copied, seed)
	return &copied
}

// EventsDiffer reports whether the matches of a run have their events at different times.
func (p *Plan) EventsDiffer() bool { return p.Seeds > 1 && p.Redraw != nil }

// SharedEvents returns the events as every match of a run has them: where the seeds differ, only the first start.
func (p *Plan) SharedEvents() []Event {
	shared := slices.Clone(p.Events)
	for i, e := range shared {
		if e.Random && p.EventsDiffer() {
			shared[i] = Event{Name: e.Name, At: e.At, For: e.For}
		}
	}
	return shared
}

// RebindsBy returns how often the player's port has changed by an instant.
func (p *Player) RebindsBy(at link.Time) int {
	count, _ := slices.BinarySearch(p.Rebinds, at+1)
	return count
}
