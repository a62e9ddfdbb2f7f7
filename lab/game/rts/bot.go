package rts

import (
	"time"

	"github.com/netlab/netlab/lab/game"
)

// bot sends squads about the middle of the map and strikes, at about 100 actions a minute.
type bot struct {
	rts    *rts
	player int
	random *game.Rand
}

func (r *rts) Bot(player int, random *game.Rand) game.Bot { return &bot{r, player, random} }

func (b *bot) Wait() time.Duration { return b.random.Duration(200*time.Millisecond, time.Second) }

func (b *bot) Act(in game.Input, screen func() *game.State) {
	if b.random.Int(1, 3) == 1 {
		b.rts.Attack(in, b.player, screen())
		return
	}
	in[order], in[squad] = b.random.Int(goNow, goNext), b.random.Int(0, squads-1)
	in[goalX], in[goalY] = b.random.Int(-field, field), b.random.Int(-field, field)
}
