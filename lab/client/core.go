package client

import (
	"time"

	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// avatar is where the server models differ: how the player's own entities are shown.
type avatar interface {
	// onInput is called with each input as it is sampled.
	onInput(number world.InputNumber)
	// onSnapshot is called with each snapshot that is newer than all before it.
	onSnapshot(s *game.State)
	// shown returns the state to draw them from, and the last input that it has predicted.
	shown() (*game.State, world.InputNumber)
}

// core is a client of an authoritative server. It sends inputs, takes in snapshots and draws the others.
type core struct {
	node.Machine
	settings plan.Variant
	codec    *wire.Codec
	ticker   node.Ticker
	pacer    pacer
	avatar   avatar

	inputs *world.Inputs
	// sampled is the newest input, and acked the newest that a snapshot has included.
	sampled, acked world.InputNumber
	// inputBefore is the last input of the player's earlier sessions, or 0.
	inputBefore world.InputNumber
	// sentUpTo has the newest input of each of the last InputCopies packets.
	sentUpTo ring.Queue[world.InputNumber]
	packet   uint8 // the number of the last one sent

	snapshots snapshots
	others    others
	// drawOthers is others.draw, unless the avatar predicts them too. Each snapshot is then read into held as well.
	drawOthers func(*node.Picture, node.Time)
	held       []game.Input

	steering  steering
	smoothing smoothing
	blending  *blending      // nil without blend_ticks
	delayed   *delayedAvatar // nil without input_delay_ticks
	picture   node.Picture
	drawnAt   node.Time
}

func newCore(config Config, newAvatar func(*core) avatar) *core {
	w := config.Machine.World
	c := &core{
		Machine: config.Machine, settings: config.Variant, codec: wire.NewCodec(w), ticker: node.NewTicker(config.Machine),
		inputs: w.NewInputs(node.InputMemory(w.TickRate)), snapshots: newSnapshots(config.Machine, &config.Variant),
	}
	c.pacer = newPacer(&c.settings)
	c.others = newOthers(w, &c.settings, &c.snapshots)
	c.drawOthers = c.others.draw
	if c.settings.Buffered {
		c.steering, c.ticker.CatchUp = newSteering(w.TickRate, c.FrameSpan), longestCatchUp(w.Span)
		// The server times a packet's last input, and its first has waited this much longer.
		c.steering.aim += c.pacer.longestHold(c.FrameSpan)
	}
	c.smoothing.over = c.settings.Smoothing
	c.avatar = newAvatar(c)
	c.draw(0)
	return c
}

func (c *core) Receive(m *node.Message) {
	header := wire.Snapshot{Held: c.held}
	if err := c.codec.DecodeSnapshot(m.Bytes, &header); err != nil {
		panic(err)
	}
	s := c.snapshots.add(c.codec, &header)
	if s == nil {
		return
	}
	c.others.arrived(s, m.Arrival, header.TimeLost)
	// A snapshot that was overtaken helps to draw the others, but never becomes the base.
	if s == c.snapshots.newest {
		c.acked = max(header.Acked, c.inputBefore)
		c.steering.hear(header.Surplus, m.Arrival)
		c.avatar.onSnapshot(&s.content.State)
		c.Events.Interpolating(c.others.delay)
	}
}

func (c *core) Frame(now node.Time) {
	if c.settings.Buffered && c.acked > c.inputBefore {
		c.ticker.Lead += c.steering.shift(now, time.Duration(c.sampled-c.acked)*c.World.Span)
	}
	due := c.ticker.Due(now)
	for range due {
		c.sampled++
		in, view := c.Host.Sample(c.sampled)
		c.inputs.Put(c.sampled, in, view)
		c.avatar.onInput(c.sampled)
		c.Events.Ticked()
		c.Events.Unconfirmed(int(c.newestDue()-c.firstUnacked()+1), int(c.sampled-c.acked))
	}
	if c.pacer.sends(due, due > 0) {
		c.send()
	}
	c.draw(now)
}

// firstUnacked returns the oldest input that is kept and not acknowledged.
func (c *core) firstUnacked() world.InputNumber {
	return max(c.acked, c.sampled-c.inputs.Capacity()) + 1
}

func (c *core) send() {
	// Send the newest input even if a buffering server is already past its tick, so that the server learns how late it is.
	run := wire.Run{First: min(c.firstUnacked(), c.sampled), Last: c.sampled}
	copies := c.settings.InputCopies
	if c.settings.Transport.ReliableInputs() {
		copies = 1
	}
	if copies != plan.Unacked {
		if c.sentUpTo.Len() == copies {
			run.First = max(run.First, *c.sentUpTo.At(0)+1)
			c.sentUpTo.Pop()
		}
		*c.sentUpTo.Push() = c.sampled
	}
	m := wire.Inputs{Timed: c.settings.Buffered, Snapshot: c.snapshots.newest.number, Run: run}
	if m.Timed {
		c.packet = (c.packet + 1) % wire.PacketNumbers
		m.Packet, m.Wait = c.packet, uint8(min(wire.WaitSteps-1, c.ticker.Waited()*wire.WaitSteps/c.World.Span))
	}
	message := c.codec.EncodeInputs(m, c.inputs)
	c.Host.Send(c.World.Players, message, node.Label{Player: int32(c.ID), First: run.First, Last: run.Last})
}

func (c *core) draw(now node.Time) {
	p := &c.picture
	c.drawOthers(p, now)
	p.Own, p.OwnInput = c.avatar.shown()
	p.OwnTick, p.Smoothing, c.drawnAt = c.baseTick(), c.smoothing.offset(now), now
}

func (c *core) Picture() *node.Picture { return &c.picture }

// adopt makes the state that the client predicts in equal to a snapshot's.
func (c *core) adopt(predicted, snapshot *game.State) {
	if entities := c.snapshots.entities; entities != nil && snapshot == &entities.own.State {
		entities.update(predicted) // which in a large world is far less to copy
	} else {
		world.Copy(predicted, snapshot)
	}
}

// apply runs one of the player's own inputs on a state.
func (c *core) apply(s *game.State, number world.InputNumber) {
	c.World.Apply(s, c.ID, number, c.inputs.At(number))
}

// position returns where a state has the player.
func (c *core) position(s *game.State) world.Point { return c.World.Focus(s, c.ID) }

// corrected reports that a snapshot moved the predicted avatar.
func (c *core) corrected(before, after world.Point) {
	c.Events.Repredicted(before, after)
	c.smoothing.absorb(before, after, c.drawnAt)
}
