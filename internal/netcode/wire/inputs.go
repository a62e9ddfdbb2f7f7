package wire

import (
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// Run is the inputs First to Last of one player. It is empty if Last is below First.
type Run struct{ First, Last world.InputNumber }

// InputSink takes the inputs of a message, in order. They are valid during the call only.
type InputSink interface {
	TakeInput(player int, number world.InputNumber, in game.Input, view world.Moment)
}

// viewBits holds the part of a tick in a view.
const viewBits = 8

// A run of inputs is coded as changes, starting from nothing pressed:
//
//	count    the number of inputs; then, until all are given:
//	         the changes from what the last input held
//	         if it is a shot that a server will judge: 36 bits of view, in 256ths of a tick
//	count    how many inputs after it hold the same
func (c *Codec) writeRun(run Run, inputs *world.Inputs, views bool) {
	w, held := &c.w, c.input
	w.count(uint32(max(0, run.Last-run.First+1)))
	clear(held)
	for n := run.First; n <= run.Last; {
		in := inputs.At(n)
		w.changes(c.inputFields, held, in)
		if views && c.world.Shoots(in) {
			view := inputs.View(n)
			w.bits(uint32(view.Tick()), counterBits)
			w.bits(uint32(view>>(world.MomentBits-viewBits)), viewBits)
		}
		changed := n
		for n++; n <= run.Last && inputs.Repeats(n); {
			n++
		}
		w.count(uint32(n - changed - 1))
		c.world.Guess(held, in)
	}
}

// longestRun is more inputs than any machine keeps.
const longestRun = 1 << 16

// readRun hands the sink the inputs that are newer than known.
func (c *Codec) readRun(r *reader, first, known world.InputNumber, player int, sink InputSink, views bool) Run {
	count := r.count()
	r.bad = r.bad || count > longestRun
	run, in := Run{first, first + world.InputNumber(count) - 1}, c.input
	clear(in)
	for n := run.First; n <= run.Last; {
		r.changes(c.inputFields, in)
		var view world.Moment
		if views && c.world.Shoots(in) {
			view = world.MomentOf(game.Tick(r.bits(counterBits)))
			view += world.Moment(r.bits(viewBits)) << (world.MomentBits - viewBits)
		}
		last := n + world.InputNumber(r.count())
		r.bad = r.bad || last > run.Last
		if r.failed() {
			return Run{}
		}
		if n > known {
			sink.TakeInput(player, n, in, view)
		}
		c.world.Guess(in, in)
		for n = max(n, known) + 1; n <= last; n++ {
			sink.TakeInput(player, n, in, 0)
		}
		n = last + 1
	}
	return run
}

// Inputs is what a client sends the server.
//
//	8 bits   kind, which says whether it is Timed
//	4 bits   Packet, if so
//	4 bits   Wait, if so
//	28 bits  Snapshot
//	28 bits  First
//	         the run of inputs
type Inputs struct {
	// Timed is for a buffering server, which tells loss and jitter from Packet and Wait.
	Timed bool
	// Packet counts the client's messages, modulo PacketNumbers.
	Packet uint8
	// Wait is how long the last input waited for a frame to send it, in WaitSteps to the tick.
	Wait uint8
	// Snapshot acknowledges the newest snapshot that the client has.
	Snapshot int32
	Run
}

// PacketNumbers and WaitSteps are how many values Packet and Wait have.
const (
	timingBits               = 4
	PacketNumbers, WaitSteps = 1 << timingBits, 1 << timingBits
)

func (m *Inputs) kind() byte {
	if m.Timed {
		return kindTimedInputs
	}
	return kindInputs
}

// EncodeInputs returns a client's message.
func (c *Codec) EncodeInputs(m Inputs, inputs *world.Inputs) []byte {
	w := c.begin(m.kind())
	if m.Timed {
		w.bits(uint32(m.Packet), timingBits)
		w.bits(uint32(m.Wait), timingBits)
	}
	w.bits(uint32(m.Snapshot), counterBits)
	w.bits(uint32(m.First), counterBits)
	c.writeRun(m.Run, inputs, true)
	return w.finish()
}

// DecodeInputs reads a player's message, and hands the sink its inputs that are newer than known.
func (c *Codec) DecodeInputs(message []byte, player int, known world.InputNumber, sink InputSink) (Inputs, error) {
	m := Inputs{Timed: len(message) > 0 && message[0] == kindTimedInputs}
	r := c.open(message, m.kind())
	if m.Timed {
		m.Packet, m.Wait = uint8(r.bits(timingBits)), uint8(r.bits(timingBits))
	}
	m.Snapshot = int32(r.bits(counterBits))
	m.Run = c.readRun(r, world.InputNumber(r.bits(counterBits)), known, player, sink, true)
	return m, r.err()
}
