// Package wire turns messages into bytes and back. Bandwidth is the length of these bytes.
package wire

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
)

// errMalformed is a message that no encoder here could have written.
var errMalformed = errors.New("wire: malformed message")

// Every datagram starts with a byte that gives its kind.
const (
	kindInputs = iota + 1
	kindSnapshot
	kindPeer
	kindFragment
	kindTimedInputs
	kindTurn
	kindNotice
	kindLateSnapshot
)

// counterBits holds any tick or input number of the longest match at the highest rate, so none wraps.
const counterBits = 28

// widest is the most bits that one load or store of 8 bytes can move at any offset.
const widest = 55

func low(n uint) uint64 { return 1<<(n&63) - 1 }

// writer packs values into bytes, lowest bit first. Each write stores 8 bytes,
// which is quicker than a branch on how many are full.
type writer struct {
	bytes   []byte // the whole ones
	pending uint64
	used    uint // bits of pending, at most 8 between calls
	filler  int  // bits that finish adds, and that no reader looks at
}

// put writes v, which has no more than n bits, and n is at most widest.
func (w *writer) put(v uint64, n uint) {
	pending, used := w.pending|v<<(w.used&15), w.used+n
	w.bytes = binary.LittleEndian.AppendUint64(w.bytes, pending)[:uint(len(w.bytes))+used/8]
	w.pending, w.used = pending>>(used&56), used&7
}

// bits writes the low n bits of v.
func (w *writer) bits(v uint32, n int) { w.put(uint64(v)&low(uint(n)), uint(n)) }

func (w *writer) flag(set bool) bool {
	w.put(bit(set), 1)
	return set
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

// count writes a number below 2²⁸ − 1 in Elias gamma code: 0 takes one bit, 1 and 2 three, and so on.
func (w *writer) count(v uint32) { w.put(countCode(v)) }

func countCode(v uint32) (code uint64, size uint) {
	width := uint(bits.Len32((v+1)>>1)) & 31
	return (uint64(v+1)&low(width)<<1 | 1) << width, 2*width + 1
}

// offset writes a number of either sign that is usually near zero.
func (w *writer) offset(v int32) { w.count(zigzag(v)) }

// length returns the bits written so far, with their filler.
func (w *writer) length() int { return 8*len(w.bytes) + int(w.used) + w.filler }

// fillTo makes the length at least so many bits.
func (w *writer) fillTo(length int) { w.filler += max(0, length-w.length()) }

// finish adds the filler, pads to a whole byte and returns all that was written.
func (w *writer) finish() []byte {
	size := (w.length() + 7) / 8
	w.put(0, -w.used&7)
	w.bytes, w.filler = append(w.bytes, make([]byte, size-len(w.bytes))...), 0
	return w.bytes
}

// window is the bytes from some place in a message on. It holds the longest group of changes,
// and a load of 8 bytes from any uint8 offset, so the loops over those need no bounds checks.
type window [math.MaxUint8 + 8]byte

// from returns at least widest bits, from a bit on.
func (w *window) from(at uint) uint64 { return binary.LittleEndian.Uint64(w[uint8(at/8):]) >> (at % 8) }

// Padding is the spare capacity with which a message is read in place, and not copied first.
const Padding = len(window{})

// reader undoes writer. Past the end it reads whatever is there, and err says so.
type reader struct {
	padded []byte // the message and then Padding
	copied []byte // scratch
	size   uint   // of the message
	at     uint   // in bits
	bad    bool
}

// window starts with the byte that holds the next bit.
func (r *reader) window() *window {
	first := min(r.at/8, r.size)
	return (*window)(r.padded[first : first+uint(Padding)])
}

// peek returns at least the next widest bits.
func (r *reader) peek() uint64 { return r.window().from(r.at % 8) }

func (r *reader) bits(n int) uint32 {
	v := r.peek() & low(uint(n))
	r.at += uint(n)
	return uint32(v)
}

func (r *reader) flag() bool { return r.bits(1) == 1 }

func (r *reader) count() uint32 {
	next := r.peek()
	width := uint(bits.TrailingZeros64(next))
	if 2*width+1 > widest {
		r.bad = true
		return 0
	}
	r.at += 2*width + 1
	top := uint64(1) << (width & 31)
	return uint32(top | next>>1>>(width&31)&(top-1) - 1)
}

func (r *reader) offset() int32 { return unzigzag(r.count()) }

func (r *reader) failed() bool { return r.bad || r.at > 8*r.size }

func (r *reader) err() error {
	if r.failed() {
		return errMalformed
	}
	return nil
}

func zigzag(v int32) uint32   { return uint32(v<<1) ^ uint32(v>>31) }
func unzigzag(v uint32) int32 { return int32(v>>1) ^ -int32(v&1) }
