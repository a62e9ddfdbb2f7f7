package plan

import (
	"time"

	"github.com/netlab/netlab/lab/game"
)

const (
	// LongestExtrapolation stops a guess before it has run through a wall.
	LongestExtrapolation = 250 * time.Millisecond
	// LongestReplay bounds the work that one snapshot makes for a client that predicts the world.
	LongestReplay = time.Second
)

// PredictingOwn holds where the others are drawn from snapshots.
var PredictingOwn = Condition{`predict = "own"`, func(v Variant) bool { return !v.Model.Peer() && !v.PredictAll }}

// TicksWithoutSnapshot returns how long a predicted world runs on after a snapshot: until the next is LongestExtrapolation late.
func (v Variant) TicksWithoutSnapshot() game.Tick {
	period := (v.TickRate + v.SnapshotRate - 1) / v.SnapshotRate
	return game.Tick(period) + game.Tick((LongestExtrapolation*time.Duration(v.TickRate)+time.Second-1)/time.Second)
}

// Lacking returns the setting that a variant needs first, if the condition does not hold for it.
func (c Condition) Lacking(v Variant) string {
	if v.PredictAll && c.Setting == Interpolating.Setting {
		return PredictingOwn.Setting
	}
	return c.Setting
}
