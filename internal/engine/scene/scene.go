// Package scene turns the states of any game into something to draw, from its
// schema and hints, or a program's positions from themselves. scene.js in package assets draws it.
package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/netlab/netlab/internal/base/layout"
	"github.com/netlab/netlab/lab/game"
)

// Scene is what stays the same in every frame. Pages get it as JSON.
type Scene struct {
	// Width and Height are the size of the world in units. Its centre is 0,0.
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Step is the units in 1 of a frame's coordinates: a power of two, far below a pixel.
	Step float64 `json:"step"`
	// Bodies are the rows that are drawn. Body p is the focus of player p.
	Bodies  []Body `json:"bodies"`
	Players int    `json:"players"`
	// Objects has the body of each row that the game tracks, such as a ball. They come right after the players.
	Objects []int `json:"objects,omitempty"`
	// Omitted counts the rows with a position that were thinned out.
	Omitted int `json:"omitted"`
	// Plane is set for a program, whose world has no known edge.
	Plane *Plane `json:"plane,omitempty"`
	// Shoots is whether the game has shots. Their layer then has its flashes too.
	Shoots   bool     `json:"shoots,omitempty"`
	Captions captions `json:"captions"`
	Goals    []goal   `json:"goals,omitempty"`

	illustrator game.Illustrator // nil if the game gives no hints
	scorer      game.Scorer      // nil if it has no score
}

// Body is one row of a table that has a position.
type Body struct {
	Radius float64 `json:"radius"`
	// Owner is a player, or nobody.
	Owner int `json:"owner"`

	table, row int
	x, y       axis
}

// nobody owns the rows of a table that is not Owned.
const nobody = -1

// Stride is how many numbers a frame has for each body: its packed look if it is there or else 0, x and y.
const Stride = 3

// New returns the scene of a game. It has every player's focus, every tracked object, and at most
// extra other rows, taken evenly from all tables and owners.
func New(g game.Game, players, extra int) *Scene {
	const stepsAcross = 1 << 14
	schema := g.Schema()
	s := &Scene{Width: schema.Width, Height: schema.Height, Players: players}
	s.Step = powerOfTwoAbove(cmp.Or(max(s.Width, s.Height), 1000) / stepsAcross)
	s.takeHints(g)

	first := map[[2]int]int{} // the body of each row that is never thinned out
	for player := range players {
		table, row := g.Focus(player)
		first[[2]int{table, row}] = player
	}
	s.Bodies = make([]Body, players)
	if tracker, ok := g.(game.Tracker); ok {
		for _, object := range tracker.Objects() {
			row := [2]int{object.Table, object.Row}
			if _, known := first[row]; !known {
				first[row], s.Bodies = len(s.Bodies), append(s.Bodies, Body{})
			}
			s.Objects = append(s.Objects, first[row])
		}
	}
	var others [][]Body
	l := layout.Layout{Players: players}
	for i, t := range schema.Tables {
		var rows []Body
		for _, b := range bodiesOf(i, t, l.Add(t.Rows, len(t.Columns), t.Owned).Count) {
			if body, ok := first[[2]int{i, b.row}]; ok {
				s.Bodies[body] = b
			} else {
				rows = append(rows, b)
			}
		}
		others = append(others, rows)
	}
	// Small tables go first and pass on their unused share, so that a crowd cannot push out the ball.
	slices.SortStableFunc(others, func(a, b []Body) int { return len(a) - len(b) })
	for i, rows := range others {
		kept := min(len(rows), extra/(len(others)-i))
		for k := range kept {
			s.Bodies = append(s.Bodies, rows[k*len(rows)/kept])
		}
		extra -= kept
		s.Omitted += len(rows) - kept
	}
	return s
}

// Judged returns how many bodies, from the first, have a true position: the players and the objects.
func (s *Scene) Judged() int { return slices.Max(append([]int{s.Players - 1}, s.Objects...)) + 1 }

func powerOfTwoAbove(v float64) float64 {
	_, exponent := math.Frexp(v)
	return math.Ldexp(1, exponent)
}

func bodiesOf(index int, t game.Table, rows int) []Body {
	if t.X == "" {
		return nil
	}
	bodies, x, y := make([]Body, rows), axisOf(t, t.X), axisOf(t, t.Y)
	for row := range bodies {
		bodies[row] = Body{Radius: t.Radius, Owner: nobody, table: index, row: row, x: x, y: y}
		if t.Owned {
			bodies[row].Owner = row / t.Rows
		}
	}
	return bodies
}

// Append appends the frame that shows a state: Stride numbers for each body.
// A game's score follows in the form of a body that is not there: 0, the left side's points and the right side's.
func (s *Scene) Append(frame []int32, state *game.State) []int32 {
	for i := range s.Bodies {
		b := &s.Bodies[i]
		if !state.Alive(b.table, b.row) {
			frame = append(frame, 0, 0, 0)
			continue
		}
		row := state.Row(b.table, b.row)
		var look game.Look
		if s.illustrator != nil {
			look = s.illustrator.Look(state, b.table, b.row)
		}
		frame = append(frame, packLook(look, b.Radius), s.Steps(b.x.units(row)), s.Steps(b.y.units(row)))
	}
	if s.scorer != nil {
		left, right := s.scorer.Score(state)
		frame = append(frame, 0, int32(left), int32(right))
	}
	return frame
}

// farthest is the largest coordinate, so that the difference of two still fits.
const farthest = 1 << 29

// Steps turns units into a frame's coordinate.
func (s *Scene) Steps(units float64) int32 {
	if math.IsNaN(units) {
		return 0
	}
	return int32(max(-farthest, min(farthest, math.Round(units/s.Step))))
}

// axis is the column that holds one coordinate.
type axis struct {
	index int
	scale float64
	float bool
}

func axisOf(t game.Table, name string) axis {
	i := slices.IndexFunc(t.Columns, func(c game.Column) bool { return c.Name == name })
	return axis{i, float64(max(1, t.Columns[i].Scale)), t.Columns[i].Float}
}

func (a axis) units(row []int32) float64 {
	if a.float {
		return float64(math.Float32frombits(uint32(row[a.index])))
	}
	return float64(row[a.index]) / a.scale
}
