package client

import (
	"github.com/netlab/netlab/internal/base/ring"
	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// delayedAvatar is input_delay_ticks against a server. An input is sent at once but predicted some ticks later,
// so the client runs that much less ahead of the server, and has less to get wrong.
type delayedAvatar struct {
	avatar
	core *core
	// early has the snapshots that include inputs which are not yet due here, as on a round trip shorter than the
	// delay. Each waits for its last input. Otherwise the avatar would leap ahead and then stand still.
	early ring.Queue[earlySnapshot]
	// heard is the newest snapshot's state, and baseTick the tick of the last that the avatar got.
	heard    *game.State
	baseTick game.Tick
}

type earlySnapshot struct {
	state      *game.State
	tick       game.Tick
	acked, due world.InputNumber
}

func delayAvatar(c *core) {
	if c.settings.InputDelayTicks > 0 {
		c.delayed = &delayedAvatar{avatar: c.avatar, core: c, heard: c.World.Start()}
		c.avatar = c.delayed
	}
}

// newestDue returns the newest input whose delay is over.
func (c *core) newestDue() world.InputNumber {
	return max(c.inputBefore, c.sampled-world.InputNumber(c.settings.InputDelayTicks))
}

// baseTick returns the tick of the snapshot that the avatar starts from.
func (c *core) baseTick() game.Tick {
	if c.delayed != nil {
		return c.delayed.baseTick
	}
	return c.snapshots.newest.tick
}

func (d *delayedAvatar) onInput(world.InputNumber) {
	if due := d.core.newestDue(); due > d.core.inputBefore {
		d.avatar.onInput(due)
	}
	d.release()
}

func (d *delayedAvatar) onSnapshot(s *game.State) {
	c := d.core
	c.adopt(d.heard, s)
	// A buffering server may acknowledge inputs that are not yet sampled. One snapshot for each input is enough.
	due := min(c.acked, c.sampled)
	if d.early.Len() == 0 || d.early.Back().due < due {
		d.early.Push()
	}
	e := d.early.Back()
	if e.state == nil {
		e.state = c.World.NewState()
	}
	world.Copy(e.state, d.heard)
	e.tick, e.acked, e.due = c.snapshots.newest.tick, c.acked, due
	d.release()
}

// release hands the avatar each snapshot whose inputs are all due, as if it had just come.
func (d *delayedAvatar) release() {
	c := d.core
	acked := c.acked
	for d.early.Len() > 0 && d.early.At(0).due <= c.newestDue() {
		e := d.early.At(0)
		d.baseTick, c.acked = e.tick, e.acked
		d.avatar.onSnapshot(e.state)
		d.early.Pop()
	}
	c.acked = acked
}
