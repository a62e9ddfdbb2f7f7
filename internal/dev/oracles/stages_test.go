package oracles

import (
	"math"
	"testing"
	"time"

	"github.com/netlab/netlab/internal/dev/gamegen"
)

// stagesOf returns the stages of a game's remote delay by name, and checks that they add up to its mean.
func stagesOf(t *testing.T, g gamegen.Game, seed uint64) map[string]float64 {
	t.Helper()
	got, _ := judge(t, g, seed)
	stages, sum := map[string]float64{}, 0.0
	for _, s := range got.Stages[remoteDelay] {
		stages[s.Stage] = s.Mean
		sum += s.Mean
	}
	for _, name := range []string{"frame_wait", "to_authority", "to_screen"} {
		if _, given := stages[name]; !given {
			t.Fatalf("the stages are %v, want %s among them", stages, name)
		}
	}
	if mean, _ := got.Metrics.get(remoteDelay + ".mean"); math.Abs(sum-mean) > 0.01 {
		t.Errorf("the stages %v add up to %g, want the mean of %g", stages, sum, mean)
	}
	return stages
}

func TestOracleJ7AWaitShowsInItsOwnStage(t *testing.T) {
	games := []struct {
		name  string
		shows gamegen.Shows
		wait  time.Duration
	}{
		{"human", gamegen.NoShows, 50 * time.Millisecond},
		{"stopgo", gamegen.NoShows, 50 * time.Millisecond},
		{"quake-3d", gamegen.NoShows, 50 * time.Millisecond},
		{"naive", gamegen.NoShows, 50 * time.Millisecond},
		{"car", gamegen.NoShows, 120 * time.Millisecond},
		{"rough", gamegen.ShowsMoment, 50 * time.Millisecond},
		{"fast-frames", gamegen.ShowsMoment, 80 * time.Millisecond},
	}
	if testing.Short() {
		games = games[:1]
	}
	for _, c := range games {
		t.Run(c.name, func(t *testing.T) {
			g, seed := gamegen.Named(c.name), seedOf(c.name, 7)
			g.Shows = c.shows
			tick := 1000 / float64(g.TickRate)
			before := stagesOf(t, g, seed)
			wantGrowth := func(cause string, changed gamegen.Game, grows, stays string) {
				after := stagesOf(t, changed, seed)
				if growth := after[grows] - before[grows]; math.Abs(growth-milliseconds(c.wait)) > tick {
					t.Errorf("%s: %s grew by %.1f ms, want %v ± %.1f", cause, grows, growth, c.wait, tick)
				}
				if growth := after[stays] - before[stays]; math.Abs(growth) >= tick {
					t.Errorf("%s: %s grew by %.1f ms, want 0 ± %.1f", cause, stays, growth, tick)
				}
			}
			buffered, holding := g, g
			buffered.Buffer += c.wait
			holding.Hold += c.wait
			wantGrowth("a longer buffer", buffered, "to_screen", "to_authority")
			wantGrowth("a server that holds inputs", holding, "to_authority", "to_screen")
		})
	}
}
