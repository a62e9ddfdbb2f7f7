package client

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// blending is blend_ticks. A frame is drawn between the last two ticks, as far along as the
// clock is toward the next. Movement is then even at any frame rate, and up to a tick behind.
type blending struct {
	// at is the moment that is drawn.
	at    world.Moment
	drawn *game.State
}

// draw blends the states before and after the newest tick, which fell due some time ago.
func (b *blending) draw(w *world.World, before, after *game.State, newest game.Tick, ago time.Duration) {
	// The picture stops at the newest tick if the next is late, and never runs backward.
	b.at = max(b.at, min(world.MomentOf(newest-1)+w.Moment(ago), world.MomentOf(newest)))
	w.Blend(b.drawn, before, after, b.at.Between(newest-1, newest))
}

// begun returns the newest input whose movement has started to show.
func (b *blending) begun() world.InputNumber { return world.InputNumber((b.at - 1).Tick() + 1) }

// blendedAvatar draws a predicted avatar between its last two inputs.
type blendedAvatar struct {
	avatar
	core *core
	// before is the state without the newest input, and uncorrected is scratch.
	before, uncorrected *game.State
}

func blendAvatar(c *core) {
	if c.settings.BlendTicks {
		c.blending = &blending{drawn: c.World.NewState()}
		c.avatar = &blendedAvatar{c.avatar, c, c.World.Start(), c.World.NewState()}
	}
}

func (b *blendedAvatar) onInput(number world.InputNumber) {
	state, _ := b.avatar.shown()
	world.Copy(b.before, state)
	b.avatar.onInput(number)
}

// A correction moves both ends of the blend alike, so it shows at once and whole. Hiding it is smoothing's job.
func (b *blendedAvatar) onSnapshot(s *game.State) {
	state, _ := b.avatar.shown()
	world.Copy(b.uncorrected, state)
	b.avatar.onSnapshot(s)
	b.core.World.ChangeAlike(b.before, b.uncorrected, state)
}

func (b *blendedAvatar) shown() (*game.State, world.InputNumber) {
	c := b.core
	state, predicted := b.avatar.shown()
	c.blending.draw(c.World, b.before, state, game.Tick(c.newestDue()), c.ticker.Waited())
	return c.blending.drawn, min(predicted, c.blending.begun())
}

// behindNewest returns how far the avatar that was last shown is behind the newest input.
func (c *core) behindNewest() world.Moment {
	if c.blending == nil {
		return 0
	}
	return world.MomentOf(game.Tick(c.newestDue())) - c.blending.at
}
