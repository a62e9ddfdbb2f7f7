// Package duel is a fighting game for two, seen from the side.
//
// The fighters cannot pass each other, so the first always faces right.
package duel

import (
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
)

// Definition returns the game.
func Definition() game.Definition {
	return game.Definition{
		Name:       "duel",
		Summary:    "a fighter for two: attacks with start-up frames, blocks and rounds",
		MinPlayers: 2, MaxPlayers: 2,
		New: func(game.Setup) game.Game { return duel{} },
	}
}

const (
	radius     = 30 * fixed.Unit
	wall       = 600 * fixed.Unit // from the centre
	corner     = 150 * fixed.Unit // from the centre to where a round starts
	walkSpeed  = 240 * fixed.Unit // a second
	slideSpeed = 300 * fixed.Unit // a second, while knocked back
	fullHealth = 100
)

const fighters = 0 // the only table

// The columns of a fighter.
const (
	x = iota
	y
	stance
	timer // what is left of an attack or of being knocked back
	// swing is an attack that has been active since the last Step. A server may
	// apply many inputs in a tick, and must not miss the active frames among them.
	swing
	landed // whether this attack has connected
	health
	wins
)

// The stances. Those from jabbing on last until the timer runs out.
const (
	standing = iota
	blocking
	jabbing
	kicking
	stunned
	bracing // knocked back behind a block
)

// The columns of the input.
const (
	walk = iota
	block
	jab
	kick
)

type duel struct{}

func (duel) Schema() game.Schema {
	return game.Schema{
		Width: 2 * wall / fixed.Unit, Height: 300,
		Tables: []game.Table{{
			Name: "fighter", Rows: 1, Owned: true, X: "x", Y: "y", Radius: radius / fixed.Unit,
			Columns: []game.Column{
				x:      fixed.Position("x"),
				y:      fixed.Position("y"),
				stance: {Name: "stance", Bits: 3},
				timer:  fixed.Timer("timer_ms"),
				swing:  {Name: "swing", Bits: 2},
				landed: {Name: "landed", Bits: 1},
				health: {Name: "health", Bits: 7},
				wins:   fixed.Counter("wins"),
			},
		}},
		Input: []game.Column{
			walk:  fixed.Direction("walk"),
			block: {Name: "block", Bits: 1},
			jab:   {Name: "jab", Bits: 1, Once: true},
			kick:  {Name: "kick", Bits: 1, Once: true},
		},
	}
}

// forward is the sign of the direction in which a player faces.
func forward(player int) int32 { return int32(1 - 2*player) }

// gap is the room between the two bodies.
func gap(s *game.State) int32 { return s.Row(fighters, 1)[x] - s.Row(fighters, 0)[x] - 2*radius }

func (duel) Start(s *game.State, _ *game.Rand) { startRound(s) }

func startRound(s *game.State) {
	for player := range 2 {
		won := s.Row(fighters, player)[wins]
		f := s.Spawn(fighters, player)
		f[x], f[health], f[wins] = -corner*forward(player), fullHealth, won
	}
}

func (duel) Focus(player int) (table, row int) { return fighters, player }

func (duel) Legal(in game.Input) bool { return fixed.WithinTilt(in[walk], 0) }

// Steer walks left and right, and blocks while the direction is down.
func (duel) Steer(in game.Input, dx, dy float64) float64 {
	in[walk], in[block] = fixed.Tilt(dx), 0
	if dy > 0.5 {
		in[block] = 1
	}
	return walkSpeed / fixed.Unit
}

func (duel) Attack(in game.Input, _ int, _ *game.State) { in[jab] = 1 }

func (duel) Skill(in game.Input, _ int, _ *game.State) { in[kick] = 1 }

func (duel) Apply(s *game.State, m *game.Move) {
	f, elapsed := s.Row(fighters, m.Player), fixed.Time(m.Span)
	if f[timer] == 0 {
		choose(f, m.Input)
	}
	switch f[stance] {
	case standing:
		advance(s, m.Player, fixed.Travel(walkSpeed, m.Span)*int64(m.Input[walk]*forward(m.Player))/fixed.FullTilt)
	case jabbing, kicking:
		if attacks[f[stance]].activeWithin(f[timer], elapsed) && f[landed] == 0 {
			f[swing] = f[stance]
		}
	case stunned, bracing:
		advance(s, m.Player, -slideSpeed*int64(min(elapsed, f[timer]))/(1000*fixed.Millisecond))
	}
	fixed.CountDown(&f[timer], elapsed)
}

// choose gives a fighter who is free the stance that the input asks for.
func choose(f []int32, in game.Input) {
	switch {
	case in[kick] != 0:
		f[stance], f[timer], f[landed] = kicking, attacks[kicking].length(), 0
	case in[jab] != 0:
		f[stance], f[timer], f[landed] = jabbing, attacks[jabbing].length(), 0
	case in[block] != 0:
		f[stance] = blocking
	default:
		f[stance] = standing
	}
}

// advance moves a fighter forward or back. Of two who close in, the one whose input runs first takes the ground.
func advance(s *game.State, player int, distance int64) {
	f := s.Row(fighters, player)
	distance = min(distance, int64(max(0, gap(s))))
	f[x] = fixed.Within(int64(f[x])+distance*int64(forward(player)), wall-radius)
}

func (duel) Step(s *game.State, t *game.Turn) {
	both := [2][]int32{s.Row(fighters, 0), s.Row(fighters, 1)}
	// A hit leaves the other's swing as it is, so two attacks in one tick trade.
	for player, f := range both {
		if a := &attacks[f[swing]]; f[swing] != 0 && gap(s) <= a.reach {
			f[landed] = 1
			a.strike(both[1-player], &t.Rand)
		}
		f[swing] = 0
	}
	if both[0][health] > 0 && both[1][health] > 0 {
		return
	}
	for _, f := range both {
		if f[health] > 0 {
			fixed.Count(&f[wins])
		}
	}
	startRound(s)
}
