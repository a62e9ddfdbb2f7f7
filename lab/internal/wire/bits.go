// Package wire turns messages into bytes and back. Bandwidth is the length of these bytes.
package wire

import (
	"encoding/binary"
	"errors"
	"math/bits"
)

// ErrMalformed is a message that no encoder here could have written.
var ErrMalformed = errors.New("wire: malformed message")

// Every datagram starts with a byte that gives its kind.
const (
	kindInputs = iota + 1
	kindSnapshot
	kindPeer
	kindFragment
)

// counterBits holds any tick or input number of the longest match at the highest rate, so none wraps.
const counterBits = 28

// writer packs values into bytes, lowest bit first.
type writer struct {
	bytes   []byte
	pending uint64
	used    uint // bits of pending, under 32 between calls
}

func (w *writer) reset() { w.bytes, w.pending, w.used = w.bytes[:0], 0, 0 }

// bits writes the low n bits of v, where n is at most 32.
func (w *writer) bits(v uint32, n int) {
	w.pending |= uint64(v) & (1<<(uint(n)&63) - 1) << (w.used & 63)
	if w.used += uint(n); w.used >= 32 {
		w.bytes = binary.LittleEndian.AppendUint32(w.bytes, uint32(w.pending))
		w.pending >>= 32
		w.used -= 32
	}
}

func (w *writer) flag(set bool) bool {
	var bit uint32
	if set {
		bit = 1
	}
	w.bits(bit, 1)
	return set
}

// count writes a number below 2³¹ in Elias gamma code: 0 takes one bit, 1 and 2 three, and so on.
func (w *writer) count(v uint32) {
	width := bits.Len32(v+1) - 1
	w.bits(1<<width, width+1)
	w.bits(v+1, width)
}

// offset writes a number of either sign that is usually near zero.
func (w *writer) offset(v int32) { w.count(zigzag(v)) }

// finish pads to a whole byte and returns all that was written.
func (w *writer) finish() []byte {
	for ; w.used > 0; w.used -= min(8, w.used) {
		w.bytes = append(w.bytes, byte(w.pending))
		w.pending >>= 8
	}
	return w.bytes
}

// reader undoes writer. Past the end it reads zeros, and err says so.
type reader struct {
	bytes []byte
	at    uint // in bits
	bad   bool
}

// peek returns at least the next 56 bits.
func (r *reader) peek() uint64 {
	i := r.at / 8
	if i+8 <= uint(len(r.bytes)) {
		return binary.LittleEndian.Uint64(r.bytes[i:]) >> (r.at % 8)
	}
	return r.peekTail()
}

func (r *reader) peekTail() uint64 {
	var tail uint64
	for i := uint(len(r.bytes)); i > r.at/8; i-- {
		tail = tail<<8 | uint64(r.bytes[i-1])
	}
	return tail >> (r.at % 8)
}

func (r *reader) bits(n int) uint32 {
	v := r.peek() & (1<<(uint(n)&63) - 1)
	r.at += uint(n)
	return uint32(v)
}

func (r *reader) flag() bool {
	i := r.at
	r.at++
	return i/8 < uint(len(r.bytes)) && r.bytes[i/8]>>(i%8)&1 == 1
}

func (r *reader) count() uint32 {
	width := bits.TrailingZeros64(r.peek())
	if width > 31 {
		r.bad = true
		return 0
	}
	r.at += uint(width) + 1
	return 1<<width | r.bits(width) - 1
}

func (r *reader) offset() int32 { return unzigzag(r.count()) }

// rest skips to a whole byte and returns what follows.
func (r *reader) rest() []byte { return r.bytes[min(uint(len(r.bytes)), (r.at+7)/8):] }

func (r *reader) err() error {
	if r.bad || r.at > 8*uint(len(r.bytes)) {
		return ErrMalformed
	}
	return nil
}

// open starts to read a message that must be of a kind.
func open(message []byte, kind byte) reader {
	return reader{bytes: message, at: 8, bad: len(message) == 0 || message[0] != kind}
}

func zigzag(v int32) uint32   { return uint32(v<<1) ^ uint32(v>>31) }
func unzigzag(v uint32) int32 { return int32(v>>1) ^ -int32(v&1) }
