// Package replay checks the logs that `netlab run --record` and match.Options.Record write.
//
// [Verify] plays a log's inputs again and compares each state with the recorded
// one. [Diff] compares two logs. Neither needs more memory for a longer log.
package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/replay/netlog"
	"github.com/netlab/netlab/lab/game"
)

// Log says what a log holds.
type Log struct {
	Path    string `json:"path"`
	Game    string `json:"game"`
	Variant string `json:"variant"`
	Seed    uint64 `json:"seed"`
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
	Name   string `json:"name"`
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

// playback follows the states that a log's machine had.
type playback struct {
	*netlog.Sim
	log     Log
	file    *os.File
	reader  *netlog.Reader
	history uint64

	// entry is the current tick, and nil after the last.
	entry *netlog.Entry
	// simulated is what its moves gave, if that is not the recorded state.
	simulated *game.State
	// known is whether State is the recorded one.
	known bool
}

func open(path string, games []game.Definition) (_ *playback, err error) {
	p := &playback{log: Log{Path: path}}
	if p.file, err = os.Open(path); err != nil {
		return nil, p.refuse(err)
	}
	if p.reader, err = netlog.NewReader(p.file, games...); err == nil {
		p.Sim, err = netlog.NewSim(p.reader.Header)
	}
	if err != nil {
		p.file.Close()
		return nil, p.refuse(err)
	}
	h := &p.reader.Header
	p.log.Game, p.log.Variant, p.log.Seed, p.log.Machine = h.Game.Name, h.Variant, h.Seed, h.Machine
	return p, nil
}

func (p *playback) refuse(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("%s: %w", p.log.Path, err)
}

// step moves to the next tick.
func (p *playback) step(ctx context.Context) (err error) {
	if p.entry, err = p.reader.Next(); err == io.EOF {
		p.log.Cut, p.log.Hash = p.reader.Cut, fmt.Sprintf("%016x", p.history)
		return nil
	}
	if err == nil {
		err = p.Run(&p.entry.Tick)
	}
	if err != nil {
		return p.refuse(err)
	}
	p.log.Ticks, p.history = p.entry.Number, world.Chain(p.history, p.entry.Hash)
	p.simulated, p.known = nil, p.Hash() == p.entry.Hash
	if !p.known {
		p.simulated = p.World.Clone(p.State)
		p.entry.Mend(p.State)
		p.known = p.Hash() == p.entry.Hash
	}
	return ctx.Err()
}
