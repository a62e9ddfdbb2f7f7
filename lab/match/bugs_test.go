package match_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/netlab/netlab/lab/game"
	"github.com/netlab/netlab/lab/game/arena"
	"github.com/netlab/netlab/lab/game/duel"
	"github.com/netlab/netlab/lab/game/rts"
	"github.com/netlab/netlab/lab/game/soccer"
	"github.com/netlab/netlab/lab/match"
	"github.com/netlab/netlab/lab/scenarios"
)

func withBug(t *testing.T, bug string, sets ...any) match.Metrics {
	return play(t, "reconciled", everyTick, append([]any{"link.rtt", "120ms", "bug", bug}, sets...)...).Metrics
}

func TestNoReplayTrailsByTheRoundTrip(t *testing.T) {
	m := withBug(t, "no-replay")
	wantNear(t, m, "own_error.p95", speed*0.12, 2*step)
	wantBetween(t, m, "input_delay_ms.max", 0, tickMS)
}

func TestVariableDTIsCorrectedOnAPerfectLink(t *testing.T) {
	wantNear(t, withBug(t, "none", "frame_rate", 144), "corrections_per_min", 0, 0)
	m := withBug(t, "variable-dt", "frame_rate", 144)
	wantBetween(t, m, "corrections_per_min", 1000, 1900) // the avatar moves during 1,800 snapshots a minute
	wantBetween(t, m, "correction.p50", 0.1, step)
}

func TestDoubleApplyIsOneStepAhead(t *testing.T) {
	m := withBug(t, "double-apply")
	wantNear(t, m, "own_error.max", step, 0.01)
	wantNear(t, m, "corrections_per_min", 60, 2) // one for each start and stop
}

func TestWaitForServerFeelsLikeNaive(t *testing.T) {
	wantBetween(t, withBug(t, "wait-for-server"), "input_delay_ms.mean", 120, 120+3*tickMS)
}

func TestNoTrimPilesUpInputs(t *testing.T) {
	m := withBug(t, "no-trim")
	wantBetween(t, m, "pending_inputs.max", 600, 1200)
	wantBetween(t, m, "own_error.p95", 100, 1000)
}

func TestPeerBugsDesync(t *testing.T) {
	each(t, [][2]string{{"lockstep", "unseeded-random"}, {"rollback", "unseeded-random"}, {"lockstep", "unsorted-inputs"}, {"rollback", "unsorted-inputs"}},
		func(t *testing.T, c [2]string) {
			for _, outcome := range play(t, c[0], rough, "bug", c[1], "players", 4, "seeds", 5).Matches {
				if d := outcome.Desync; d == nil || d.NoticedTick < d.Tick || d.Values[0] == d.Values[1] {
					t.Errorf("seed %d: %+v", outcome.Seed, d)
				}
			}
		})
}

// corrupt is a game in which the second machine to run a tick adds one to a field at tick 500.
type corrupt struct {
	game.Game
	running *[]*corrupt
}

func (c *corrupt) Step(s *game.State, t *game.Turn) {
	c.Game.Step(s, t)
	if !slices.Contains(*c.running, c) {
		*c.running = append(*c.running, c)
	}
	if t.Tick == 500 && (*c.running)[1] == c {
		table, row := c.Focus(1)
		s.Row(table, row)[0]++
	}
}

func TestOracleP6ADesyncIsNamedExactly(t *testing.T) {
	const text = "[game]\nname = \"corrupt\"\n[link]\nrtt = \"100ms\"\njitter = \"20ms\"\nloss = \"5%\"\n[clock]\nphase = \"0ms\"\n"
	for _, honest := range []game.Definition{arena.Definition(), duel.Definition(), rts.Definition(), soccer.Definition()} {
		for _, model := range models[3:] {
			var running []*corrupt
			broken := honest
			broken.Name, broken.New = "corrupt", func(s game.Setup) game.Game { return &corrupt{honest.New(s), &running} }
			s, err := scenarios.Parse("corrupt.toml", []byte(text+"[[variant]]\nmodel = \""+model+"\""), broken)
			if err != nil {
				t.Fatal(err)
			}
			results, err := match.Run(context.Background(), s, match.Options{})
			if err != nil {
				t.Fatal(err)
			}
			table, row := running[0].Focus(1)
			want := running[0].Schema().Tables[table]
			d := results.Variants[0].Matches[0].Desync
			if d == nil || d.Tick != 500 || !slices.Equal(d.Peers, []string{"p1", "p2"}) || d.Entity != fmt.Sprintf("%s[%d]", want.Name, row) ||
				d.Field != want.Columns[0].Name || d.NoticedTick < 500 || d.NoticedTick > 560 {
				t.Errorf("%s in %s: %+v", model, honest.Name, d)
			}
		}
	}
}
