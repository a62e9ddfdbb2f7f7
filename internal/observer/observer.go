// Package observer stands outside a built-in netcode and measures its match. It turns the game's states into
// plain points for the judge, and passes the netcode's events to the explainer.
package observer

import (
	"cmp"
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/observer/explain"
	"github.com/netlab/netlab/internal/observer/judge"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/observer/telemetry"
	"github.com/netlab/netlab/internal/observer/traffic"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
)

// Config is what an observer is built from.
type Config struct {
	Recorder *tally.Recorder
	Traffic  *traffic.Watcher
	Plan     *plan.Plan
	Variant  plan.Variant
	World    *world.World
	Seed     uint64
	Tap      tap.Tap
	// Clock is the match's true time, which the observer only reads.
	Clock *link.Time
	// Telemetry, if set, is told what each machine would print.
	Telemetry *telemetry.Writer
}

// Observer measures one match. Its methods take what happens at the clock's time, in this order:
//
//	a player's frame   Pressed and Erased for the presses since the last; the node's Events, with Sampled
//	                   and Shot for each input; then Drew. In a hitch there is only Froze, and in an absence only Missed.
//	a message          Posted, and Arrived if it does
//	after the end      the same, until Settled or for tally.Patience; then Finish, once
type Observer struct {
	*explain.Explainer
	judge     *judge.History
	telemetry *telemetry.Writer
	// tick is the last that the judge has heard of.
	tick game.Tick
	// ranges is nil if every screen should have every entity. othersDrawn then has how many each does.
	ranges      *ranges
	othersDrawn []entityCount
	// objects is nil if the game tracks none.
	objects *objects
	// marker is nil unless the tap asks for marks.
	marker *marker
	// attendance is nil if nobody can be absent.
	attendance []attendance

	// These are scratch.
	foci      []world.Point
	positions []judge.Point
	frame     judge.StatedFrame
	move      judge.Move
}

// entityCount is how many entities of a state are drawn from snapshots. States are used again, so it holds for one tick.
type entityCount struct {
	in       *game.State
	tick     game.Tick
	entities int64
}

// New returns the observer of a match that is about to start.
func New(c Config) *Observer {
	w := c.World
	o := &Observer{foci: make([]world.Point, w.Players), positions: make([]judge.Point, w.Players), othersDrawn: make([]entityCount, w.Players)}
	o.frame.Drawn = make([]judge.Sighting, 0, w.Players)
	config, history := judge.Config{Recorder: c.Recorder}, judge.HistoryConfig{TickRate: w.TickRate}
	start := w.Start()
	for i, player := range c.Plan.Players {
		history.Start = append(history.Start, pointOf(w, i, w.Focus(start, i)))
		config.Paces = append(config.Paces, paceOf(c.Variant, player))
		if !c.Variant.Model.Peer() {
			history.InputGaps = append(history.InputGaps, inputGap(c.Variant, player))
		}
	}
	o.judge = judge.NewHistory(judge.New(config), history)
	o.Explainer = explain.New(explain.Config{
		Recorder: c.Recorder, Plan: c.Plan, Variant: c.Variant, World: w, Seed: c.Seed, Tap: c.Tap,
		Clock: c.Clock, Judge: o.judge.Judge, Traffic: c.Traffic,
	})
	o.judge.Explainer = o.Explainer
	o.Tap = c.Tap
	if c.Tap.Judged != nil {
		o.judge.Judged = func(viewer int, at link.Time, player int, truth judge.Vector) {
			c.Tap.Judged(viewer, at, player, tap.Point{X: truth.X, Y: truth.Y})
		}
	}
	o.telemetry = c.Telemetry
	if o.telemetry != nil {
		o.telemetry.Ticked(0, history.Start)
	}
	o.objects = newObjects(w, c.Recorder, c.Tap)
	if c.Variant.Selective() {
		o.startRanges()
	}
	if c.Tap.Marked != nil {
		o.marker = newMarker(o)
	}
	o.followAttendance()
	return o
}

