package client

import (
	"time"

	"github.com/netlab/netlab/lab/internal/node"
)

// steering runs the tick clock a little fast or slow, so that inputs reach a
// buffering server as early as it wants them and no earlier.
type steering struct {
	// surplus is how much earlier than wanted they came, as the server said at heardAt.
	surplus time.Duration
	heardAt node.Time
}

const (
	mostSteering     = 10 // the clock's rate changes by one part in this at most
	fastestSteer     = time.Second / 2
	steeringPatience = 1500 * time.Millisecond // longer than any gap between snapshots
)

// shift returns how far to move the tick clock on in one frame. lag is from sampling an input to hearing of it.
func (s *steering) shift(m *node.Machine, now node.Time, lag time.Duration) time.Duration {
	tick, frame := m.World.Span, m.FrameSpan
	// Aim for the middle of a tick. A slow frame sends several inputs, and the first of them must be in time too.
	miss := s.surplus - tick/2 - max(0, frame-tick)
	// Ticks run on frames, so arrival moves in steps, and chasing less than half a step would hunt.
	if miss.Abs() <= min(tick, frame)*55/100 || now.Sub(s.heardAt) > steeringPatience {
		return 0
	}
	// The effect shows only a lag later, so a faster correction would overshoot.
	shift := time.Duration(-int64(miss) * frame.Microseconds() / max(fastestSteer, 4*lag).Microseconds())
	return max(-frame/mostSteering, min(frame/mostSteering, shift))
}
