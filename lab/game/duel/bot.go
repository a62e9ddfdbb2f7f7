package duel

import (
	"time"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
)

// bot closes in, backs off, blocks and attacks, a few times a second. It needs no screen, as the opponent is always ahead.
type bot struct {
	ahead  int32
	random *game.Rand
}

func (duel) Bot(player int, random *game.Rand) game.Bot {
	return &bot{ahead: forward(player) * fixed.FullTilt, random: random}
}

func (b *bot) Wait() time.Duration {
	return b.random.Duration(80*time.Millisecond, 400*time.Millisecond)
}

func (b *bot) Act(in game.Input, _ func() *game.State) {
	roll := b.random.Int(1, 100)
	switch {
	case roll <= 35:
		in[walk], in[block] = b.ahead, 0
	case roll <= 47:
		in[walk], in[block] = -b.ahead, 0
	case roll <= 53:
		in[walk], in[block] = 0, 0
	case roll <= 65:
		in[walk], in[block] = 0, 1
	case roll <= 90:
		in[jab] = 1
	default:
		in[kick] = 1
	}
}
