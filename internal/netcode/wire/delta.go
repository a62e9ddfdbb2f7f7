package wire

import (
	"slices"

	"github.com/netlab/netlab/lab/game"
)

// A delta holds only what differs from a base that the receiver has. For each table:
//
//	count    unchanged rows to skip; if the table has not ended there:
//	1 bit    whether the row has another generation; if so, the whole row; if not, its changes
//	and so on, from the count.

// AppendDelta appends how a state differs from a base.
func (c *Codec) AppendDelta(dst []byte, base, s *game.State) []byte {
	w := writer{bytes: dst}
	for i, fields := range c.tables {
		t := &c.world.Tables[i]
		before, after := t.In(base), t.In(s)
		var skipped uint32
		for start := 0; start < len(after); start += t.Stride {
			was, is := before[start:start+t.Stride], after[start:start+t.Stride]
			if slices.Equal(was, is) {
				skipped++
				continue
			}
			replaced, firstBit := was[0] != is[0], w.length()
			code, size := countCode(skipped)
			w.put(code|bit(replaced)<<(size&63), size+1)
			skipped = 0
			if replaced {
				w.row(fields, is)
			} else {
				w.changes(fields, was[1:], is[1:])
			}
			c.fillEntity(&w, firstBit, is)
		}
		w.count(skipped)
	}
	return w.finish()
}

// DecodeDelta sets dst to a base with a delta applied.
func (c *Codec) DecodeDelta(body []byte, base, dst *game.State) error {
	copy(dst.Cells(), base.Cells())
	r := c.read(body)
	for i, fields := range c.tables {
		t := &c.world.Tables[i]
		table := t.In(dst)
		for row := int64(r.count()); row < int64(t.Count) && !r.failed(); row += 1 + int64(r.count()) {
			start := int(row) * t.Stride
			if r.flag() {
				r.row(fields, table[start:])
			} else {
				r.changes(fields, table[start+1:start+t.Stride])
			}
		}
	}
	return r.err()
}
