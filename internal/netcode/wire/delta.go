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
				w.row(c.tables[i], is)
			} else {
				w.changes(c.tables[i], was[1:], is[1:])
			}
		}
		w.count(skipped)
	}
	return w.finish()
}

// DecodeDelta sets dst to a base with a delta applied.
func (c *Codec) DecodeDelta(body []byte, base, dst *game.State) error {
	copy(dst.Cells(), base.Cells())
	r := c.read(body)
	for i := range c.world.Tables {
		t := &c.world.Tables[i]
		for row := int64(r.count()); row < int64(t.Count) && !r.failed(); row += 1 + int64(r.count()) {
			cells := dst.Cells()[t.Start+int(row)*t.Stride:][:t.Stride]
			if r.flag() {
				r.row(c.tables[i], cells)
			} else {
				r.changes(c.tables[i], cells[1:])
			}
		}
	}
	return r.err()
}
