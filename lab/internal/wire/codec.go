package wire

import (
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/internal/world"
)

// Codec encodes and decodes one game's messages. The bytes that a method returns hold until the next is called.
type Codec struct {
	world *world.World
	w     writer
	input game.Input // scratch
}

// NewCodec returns a codec for a world.
func NewCodec(w *world.World) *Codec { return &Codec{world: w, input: w.NewInput()} }

func (c *Codec) begin(kind byte) *writer {
	c.w.reset()
	c.w.bits(uint32(kind), 8)
	return &c.w
}

// Fits reports whether a value survives its column's wire bits.
func Fits(column *game.Column, v int32) bool { return extend(column, uint32(v)) == v }

// extend turns the low wire bits of v back into a value.
func extend(column *game.Column, v uint32) int32 {
	spare := uint(32-column.Bits) & 31
	if column.Signed {
		return int32(v<<spare) >> spare
	}
	return int32(v << spare >> spare)
}

func (r *reader) value(column *game.Column) int32 { return extend(column, r.bits(column.Bits)) }

// Overflow returns the fault of a value that does not fit its column.
func Overflow(field string, column *game.Column, v int32) world.Fault {
	sign := "unsigned"
	if column.Signed {
		sign = "signed"
	}
	return world.Faultf("%s.%s is %g (stored as %d), which does not fit its %d %s wire bits; keep the value in range or widen the column",
		field, column.Name, world.Value(column, v), v, column.Bits, sign)
}
