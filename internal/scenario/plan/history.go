package plan

import (
	"math/bits"
	"time"
)

// LongestAutoInterp is the most that an automatic interpolation delay adds for jitter and loss.
const LongestAutoInterp = 500 * time.Millisecond

// DeltaWindow returns how many snapshots both ends keep as bases: 32, or a second's worth if that is more.
func (v Variant) DeltaWindow() int { return max(32, v.SnapshotRate) }

// SnapshotsKept returns how many snapshots a client has room for, which is a power of two.
func (v Variant) SnapshotsKept() int {
	// Room for the interpolation delay, and for the mean arrival time to be well off.
	reach := int((max(v.InterpDelay, LongestAutoInterp) + time.Second/2) * time.Duration(v.SnapshotRate) / time.Second)
	if v.Delta {
		reach = max(reach, v.DeltaWindow())
	}
	return 1 << bits.Len(uint(reach+2))
}