func paceOf(v plan.Variant, p plan.Player) judge.Pace {
	tick := float64(time.Second) / float64(v.TickRate)
	if v.Model.Peer() || v.PredictAll && !v.Buffered { // it ticks by its own clock
		tick = tick * 1e6 / float64(1e6+p.DriftPPM)
	}
	if v.Model.Peer() && v.BlendTicks { // every frame should move
		return judge.Pace{Tick: tick}
	}
	if v.Remote != plan.Snap {
		return judge.Pace{Tick: tick, Step: tick}
	}
	ticks := (v.TickRate + v.SnapshotRate - 1) / v.SnapshotRate
	return judge.SteppedPace(tick, float64(ticks)*tick)
}

// inputGap returns the usual time between two of a player's packets of inputs.
func inputGap(v plan.Variant, p plan.Player) time.Duration {
	return time.Second / time.Duration(min(cmp.Or(v.InputRate, v.TickRate), v.TickRate, p.FrameRate))
}

func pointOf(w *world.World, player int, p world.Point) judge.Point {
	x, y := w.Units(player, p)
	// An empty row has an even generation, and so gets a Life of 0.
	return judge.Point{Vector: judge.Vector{X: x, Y: y}, Life: p.Generation * (p.Generation & 1)}
}

// Pressed says that a player's hands changed at an instant since their last frame. It returns the press's number.
func (o *Observer) Pressed(player int, at link.Time, held bool) (number int) {
	number = o.judge.Pressed(player, at, held)
	o.Explainer.Pressed(player)
	if held && o.telemetry != nil {
		o.telemetry.Pressed(player, at)
	}
	return number
}

// Erased says that a press which is yet to be sampled will be in no input, or not whole.
func (o *Observer) Erased(player, number int) {
	o.judge.Erased(player, number)
	if o.marker != nil {
		o.marker.erased(player, number)
	}
}

// Shot takes a player's newest input, which fires, and the picture at which they aimed it.
func (o *Observer) Shot(player int, in game.Input, aimed *game.State) {
	o.Explainer.Shot(player, in, aimed)
	if o.marker != nil {
		o.marker.shot(player, in, aimed)
	}
}

// Sampled says that a tick read a player's hands as an input. It has all their presses but the newest few, which stay latched.
func (o *Observer) Sampled(player int, number world.InputNumber, latched int) {
	o.judge.Sampled(player, judge.Input(number), latched)
	o.Explainer.Sampled(player, number)
	if o.marker != nil {
		o.marker.sampled(player, number)
	}
	if o.objects != nil {
		o.objects.viewers[player].sampled = number
	}
	if o.telemetry != nil {
		o.telemetry.Sampled(player, judge.Input(number))
	}
}

// Drew takes the picture that a player's frame drew.
func (o *Observer) Drew(viewer int, p *node.Picture) {
	o.Explainer.Drew(viewer, p)
	o.judgeFrame(viewer, p, false)
	o.AnswerWhole(viewer, p)
	if o.marker != nil {
		o.marker.drew(viewer, p)
	}
	if o.telemetry != nil {
		for player := range o.positions {
			o.positions[player] = pointOf(o.World, player, p.Focus(o.World, viewer, player))
		}
		o.telemetry.Drew(viewer, o.frame.At, o.positions)
	}
}

// Froze takes a frame that a hitch prevented. The old picture stays on the screen.
func (o *Observer) Froze(viewer int, p *node.Picture) {
	o.Explainer.Froze(viewer, p)
	o.judgeFrame(viewer, p, true)
}

func (o *Observer) judgeFrame(viewer int, p *node.Picture, repeated bool) {
	f := &o.frame
	f.At, f.Repeated = *o.Clock, repeated
	f.Clock, f.Shown, f.Starved = p.Clock.Ticks(), p.Shown.Ticks(), p.Starved
	if o.ranges != nil {
		f.Drawn = f.Drawn[:1]
		o.sightOwn(&f.Drawn[0], viewer, p)
		o.sightInRange(viewer, p)
	} else {
		o.sightEveryone(viewer, p)
		for object := range o.World.Objects() {
			o.objects.sight(viewer, object, f.At, p)
		}
		if p.KnownInputs == nil {
			o.recordStaleness(viewer, p)
		}
	}
	if o.attendance != nil {
		o.unlistAbsent(viewer, p)
	}
	o.judge.Drew(viewer, f)
}

