package wire

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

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
	for len(is) > group {
		w.changes(fields, was, is[:group])
		fields, was, is = fields[group:], was[group:], is[group:]
	}
	changed := differences(was, is)
	fields, was = fields[:len(is)], was[:len(is)]
	w.bytes = slices.Grow(w.bytes, Padding)
	out := (*window)(w.bytes[len(w.bytes):][:Padding])
	// This is put, with the writer in registers. pending has so many bits as at, and goes to the byte numbered first.
	pending, first, at := w.pending|uint64(changed)<<(w.used&15), uint(0), w.used+uint(len(is))
	for {
		binary.LittleEndian.PutUint64(out[uint8(first):], pending)
		pending, first, at = pending>>(at&56), first+at/8, at%8
		if changed == 0 {
			break
		}
		i := bits.TrailingZeros32(changed)
		changed &= changed - 1
		code, size := fields[i].code(is[i] - was[i])
		pending, at = pending|code<<at, at+size
	}
	w.bytes, w.pending, w.used = w.bytes[:uint(len(w.bytes))+first], pending, at
}

// code returns the bits of a change that is not 0, and how many they are.
func (f *field) code(by int32) (code uint64, size uint) {
	// The change wraps as the column does, so it is never longer than the column.
	change := zigzag(by << (f.spareBits & 31) >> (f.spareBits & 31))
	length := uint32(bits.Len32(change|1)-1) & f.lengthMask
	return uint64(change^1<<(length&31)&f.leading)<<(f.lengthBits&7) | uint64(length), uint(f.lengthBits + f.fixedBits + length)
}

func (r *reader) changes(fields []field, cells []int32) {
	for len(cells) > group {
		r.changes(fields, cells[:group])
		fields, cells = fields[group:], cells[group:]
	}
	fields = fields[:len(cells)]
	in, at := r.window(), r.at%8
	changed := uint32(in.from(at) & low(uint(len(cells))))
	for at += uint(len(cells)); changed != 0; changed &= changed - 1 {
		i := bits.TrailingZeros32(changed)
		f, next := &fields[i], in.from(at)
		size := uint32(next)&f.lengthMask + f.fixedBits
		at += uint(size + f.lengthBits)
		top := uint32(1) << (size & 31)
		change := uint32(next>>(f.lengthBits&7))&(top-1) | top&f.leading
		cells[i] = f.extend(uint32(cells[i] + unzigzag(change)))
	}
	r.at = r.at&^7 + at
}
