// Package arena is a top-down game whose avatars run about and push each other.
package arena

import (
	"math"
	"time"

	"github.com/netlab/netlab/lab/game"
)

// Definition returns the game.
func Definition() game.Definition {
	return game.Definition{
		Name:    "arena",
		Summary: "avatars that run about and push each other",
		Settings: []game.Setting{
			{Name: "speed", Doc: "How fast an avatar runs, in units a second.", Default: 220.0, Min: 10, Max: 10_000},
			{Name: "collisions", Doc: "Whether avatars push each other.", Default: true},
		},
		New: newArena,
	}
}

const (
	unit      = 1024 // stored value of one unit of distance
	fullTilt  = 256  // stored value of a direction of length 1
	radius    = 20 * unit
	spacing   = 140 * unit // between starting places
	clearance = 500 * unit // from the starting places to the walls
)

const avatars = 0 // the only table

// The columns of an avatar.
const (
	x = iota
	y
)

// The columns of the input.
const (
	moveX = iota
	moveY
)

type arena struct {
	players    int
	speed      int64 // stored units a second
	collisions bool
	side       int   // of the square grid of starting places
	wall       int32 // distance from the centre
}

func newArena(setup game.Setup) game.Game {
	side := int(math.Ceil(math.Sqrt(float64(setup.Players))))
	return &arena{
		players:    setup.Players,
		speed:      int64(setup.Settings["speed"].(float64) * unit),
		collisions: setup.Settings["collisions"].(bool),
		side:       side,
		wall:       int32(side-1)*spacing/2 + clearance,
	}
}

func (a *arena) Schema() game.Schema {
	size := 2 * float64(a.wall) / unit
	return game.Schema{
		Width: size, Height: size,
		Tables: []game.Table{{
			Name: "avatar", Rows: 1, Owned: true, X: "x", Y: "y", Radius: radius / unit,
			Columns: []game.Column{
				x: {Name: "x", Scale: unit, Bits: 22, Signed: true, Blend: true},
				y: {Name: "y", Scale: unit, Bits: 22, Signed: true, Blend: true},
			},
		}},
		Input: []game.Column{
			// Wider than a legal direction needs, so that a script can cheat.
			moveX: {Name: "move_x", Scale: fullTilt, Bits: 12, Signed: true},
			moveY: {Name: "move_y", Scale: fullTilt, Bits: 12, Signed: true},
		},
	}
}

func (a *arena) Start(s *game.State, _ *game.Rand) {
	for player := range a.players {
		avatar := s.Spawn(avatars, player)
		avatar[x], avatar[y] = a.startingPlace(player)
	}
}

func (a *arena) startingPlace(player int) (int32, int32) {
	corner := clearance - a.wall
	return corner + int32(player%a.side)*spacing, corner + int32(player/a.side)*spacing
}

func (a *arena) Focus(player int) (table, row int) { return avatars, player }

func (a *arena) Legal(in game.Input) bool {
	dx, dy := int64(in[moveX]), int64(in[moveY])
	return dx*dx+dy*dy <= fullTilt*fullTilt
}

func (a *arena) Steer(in game.Input, dx, dy float64) float64 {
	// Rounding toward zero keeps a direction of length 1 legal.
	in[moveX], in[moveY] = int32(dx*fullTilt), int32(dy*fullTilt)
	return float64(a.speed) / unit
}

func (a *arena) Apply(s *game.State, m *game.Move) {
	avatar := s.Row(avatars, m.Player)
	step := (a.speed*int64(m.Span) + int64(time.Second/2)) / int64(time.Second)
	a.shift(avatar, step*int64(m.Input[moveX])/fullTilt, step*int64(m.Input[moveY])/fullTilt)
}

func (a *arena) Step(s *game.State, _ *game.Turn) {
	if !a.collisions {
		return
	}
	for i := range a.players {
		first := s.Row(avatars, i)
		for j := i + 1; j < a.players; j++ {
			a.separate(first, s.Row(avatars, j))
		}
	}
}

// separate pushes two avatars that overlap apart, by the same distance each.
func (a *arena) separate(first, second []int32) {
	dx, dy := int64(second[x]-first[x]), int64(second[y]-first[y])
	if dx*dx+dy*dy >= 4*radius*radius {
		return
	}
	if dx == 0 && dy == 0 {
		dx = 1
	}
	distance := length(dx, dy)
	push := (2*radius - distance) / 2
	dx, dy = dx*push/distance, dy*push/distance
	a.shift(first, -dx, -dy)
	a.shift(second, dx, dy)
}

func (a *arena) shift(avatar []int32, dx, dy int64) {
	avatar[x], avatar[y] = a.inside(int64(avatar[x])+dx), a.inside(int64(avatar[y])+dy)
}

func (a *arena) inside(coordinate int64) int32 {
	limit := int64(a.wall - radius)
	return int32(max(-limit, min(limit, coordinate)))
}

func length(dx, dy int64) int64 { return int64(math.Sqrt(float64(dx*dx + dy*dy))) }
