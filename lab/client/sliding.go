package client

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/node"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// sliding is smoothing for a predicted world: each value that blends has its own.
// Call remember before a correction, and absorb after it.
type sliding struct {
	values []slidingValue // none without smoothing
	drawn  *game.State
}

type slidingValue struct {
	smoothing
	// These are cells of a state: the row's generation, and the value.
	generation, cell int
	float            bool
	before           world.Point
}

func newSliding(w *world.World, over time.Duration) (s sliding) {
	if over == 0 {
		return s
	}
	s.drawn = w.NewState()
	for _, t := range w.Tables {
		for row := t.Start; row < t.Start+t.Count*t.Stride; row += t.Stride {
			for i, column := range t.Columns {
				if column.Blend {
					s.values = append(s.values, slidingValue{smoothing: smoothing{over: over}, generation: row, cell: row + 1 + i, float: column.Float})
				}
			}
		}
	}
	return s
}

func (v *slidingValue) in(state *game.State) world.Point {
	return world.Point{X: world.Coordinate(state.Cells()[v.cell], v.float), Generation: state.Cells()[v.generation]}
}

func (s *sliding) remember(state *game.State) {
	for i := range s.values {
		s.values[i].before = s.values[i].in(state)
	}
}

func (s *sliding) absorb(state *game.State, now node.Time) {
	for i := range s.values {
		v := &s.values[i]
		after := v.in(state)
		v.absorb(v.before, after, now)
		v.before = after
	}
}

// draw returns a state with what is left of the corrections.
func (s *sliding) draw(state *game.State, now node.Time) *game.State {
	if s.drawn == nil {
		return state
	}
	world.Copy(s.drawn, state)
	for i := range s.values {
		if v := &s.values[i]; v.before.Comparable(v.in(state)) { // a predicted respawn must not slide
			s.drawn.Cells()[v.cell] = world.Shifted(state.Cells()[v.cell], v.float, v.offset(now).X)
		}
	}
	return s.drawn
}
