package wire

import "math/bits"

// The changes from one row or input to another go in groups of 32 columns:
//
//	1 bit for each column: whether it changed
//	for each that did: the change. In a narrow column it takes all the bits; in
//	others its length comes first, and its leading 1 is left out.

const group = 32

// differences returns a bit for each of up to 32 cells that differs.
func differences(was, is []int32) (changed uint32) {
	was = was[:len(is)]
	for i := len(is) - 1; i >= 0; i-- {
		changed = changed<<1 | uint32(bit(was[i] != is[i]))
	}
	return changed
}

func (w *writer) changes(fields []field, was, is []int32) {
	for first := 0; first < len(is); first += group {
		end := min(first+group, len(is))
		changed := differences(was[first:end], is[first:end])
		w.put(uint64(changed), uint(end-first))
		for ; changed != 0; changed &= changed - 1 {
			i := first + bits.TrailingZeros32(changed)
			f := &fields[i]
			// The change wraps as the column does, so it is never longer than the column.
			spare := (32 - f.bits) & 31
			change := zigzag((is[i] - was[i]) << spare >> spare)
			length := uint(bits.Len32(change)-1) & uint(f.lengthMask)
			size := length + uint(f.fixedBits)
			w.put(uint64(change)&low(size)<<(f.lengthBits&7)|uint64(length), uint(f.lengthBits)+size)
		}
	}
}

func (r *reader) changes(fields []field, cells []int32) {
	for first := 0; first < len(cells); first += group {
		changed := r.bits(min(group, len(cells)-first))
		at := r.at
		for ; changed != 0; changed &= changed - 1 {
			i := first + bits.TrailingZeros32(changed)
			f, next := &fields[i], r.peekAt(at)
			size := uint(next)&uint(f.lengthMask) + uint(f.fixedBits)
			at += uint(f.lengthBits) + size
			change := uint32(f.lengthMask&1)<<(size&31) | uint32(next>>(f.lengthBits&7)&low(size))
			cells[i] = f.extend(uint32(cells[i] + unzigzag(change)))
		}
		r.at = at
	}
}
