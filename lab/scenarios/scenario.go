// Package scenarios reads what the lab is to play: the game, the players and
// their links, what goes wrong and when, and the netcodes to compare.
//
// [Load] and [Parse] check each key alone. [Scenario.Set] and [Scenario.Override]
// change keys. They are checked against each other when the scenario is played, by
// package match. An error names its file, line and key, or its flag.
package scenarios

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/netlab/netlab/internal/base/outdir"
	"github.com/netlab/netlab/internal/base/spell"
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
}

//go:embed builtin/*.toml
var builtInFiles embed.FS

func builtInNames() []string {
	files, _ := builtInFiles.ReadDir("builtin") // embedded, so it is there
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.TrimSuffix(file.Name(), ".toml")
	}
	return names
}

// Load reads the built-in scenario of that name, or else the file at that path.
// The empty name is "compare". The games add to the built-in ones.
func Load(nameOrPath string, games ...game.Definition) (*Scenario, error) {
	nameOrPath = cmp.Or(nameOrPath, "compare")
	if text, err := builtInFiles.ReadFile("builtin/" + nameOrPath + ".toml"); err == nil {
		return Parse(nameOrPath, text, games...)
	}
	text, err := readFile(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(nameOrPath, `./\`) {
		return nil, fmt.Errorf("no such file, and %w", spell.Check("built-in scenario", nameOrPath, builtInNames()))
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; give a scenario file or a built-in's name", printable(nameOrPath), err)
	}
	return Parse(nameOrPath, text, games...)
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxFileBytes+1))
}

// Parse reads a scenario's TOML. Errors call it by name, which is usually its
// file's path, and the traces that it names are read from beside that. The games add to the built-in ones.
func Parse(name string, text []byte, games ...game.Definition) (*Scenario, error) {
	known, err := newLibrary(games)
	if err != nil {
		return nil, err
	}
	s := &Scenario{name: outdir.NameAfter(name, "scenario"), games: known, top: table{from: &origin{file: name, line: 1, key: playersKey.name}}}
	s.traces = &traceFiles{read: map[traceFile]*starter{}}
	if err := s.read(name, text); err != nil {
		return nil, err
	}
	return s, nil
}

// Clone returns a copy that changes independently.
func (s *Scenario) Clone() *Scenario { return new(*s) }

// newSetting checks one key of a table alone.
func (s *Scenario) newSetting(in *schema, path, text string, from *origin) (*setting, error) {
	if in == topSchema && isGameSetting(path) {
		return &setting{path, text, from}, from.wrap(s.games.checkSetting(path, text))
	}
	k := in.byPath[path]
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
	return &setting{path, value, from}, from.wrap(err)
}
