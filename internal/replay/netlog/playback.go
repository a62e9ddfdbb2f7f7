package netlog

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/lab/game"
)

// Playback follows the states that a log's machine had.
type Playback struct {
	*Sim
	Path   string
	Header *Header
	// Ticks is the number of the last tick played, and History the hash of all recorded states up to it.
	Ticks   game.Tick
	History uint64

	// Entry is the current tick, and nil after the last.
	Entry *Entry
	// Simulated is what its moves gave, if that is not the recorded state.
	Simulated *game.State
	// Known is whether State is the recorded one.
	Known bool

	file   *os.File
	reader *Reader
}

// Open starts to play the log at a path. The games add to the built-in ones.
func Open(path string, games []game.Definition) (_ *Playback, err error) {
	p := &Playback{Path: path}
	p.file, err = os.Open(path)
	if err != nil {
		return nil, p.Refuse(err)
	}
	p.reader, err = NewReader(p.file, games...)
	if err == nil {
		p.Header = &p.reader.Header
		p.Sim, err = NewSim(*p.Header)
	}
	if err != nil {
		p.Close()
		return nil, p.Refuse(err)
	}
	return p, nil
}

// Close closes the file, which was only read.
func (p *Playback) Close() { p.file.Close() }

// Cut reports, after the last tick, whether the log stops before the end of its match.
func (p *Playback) Cut() bool { return p.reader.Cut }

// Refuse puts the log's path before an error.
func (p *Playback) Refuse(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("%s: %w", p.Path, err)
}

// Step moves to the next tick.
func (p *Playback) Step(ctx context.Context) (err error) {
	p.Entry, err = p.reader.Next()
	if err == io.EOF {
		return nil
	}
	if err == nil {
		err = p.Run(&p.Entry.Tick)
	}
	if err != nil {
		return p.Refuse(err)
	}
	p.Ticks, p.History = p.Entry.Number, world.Chain(p.History, p.Entry.Hash)
	p.Simulated, p.Known = nil, p.Hash() == p.Entry.Hash
	if !p.Known {
		p.Simulated = p.World.Clone(p.State)
		p.Entry.Mend(p.State)
		p.Known = p.Hash() == p.Entry.Hash
	}
	return ctx.Err()
}
