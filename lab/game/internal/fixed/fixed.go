// Package fixed is the integer arithmetic that the built-in games share.
package fixed

import (
	"math"
	"time"

	"github.com/netlab/netlab/lab/game"
)

const (
	// Unit is the stored value of one unit of distance.
	Unit = 1024
	// FullTilt is the stored value of a direction of length 1.
	FullTilt = 256
	// Millisecond is the stored value of a timer's millisecond. It is fine enough
	// that rounding a tick of 1 ms or more to it is off by 0.5% at most.
	Millisecond = 100

	counterBits = 16
)

// Position declares a coordinate within 2,048 units of the centre.
func Position(name string) game.Column {
	return game.Column{Name: name, Scale: Unit, Bits: 22, Signed: true, Blend: true}
}

// Direction declares one axis of a direction. It is wider than a legal one needs, so that a script can cheat.
func Direction(name string) game.Column {
	return game.Column{Name: name, Scale: FullTilt, Bits: 12, Signed: true}
}

// Timer declares a time of up to 2.6 s, in milliseconds.
func Timer(name string) game.Column { return game.Column{Name: name, Scale: Millisecond, Bits: 18} }

// Counter declares a column for [Count].
func Counter(name string) game.Column { return game.Column{Name: name, Bits: counterBits} }

// Count adds one to a counter, which stops at the most that its column holds.
func Count(counter *int32) { *counter = min(*counter+1, 1<<counterBits-1) }

// Time returns a span as a timer stores it.
func Time(span time.Duration) int32 {
	const grain = time.Millisecond / Millisecond
	return int32((span + grain/2) / grain)
}

// CountDown takes elapsed time off a timer, which stops at zero.
func CountDown(timer *int32, elapsed int32) { *timer -= min(*timer, elapsed) }

// Travel returns how far a speed, in stored units a second, goes in a span.
func Travel(speed int64, span time.Duration) int64 {
	return (speed*int64(span) + int64(time.Second/2)) / int64(time.Second)
}

// Tilt stores one axis of a direction. Rounding toward zero keeps a length of 1 legal.
func Tilt(axis float64) int32 { return int32(axis * FullTilt) }

// WithinTilt reports whether a direction is no longer than 1.
func WithinTilt(x, y int32) bool { return int64(x)*int64(x)+int64(y)*int64(y) <= FullTilt*FullTilt }

// Within returns the value nearest to a coordinate that is at most limit from zero.
func Within(coordinate, limit int64) int32 { return int32(max(-limit, min(limit, coordinate))) }

// Length returns the length of a vector, rounded down. Every processor takes square roots alike.
func Length(dx, dy int64) int64 { return int64(math.Sqrt(float64(dx*dx + dy*dy))) }
