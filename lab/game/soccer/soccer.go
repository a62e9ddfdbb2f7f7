// Package soccer is a top-down game in which cars with momentum knock a ball into two goals.
package soccer

import (
	"time"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
)

// Definition returns the game.
func Definition() game.Definition {
	return game.Definition{
		Name:       "soccer",
		Summary:    "cars with momentum knock a ball into two goals",
		MaxPlayers: 8,
		New: func(setup game.Setup) game.Game {
			return &soccer{players: setup.Players, tick: time.Second / time.Duration(setup.TickRate)}
		},
	}
}

const (
	// These are from the centre.
	endWall  = 500 * fixed.Unit
	sideWall = 320 * fixed.Unit
	goalPost = 120 * fixed.Unit

	// Speeds are in stored units a second. Grip and friction are what a second changes them by.
	topSpeed     = 300 * fixed.Unit
	lungeSpeed   = 600 * fixed.Unit
	kickOffSpeed = 100 * fixed.Unit // at most, on each axis
	grip         = 600 * fixed.Unit
	friction     = 125 * fixed.Unit

	lungeCooldown = 600 * fixed.Millisecond
)

// The tables.
const (
	cars = iota
	balls
	score
)

// The columns of a car. A ball has the first four.
const (
	x = iota
	y
	speedX
	speedY
	cooldown
)

// The columns of the score: the goals that went in at each end.
const (
	leftGoal = iota
	rightGoal
)

// The columns of the input.
const (
	moveX = iota
	moveY
	lunge
	aimX
	aimY
	boost
)

type soccer struct {
	players int
	tick    time.Duration
}

func (*soccer) Schema() game.Schema {
	moving := func(more ...game.Column) []game.Column {
		return append([]game.Column{
			x:      fixed.Position("x"),
			y:      fixed.Position("y"),
			speedX: {Name: "speed_x", Scale: fixed.Unit, Bits: speedBits, Signed: true},
			speedY: {Name: "speed_y", Scale: fixed.Unit, Bits: speedBits, Signed: true},
		}, more...)
	}
	return game.Schema{
		Width: 2 * endWall / fixed.Unit, Height: 2 * sideWall / fixed.Unit,
		Tables: []game.Table{
			cars:  {Name: "car", Rows: 1, Owned: true, X: "x", Y: "y", Radius: carRadius / fixed.Unit, Columns: moving(fixed.Timer("cooldown_ms"))},
			balls: {Name: "ball", Rows: 1, X: "x", Y: "y", Radius: ballRadius / fixed.Unit, Columns: moving()},
			score: {Name: "score", Rows: 1, Columns: []game.Column{leftGoal: fixed.Counter("left_goal"), rightGoal: fixed.Counter("right_goal")}},
		},
		Input: []game.Column{
			moveX: fixed.Direction("move_x"),
			moveY: fixed.Direction("move_y"),
			lunge: {Name: "lunge", Bits: 1, Once: true},
			aimX:  {Name: "aim_x", Scale: fixed.FullTilt, Bits: 10, Signed: true, Once: true},
			aimY:  {Name: "aim_y", Scale: fixed.FullTilt, Bits: 10, Signed: true, Once: true},
			boost: {Name: "boost", Bits: 1, Once: true},
		},
	}
}

// Start lines the players up left and right in turn. The first two face each other across the ball.
func (g *soccer) Start(s *game.State, _ *game.Rand) {
	lanes := [...]int32{0, -120 * fixed.Unit, 120 * fixed.Unit, -240 * fixed.Unit}
	for player := range g.players {
		car := s.Spawn(cars, player)
		side := int32(1 - player%2*2)
		car[x], car[y] = -side*endWall/2, side*lanes[player/2]
	}
	s.Spawn(balls, 0)
	s.Spawn(score, 0)
}

func (*soccer) Focus(player int) (table, row int) { return cars, player }

func (*soccer) Objects() []game.Object { return []game.Object{{Table: balls}} }

func (*soccer) Legal(in game.Input) bool { return fixed.WithinTilt(in[moveX], in[moveY]) }

func (*soccer) Steer(in game.Input, dx, dy float64) float64 {
	in[moveX], in[moveY] = fixed.Tilt(dx), fixed.Tilt(dy)
	return topSpeed / fixed.Unit
}

// Attack lunges at the ball, or at the centre spot if the screen has none.
func (*soccer) Attack(in game.Input, player int, screen *game.State) {
	dx, dy := resized(offset(screen.Row(cars, player), screen.Row(balls, 0)), fixed.FullTilt)
	in[lunge], in[aimX], in[aimY] = 1, int32(dx), int32(dy)
}

// Skill lunges the way that is held.
func (*soccer) Skill(in game.Input, _ int, _ *game.State) { in[boost] = 1 }

func (g *soccer) Apply(s *game.State, m *game.Move) {
	car, in := s.Row(cars, m.Player), m.Input
	held := vector{int64(in[moveX]), int64(in[moveY])}
	switch {
	case in[lunge] != 0:
		launch(car, vector{int64(in[aimX]), int64(in[aimY])})
	case in[boost] != 0:
		launch(car, held)
	}
	traction := int64(grip)
	if g.jostled(s, m.Player) {
		traction /= 2
	}
	roll(car, vector{held.x * topSpeed / fixed.FullTilt, held.y * topSpeed / fixed.FullTilt}, traction, m.Span)
	bounce(car, carRadius)
	fixed.CountDown(&car[cooldown], fixed.Time(m.Span))
}

func launch(car []int32, toward vector) {
	if car[cooldown] == 0 && toward != (vector{}) {
		dx, dy := resized(toward, lungeSpeed)
		car[speedX], car[speedY], car[cooldown] = int32(dx), int32(dy), lungeCooldown
	}
}

// jostled reports whether a car overlaps another. That may have moved already in this tick, so here the order of inputs matters.
func (g *soccer) jostled(s *game.State, player int) bool {
	for other := range g.players {
		if other != player && s.Alive(cars, other) && offset(s.Row(cars, player), s.Row(cars, other)).length() < 2*carRadius {
			return true
		}
	}
	return false
}

func (g *soccer) Step(s *game.State, t *game.Turn) {
	ball := s.Row(balls, 0)
	roll(ball, vector{}, friction, g.tick)
	for player := range g.players {
		car := s.Row(cars, player)
		collide(car, ball, carRadius+ballRadius, carWeight)
		for other := player + 1; other < g.players; other++ {
			collide(car, s.Row(cars, other), 2*carRadius, 1)
		}
		bounce(car, carRadius)
	}
	if max(ball[x], -ball[x]) > endWall-ballRadius && max(ball[y], -ball[y]) <= goalPost {
		scoreGoal(s, &t.Rand)
	} else {
		bounce(ball, ballRadius)
	}
}

// scoreGoal rolls a new ball from the centre spot. The cars stay: moving them would be a correction that says nothing of the netcode.
func scoreGoal(s *game.State, random *game.Rand) {
	goal := leftGoal
	if s.Row(balls, 0)[x] > 0 {
		goal = rightGoal
	}
	fixed.Count(&s.Row(score, 0)[goal])
	ball := s.Spawn(balls, 0)
	ball[speedX], ball[speedY] = random.Int(-kickOffSpeed, kickOffSpeed), random.Int(-kickOffSpeed, kickOffSpeed)
}
