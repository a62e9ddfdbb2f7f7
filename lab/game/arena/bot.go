package arena

import (
	"time"

	"github.com/netlab/netlab/lab/game"
)

// bot starts, stops and turns at irregular times. It finds its way by dead
// reckoning and not by its screen, so its route is the same under every netcode.
type bot struct {
	arena      *arena
	random     *game.Rand
	x, y       int64 // where it reckons to be at its next turn
	dirX, dirY int32
}

func (a *arena) Bot(player int, random *game.Rand) game.Bot {
	startX, startY := a.startingPlace(player)
	return &bot{arena: a, random: random, x: int64(startX), y: int64(startY)}
}

func (b *bot) Wait() time.Duration {
	span := b.random.Duration(200*time.Millisecond, 1100*time.Millisecond)
	distance := b.arena.speed * int64(span) / int64(time.Second)
	b.x = int64(b.arena.inside(b.x + distance*int64(b.dirX)/fullTilt))
	b.y = int64(b.arena.inside(b.y + distance*int64(b.dirY)/fullTilt))
	return span
}

func (b *bot) Act(in game.Input, _ func() *game.State) {
	moving := b.dirX != 0 || b.dirY != 0
	if moving && b.random.Int(1, 3) == 1 {
		b.dirX, b.dirY = 0, 0
	} else {
		b.turn()
	}
	in[moveX], in[moveY] = b.dirX, b.dirY
}

// turn heads for a place in the middle of the arena, where the others are.
func (b *bot) turn() {
	middle := b.arena.wall - clearance/2
	dx := int64(b.random.Int(-middle, middle)) - b.x
	dy := int64(b.random.Int(-middle, middle)) - b.y
	distance := length(dx, dy) + 1
	b.dirX, b.dirY = int32(dx*fullTilt/distance), int32(dy*fullTilt/distance)
}
