// Package arena is a top-down game whose avatars run about, dash, shoot and push each other.
package arena

import (
	"math"
	"math/bits"
	"time"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
)

// Definition returns the game.
func Definition() game.Definition {
	return game.Definition{
		Name:    "arena",
		Summary: "a shooter: avatars run, dash, push each other and fire instant shots",
		Settings: []game.Setting{
			{Name: "speed", Doc: "How fast an avatar runs, in units a second.", Default: 220.0, Min: 10, Max: 10_000},
			{Name: "size", Doc: "The side of the field, over which players start and stay spread. 0 keeps them together on a field to fit.", Default: 0, Min: 1000, Max: 30_000, Optional: true},
			{Name: "collisions", Doc: "Whether avatars push each other.", Default: true},
		},
		New: newArena,
	}
}

const (
	radius    = 20 * fixed.Unit
	spacing   = 140 * fixed.Unit // between starting places
	clearance = 500 * fixed.Unit // from the starting places to the walls

	// A dash adds dashBoost times the running speed for the first dashTime of its cooldown.
	dashBoost    = 2
	dashTime     = 200 * time.Millisecond
	dashCooldown = 1500 * time.Millisecond
)

const avatars = 0 // the only table

// The columns of an avatar. Apply reads none that a hit changes, so being shot is never a misprediction.
const (
	x = iota
	y
	faceX // the direction last run in
	faceY
	shotX // the direction last shot in
	shotY
	reload
	cooldown
	health
	flash
	kills
	deaths
	touching // the player last pushed against, plus one
	avatarColumns
)

// The columns of the input.
const (
	moveX = iota
	moveY
	fire
	aimX
	aimY
	dash
	inputColumns
)

type arena struct {
	players    int
	speed      int64 // stored units a second
	collisions bool
	tick       int32 // as a timer stores it
	side       int   // of the square grid of starting places
	wall       int32 // distance from the centre
	// spacing is between starting places, and clearance from them to the walls. If spread, bots stay near their own.
	spacing, clearance int32
	spread             bool
	xs                 []int32 // scratch, with each avatar's x
}

func newArena(setup game.Setup) game.Game {
	side := int(math.Ceil(math.Sqrt(float64(setup.Players))))
	a := &arena{
		players:    setup.Players,
		speed:      int64(setup.Settings["speed"].(float64) * fixed.Unit),
		collisions: setup.Settings["collisions"].(bool),
		tick:       fixed.Time(time.Second / time.Duration(setup.TickRate)),
		side:       side,
		spacing:    spacing, clearance: clearance,
		xs: make([]int32, setup.Players),
	}
	if size, _ := setup.Settings["size"].(int); size > 0 {
		a.spacing, a.spread = int32(size*fixed.Unit/side), true
		a.clearance = a.spacing / 2
	}
	a.wall = int32(side-1)*a.spacing/2 + a.clearance
	return a
}

func (a *arena) Schema() game.Schema {
	size := 2 * float64(a.wall) / fixed.Unit
	position := func(name string) game.Column {
		c := fixed.Position(name)
		c.Bits = max(c.Bits, 1+bits.Len32(uint32(a.wall)))
		return c
	}
	return game.Schema{
		Width: size, Height: size,
		Tables: []game.Table{{
			Name: "avatar", Rows: 1, Owned: true, X: "x", Y: "y", Radius: radius / fixed.Unit,
			Columns: []game.Column{
				x:        position("x"),
				y:        position("y"),
				faceX:    fixed.Direction("face_x"),
				faceY:    fixed.Direction("face_y"),
				shotX:    {Name: "shot_x", Scale: fullAim, Bits: aimBits, Signed: true},
				shotY:    {Name: "shot_y", Scale: fullAim, Bits: aimBits, Signed: true},
				reload:   fixed.Timer("reload_ms"),
				cooldown: fixed.Timer("cooldown_ms"),
				health:   {Name: "health", Bits: 7},
				flash:    fixed.Timer("flash_ms"),
				kills:    fixed.Counter("kills"),
				deaths:   fixed.Counter("deaths"),
				touching: {Name: "touching", Bits: 9},
			},
		}},
		Input: []game.Column{
			moveX: fixed.Direction("move_x"),
			moveY: fixed.Direction("move_y"),
			fire:  {Name: "fire", Bits: 1, Once: true},
			aimX:  {Name: "aim_x", Scale: fullAim, Bits: aimBits, Signed: true, Once: true},
			aimY:  {Name: "aim_y", Scale: fullAim, Bits: aimBits, Signed: true, Once: true},
			dash:  {Name: "dash", Bits: 1, Once: true},
		},
	}
}

func (a *arena) Start(s *game.State, _ *game.Rand) {
	for player := range a.players {
		avatar := s.Spawn(avatars, player)
		avatar[x], avatar[y] = a.startingPlace(player)
		avatar[faceX], avatar[health] = fixed.FullTilt, fullHealth
	}
}

