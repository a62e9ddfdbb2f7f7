package wire

import "math/bits"

// The changes from one row or input to another go in groups of 32 columns:
//
//	1 bit for each column: whether it changed
//	for each that did: in a narrow column its value; in others the length of the
//	change, and then the change without its leading 1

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
			f := fields[i]
			if f.lengthBits == 0 {
				w.bits(uint32(is[i]), int(f.bits))
				continue
			}
			// The change wraps as the column does, so it is never longer than the column.
			spare := (32 - f.bits) & 31
			change := zigzag((is[i] - was[i]) << spare >> spare)
			length := uint(bits.Len32(change) - 1)
			w.put(uint64(change)&low(length)<<(f.lengthBits&7)|uint64(length), uint(f.lengthBits)+length)
		}
	}
}

func (r *reader) changes(fields []field, cells []int32) {
	for first := 0; first < len(cells); first += group {
		for changed := r.bits(min(group, len(cells)-first)); changed != 0; changed &= changed - 1 {
			i := first + bits.TrailingZeros32(changed)
			f, next := fields[i], r.peek()
			if f.lengthBits == 0 {
				cells[i] = f.extend(uint32(next))
				r.at += uint(f.bits)
				continue
			}
			length := uint(next & low(uint(f.lengthBits)))
			r.at += uint(f.lengthBits) + length
			change := uint32(1<<(length&31) | next>>(f.lengthBits&7)&low(length))
			cells[i] = f.extend(uint32(cells[i] + unzigzag(change)))
		}
	}
}
