package client

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
)

// steering runs the tick clock a little fast or slow, so that inputs reach a
// buffering server as early as it wants them and no earlier.
type steering struct {
	frame time.Duration
	// The clock is left alone while the surplus is within tolerance of aim.
	aim, tolerance time.Duration
	// surplus is how much earlier than wanted the packets' last inputs came, as the server said at heardAt.
	surplus time.Duration
	heardAt node.Time
	// unheard is how far the clock has been moved since the inputs that surplus tells of. Steering for it again would overshoot.
	unheard time.Duration
}

const (
	mostSteering     = 10 // the clock's rate changes by one part in this at most
	steersOver       = time.Second / 2
	steeringPatience = 1500 * time.Millisecond // longer than any gap between snapshots
)

// longestCatchUp returns how much of a hitch a buffered client makes up for at once. The server has gone on
// without it, so every input would be late until steering had made up the time. But the server guesses for only
// 100 ms or two ticks beyond its buffer, and whatever is caught up after that just waits there.
func longestCatchUp(tick time.Duration) time.Duration { return max(250*time.Millisecond, 4*tick) }

func newSteering(tickRate int, frame time.Duration) steering {
	tick, frameRate := time.Second/time.Duration(tickRate), int((time.Second+frame/2)/frame)
	shorter := min(tick, frame)
	// An input waits for a frame to sample it, so its arrival can only move by multiples of step.
	// Steering for less than half a step would make the clock swing back and forth.
	step := tick / time.Duration(frameRate/gcd(tickRate, frameRate))
	tolerance := max(step, shorter/2) * 55 / 100
	// The server times the last input of each packet. The one that waits longest is this much later than their mean.
	worst := max(0, frame-shorter/2-step/2).Round(time.Microsecond)
	// When frames are faster than ticks, an input that comes half a tick early is run no later, so aim for that at least.
	return steering{frame: frame, aim: max(tick/2, worst+tolerance), tolerance: tolerance}
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (s *steering) hear(surplus time.Duration, at node.Time) { s.surplus, s.heardAt = surplus, at }

// shift returns how far to move the tick clock on in one frame. lag is from sampling an input to hearing of it.
func (s *steering) shift(now node.Time, lag time.Duration) time.Duration {
	s.unheard -= s.perFrame(s.unheard, max(s.frame, lag+node.SlackMemory))
	miss := s.surplus - s.aim
	if miss.Abs() <= s.tolerance || now.Sub(s.heardAt) > steeringPatience {
		return 0
	}
	shift := s.perFrame(-miss-s.unheard, steersOver)
	shift = max(-s.frame/mostSteering, min(s.frame/mostSteering, shift))
	s.unheard += shift
	return shift
}

// perFrame returns one frame's share of an amount that is spread over a span.
func (s *steering) perFrame(amount, over time.Duration) time.Duration {
	return time.Duration(int64(amount) * s.frame.Microseconds() / over.Microseconds())
}