func (a *arena) startingPlace(player int) (int32, int32) {
	corner := a.clearance - a.wall
	return corner + int32(player%a.side)*a.spacing, corner + int32(player/a.side)*a.spacing
}

func (a *arena) Focus(player int) (table, row int) { return avatars, player }

func (a *arena) Legal(in game.Input) bool { return fixed.WithinTilt(in[moveX], in[moveY]) }

func (a *arena) Steer(in game.Input, dx, dy float64) float64 {
	in[moveX], in[moveY] = fixed.Tilt(dx), fixed.Tilt(dy)
	return float64(a.speed) / fixed.Unit
}

func (a *arena) Skill(in game.Input, _ int, _ *game.State) { in[dash] = 1 }

func (a *arena) Apply(s *game.State, m *game.Move) {
	avatar, in := s.Row(avatars, m.Player)[:avatarColumns], m.Input[:inputColumns] // known lengths spare the bounds checks
	if shoots(avatar, in) {
		avatar[reload], avatar[shotX], avatar[shotY] = reloadTime, in[aimX], in[aimY]
	}
	if in[dash] != 0 && avatar[cooldown] == 0 {
		avatar[cooldown] = fixed.Time(dashCooldown)
	}
	if in[moveX] != 0 || in[moveY] != 0 {
		avatar[faceX], avatar[faceY] = in[moveX], in[moveY]
		distance := fixed.Travel(a.speed, m.Span)
		if avatar[touching] != 0 && shoving(s, avatar) {
			distance /= 2
		}
		a.run(avatar, distance)
	}
	elapsed := fixed.Time(m.Span)
	if dashing := min(elapsed, avatar[cooldown]-fixed.Time(dashCooldown-dashTime)); dashing > 0 {
		a.run(avatar, a.dashLength()*int64(dashing)/int64(fixed.Time(dashTime)))
	}
	fixed.CountDown(&avatar[reload], elapsed)
	fixed.CountDown(&avatar[cooldown], elapsed)
}

// shoving reports whether the avatar that was pushed against is still in the way.
// It may have moved already in this tick, so here the order of inputs matters.
func shoving(s *game.State, avatar []int32) bool {
	dx, dy := offset(avatar, s.Row(avatars, int(avatar[touching]-1)))
	return fixed.Length(dx, dy) <= 2*radius && dx*int64(avatar[faceX])+dy*int64(avatar[faceY]) > 0
}

func (a *arena) dashLength() int64 { return fixed.Travel(dashBoost*a.speed, dashTime) }

// run moves an avatar the way that it faces.
func (a *arena) run(avatar []int32, distance int64) {
	a.shift(avatar, distance*int64(avatar[faceX])/fixed.FullTilt, distance*int64(avatar[faceY])/fixed.FullTilt)
}

func (a *arena) Step(s *game.State, t *game.Turn) {
	for player := range a.players {
		avatar := s.Row(avatars, player)
		avatar[touching] = 0
		fixed.CountDown(&avatar[flash], a.tick)
	}
	for _, hit := range t.Hits {
		wound(s, hit, &t.Rand)
	}
	if !a.collisions {
		return
	}
	for player := range a.xs {
		a.xs[player] = s.Row(avatars, player)[x]
	}
	for i := range a.xs {
		for j := a.nextAbreast(i, i+1); j < len(a.xs); j = a.nextAbreast(i, j+1) {
			first, second := s.Row(avatars, i), s.Row(avatars, j)
			if a.separate(first, second) {
				first[touching], second[touching] = int32(j+1), int32(i+1)
				a.xs[i], a.xs[j] = first[x], second[x]
			}
		}
	}
}

// nextAbreast returns the first player, from one on, whose x is near enough to another's for them to touch.
func (a *arena) nextAbreast(of, from int) int {
	left := a.xs[of] - 2*radius
	for i, other := range a.xs[from:] {
		if uint32(other-left) <= 4*radius {
			return from + i
		}
	}
	return len(a.xs)
}

// separate pushes two avatars that overlap apart, by the same distance each, and reports whether they did.
func (a *arena) separate(first, second []int32) bool {
	dx, dy := int64(second[x]-first[x]), int64(second[y]-first[y])
	if dx*dx+dy*dy >= 4*radius*radius {
		return false
	}
	if dx == 0 && dy == 0 {
		dx = 1
	}
	distance := fixed.Length(dx, dy)
	push := (2*radius - distance) / 2
	dx, dy = dx*push/distance, dy*push/distance
	a.shift(first, -dx, -dy)
	a.shift(second, dx, dy)
	return true
}

func (a *arena) shift(avatar []int32, dx, dy int64) {
	avatar[x], avatar[y] = a.inside(int64(avatar[x])+dx), a.inside(int64(avatar[y])+dy)
}

func (a *arena) inside(coordinate int64) int32 { return fixed.Within(coordinate, int64(a.wall-radius)) }
