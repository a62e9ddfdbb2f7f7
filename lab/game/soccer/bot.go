package soccer

import (
	"time"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/internal/fixed"
)

// bot lunges at the ball, and between lunges drives or coasts at random. It uses its
// screen only to aim, so its presses are the same under every netcode.
type bot struct {
	soccer *soccer
	player int
	random *game.Rand
	// lunging is whether its next act is a lunge. It lunges and steers in turn.
	lunging bool
	driving bool
}

func (g *soccer) Bot(player int, random *game.Rand) game.Bot {
	return &bot{soccer: g, player: player, random: random}
}

// Wait leaves at least the cooldown between two lunges.
func (b *bot) Wait() time.Duration {
	return b.random.Duration(320*time.Millisecond, 700*time.Millisecond)
}

func (b *bot) Act(in game.Input, screen func() *game.State) {
	if b.lunging {
		b.soccer.Attack(in, b.player, screen())
	} else {
		b.steer(in)
	}
	b.lunging = !b.lunging
}

func (b *bot) steer(in game.Input) {
	b.driving = !b.driving || b.random.Int(1, 3) == 1
	in[moveX], in[moveY] = 0, 0
	if b.driving {
		const reach = fixed.FullTilt * 7 / 10 // so that a diagonal is legal
		in[moveX], in[moveY] = b.random.Int(-reach, reach), b.random.Int(-reach, reach)
	}
}