func (o *Observer) sightEveryone(viewer int, p *node.Picture) {
	w, foci, tick := o.World, o.foci, judge.Tick(p.KnownTick)
	w.EveryFocusBetween(foci, p.From, p.To, p.Share)
	drawn := o.frame.Drawn[:len(foci)]
	for player := range foci {
		// Field by field, since building a sighting and then copying it takes several times as long.
		s := &drawn[player]
		s.Player, s.Point, s.Input, s.Tick = player, pointOf(w, player, foci[player]), 0, tick
	}
	for player, input := range p.KnownInputs {
		drawn[player].Input = judge.Input(input)
	}
	o.sightOwn(&drawn[viewer], viewer, p)
	o.frame.Drawn = drawn
}

func (o *Observer) sightOwn(s *judge.Sighting, viewer int, p *node.Picture) {
	s.Player, s.Point = viewer, pointOf(o.World, viewer, p.Focus(o.World, viewer, viewer))
	s.Input, s.Tick = judge.Input(p.OwnInput), judge.Tick(p.OwnTick)
}

// Events returns where a machine's node reports to.
func (o *Observer) Events(machine int) node.Events {
	all := events{o.Explainer.Events(machine), o, machine}
	if o.attendance != nil {
		return whilePresent{all, o, machine}
	}
	return all
}

type events struct {
	node.Events
	observer *Observer
	machine  int
}

// Confirmed extends the authority's history. Among peers, the first to confirm a tick is the authority for it.
func (e events) Confirmed(t *world.Tick, s *game.State, hash uint64) {
	if t.Number > e.observer.tick {
		e.observer.judgeTick(t, s)
	}
	if lines := e.observer.telemetry; lines != nil && lines.Authority == e.machine {
		e.observer.printTick(t, s)
	}
	e.Events.Confirmed(t, s, hash)
}

func (o *Observer) printTick(t *world.Tick, s *game.State) {
	for _, m := range t.Moves {
		o.telemetry.Ran(m.Player, *o.Clock, judge.Input(m.Number), pointOf(o.World, m.Player, m.After))
	}
	o.telemetry.Ticked(*o.Clock, o.positionsIn(s))
}

func (o *Observer) judgeTick(t *world.Tick, s *game.State) {
	o.tick = t.Number
	if o.attendance != nil {
		o.noteReturns(t)
	}
	for i := range t.Moves {
		m := &t.Moves[i]
		o.move = judge.Move{Player: m.Player, Input: judge.Input(m.Number), Source: judge.Input(m.Source), Rejected: m.Rejected, After: pointOf(o.World, m.Player, m.After)}
		o.judge.Ran(&o.move)
	}
	o.judge.Ticked(*o.Clock, o.positionsIn(s))
	if o.marker != nil {
		o.marker.confirmed(t, s)
	}
	if o.objects != nil {
		o.objects.ticked(t, s, *o.Clock)
	}
	if o.ranges != nil {
		o.followRanges(t.Number, s)
	}
}

// positionsIn returns where a state has each player, in scratch.
func (o *Observer) positionsIn(s *game.State) []judge.Point {
	positions := o.positions
	for player := range positions {
		positions[player] = pointOf(o.World, player, o.World.Focus(s, player))
	}
	return positions
}

// Settled reports whether, after the measured time, nothing in it still waits for its outcome.
func (o *Observer) Settled() bool {
	return o.judge.Settled() && o.Explainer.Settled() && o.joinsSettled()
}

// Finish gives up on whatever still waits.
func (o *Observer) Finish() {
	o.judge.Finish(*o.Clock)
	o.Explainer.Finish()
	o.countAbsences()
}
