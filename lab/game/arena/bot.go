package arena

import (
	"time"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
)

// bot starts, stops, turns, shoots and dashes at irregular times. It finds its way
// by dead reckoning and uses its screen only to aim, so its route and its
// presses are the same under every netcode.
type bot struct {
	arena  *arena
	player int
	random *game.Rand
	// self is the avatar as the bot reckons it to be at its next act.
	self   [faceY + 1]int32
	moving bool
	// The times left until it next steers, next presses a button, and can dash again.
	toSteer, toPress, toDash time.Duration
}

func (a *arena) Bot(player int, random *game.Rand) game.Bot {
	b := &bot{arena: a, player: player, random: random}
	b.self[x], b.self[y] = a.startingPlace(player)
	b.self[faceX] = fixed.FullTilt
	return b
}

func (b *bot) Wait() time.Duration {
	if b.toSteer == 0 {
		b.toSteer = b.random.Duration(200*time.Millisecond, 1100*time.Millisecond)
	}
	if b.toPress == 0 {
		b.toPress = b.random.Duration(400*time.Millisecond, 1400*time.Millisecond)
	}
	span := min(b.toSteer, b.toPress)
	b.toSteer, b.toPress, b.toDash = b.toSteer-span, b.toPress-span, max(0, b.toDash-span)
	if b.moving {
		b.arena.run(b.self[:], fixed.Travel(b.arena.speed, span))
	}
	return span
}

func (b *bot) Act(in game.Input, screen func() *game.State) {
	switch {
	case b.toSteer == 0:
		b.steer(in)
	case b.toDash == 0 && b.random.Int(1, 7) == 1:
		in[dash], b.toDash = 1, dashCooldown
		b.arena.run(b.self[:], b.arena.dashLength())
	default:
		b.arena.Attack(in, b.player, screen())
		// Up to 6° to either side, which misses some targets beyond 200 units.
		slip := b.random.Int(-fullAim/10, fullAim/10)
		in[aimX], in[aimY] = in[aimX]-in[aimY]*slip/fullAim, in[aimY]+in[aimX]*slip/fullAim
	}
}

// steer stops, or heads for a place in the middle of the arena, where the others are. On a large field it keeps to its neighbours.
func (b *bot) steer(in game.Input) {
	b.moving = !b.moving || b.random.Int(1, 3) > 1
	if !b.moving {
		in[moveX], in[moveY] = 0, 0
		return
	}
	var homeX, homeY int32
	reach := b.arena.wall - clearance/2
	if b.arena.spread {
		homeX, homeY = b.arena.startingPlace(b.player)
		reach = b.arena.spacing
	}
	dx := int64(homeX + b.random.Int(-reach, reach) - b.self[x])
	dy := int64(homeY + b.random.Int(-reach, reach) - b.self[y])
	distance := fixed.Length(dx, dy) + 1
	in[moveX], in[moveY] = int32(dx*fixed.FullTilt/distance), int32(dy*fixed.FullTilt/distance)
	b.self[faceX], b.self[faceY] = in[moveX], in[moveY]
}
