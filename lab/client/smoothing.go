package client

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
)

// smoothing hides a correction: the avatar is drawn where it was, and slides to
// where it is. Only the picture changes; the predicted state is corrected at once.
type smoothing struct {
	over time.Duration
	// full is the offset as it was at since. It fades evenly to nothing.
	full  node.Offset
	since node.Time
}

// absorb takes a correction. now is when the last frame was drawn; the next is the first to show it.
func (s *smoothing) absorb(before, after world.Point, now node.Time) {
	switch {
	case s.over == 0 || before == after:
	case !before.Comparable(after): // a respawn must not slide
		s.full = node.Offset{}
	default:
		left := s.offset(now)
		s.full, s.since = node.Offset{X: left.X + before.X - after.X, Y: left.Y + before.Y - after.Y}, now
	}
}

func (s *smoothing) offset(now node.Time) node.Offset {
	left := int64(s.over - now.Sub(s.since))
	if left <= 0 {
		return node.Offset{}
	}
	fade := func(v int32) int32 { return int32(int64(v) * (left >> 4) / int64(max(1, s.over>>4))) } // shifted to fit 64 bits
	return node.Offset{X: fade(s.full.X), Y: fade(s.full.Y)}
}
