// Package scenarios reads what the lab is to play: the game, the players and
// their links, what goes wrong and when, and the netcodes to compare.
//
// [Load] and [Parse] check each key alone. [Scenario.Set] and [Scenario.Override]
// change keys. They are checked against each other when the scenario is played, by
// package match. An error names its file, line and key, or its flag.
package scenarios

import (
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/lab/game"
)

// Scenario is a file's settings with any changes made since. Many goroutines
// may play it, and call Clone and TOML, while none changes it.
type Scenario scenario.Scenario

// BuiltIn returns the names of the built-in scenarios, in order.
func BuiltIn() []string { return scenario.BuiltIn() }

// Load reads the built-in scenario of that name, or else the file at that path.
// The empty name is "compare". The games add to the built-in ones.
func Load(nameOrPath string, games ...game.Definition) (*Scenario, error) {
	s, err := scenario.Load(nameOrPath, games...)
	return (*Scenario)(s), err
}

// Parse reads a scenario's TOML. Errors call it by name, which is usually its
// file's path, and the traces that it names are read from beside that. The games add to the built-in ones.
func Parse(name string, text []byte, games ...game.Definition) (*Scenario, error) {
	s, err := scenario.Parse(name, text, games...)
	return (*Scenario)(s), err
}

func (s *Scenario) inner() *scenario.Scenario { return (*scenario.Scenario)(s) }

// Clone returns a copy that changes independently.
func (s *Scenario) Clone() *Scenario { return (*Scenario)(s.inner().Clone()) }

// Set changes one key by its dotted path, as --set does: "link.up.loss",
// "player.eu.link.rtt", "variant.lockstep.route", "event.outage.for". A [netcode]
// key needs no prefix. Setting a key again replaces its value, and after an error
// the scenario is as it was.
func (s *Scenario) Set(key, value string) error { return s.inner().Set(key, value) }

// Override applies a shorthand flag, named without its dashes: rtt, delay, jitter,
// loss, link, players, duration, seed, seeds, tick-rate, game or variants.
//
// A shorthand replaces its key everywhere but in events. "link" replaces whole
// links by a preset, so apply it first. "variants" takes names separated by
// commas, each one of the scenario's variants or else a model.
func (s *Scenario) Override(flag, value string) error { return s.inner().Override(flag, value) }

// AddBudget adds a bound that every player of every variant must keep, as
// --budget does: "down_kbps <= 256", or "input_delay_ms.p95 <= 100ms".
func (s *Scenario) AddBudget(text string) error { return s.inner().AddBudget(text) }

// TOML returns the scenario, with its changes, as a file that is ready to edit
// and gives the same plan. Defaults and inherited values are comments.
func (s *Scenario) TOML() (string, error) { return s.inner().TOML() }
