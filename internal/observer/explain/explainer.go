// Package explain says why a built-in netcode's figures are as they are. From labelled packets and the
// netcode's events it gives stages, causes and stalls, and the measures that only a netcode can know.
package explain

import (
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/observer/traffic"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// Config is what an explainer is built from.
type Config struct {
	Recorder *tally.Recorder
	Plan     *plan.Plan
	Variant  plan.Variant
	World    *world.World
	Seed     uint64
	Tap      tap.Tap
	// The explainer only reads these three. Clock is the match's true time.
	Clock   *link.Time
	Judge   *judge.Judge
	Traffic *traffic.Watcher
}

// Explainer follows one match. It hears of each press, input and tick after the judge, and of each frame before.
// Messages are Posted, and may then have Arrived. Finish comes last, after the judge's.
type Explainer struct {
	Config
	peers   bool
	players []player
	// memory is how many inputs of a player are followed. It is a power of two.
	memory int

	// tick is the authority's newest. hash covers the ticks up to lastHashed, the last to become final in the measured time.
	tick, lastHashed game.Tick
	hash             uint64
	agree            agreement
	server           serverPace

	// rewindTicks is more than a shot can be judged in the past. It is 0 in a game without shots.
	rewindTicks game.Tick

	hits []game.Hit // scratch
	// tieBreak picks among equal causes of a stall at random, so that no place in the list of players is favoured.
	tieBreak game.Rand
}

// player is the explainer's working state for one player.
type player struct {
	stats     *metric.Set
	frameSpan time.Duration
	// sampled is their newest input, and resolved the newest that the authority has dealt with.
	sampled, resolved world.InputNumber
	// measured is the inputs sampled in the measured time.
	measured struct{ first, last world.InputNumber }

	journeys       journeys
	shots          ring.Queue[shot]
	peeks          peeks
	cover          cover
	waits          waits
	mispredictions mispredictions
	peer           peer
	snapshots      snapshotLog
	due            dueTicks
	// ticks has, for each bucket of the timeline, the ticks run out of those due.
	ticks []share
}

type share struct{ part, whole int32 }

// New returns the explainer of a match that is about to start.
func New(c Config) *Explainer {
	e := &Explainer{Config: c, peers: c.Variant.Model.Peer(), memory: judge.Memory(c.World.TickRate), tieBreak: game.NewRand(c.Seed)}
	e.players = make([]player, c.World.Players)
	for i := range e.players {
		p := &e.players[i]
		p.stats, p.ticks = &c.Recorder.Players[i], make([]share, c.Recorder.Buckets())
		p.frameSpan = time.Second / time.Duration(c.Plan.Players[i].FrameRate)
		p.journeys = journeys{presses: c.Judge.Presses(i), arrived: make([]int, 1)}
		if e.peers {
			p.journeys.arrived, p.peer = make([]int, c.World.Players+1), e.newPeer()
		}
	}
	e.agree = agreement{oldest: 1, confirmed: make([]game.Tick, c.World.Players)}
	e.startPeeks()
	if _, ok := c.World.Game.(game.Hitter); ok {
		e.rewindTicks = c.World.Moment(c.Variant.MaxRewind).Tick() + 2
	}
	return e
}

func (e *Explainer) now() link.Time { return *e.Clock }

func (e *Explainer) inUnits(player int, p world.Point) tap.Point {
	x, y := e.World.Units(player, p)
	return tap.Point{X: x, Y: y}
}

// Drew takes the picture that a player's frame drew.
func (e *Explainer) Drew(viewer int, picture *node.Picture) {
	if log := &e.players[viewer].snapshots; picture.OwnTick != log.readTick {
		log.readTick, log.readAt = picture.OwnTick, e.now()
	}
	if e.rewindTicks > 0 {
		e.showHits(viewer, picture)
	}
	e.countDueTicks(viewer)
	e.countStarved(viewer, picture)
}

// Froze takes a frame that a hitch prevented. The old picture stays on the screen.
func (e *Explainer) Froze(viewer int, picture *node.Picture) {
	p := &e.players[viewer]
	p.waits.hitch(e.now(), p.frameSpan)
	p.peer.setback = origin{Place: tally.Place{From: viewer, To: viewer}, kind: hitch, start: p.waits.hitchedFrom, end: p.waits.hitchedTo}
	p.peer.setbackAt = e.now()
	e.countStall(viewer, 0, e.countDueTicks(viewer))
	e.countStarved(viewer, picture)
}

func (e *Explainer) countStarved(viewer int, picture *node.Picture) {
	if e.Recorder.Counts(e.now()) && e.Variant.Remote == plan.Interpolate {
		e.players[viewer].stats[metric.InterpStarved].Happened(picture.Starved)
	}
}

// Settled reports whether, after the measured time, nothing in it still waits for its outcome.
func (e *Explainer) Settled() bool {
	for i := range e.players {
		p := &e.players[i]
		if !e.Recorder.Present(i) {
			continue
		}
		if p.resolved < p.measured.last || p.snapshots.awaited || p.peeks.underWay.Len() > 0 || len(p.cover.unseen) > 0 {
			return false
		}
	}
	return true
}

// Finish records what is left.
func (e *Explainer) Finish() {
	if !e.peers {
		e.serverTicked(e.tick + 1) // a server that is still frozen has lost the time until now
	}
	for i := range e.players {
		p := &e.players[i]
		p.stats[metric.CorrectionsPerMin].Count(p.stats[metric.Correction].N, e.Recorder.TimePresent(i).Microseconds())
		e.finishSpeed(p)
		e.closeStall(i)
	}
	e.Recorder.Hash, e.Recorder.Desync = e.hash, e.agree.desync
}

// Events returns where a machine's node reports to.
func (e *Explainer) Events(machine int) node.Events { return &reporter{e, machine} }
