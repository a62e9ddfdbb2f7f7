package plan

import (
	"math/bits"
	"time"

	"github.com/netlab/netlab/lab/game"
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

// Selective reports whether snapshots hold only some entities.
func (v Variant) Selective() bool { return v.RelevancyRadius > 0 || v.SnapshotBudget > 0 }

// GenerationBits holds a row's generation on the wire. game.State wraps it to fit.
const GenerationBits = 10

// RowBits returns the size of a table's whole row on the wire.
func RowBits(t game.Table) int {
	size := GenerationBits
	for _, column := range t.Columns {
		size += column.Bits
	}
	return size
}

// LeastSnapshotBudget returns the bytes that a snapshot may need for its header, the player's focus and one more entity.
func LeastSnapshotBudget(schema game.Schema, entitySize int) int {
	const headerBytes, entryBits = 16, 32 // at their longest
	widest := 0
	for _, t := range schema.Tables {
		widest = max(widest, RowBits(t))
	}
	return headerBytes + max((2*(entryBits+widest)+7)/8, 2*entitySize+1) // a byte ends the list
}
