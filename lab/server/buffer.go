package server

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/wire"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// buffer feeds the simulation exactly one input of a client a tick, however
// unevenly they arrive. Each snapshot tells the client how early its inputs
// come, and the client steers its clock to keep a few in hand.
//
// Call arrived for each packet, once its inputs are in the queue, and takeOne on each tick after the first packet.
type buffer struct {
	*queue
	world *world.World
	guess game.Input
	// ticks is the depth to aim for, or plan.Auto.
	ticks int
	// copied is whether the next packet brings a lost one's inputs.
	copied bool
	// paced is the most ticks that input_rate puts between two packets.
	paced  world.InputNumber
	uplink uplink
	// slack is how long before their ticks the inputs arrive, and surplus how much of that is beyond the target.
	slack   node.Average
	surplus time.Duration
	// filling counts down the first ticks, in which a late input is waited for: steering has yet to take effect.
	filling world.InputNumber
}

const (
	// The server waits for a client that is more than longestGuess behind, and skips inputs of one
	// that is more than mostExcess ahead. So steering never has far to go, even after an outage.
	longestGuess = 100 * time.Millisecond
	mostExcess   = 250 * time.Millisecond
	fillingTime  = time.Second
)

func newBuffer(w *world.World, v *plan.Variant, q *queue) *buffer {
	b := &buffer{queue: q, world: w, guess: w.NewInput(), ticks: v.InputBufferTicks}
	b.copied = v.InputCopies != 1 && !v.Transport.ReliableInputs()
	b.paced = world.InputNumber(v.TicksPerPacket())
	b.uplink.hold = time.Duration(b.paced-1) * w.Span
	b.filling = b.ticksIn(fillingTime)
	return b
}

func (b *buffer) ticksIn(d time.Duration) world.InputNumber {
	return world.InputNumber(max(2, (d+b.world.Span/2)/b.world.Span))
}

// target returns the slack to aim for.
func (b *buffer) target() time.Duration {
	if b.ticks != plan.Auto {
		return time.Duration(b.ticks) * b.world.Span
	}
	cover := b.world.Span
	if b.copied && b.uplink.losing() {
		// A lost packet's inputs come with the next, which slow frames or input_rate make more than a tick later.
		cover = max(cover+b.uplink.hold, b.uplink.gap.Mean)
	}
	return cover + b.uplink.jitter.Mean*3/2
}

// arrived times a packet's last input, even if it was overtaken: the late ones are what the buffer is for.
// tick is the last that the server has run.
func (b *buffer) arrived(packet wire.Inputs, at node.Time, tick game.Tick) {
	if b.uplink.hasHeard(packet) {
		return
	}
	depth := world.InputNumber(b.target() / b.world.Span)
	// The inputs in hand have to last until the next packet.
	perPacket := max(b.paced, world.InputNumber((b.uplink.gap.Mean+b.world.Span/2)/b.world.Span))
	if b.slack.Samples == 0 || b.newest-b.done > depth+perPacket+b.ticksIn(mostExcess) {
		b.done = b.newest - depth - perPacket
	}
	// Take out the input's wait for a frame. The client steers for that itself, so it must not count as jitter.
	sent := node.TimeOf(int64(packet.Last), b.world.TickRate) + node.Time(b.world.Span)*node.Time(packet.Wait)/wire.WaitSteps
	b.uplink.arrived(packet, at, sent)
	runsAt := node.TimeOf(int64(tick)+int64(packet.Last-b.done), b.world.TickRate)
	b.slack.Add(max(runsAt.Sub(at), -mostExcess), int(b.ticksIn(node.SlackMemory)/perPacket))
	// Tick lengths differ by a nanosecond of rounding, which must not read as a late input.
	b.surplus = (b.slack.Mean - b.target()).Round(time.Microsecond)
}

// takeOne appends the next input, or a guess if it is not here. It appends nothing while it waits for the client.
func (b *buffer) takeOne(moves []world.Move) []world.Move {
	limit := b.newest + b.ticksIn(longestGuess)
	if b.filling > 0 {
		b.filling--
		limit = b.newest
	}
	if b.done >= limit {
		return moves
	}
	b.done++
	// A late input has missed its tick, but still says best what the player holds.
	for n := min(b.done, b.newest); n > max(b.source, b.forgotten()); n-- {
		if b.inputs.Has(n) {
			b.source = n
			b.world.Guess(b.guess, b.inputs.At(n))
		}
	}
	switch b.source {
	case 0:
		return moves
	case b.done:
		return append(moves, b.move(b.done))
	default:
		return append(moves, world.Move{Number: b.done, Source: b.source, Input: b.guess})
	}
}
