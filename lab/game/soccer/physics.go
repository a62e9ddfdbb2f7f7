package soccer

import (
	"time"

	"github.com/netlab/netlab/lab/game/internal/fixed"
)

// A body is the row of a car or a ball. Both are discs.
const (
	carRadius  = 25 * fixed.Unit
	ballRadius = 35 * fixed.Unit
	carWeight  = 3 // in balls

	// rebound is the percentage of their closing speed with which two things part.
	rebound = 75

	speedBits = 22
	fastest   = 1<<(speedBits-1) - 1 // on each axis
)

type vector struct{ x, y int64 }

func (v vector) length() int64 { return fixed.Length(v.x, v.y) }

func offset(from, to []int32) vector { return vector{int64(to[x] - from[x]), int64(to[y] - from[y])} }

// resized returns a vector at another length. One that has no length keeps none.
func resized(v vector, length int64) (dx, dy int64) {
	const fine = 16 // so that rounding the length of a short vector does not stretch it
	old := max(1, fixed.Length(v.x*fine, v.y*fine))
	return v.x * fine * length / old, v.y * fine * length / old
}

// roll moves a body for a span, in which its velocity nears a wanted one at a steady rate.
func roll(body []int32, wanted vector, rate int64, span time.Duration) {
	old := vector{int64(body[speedX]), int64(body[speedY])}
	change := vector{wanted.x - old.x, wanted.y - old.y}
	if most := fixed.Travel(rate, span); change.length() > most {
		change.x, change.y = resized(change, most)
	}
	accelerate(body, change.x, change.y)
	// The mean of the two velocities gives the same path at any tick rate.
	body[x] += travel((old.x+int64(body[speedX]))/2, span)
	body[y] += travel((old.y+int64(body[speedY]))/2, span)
}

// travel rounds alike in both directions, so that neither end of the pitch is downhill.
func travel(speed int64, span time.Duration) int32 {
	if speed < 0 {
		return -travel(-speed, span)
	}
	return int32(fixed.Travel(speed, span))
}

func accelerate(body []int32, dx, dy int64) {
	body[speedX], body[speedY] = fixed.Within(int64(body[speedX])+dx, fastest), fixed.Within(int64(body[speedY])+dy, fastest)
}

// bounce keeps a body inside the walls.
func bounce(body []int32, radius int64) {
	for axis, wall := range [...]int64{endWall, sideWall} {
		inside := fixed.Within(int64(body[x+axis]), wall-radius)
		if outward := int64(body[x+axis]-inside) * int64(body[speedX+axis]); outward > 0 {
			body[speedX+axis] = -body[speedX+axis] * rebound / 100
		}
		body[x+axis] = inside
	}
}

// collide parts two bodies whose centres are within reach, and keeps their momentum. The first is weight times as heavy.
func collide(first, second []int32, reach, weight int64) {
	apart := offset(first, second)
	if apart.length() >= reach {
		return
	}
	if apart == (vector{}) {
		apart.x = 1
	}
	dx, dy := resized(apart, (reach-apart.length())/(1+weight))
	first[x], first[y] = first[x]-int32(dx), first[y]-int32(dy)
	second[x], second[y] = second[x]+int32(weight*dx), second[y]+int32(weight*dy)

	closing := (int64(first[speedX]-second[speedX])*apart.x + int64(first[speedY]-second[speedY])*apart.y) / apart.length()
	dx, dy = resized(apart, max(0, closing)*(100+rebound)/100/(1+weight))
	accelerate(first, -dx, -dy)
	accelerate(second, weight*dx, weight*dy)
}
