package game

import (
	"math/bits"
	"time"
)

// Rand is a source of random integers that are the same on every processor.
// It costs nothing to key, since most inputs and ticks never draw from it.
type Rand struct{ state uint64 }

// NewRand returns the source that a seed and any further keys select.
func NewRand(seed uint64, keys ...uint64) Rand {
	r := Rand{seed}
	for _, key := range keys {
		r.state = r.Uint64() ^ key
	}
	return r
}

// Uint64 returns 64 random bits, by SplitMix64.
func (r *Rand) Uint64() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := r.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Int returns a number from low to high, both included.
func (r *Rand) Int(low, high int32) int32 {
	return int32(r.between(int64(low), int64(high)))
}

// Duration returns a span from low to high, both included.
func (r *Rand) Duration(low, high time.Duration) time.Duration {
	return time.Duration(r.between(int64(low), int64(high)))
}

func (r *Rand) between(low, high int64) int64 {
	offset, _ := bits.Mul64(r.Uint64(), uint64(high-low+1))
	return low + int64(offset)
}
