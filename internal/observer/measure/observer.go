// Package measure is the observer. It stands outside the netcode, and joins
// what each player's screen drew with the authoritative history.
package measure

import (
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// Patience is the longest that a sample waits for its truth, or a press to be seen.
const Patience = 10 * time.Second

// Config is what an observer is built from.
type Config struct {
	World   *world.World
	Plan    *plan.Plan
	Variant plan.Variant
	Seed    uint64
	Tap     tap.Tap
	// Watch, if set, gets each sample of a spread as it is recorded.
	Watch func(id metric.ID, player int, at link.Time, sample int64)
}

// Observer measures one match. Its methods take what happens at Now.
type Observer struct {
	Config
	// Now is the true time. The match moves it on before each event.
	Now link.Time

	from, to   link.Time // the measured time
	lastBucket struct {
		index    int
		from, to link.Time
	}
	peers   bool
	tally   *Tally
	players []player
	// Every frame reads these for every player, so they lie close together: their newest input, and how many presses are sampled.
	sampled        []world.InputNumber
	sampledPresses []int
	truth          truth
	agree          agreement
	routes         []route
	routeIDs       map[Place]int
	hits           []game.Hit // scratch
	// lots decide between equal causes of a stall, so that no place in the list of players is favoured.
	lots game.Rand
}

// player is the observer's working state for one player.
type player struct {
	stats *metric.Set
	// measured is the inputs sampled in the measured time.
	measured struct{ first, last world.InputNumber }

	screen    screen
	presses   presses
	shots     ring.Queue[shot]
	waits     waits
	mishaps   mishaps
	peer      peer
	due       dueTicks
	snapshots snapshotLog
	up, down  meter
	// ticks has, for each bucket of the timeline, the ticks run out of those due.
	ticks []share
}

type share struct{ part, whole int32 }

// New returns the observer of a match that is about to start.
func New(c Config) *Observer {
	o := &Observer{Config: c, from: link.Time(c.Plan.Warmup), peers: c.Variant.Model.Peer(), routeIDs: map[Place]int{}}
	o.to = o.from.Add(c.Plan.Duration)
	o.tally, o.lots = newTally(c.Plan), game.NewRand(c.Seed)
	o.truth = newTruth(c.World)
	o.players = make([]player, c.World.Players)
	o.sampled, o.sampledPresses = make([]world.InputNumber, len(o.players)), make([]int, len(o.players))
	for i := range o.players {
		p, buckets := &o.players[i], o.tally.buckets()
		p.stats, p.ticks = &o.tally.Players[i], make([]share, buckets)
		p.up.buckets, p.down.buckets = make([]int64, buckets), make([]int64, buckets)
		p.screen = newScreen(c.World.Players, c.Plan.Players[i].FrameRate)
		p.screen.shownPresses, p.presses.arrivedAt = make([]int, c.World.Players), make([]int, 1)
		if o.peers {
			p.presses.arrivedAt, p.peer = make([]int, c.World.Players), newPeer(c.World.Players, o.truth.memory)
		}
	}
	return o
}

func (o *Observer) counts(at link.Time) bool { return at >= o.from && at < o.to }

// bucket returns the place on the timeline of an instant in the measured time.
func (o *Observer) bucket(at link.Time) int {
	// Nearly every call falls in the bucket of the one before, and dividing is slow.
	if b := &o.lastBucket; at < b.from || at >= b.to {
		count, length := link.Time(o.tally.buckets()), o.to-o.from
		index := (at - o.from) * count / length
		b.index, b.from, b.to = int(index), o.from+(index*length+count-1)/count, o.from+((index+1)*length+count-1)/count
	}
	return o.lastBucket.index
}

// record adds a sample to one of a player's spreads.
func (o *Observer) record(id metric.ID, player int, at link.Time, sample int64) {
	o.players[player].stats[id].Add(sample)
	if o.Watch != nil {
		o.Watch(id, player, at, sample)
	}
}

func (o *Observer) inUnits(player int, p world.Point) tap.Point {
	x, y := o.World.Units(player, p)
	return tap.Point{X: x, Y: y}
}

// Settled reports whether, after the measured time, nothing in it still waits for its outcome.
func (o *Observer) Settled() bool {
	for i := range o.players {
		p := &o.players[i]
		if p.screen.waiting.Len() > 0 || o.truth.players[i].resolved < p.measured.last || p.snapshots.awaited || !o.pressesSettled(i) {
			return false
		}
	}
	return true
}

// Finish gives up on whatever still waits, and returns the figures.
func (o *Observer) Finish() *Tally {
	for i := range o.players {
		p := &o.players[i]
		o.judgeFrames(i, true)
		o.thaw(i)
		for p.presses.queue.Len() > 0 {
			o.retirePress(i)
		}
		p.stats[metric.CorrectionsPerMin].Count(p.stats[metric.Correction].N, o.Plan.Duration.Microseconds())
		o.finishTraffic(i)
		for bucket, ticks := range p.ticks {
			if ticks.whole > 0 {
				o.tally.Timelines[metric.GameSpeed][bucket].Note(int64(ticks.part) * TimelineScale / int64(ticks.whole))
			}
		}
	}
	for i := range o.players {
		o.closeStall(i)
	}
	o.countUnseenByOthers()
	o.tally.Hash, o.tally.Desync = o.truth.hash, o.agree.desync
	return o.tally
}

// Events returns where a machine's node reports to.
func (o *Observer) Events(machine int) node.Events { return &reporter{o, machine} }
