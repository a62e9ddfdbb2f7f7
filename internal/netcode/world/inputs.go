package world

import (
	"math/bits"

	"github.com/netlab/netlab/lab/game"
)

// Inputs keeps one player's latest inputs by number. A new one overwrites the
// one that is Capacity older.
type Inputs struct {
	held  []int32
	cells []int32
	slots []inputSlot
}

type inputSlot struct {
	number InputNumber
	// repeats is whether the input is known to be what Guess makes of the one before.
	repeats bool
	view    Moment
}

// NewInputs returns room for at least capacity inputs, all with nothing pressed.
func (w *World) NewInputs(capacity int) *Inputs {
	capacity = 1 << bits.Len(uint(capacity))
	return &Inputs{w.held, make([]int32, capacity*len(w.held)), make([]inputSlot, capacity)}
}

// Capacity returns how many inputs are kept.
func (l *Inputs) Capacity() InputNumber { return InputNumber(len(l.slots)) }

// Has reports whether an input was put here and is still kept.
func (l *Inputs) Has(n InputNumber) bool { return l.slots[l.index(n)].number == n }

// At returns an input, which is valid until it is overwritten.
func (l *Inputs) At(n InputNumber) game.Input {
	width := len(l.held)
	start := l.index(n) * width
	return l.cells[start : start+width : start+width]
}

// Repeats reports whether an input is what Guess makes of the one before it.
func (l *Inputs) Repeats(n InputNumber) bool { return l.slots[l.index(n)].repeats }

// View returns the moment that the player's screen showed when they fired an input's shot.
func (l *Inputs) View(n InputNumber) Moment { return l.slots[l.index(n)].view }

// Put stores a copy of an input.
func (l *Inputs) Put(n InputNumber, in game.Input, view Moment) {
	held := l.held
	kept, before := l.At(n)[:len(held)], l.At(n - 1)[:len(held)]
	in = in[:len(held)]
	var changes int32
	for i, mask := range held {
		kept[i] = in[i]
		changes |= in[i] ^ before[i]&mask
	}
	repeats := changes == 0 && l.Has(n-1)
	l.slots[l.index(n)] = inputSlot{number: n, repeats: repeats, view: view}
}

func (l *Inputs) index(n InputNumber) int { return int(n) & (len(l.slots) - 1) }

// Guess sets dst to what is held in an input, so that no shot is fired twice.
func (w *World) Guess(dst, in game.Input) {
	held := w.held
	dst, in = dst[:len(held)], in[:len(held)]
	for i, mask := range held {
		dst[i] = in[i] & mask
	}
}

// Fires reports whether any Once column of an input is set.
func (w *World) Fires(in game.Input) bool {
	for _, column := range w.once {
		if in[column] != 0 {
			return true
		}
	}
	return false
}
