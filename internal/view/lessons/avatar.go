package lessons

import (
	"context"
	"slices"
	"time"

	"github.com/netlab/netlab/lab/game"
)

// avatar is the only player of an arena, moved by the game's own rules.
type avatar struct {
	rules    game.Game
	state    *game.State
	tickRate int
	x        *int32  // in state
	scale    float64 // x's stored value of one unit
	// width is the avatar's own, and room is how far it can go from the centre. Both are in units.
	width, room float64
}

func newAvatar(games []game.Definition) (*avatar, error) {
	_, p, err := alone.plan(games)
	if err != nil {
		return nil, err
	}
	a := &avatar{tickRate: p.Variants[0].TickRate}
	a.rules = p.Game.New(game.Setup{Players: 1, TickRate: a.tickRate, Settings: p.GameSettings})
	schema := a.rules.Schema()
	a.state = game.NewState(schema, 1)
	a.rules.Start(a.state, new(game.NewRand(p.Seed)))

	index, row := a.rules.Focus(0)
	table := schema.Tables[index]
	x := slices.IndexFunc(table.Columns, func(c game.Column) bool { return c.Name == table.X })
	a.x, a.scale = &a.state.Row(index, row)[x], float64(table.Columns[x].Scale)
	a.width, a.room = 2*table.Radius, schema.Width/2-table.Radius
	return a, nil
}

// measureAvatar gives distances something to be compared with.
func measureAvatar(_ context.Context, b *bench) error {
	a, err := newAvatar(b.games)
	if err == nil {
		b.figures["avatar/width"] = a.width
	}
	return err
}

// run holds a direction for a second, where 1 is right and -1 is left.
func (a *avatar) run(direction float64) time.Duration {
	move := game.Move{Input: make(game.Input, len(a.rules.Schema().Input)), Span: time.Second / time.Duration(a.tickRate)}
	a.rules.(game.Scriptable).Steer(move.Input, direction, 0)
	for range a.tickRate {
		a.rules.Apply(a.state, &move)
	}
	return time.Second
}
