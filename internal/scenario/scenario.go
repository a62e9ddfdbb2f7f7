// Package scenario turns a user's TOML file and flags into a plan.
//
// Read and Parse check each key alone, and Set and Override change keys. Plan checks them
// against each other. An error names its file, line and key, or its flag.
package scenario

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// Scenario is a file's settings with any changes made since. Many goroutines
// may play it, and call Clone and TOML, while none changes it.
type Scenario struct {
	name   string
	games  library
	traces *traceFiles
	top    table
	// Clones share these slices, so a change replaces one and never writes to it.
	tables       [len(lists)][]table
	shorthands   []*origin
	addedBudgets []*setting
	// seating is set by Seated.
	seating *seating
	// realGame is set by ForRealGame and OfLogs, and noLinks by OfLogs alone.
	realGame, noLinks bool
	// commands start the real game. ForRealGame alone sets them, and no text of a scenario holds them.
	commands *plan.RealGame
	// programMayJoin is set by AllowForProgram.
	programMayJoin bool
	// playsNoVariant is set by PlayNoVariant.
	playsNoVariant bool
	// programsAdded names the programs from AddProgram, which --variants may since have dropped.
	programsAdded []string
}

// Read reads the scenario at a path. The games add to the built-in ones.
func Read(path string, games ...game.Definition) (*Scenario, error) {
	text, err := readFile(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; give a scenario file or a built-in's name", printable(path), err)
	}
	return Parse(path, text, games...)
}

// Title returns the title as it is set, or "".
func (s *Scenario) Title() string {
	if title := s.top.find("title"); title != nil {
		return title.value.(string)
	}
	return ""
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxFileBytes+1))
}

// Parse is scenarios.Parse.
func Parse(name string, text []byte, games ...game.Definition) (*Scenario, error) {
	return parse(reader{file: name}, text, games)
}

func parse(r reader, text []byte, games []game.Definition) (_ *Scenario, err error) {
	r.Scenario, err = newScenario(r.file, games)
	if err != nil {
		return nil, err
	}
	if err := r.read(text); err != nil {
		return nil, err
	}
	return r.Scenario, nil
}

// newScenario returns the scenario of an empty file.
func newScenario(file string, games []game.Definition) (*Scenario, error) {
	known, err := newLibrary(games)
	if err != nil {
		return nil, err
	}
	return &Scenario{
		name: outdir.NameAfter(file, "scenario"), games: known, traces: &traceFiles{read: map[traceFile]*starter{}},
		top: table{from: &origin{file: file, line: 1, key: playersKey.name}},
	}, nil
}

// PlayNoVariant is for a command that plays none. It accepts what some variant could not: a rebind, or a server's machine.
func (s *Scenario) PlayNoVariant() { s.playsNoVariant = true }

// Clone returns a copy that changes independently.
func (s *Scenario) Clone() *Scenario { return new(*s) }

// newSetting checks one key of a table alone.
func (s *Scenario) newSetting(in *schema, path, text string, from *origin) (*setting, error) {
	if in == topSchema && isGameSetting(path) {
		return &setting{path, text, from}, from.wrap(s.games.checkSetting(path, text))
	}
	if in == topSchema && isParam(path) {
		value, err := s.newParam(path, text)
		return &setting{path, value, from}, from.wrap(err)
	}
	k := in.byPath[path]
	if k != nil && path == "model" && plan.Model(text).Traits().Outside {
		return nil, from.wrap(errProgramInFile)
	}
	if k == nil && in == topSchema {
		return nil, from.wrap(in.unknown(path, s.games.paths()...))
	}
	if k == nil {
		return nil, from.wrap(in.unknown(path))
	}
	value, err := k.kind.parse(text)
	if file, ok := value.(traceFile); ok && err == nil {
		value, err = s.traces.open(file, from)
	}
	if path == "game.name" {
		err = spell.Check("game", text, s.games.names())
	}
	if err != nil {
		return nil, from.wrap(badValue{err})
	}
	return &setting{path, value, from}, nil
}
