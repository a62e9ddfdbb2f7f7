package arena

import (
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
)

// Aim shoots towards a place, or to the right if the avatar stands on it.
func (a *arena) Aim(in game.Input, player int, screen *game.State, atX, atY float64) {
	const far = 1 << 29 // keeps the squares within an int64
	place := func(units float64) int32 { return int32(min(max(units*fixed.Unit, -far), far)) }
	dx, dy := offset(screen.Row(avatars, player), []int32{x: place(atX), y: place(atY)})
	in[fire], in[aimX], in[aimY] = 1, fullAim, 0
	if distance := fixed.Length(dx, dy); distance > 0 {
		in[aimX], in[aimY] = int32(dx*fullAim/distance), int32(dy*fullAim/distance)
	}
}
