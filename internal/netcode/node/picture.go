package node

import (
	"time"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// Picture is what one frame draws: the world a Share of the way between two
// states, with the player's own rows taken from a third.
type Picture struct {
	From, To *game.State
	Share    world.Share
	Own      *game.State
	// Smoothing moves the player's own focus entity, in the picture only.
	Smoothing Offset

	// Clock is the moment that the frame stands for. Shown is the moment that it
	// has data for, which stands still when snapshots run out.
	Clock, Shown world.Moment
	// Starved is a frame with no later snapshot to move toward.
	Starved bool
	// Buffer is the interpolation delay in use.
	Buffer time.Duration

	// The own rows include the player's inputs up to OwnInput, and all that the authority ran up to OwnTick.
	OwnInput world.InputNumber
	OwnTick  game.Tick
	// The other rows include, unguessed, all that the authority ran up to
	// KnownTick; or, among peers, each player's inputs up to KnownInputs.
	KnownTick   game.Tick
	KnownInputs []world.InputNumber
	// News takes the place of KnownTick when snapshots hold only some entities. It has an entry for each that is drawn, by its number.
	News []News
}

// News is what a picture has of one entity.
type News struct {
	// Known is the last tick that it includes unguessed, which came in the Snapshot of that number. Newest is the last that the client has.
	Known, Newest game.Tick
	Snapshot      int32
}

// Offset is the difference between two points.
type Offset struct{ X, Y int32 }

// Focus returns where a viewer's picture has a player.
func (p *Picture) Focus(w *world.World, viewer, player int) world.Point {
	if player != viewer {
		return w.FocusBetween(p.From, p.To, p.Share, player)
	}
	own := w.Focus(p.Own, viewer)
	return world.Point{X: own.X + p.Smoothing.X, Y: own.Y + p.Smoothing.Y, Generation: own.Generation}
}

// Render sets dst to the whole of a viewer's picture.
func (p *Picture) Render(w *world.World, viewer int, dst *game.State) {
	w.Blend(dst, p.From, p.To, p.Share)
	w.CopyOwned(dst, p.Own, viewer)
	w.Shift(dst, viewer, p.Smoothing.X, p.Smoothing.Y)
}
