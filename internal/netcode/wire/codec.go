package wire

import (
	"math"
	"math/bits"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// Codec encodes and decodes one game's messages. The bytes that a method returns hold until the next is called.
type Codec struct {
	// EntitySize is the least bytes that each entity takes in a snapshot's body. What an entity
	// lacks of that is filler at the body's end, so the codec that reads it need not be told.
	EntitySize int

	world       *world.World
	tables      [][]field
	inputFields []field
	// rowBits has the size of a whole row of each table.
	rowBits []int
	w       writer
	r       reader
	input   game.Input // scratch
	row     []int32    // scratch
}

// field is how one column goes on the wire.
type field struct {
	// spareBits is what bits leaves of 32.
	bits, spareBits uint32
	// A change takes fixedBits in a narrow column. In any other it starts with its length, in lengthBits.
	// The sizes that do not apply are 0, so that one path with no branch codes both.
	fixedBits, lengthBits, lengthMask uint32
	// leading is all ones if a change's leading 1 is left out.
	leading uint32
	// mask has the column's bits, and sign the top one if the column is signed.
	mask, sign uint32
}

// narrow is the widest column for which giving the length of a change saves nothing.
const narrow = 8

func fieldOf(column *game.Column) field {
	f := field{bits: uint32(column.Bits), spareBits: uint32(32 - column.Bits), mask: uint32(low(uint(column.Bits)))}
	if column.Bits <= narrow {
		f.fixedBits = f.bits
	} else {
		f.lengthBits = uint32(bits.Len32(f.bits - 1))
		f.lengthMask, f.leading = 1<<f.lengthBits-1, math.MaxUint32
	}
	if column.Signed {
		f.sign = 1 << (column.Bits - 1)
	}
	return f
}

func fieldsOf(columns []game.Column) (fields []field) {
	for i := range columns {
		fields = append(fields, fieldOf(&columns[i]))
	}
	return fields
}

// extend turns the low wire bits of v back into a value.
func (f *field) extend(v uint32) int32 { return int32(v&f.mask ^ f.sign - f.sign) }

// NewCodec returns a codec for a world.
func NewCodec(w *world.World) *Codec {
	c := &Codec{world: w, inputFields: fieldsOf(w.Schema.Input), input: w.NewInput()}
	for _, t := range w.Tables {
		c.tables, c.rowBits = append(c.tables, fieldsOf(t.Columns)), append(c.rowBits, plan.RowBits(t.Table))
	}
	return c
}

func (c *Codec) begin(kind byte) *writer {
	c.w.bytes, c.w.pending, c.w.used = c.w.bytes[:0], uint64(kind), 8
	return &c.w
}

func (c *Codec) read(bytes []byte) *reader {
	r := &c.r
	if cap(bytes)-len(bytes) < Padding {
		r.copied = append(append(r.copied[:0], bytes...), make([]byte, Padding)...)
		bytes = r.copied[:len(bytes)]
	}
	r.padded = bytes[:len(bytes)+Padding]
	r.size, r.at, r.bad = uint(len(bytes)), 0, false
	return r
}

// open starts to read a message that must be of a kind.
func (c *Codec) open(message []byte, kind byte) *reader {
	r := c.read(message)
	r.at, r.bad = 8, len(message) == 0 || message[0] != kind
	return r
}

// Fits reports whether a value survives its column's wire bits.
func Fits(column *game.Column, v int32) bool {
	f := fieldOf(column)
	return f.extend(uint32(v)) == v
}

// Overflow returns the fault of a value that does not fit its column.
func Overflow(owner string, column *game.Column, v int32) world.Fault {
	sign := "unsigned"
	if column.Signed {
		sign = "signed"
	}
	return world.Faultf("%s.%s is %g (stored as %d), which does not fit its %d %s wire bits; keep the value in range or widen the column",
		owner, column.Name, world.Value(column, v), v, column.Bits, sign)
}
