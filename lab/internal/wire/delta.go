package wire

import (
	"math/bits"
	"slices"

	"github.com/netlab/netlab/lab/game"
)

// A delta holds only what differs from a base that the receiver has. For each table:
//
//	count    unchanged rows to skip; if the table has not ended there:
//	1 bit    whether the row has another generation; if so, the whole row; if not, for each column:
//	  1 bit    whether it changed; if so, for a narrow column its value; for others:
//	    n bits   the length of the change, and then the change without its leading 1
//	and so on, from the count.

// narrow is the widest column for which the value is as cheap as its change.
const narrow = 8

// AppendDelta appends how a state differs from a base.
func (c *Codec) AppendDelta(dst []byte, base, s *game.State) []byte {
	w := writer{bytes: dst}
	for i := range c.world.Tables {
		t := &c.world.Tables[i]
		var skipped uint32
		for start := t.Start; start < t.Start+t.Count*t.Stride; start += t.Stride {
			was, is := base.Cells()[start:start+t.Stride], s.Cells()[start:start+t.Stride]
			if slices.Equal(was, is) {
				skipped++
				continue
			}
			w.count(skipped)
			skipped = 0
			if w.flag(was[0] != is[0]) {
				w.row(t.Columns, is)
			} else {
				w.changes(t.Columns, was[1:], is[1:])
			}
		}
		w.count(skipped)
	}
	return w.finish()
}

// DecodeDelta sets dst to a base with a delta applied.
func (c *Codec) DecodeDelta(body []byte, base, dst *game.State) error {
	copy(dst.Cells(), base.Cells())
	r := reader{bytes: body}
	for i := range c.world.Tables {
		t := &c.world.Tables[i]
		for row := int64(r.count()); row < int64(t.Count) && r.err() == nil; row += 1 + int64(r.count()) {
			cells := dst.Cells()[t.Start+int(row)*t.Stride:][:t.Stride]
			if r.flag() {
				r.row(t.Columns, cells)
			} else {
				r.changes(t.Columns, cells[1:])
			}
		}
	}
	return r.err()
}

// lengthBits returns the size of the field that gives the length of a column's change.
func lengthBits(column *game.Column) int { return bits.Len(uint(column.Bits - 1)) }

func (w *writer) changes(columns []game.Column, was, is []int32) {
	for i, v := range is {
		if !w.flag(v != was[i]) {
			continue
		}
		column := &columns[i]
		if column.Bits <= narrow {
			w.bits(uint32(v), column.Bits)
			continue
		}
		// The change wraps as the column does, so it is never longer than the column.
		spare := uint(32-column.Bits) & 31
		change := zigzag((v - was[i]) << spare >> spare)
		length := bits.Len32(change) - 1
		w.bits(uint32(length), lengthBits(column))
		w.bits(change, length)
	}
}

func (r *reader) changes(columns []game.Column, cells []int32) {
	for i := range cells {
		if !r.flag() {
			continue
		}
		column := &columns[i]
		if column.Bits <= narrow {
			cells[i] = r.value(column)
			continue
		}
		length := int(r.bits(lengthBits(column)))
		cells[i] = extend(column, uint32(cells[i]+unzigzag(1<<length|r.bits(length))))
	}
}
