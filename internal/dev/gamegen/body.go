package gamegen

import "math"

// Lengths are in game units, and times in seconds.
const (
	speed        = 220.0
	groundGrip   = 8.0 // the rate at which a [Quake] body takes up the wanted velocity
	airGrip      = 1.0
	stopSpeed    = 10.0
	turnRate     = 2.5 // a car's, in radians a second
	throttleGrip = 2.0
	cell         = 32.0
	hopTime      = 0.15
	jumpSpeed    = 270.0
	gravity      = 800.0
	spawnRadius  = 500.0
)

type vector [3]float64

// towards returns the point that lies a share of the way to another.
func (v vector) towards(to vector, share float64) vector {
	for axis := range v {
		v[axis] += (to[axis] - v[axis]) * share
	}
	return v
}

func (v vector) distance(to vector) float64 {
	return math.Hypot(math.Hypot(to[0]-v[0], to[1]-v[1]), to[2]-v[2])
}

// input is what a player holds. Each axis is -1, 0 or 1.
type input struct {
	x, y float64
	jump bool
}

// avatar is one player's state.
type avatar struct {
	at, velocity vector
	heading      float64 // a car's, in radians
	hopWait      int     // the ticks until a body on the grid may hop again
	steps, lives int
}

// step returns an avatar one input later.
func (g *Game) step(a avatar, in input) avatar {
	dt := 1 / float64(g.TickRate)
	g.steer(&a, in, dt)
	switch {
	case a.at[2] > 0:
		a.velocity[2] -= gravity * dt
	case in.jump:
		a.velocity[2] = jumpSpeed
	default:
		a.velocity[2] = 0
	}
	a.at = a.ahead(dt)
	if g.Wall > 0 {
		a.at[0] = max(-g.Wall, min(g.Wall, a.at[0]))
		a.at[1] = max(-g.Wall, min(g.Wall, a.at[1]))
	}
	a.steps++
	if life := g.ticksIn(g.Lifetime.Seconds()); life > 0 && a.steps%life == 0 {
		sin, cos := math.Sincos(float64(a.steps))
		a.at[0], a.at[1] = spawnRadius*sin, spawnRadius*cos
		a.lives++
	}
	return a
}

// steer applies an input to the movement along the ground.
func (g *Game) steer(a *avatar, in input, dt float64) {
	length := max(1, math.Hypot(in.x, in.y))
	wanted := vector{speed * in.x / length, speed * in.y / length, a.velocity[2]}
	pushes := in.x != 0 || in.y != 0
	groundSpeed := func() float64 { return math.Hypot(a.velocity[0], a.velocity[1]) }
	switch g.Body {
	case Instant:
		a.velocity = wanted
	case Quake:
		grip := groundGrip
		if a.at[2] > 0 {
			grip = airGrip
		}
		a.velocity = a.velocity.towards(wanted, 1-math.Exp(-dt*grip))
		if !pushes && groundSpeed() < stopSpeed {
			a.velocity = wanted
		}
	case Car:
		a.heading += turnRate * in.x * dt
		pace := groundSpeed()
		pace += (speed*(1+0.4*in.y) - pace) * throttleGrip * dt
		a.velocity[0], a.velocity[1] = pace*math.Cos(a.heading), pace*math.Sin(a.heading)
	case Grid:
		a.hopWait = max(0, a.hopWait-1)
		if a.hopWait == 0 && pushes {
			a.at[0] += cell * in.x
			a.at[1] += cell * in.y
			a.hopWait = g.ticksIn(hopTime)
		}
	}
}

// ahead returns where an avatar's velocity takes it in some seconds. The ground stops a fall.
func (a avatar) ahead(seconds float64) vector {
	for axis := range a.at {
		a.at[axis] += a.velocity[axis] * seconds
	}
	a.at[2] = max(0, a.at[2])
	return a.at
}

// place returns the point of an avatar that is drawn and printed.
func (g *Game) place(a avatar) vector {
	a.at[1] += g.Bob * math.Sin(4*float64(a.steps)/float64(g.TickRate))
	return a.at
}

func (g *Game) ticksIn(seconds float64) int { return int(math.Round(seconds * float64(g.TickRate))) }
