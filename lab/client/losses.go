package client

import "time"

// losses finds gaps in the sequence numbers of one peer's packets.
type losses struct {
	// patience is how many later packets may overtake one before it counts as lost.
	patience int
	newest   uint8
	// missing has bit n set if the packet n before the newest has not come.
	missing uint64
	// lossyFor is how many more packets must come before the last loss is forgotten.
	lossyFor int
}

const (
	longestOvertaking = 250 * time.Millisecond
	sequenceWindow    = 64 // the bits of missing
	// At 2% loss, one run in 24,000 is as long as this with no packet lost.
	lossMemory = 500 // packets
)

func newLosses(sendSpan time.Duration) losses {
	return losses{patience: min(sequenceWindow-1, 1+int(longestOvertaking/sendSpan))}
}

// heard takes a packet's sequence number. The first to be sent is 1.
func (l *losses) heard(sequence uint8) {
	if behind := l.newest - sequence; behind < sequenceWindow { // overtaken, or a duplicate
		l.missing &^= 1 << behind
		return
	}
	for l.newest != sequence {
		l.newest++
		l.missing = l.missing<<1 | 1
		l.lossyFor = max(0, l.lossyFor-1)
		if l.missing>>l.patience&1 != 0 {
			l.lossyFor = lossMemory
		}
	}
	l.missing &^= 1
}

// lossy reports whether a packet was lost lately.
func (l *losses) lossy() bool { return l.lossyFor > 0 }
