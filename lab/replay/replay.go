// Package replay checks the logs that `netlab run --record` and match.Options.Record write.
//
// [Verify] plays a log's inputs again and compares each state with the recorded
// one. [Diff] compares two logs. Neither needs more memory for a longer log.
package replay

import (
	"fmt"
	"strconv"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/replay/netlog"
	"github.com/netlab/netlab/lab/game"
)

// Log says what a log holds.
type Log struct {
	// Path is the log's file.
	Path string `json:"path"`
	// Game, Variant and Seed say which match it is of.
	Game    string `json:"game"`
	Variant string `json:"variant"`
	Seed    uint64 `json:"seed"`
	// Machine names the server or peer that recorded it.
	Machine string `json:"machine"`
	// Ticks is the number of its last tick.
	Ticks game.Tick `json:"ticks"`
	// Cut says that it stops before the end of its match, as after a crash.
	Cut bool `json:"cut"`
	// Hash covers every recorded state, as a match's hash does.
	Hash string `json:"hash"`
}

// Difference is where two histories first part.
type Difference struct {
	// Tick is the first that differs.
	Tick game.Tick `json:"tick"`
	// Field is nil if the logs show only that hashes differ, as when a game's rules have changed since.
	Field *Field `json:"field"`
}

// Field is one value that differs.
type Field struct {
	// Tick is the Difference's, unless the states are first known at a later keyframe.
	Tick game.Tick `json:"tick"`
	// Entity is a table and row, as in avatar[2], or for an input the player's name.
	Entity string `json:"entity"`
	// Name is a column's. For an input it may also be inputs, order, number, rejected or view.
	Name string `json:"name"`
	// Values are in the column's units: the log's and the replay's, or the first log's and the second's.
	Values [2]string `json:"values"`
}

func newField(tick game.Tick, entity, name string, a, b float64) *Field {
	return &Field{tick, entity, name, [2]string{decimal(a), decimal(b)}}
}

// decimal gives text, since JSON has no number for a float that has gone wrong.
func decimal(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

func stateField(w *world.World, tick game.Tick, a, b *game.State) *Field {
	d, differ := w.Diff(a, b)
	if !differ {
		return nil
	}
	return newField(tick, d.Entity, d.Field, d.Values[0], d.Values[1])
}

// logOf describes a log as far as it has been played.
func logOf(p *netlog.Playback) Log {
	h := p.Header
	return Log{p.Path, h.Game.Name, h.Variant, h.Seed, h.Machine, p.Ticks, p.Cut(), fmt.Sprintf("%016x", p.History)}
}
