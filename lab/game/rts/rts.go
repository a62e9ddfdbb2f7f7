// Package rts is a strategy game in which each player orders an army about.
//
// An input is an order for a squad, so its size does not depend on the number of
// units. Apply only queues orders; Step moves every unit, so clients predict no movement.
package rts

import (
	"time"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
)

// Definition returns the game.
func Definition() game.Definition {
	return game.Definition{
		Name:       "rts",
		Summary:    "a strategy game: armies that march and fight on queued orders",
		MaxPlayers: len(homes),
		Settings: []game.Setting{
			{Name: "units", Doc: "How many units there are, over all players.", Default: 200, Min: float64(len(homes)), Max: 5000},
		},
		New: newRTS,
	}
}

// Distances are in whole units, as orders hold them.
const (
	edge   = 1000 // from the centre
	field  = 600  // from the centre: where bots and patrols go
	spread = 100  // from a squad's goal or a home to its furthest unit, on each axis
	speed  = 120  // a second

	squads      = 4 // a unit's is its place in the army, modulo this
	queueLength = 3
	goalBits    = 11
)

// homes are where the armies start and respawn, opposite sides first.
var homes = [...][2]int32{{-700, 0}, {700, 0}, {0, -700}, {0, 700}, {-500, -500}, {500, 500}, {500, -500}, {-500, 500}}

// The tables.
const (
	units = iota // each army's first is its leader, who is the focus and is never harmed
	armies
)

// The columns of a unit.
const (
	x = iota
	y
	health
	queued // the number of orders
	queue  // the goal of each order, as x and y; the first is being carried out
)

// The columns of an army.
const (
	headingX = iota // a direction in which the leader walks, putting its orders off
	headingY
	kills
)

// The columns of the input.
const (
	order = iota
	squad // or squads, for all
	goalX
	goalY
	strike // the row of an enemy unit; no row 0 can be struck, so 0 is none
	steerX
	steerY
)

// The orders.
const (
	goNow  = iota + 1 // in place of the queue
	goNext            // at the end of the queue; a full queue loses its last order
)

type rts struct {
	players, total int
	rows           int // of each army
	tickRate       int
	stride         int64 // stored units a tick
}

func newRTS(setup game.Setup) game.Game {
	total := setup.Settings["units"].(int)
	return &rts{
		players: setup.Players, total: total, rows: (total + setup.Players - 1) / setup.Players, tickRate: setup.TickRate,
		stride: fixed.Travel(speed*fixed.Unit, time.Second/time.Duration(setup.TickRate)),
	}
}

// size returns the units of one army. The first armies take what does not divide.
func (r *rts) size(player int) int { return (r.total + r.players - 1 - player) / r.players }

func (r *rts) Schema() game.Schema {
	columns := []game.Column{
		x:      fixed.Position("x"),
		y:      fixed.Position("y"),
		health: {Name: "health", Bits: 7},
		queued: {Name: "orders", Bits: 2},
	}
	for _, name := range [2 * queueLength]string{"goal1_x", "goal1_y", "goal2_x", "goal2_y", "goal3_x", "goal3_y"} {
		columns = append(columns, game.Column{Name: name, Bits: goalBits, Signed: true})
	}
	return game.Schema{
		Width: 2 * edge, Height: 2 * edge,
		Tables: []game.Table{
			units: {Name: "unit", Rows: r.rows, Owned: true, X: "x", Y: "y", Radius: 8, Columns: columns},
			armies: {Name: "army", Rows: 1, Owned: true, Columns: []game.Column{
				headingX: fixed.Direction("heading_x"),
				headingY: fixed.Direction("heading_y"),
				kills:    fixed.Counter("kills"),
			}},
		},
		Input: []game.Column{
			order:  {Name: "order", Bits: 2, Once: true},
			squad:  {Name: "squad", Bits: 3, Once: true},
			goalX:  {Name: "goal_x", Bits: goalBits, Signed: true, Once: true},
			goalY:  {Name: "goal_y", Bits: goalBits, Signed: true, Once: true},
			strike: {Name: "strike", Bits: 13, Once: true},
			steerX: fixed.Direction("steer_x"),
			steerY: fixed.Direction("steer_y"),
		},
	}
}

func (r *rts) Start(s *game.State, random *game.Rand) {
	for player := range r.players {
		s.Spawn(armies, player)
		for i := range r.size(player) {
			r.spawn(s, player, i, random)
		}
	}
}

func (r *rts) spawn(s *game.State, player, i int, random *game.Rand) {
	unit := s.Spawn(units, player*r.rows+i)
	unit[x], unit[y], unit[health] = homes[player][0]*fixed.Unit, homes[player][1]*fixed.Unit, fullHealth
	if i > 0 {
		unit[x] += random.Int(-spread, spread) * fixed.Unit
		unit[y] += random.Int(-spread, spread) * fixed.Unit
	}
}

func (r *rts) Focus(player int) (table, row int) { return units, player * r.rows }

func (r *rts) Step(s *game.State, t *game.Turn) {
	for _, hit := range t.Hits {
		wound(s, hit.Player, hit.Row, &t.Rand)
	}
	for player := range r.players {
		first, size := player*r.rows, r.size(player)
		r.lead(s.Row(units, first), s.Row(armies, player))
		for row := first + 1; row < first+size; row++ {
			if unit := s.Row(units, row); unit[queued] > 0 {
				r.march(unit)
			}
		}
		// Each unit but the leader thinks once a second, and they take turns to spread the work.
		for i := 1 + int(t.Tick)%r.tickRate; i < size; i += r.tickRate {
			r.think(s, player, i, &t.Rand)
		}
	}
}

// think brings a dead unit back, or has a live one fight and, if it is idle, patrol.
func (r *rts) think(s *game.State, player, i int, random *game.Rand) {
	row := player*r.rows + i
	if !s.Alive(units, row) {
		r.spawn(s, player, i, random)
		return
	}
	unit := s.Row(units, row)
	r.fight(s, player, unit, random)
	if unit[queued] == 0 {
		enqueue(unit, random.Int(-field, field), random.Int(-field, field))
	}
}
