package match_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/scenarios"
)

// comet is a game whose players stay at the centre, while an object moves one unit a tick. So its error is in ticks.
type comet struct {
	players int
	// It appears at tick from, at x = start, and again after each lap of ticks.
	from, lap game.Tick
	start     int32
}

func (c comet) Schema() game.Schema {
	place := []game.Column{{Name: "x", Scale: 1024, Bits: 32, Signed: true, Blend: true}, {Name: "y", Scale: 1024, Bits: 32, Signed: true, Blend: true}}
	return game.Schema{Width: 100, Height: 100, Input: []game.Column{{Name: "key", Bits: 1}}, Tables: []game.Table{
		{Name: "watcher", Rows: 1, Owned: true, X: "x", Y: "y", Columns: place},
		{Name: "comet", Rows: 2, X: "x", Y: "y", Columns: place},
	}}
}

func (c comet) Start(s *game.State, _ *game.Rand) {
	for player := range c.players {
		s.Spawn(0, player)
	}
	s.Spawn(1, 0) // is not tracked
}

func (c comet) Step(s *game.State, t *game.Turn) {
	switch since := t.Tick - c.from; {
	case since == 0 || since > 0 && c.lap > 0 && since%c.lap == 0:
		s.Spawn(1, 1)[0] = c.start * 1024
	case since > 0:
		s.Row(1, 1)[0] += 1024
	}
}

func (comet) Objects() []game.Object                     { return []game.Object{{Table: 1, Row: 1}} }
func (comet) Focus(player int) (table, row int)          { return 0, player }
func (comet) Apply(*game.State, *game.Move)              {}
func (comet) Bot(int, *game.Rand) game.Bot               { return nil }
func (comet) Steer(game.Input, float64, float64) float64 { return 1 }

