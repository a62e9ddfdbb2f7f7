// Package bridge is how netlab's commands and pages reach the parts of the public
// packages that are no promise to users. Each package sets its variables as it is
// loaded, in its own bridge.go. They import this one, so it cannot name their types.
package bridge

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/netlab/netlab/internal/engine/film"
	"github.com/netlab/netlab/internal/observer/tap"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// Scenario is always a *scenarios.Scenario.
type Scenario interface{ TOML() (string, error) }

// Set by lab/scenarios.
var (
	// Plan checks a scenario's keys against each other, and applies every layer, default and preset.
	Plan func(Scenario) (*plan.Plan, error)
	// Catalog lists what is built in, and the given games.
	Catalog func(games ...game.Definition) Listing
)

// Set by lab/match.
var (
	// Film plays the matches of some clips again with a match.Options, and fills in their takes.
	Film func(ctx context.Context, s Scenario, options any, clips []film.Clip) error
	// Tap adds a tap to a *match.Hooks.
	Tap func(hooks any, t tap.Tap)
)

// Set by lab/replay.
var (
	// LogMark is the text that every log starts with.
	LogMark string
	// FilmLog films a log from an instant on, with a second log laid over it unless ghost is empty.
	FilmLog func(ctx context.Context, path, ghost string, from time.Duration, games ...game.Definition) (*film.Log, error)
	// Debug opens a log and carries out the commands of `netlab replay debug`.
	Debug func(ctx context.Context, path string, c Console, games ...game.Definition) error
)

// An Entry is one thing that can be named.
type Entry struct{ Name, Summary string }

// A Listing is what there is to choose from. Keys are those that --set takes in
// any scenario, without those of named players, events and variants.
type Listing struct {
	Scenarios, Games, Presets, Keys []Entry
	// Words has, for each key, those of its values that are names, such as "auto".
	Words map[string][]string
	// Tables has the keys of each kind of [[table]].
	Tables map[string][]string
}

// Console is where Debug reads its commands and answers them.
type Console struct {
	In  io.Reader
	Out io.Writer
	// Interactive shows a prompt and goes on after a wrong line. Otherwise In
	// is a script, and a wrong line ends it with an error.
	Interactive bool
	// Warn is told of a log that is cut short or does not verify, and of each wrong line at a prompt.
	Warn func(message string)
}

// ErrPanic marks the error of a match in which the game panicked.
var ErrPanic = errors.New("panic")
