package replay

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/netlab/netlab/internal/netcode/world"
	"github.com/netlab/netlab/internal/replay/netlog"
	"github.com/netlab/netlab/lab/game"
)

// Comparison is how two logs differ in the ticks that both hold.
type Comparison struct {
	// Logs are the two that were compared, in the order given.
	Logs [2]Log `json:"logs"`
	// Setup has what differs before any tick runs, as in "seed is 1 and 2".
	Setup []string `json:"setup,omitempty"`
	// Inputs and States are the first difference of each kind, or nil. States
	// that part before the inputs do, from the same Setup, are a desync.
	Inputs *Difference `json:"inputs"`
	States *Difference `json:"states"`
}

// Diff compares the logs at two paths, which must be of one game with states of
// one size. The games add to the built-in ones.
func Diff(ctx context.Context, first, second string, games ...game.Definition) (*Comparison, error) {
	a, err := netlog.Open(first, games)
	if err != nil {
		return nil, err
	}
	defer a.Close()
	b, err := netlog.Open(second, games)
	if err != nil {
		return nil, err
	}
	defer b.Close()

	c := &Comparison{Setup: setupDifferences(a.Header, b.Header)}
	if a.Header.Game.Name != b.Header.Game.Name || a.World.Players != b.World.Players || !reflect.DeepEqual(a.World.Tables, b.World.Tables) || len(a.World.Schema.Input) != len(b.World.Schema.Input) {
		return nil, fmt.Errorf("%s and %s cannot be compared: %s; give two logs of one scenario", first, second, strings.Join(c.Setup, ", "))
	}
	if field := stateField(a.World, 0, a.State, b.State); field != nil {
		c.States = &Difference{Field: field}
	}
	for {
		if err := cmp.Or(a.Step(ctx), b.Step(ctx)); err != nil {
			return nil, err
		}
		if a.Entry == nil && b.Entry == nil {
			c.Logs = [2]Log{logOf(a), logOf(b)}
			return c, nil
		}
		if a.Entry != nil && b.Entry != nil {
			c.compare(a, b)
		}
	}
}

func setupDifferences(a, b *netlog.Header) (differences []string) {
	compare := func(name string, first, second any) {
		if first != second {
			differences = append(differences, fmt.Sprintf("%s is %v and %v", name, first, second))
		}
	}
	compare("the game", a.Game.Name, b.Game.Name)
	if differences != nil {
		return differences
	}
	compare("players", len(a.Players), len(b.Players))
	compare("seed", a.Seed, b.Seed)
	compare("tick_rate", a.TickRate, b.TickRate)
	for _, s := range a.Game.Settings {
		compare("game."+s.Name, a.Settings[s.Name], b.Settings[s.Name])
	}
	if a.Model.Peer() != b.Model.Peer() { // they judge shots differently
		compare("model", a.Model, b.Model)
	} else {
		compare("max_rewind", a.MaxRewind, b.MaxRewind)
	}
	return differences
}

func (c *Comparison) compare(a, b *netlog.Playback) {
	tick := a.Entry.Number
	if c.Inputs == nil {
		if field := inputField(a, b); field != nil {
			c.Inputs = &Difference{tick, field}
		}
	}
	if a.Entry.Hash == b.Entry.Hash {
		return
	}
	if c.States == nil {
		c.States = &Difference{Tick: tick}
	}
	if c.States.Field == nil && a.Known && b.Known {
		c.States.Field = stateField(a.World, tick, a.State, b.State)
	}
}

// inputField returns the first thing that differs in what two ticks hand the game.
func inputField(a, b *netlog.Playback) (field *Field) {
	players := a.Header.Players
	compare := func(player int, name string, first, second float64) {
		if field == nil && math.Float64bits(first) != math.Float64bits(second) {
			field = newField(a.Entry.Number, players[player], name, first, second)
		}
	}
	counts := make([][2]float64, len(players))
	for side, p := range [...]*netlog.Playback{a, b} {
		for _, m := range p.Entry.Moves {
			counts[m.Player][side]++
		}
	}
	for player, count := range counts {
		compare(player, "inputs", count[0], count[1])
	}
	for i := 0; field == nil && i < len(a.Entry.Moves); i++ {
		m, n := &a.Entry.Moves[i], &b.Entry.Moves[i]
		if m.Player != n.Player {
			later := slices.IndexFunc(b.Entry.Moves[i:], func(other world.Move) bool { return other.Player == m.Player })
			compare(m.Player, "order", float64(i+1), float64(i+1+later))
		}
		compare(m.Player, "number", float64(m.Number), float64(n.Number))
		for c := range m.Input {
			column := &a.World.Schema.Input[c]
			compare(m.Player, column.Name, world.Value(column, m.Input[c]), world.Value(column, n.Input[c]))
		}
		if m.Rejected != n.Rejected && field == nil {
			field = &Field{a.Entry.Number, players[m.Player], "rejected", [2]string{fmt.Sprint(m.Rejected), fmt.Sprint(n.Rejected)}}
		}
		if a.Past != nil && b.Past != nil && a.World.Shoots(m.Input) {
			compare(m.Player, "view", float64(m.View)/(1<<world.MomentBits), float64(n.View)/(1<<world.MomentBits))
		}
	}
	return field
}
