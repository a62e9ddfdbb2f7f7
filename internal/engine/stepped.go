package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/netlab/netlab/internal/base/spell"
	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/game"
)

// New returns a match of the named variant to step through, at the start of its warm-up. Its netcode must be built in.
func New(p *plan.Plan, variant string, seed uint64, hooks Hooks) (*Match, error) {
	var variants, players []string
	for _, v := range p.Variants {
		variants = append(variants, v.Name)
	}
	if err := spell.Check("variant", variant, variants); err != nil {
		return nil, err
	}
	for _, player := range p.Players {
		players = append(players, player.Name)
	}
	for name := range hooks.Hands {
		if err := spell.Check("player", name, players); err != nil {
			return nil, err
		}
	}
	m := &Match{plan: p.ForSeed(seed), variant: p.Variants[slices.Index(variants, variant)], seed: seed, recording: new(recording)}
	if !m.variant.RunsGame() {
		fault := programFault{errors.New("a program plays only whole matches, as in netlab run")}
		return nil, fmt.Errorf("variant %q, seed %d: %w", variant, seed, fault)
	}
	m.participant = &builtIn{match: m}
	if err := m.start(hooks); err != nil {
		return nil, err
	}
	return m, nil
}

// Picture returns a copy of what a player's screen shows. Players are numbered from 0 in the scenario's order.
func (m *Match) Picture(player int) *game.State {
	var unshared screens
	return unshared.render(m.participant.(*builtIn).players[player])
}

// JudgedShots returns how many of the hits on a player's screen the authority has confirmed so far, and how many it has judged.
func (m *Match) JudgedShots(player int) (confirmed, judged int64) {
	return m.participant.(*builtIn).observer.JudgedShots(player)
}

// Variant returns the one that the match plays.
func (m *Match) Variant() plan.Variant { return m.variant }

// Finish plays the rest of the match and returns its figures.
func (m *Match) Finish() (*tally.Tally, error) {
	err := m.drain(context.Background())
	return m.tally, err
}
