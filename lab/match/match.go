// Package match plays scenarios, and returns their results.
//
// [Run] plays every variant and seed. [New] makes one [Match] to step through.
package match

import (
	"time"

	"github.com/netlab/netlab/internal/engine"
	"github.com/netlab/netlab/internal/runner/summary"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/link"
	"github.com/netlab/netlab/lab/scenarios"
)

// ErrGame marks an error that is the fault of the game or of its settings, such as a value too large for its wire bits.
var ErrGame = engine.ErrGame

// Hooks let a caller take part in a match. The zero value takes none.
type Hooks struct {
	// Hands replaces the bots or scripts of the players with these names.
	Hands map[string]game.Bot
	// Watch gets each sample of a spread as it is recorded. That is once its truth is known, some time after its At.
	Watch func(Sample)
}

// Sample is one value of a spread.
type Sample struct {
	// Measure is the spread's name, such as input_delay_ms.
	Measure string
	// Player is the index of the player on whose screen or machine it was taken.
	Player int
	// At counts from the start of the warm-up. For a delay it is the time of the press.
	At time.Duration
	// Value is in the measure's unit.
	Value float64
}

// Match is one variant of a scenario played with one seed. It reads no wall
// clock, and is not safe for concurrent use.
type Match struct {
	plan   *plan.Plan
	seed   uint64
	engine *engine.Match
}

// New returns a match of the named variant, at the start of its warm-up.
func New(s *scenarios.Scenario, variant string, seed uint64, hooks Hooks) (*Match, error) {
	p, err := (*scenario.Scenario)(s).Plan()
	if err != nil {
		return nil, err
	}
	inner := engine.Hooks{Hands: hooks.Hands}
	if hooks.Watch != nil {
		inner.Watch = func(id metric.ID, player int, at link.Time, sample int64) {
			hooks.Watch(Sample{metric.All[id].Name, player, time.Duration(at), float64(sample) * metric.All[id].Scale})
		}
	}
	m, err := engine.New(p, variant, seed, inner)
	if err != nil {
		return nil, err
	}
	return &Match{p, seed, m}, nil
}

// Advance plays all that happens before an instant, which counts from the start of the warm-up.
func (m *Match) Advance(to time.Duration) error { return m.engine.Advance(to) }

// Picture returns a copy of what a player's screen shows. Players are numbered from 0 in the scenario's order.
func (m *Match) Picture(player int) *game.State { return m.engine.Picture(player) }

// SetLinks gives the match, from now on, the links of another scenario with the same players
// and routes. Packets on their way arrive as they would have, and the queues start empty.
// The result's Configured still shows the first scenario.
func (m *Match) SetLinks(s *scenarios.Scenario) error {
	p, err := (*scenario.Scenario)(s).Plan()
	if err != nil {
		return err
	}
	return m.engine.SetLinks(p)
}

// Finish plays the rest of the match and returns its result.
func (m *Match) Finish() (Variant, error) {
	t, err := m.engine.Finish()
	if err != nil {
		return Variant{}, err
	}
	return summary.OfMatch(m.plan, m.engine.Variant(), m.seed, t), nil
}
