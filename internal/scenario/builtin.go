package scenario

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/lab/game"
)

//go:embed builtin/*.toml
var builtInFiles embed.FS

// BuiltIn returns the names of the built-in scenarios, in order.
func BuiltIn() []string {
	files, _ := builtInFiles.ReadDir("builtin") // embedded, so it is there
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.TrimSuffix(file.Name(), ".toml")
	}
	return names
}

// Load reads the built-in scenario of that name, or else the file at that path. The empty name is "compare".
func Load(nameOrPath string, games ...game.Definition) (*Scenario, error) {
	nameOrPath = cmp.Or(nameOrPath, "compare")
	if text, err := builtInFiles.ReadFile("builtin/" + nameOrPath + ".toml"); err == nil {
		return Parse(nameOrPath, text, games...)
	}
	if _, err := os.Stat(nameOrPath); errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(nameOrPath, `./\`) {
		return nil, fmt.Errorf("no such file, and %w", spell.Check("built-in scenario", nameOrPath, BuiltIn()))
	}
	return Read(nameOrPath, games...)
}
