package rts

import "github.com/netlab/netlab/lab/game"

// Aim sends every squad to a place, or to the nearest one on the field.
func (r *rts) Aim(in game.Input, _ int, _ *game.State, atX, atY float64) {
	onField := func(units float64) int32 { return int32(min(max(units, -field), field)) }
	in[order], in[squad], in[goalX], in[goalY] = goNow, squads, onField(atX), onField(atY)
}
