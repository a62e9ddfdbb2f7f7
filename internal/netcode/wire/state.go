package wire

import (
	"fmt"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// CheckState panics with a fault if a value of a state does not fit its wire bits.
func (c *Codec) CheckState(s *game.State) {
	for i := range c.world.Tables {
		t := &c.world.Tables[i]
		cells := t.In(s)
		for j, f := range c.tables[i] {
			for cell := 1 + j; cell < len(cells); cell += t.Stride {
				if uint32(cells[cell])+f.sign > f.mask {
					panic(Overflow(fmt.Sprintf("%s[%d]", t.Name, cell/t.Stride), &t.Columns[j], cells[cell]))
				}
			}
		}
	}
}

// AppendState appends a whole state: each row's generation and, unless the row is empty, its columns.
func (c *Codec) AppendState(dst []byte, s *game.State) []byte {
	w := writer{bytes: dst}
	for i := range c.world.Tables {
		t := &c.world.Tables[i]
		for cells := t.In(s); len(cells) > 0; cells = cells[t.Stride:] {
			start := w.length()
			w.row(c.tables[i], cells)
			c.fillEntity(&w, start, cells)
		}
	}
	return w.finish()
}

// fillEntity brings a row that was written from some bit on up to EntitySize. An empty row is no entity.
func (c *Codec) fillEntity(w *writer, start int, row []int32) {
	if c.EntitySize > 0 && row[0]&1 == 1 {
		w.fillTo(start + 8*c.EntitySize)
	}
}

// DecodeState reads a whole state into dst.
func (c *Codec) DecodeState(body []byte, dst *game.State) error {
	r := c.read(body)
	for i := range c.world.Tables {
		t := &c.world.Tables[i]
		for cells := t.In(dst); len(cells) > 0; cells = cells[t.Stride:] {
			r.row(c.tables[i], cells)
		}
	}
	return r.err()
}

func (w *writer) row(fields []field, cells []int32) {
	w.bits(uint32(cells[0]), plan.GenerationBits)
	for i := 0; cells[0]&1 == 1 && i < len(fields); i++ {
		w.bits(uint32(cells[1+i]), int(fields[i].bits))
	}
}

func (r *reader) row(fields []field, cells []int32) {
	cells[0] = int32(r.bits(plan.GenerationBits))
	if cells[0]&1 == 0 {
		clear(cells[1 : 1+len(fields)])
		return
	}
	for i, f := range fields {
		cells[1+i] = f.extend(r.bits(int(f.bits)))
	}
}
