package node

import "time"

// TimeOf returns when the n-th beat of a rate falls. It is worked out from n, so no error builds up.
func TimeOf(n int64, rate int) Time { return Time(n * int64(time.Second) / int64(rate)) }

// BeatsBy returns how many beats of a rate, the one at zero included, fall at or before an instant.
func BeatsBy(now Time, rate int) int64 {
	return (int64(now+1)*int64(rate)-1)/int64(time.Second) + 1
}

// Ticker says how many fixed ticks each frame has to run.
type Ticker struct {
	rate      int
	frameSpan Time
	lastFrame Time
	counted   int64
	// Lead is how far steering has moved the tick clock ahead of the machine's.
	Lead time.Duration
	// CatchUp is how much of a hitch the next frame makes up for. The ticks of the rest are forfeited.
	CatchUp time.Duration
}

// NewTicker returns a ticker for a machine, whose first tick is due at its first frame.
func NewTicker(m Machine) Ticker {
	return Ticker{rate: m.World.TickRate, frameSpan: Time(m.FrameSpan), lastFrame: -Time(m.FrameSpan)}
}

// Due returns the ticks that fell due since the last frame.
func (t *Ticker) Due(now Time) int {
	steered := now + Time(t.Lead)
	if now-t.lastFrame > t.frameSpan*3/2 {
		t.counted = max(t.counted, BeatsBy(steered-t.frameSpan-Time(t.CatchUp), t.rate))
	}
	t.lastFrame = now
	due := max(0, BeatsBy(steered, t.rate)-t.counted)
	t.counted += due
	return int(due)
}

// SkipTo forfeits the ticks that fell due before the frame at an instant, as for a client that was not in the game.
func (t *Ticker) SkipTo(now Time) {
	t.lastFrame = now - t.frameSpan
	t.counted = BeatsBy(t.lastFrame+Time(t.Lead), t.rate)
}

// Waited returns how long ago, at the last frame, the newest tick fell due.
func (t *Ticker) Waited() time.Duration {
	return (t.lastFrame + Time(t.Lead)).Sub(TimeOf(t.counted-1, t.rate))
}
