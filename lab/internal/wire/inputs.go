package wire

import (
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/internal/world"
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
//	count    the number of inputs
//	for each input:
//	  1 bit  whether it differs from what the one before held; if so, for each column:
//	    1 bit  whether it differs; if so, its value
//	  if it is a shot that a server will judge: 36 bits of view, in 256ths of a tick
func (c *Codec) writeRun(run Run, inputs *world.Inputs, views bool) {
	w, columns, held := &c.w, c.world.Schema.Input, c.input
	w.count(uint32(max(0, run.Last-run.First+1)))
	clear(held)
	for n := run.First; n <= run.Last; n++ {
		if !w.flag(n == run.First || !inputs.Repeats(n)) {
			continue
		}
		in := inputs.At(n)
		for i := range columns {
			if w.flag(in[i] != held[i]) {
				w.bits(uint32(in[i]), columns[i].Bits)
			}
		}
		if views && c.world.Shoots(in) {
			view := inputs.View(n)
			w.bits(uint32(view.Tick()), counterBits)
			w.bits(uint32(view>>(world.MomentBits-viewBits)), viewBits)
		}
		world.Guess(columns, held, in)
	}
}

// readRun hands the sink the inputs that are newer than known.
func (c *Codec) readRun(r *reader, first, known world.InputNumber, player int, sink InputSink, views bool) Run {
	count := r.count()
	if r.err() != nil || uint(count) > 8*uint(len(r.bytes)) {
		r.bad = true
		return Run{}
	}
	run := Run{first, first + world.InputNumber(count) - 1}
	columns, in := c.world.Schema.Input, c.input
	clear(in)
	for n := run.First; n <= run.Last; n++ {
		changed := r.flag()
		for i := 0; changed && i < len(columns); i++ {
			if r.flag() {
				in[i] = r.value(&columns[i])
			}
		}
		var view world.Moment
		if changed && views && c.world.Shoots(in) {
			view = world.MomentOf(game.Tick(r.bits(counterBits)))
			view += world.Moment(r.bits(viewBits)) << (world.MomentBits - viewBits)
		}
		if n > known && r.err() == nil {
			sink.TakeInput(player, n, in, view)
		}
		if changed {
			world.Guess(columns, in, in)
		}
	}
	return run
}

// Inputs is what a client sends the server.
//
//	8 bits   kind
//	28 bits  Snapshot
//	28 bits  First
//	         the run of inputs
type Inputs struct {
	// Snapshot acknowledges the newest snapshot that the client has.
	Snapshot int32
	Run
}

// EncodeInputs returns a client's message.
func (c *Codec) EncodeInputs(m Inputs, inputs *world.Inputs) []byte {
	w := c.begin(kindInputs)
	w.bits(uint32(m.Snapshot), counterBits)
	w.bits(uint32(m.First), counterBits)
	c.writeRun(m.Run, inputs, true)
	return w.finish()
}

// DecodeInputs reads a player's message, and hands the sink its inputs that are newer than known.
func (c *Codec) DecodeInputs(message []byte, player int, known world.InputNumber, sink InputSink) (Inputs, error) {
	r := open(message, kindInputs)
	m := Inputs{Snapshot: int32(r.bits(counterBits))}
	m.Run = c.readRun(&r, world.InputNumber(r.bits(counterBits)), known, player, sink, true)
	return m, r.err()
}