// play measures 5 s at 50 ticks and frames a second, so a tick is 20 ms, and the round trip five ticks.
func (c comet) play(t *testing.T, model, keys string) match.Variant {
	t.Helper()
	c.from = max(1, c.from)
	const text = "players = 2\nwarmup = '5s'\nduration = '5s'\nscript = 'stop'\nframe_rate = 50\nclock.phase = '3ms'\n" +
		"game.name = 'comet'\nlink.rtt = '100ms'\n[[variant]]\nmodel = %q\ntick_rate = 50\n%s"
	s, err := scenarios.Parse("comet.toml", fmt.Appendf(nil, text, model, strings.ReplaceAll(keys, "; ", "\n")), game.Definition{Name: "comet", New: func(s game.Setup) game.Game {
		c.players = s.Players
		return c
	}})
	if err == nil {
		err = s.AddBudget("object_error.max <= 1000")
	}
	if err != nil {
		t.Fatal(err)
	}
	results, err := match.Run(t.Context(), s, match.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return results.Variants[0]
}

func TestAnObjectTrailsByExactlyItsLag(t *testing.T) {
	// An input leaves 3 ms after a tick and arrives at 53, so it runs at 60. The picture is 50 ms and the buffer behind the 3.
	const buffer, behind = "snapshot_rate = 25; interp_delay = '70ms'", (60 - 3 + 50 + 70) / 20.0
	type lag struct {
		model, keys string
		ticks       float64
	}
	each(t, []lag{
		{"naive", buffer, behind}, {"predicted", buffer, behind}, {"reconciled", buffer, behind},
		{"reconciled", buffer + "; relevancy_radius = 5000", behind},
		{"reconciled", "predict = 'all'", 0},
		{"reconciled", "predict = 'all'; server_inputs = 'buffered'", 0},
		{"rollback", "route = 'direct'; input_delay_ticks = 0", 0},
		{"rollback", "input_delay_ticks = 2", 2},
		{"lockstep", "input_delay_ticks = 8", 8},
	}, func(t *testing.T, c lag) {
		m := comet{}.play(t, c.model, c.keys).Metrics
		wantNear(t, m, "object_error.n", 2*5*50, 0)
		wantNear(t, m, "object_error.min", c.ticks, 0.002)
		wantNear(t, m, "object_error.max", c.ticks, 0.002)
		// A respawn, 30 units back, is no error. It may wait a tick for its snapshot.
		wantBetween(t, comet{lap: 31}.play(t, c.model, c.keys).Metrics, "object_error.max", c.ticks-0.002, c.ticks+min(c.ticks, 1))
	})
}

func TestALostInputHasTheTickThatItWouldHaveHad(t *testing.T) {
	v := comet{}.play(t, "reconciled", "snapshot_rate = 50; interp_delay = '70ms'; input_copies = 1; [[event]]; at = '1s'; for = '20s'; link.up.loss = '20%'")
	wantBetween(t, v.Metrics, "inputs_lost_pct", 10, 30)
	wantNear(t, v.Metrics, "object_error.min", 8.85, 0.002)
	wantNear(t, v.Metrics, "object_error.max", 8.85, 0.002)
}

func TestAnObjectMovesOnWhileAScreenHangs(t *testing.T) {
	v := comet{}.play(t, "reconciled", "predict = 'all'; [[event]]; at = '1s'; for = '1s'; hitch = true; player = 'p1'")
	wantNear(t, v.Players[0].Metrics, "object_error.max", 50-3, 1) // it was drawn three ticks ahead of the server
	wantNear(t, v.Players[1].Metrics, "object_error.max", 0, 0)
}

func TestAMissingObjectIsNotFree(t *testing.T) {
	const outage = "[[event]]; at = '500ms'; for = '20s'; link.down.loss = '100%'"
	// It appears at 6 s, and the last input of the match runs at 10.04 s.
	late := comet{from: 300}
	wantNear(t, late.play(t, "reconciled", outage).Metrics, "object_error.max", 202, 0)
	v := comet{from: 300, lap: 1000}.play(t, "reconciled", "relevancy_radius = 5000; "+outage)
	wantBetween(t, v.Metrics, "missing_pct", 10, 100)
	if *v.Budgets[0].Met {
		t.Errorf("%+v", v.Budgets[0])
	}
}

func TestAnObjectOutOfRangeIsInNoMeasure(t *testing.T) {
	// It is in range until tick 401, which is 3 s into the measured time.
	m := comet{}.play(t, "reconciled", "relevancy_radius = 400; snapshot_rate = 50").Metrics
	wantNear(t, m, "object_error.n", 2*152, 0)
	wantNear(t, m, "missing_pct", 0, 0)
}

func TestAGameWithoutObjectsHasNoObjectError(t *testing.T) {
	if v, ok := play(t, "rollback", "duration = '1s'").Metrics["object_error"]; ok {
		t.Errorf("%+v", v)
	}
	s := scenario(t, "")
	if err := s.AddBudget("object_error.p95 <= 5"); err != nil {
		t.Fatal(err)
	}
	_, err := match.Run(t.Context(), s, match.Options{})
	if err == nil || !strings.Contains(err.Error(), "game.Tracker") {
		t.Errorf("a budget on it gives %v", err)
	}
}

func TestPredictingTheBallTradesItsErrorForJumpsAndBytes(t *testing.T) {
	s, err := scenarios.Load("soccer")
	if err != nil {
		t.Fatal(err)
	}
	results, err := match.Run(t.Context(), s, match.Options{})
	if err != nil {
		t.Fatal(err)
	}
	interpolated, predicted := results.Variants[0].Metrics, results.Variants[1].Metrics
	wantBetween(t, predicted, "object_error.mean", 0.01, figure(t, interpolated, "object_error.mean")/4)
	for _, cost := range []string{"remote_jump.p99", "down_kbps"} {
		wantBetween(t, interpolated, cost, 0, figure(t, predicted, cost))
	}
}
