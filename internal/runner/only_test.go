package runner

import (
	"reflect"
	"testing"

	"github.com/netlab/netlab/internal/observer/tally"
	"github.com/netlab/netlab/internal/scenario"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/lab/result"
)

const roughMatch = "duration = '4s'\nwarmup = '1s'\nbudgets = ['input_delay_ms.p95 <= 90']\nlink.rtt = '90ms'\nlink.jitter = '20ms'\nlink.loss = '5%'\n"

// The outages run into the end, so that the figures depend on how long the match plays on.
var roughMatches = []string{
	"players = 3\n[[event]]\nat = '3s'\nfor = '1500ms'\nplayer = 'p1'\nlink.loss = '100%'\n",
	"players = 6\ngame.name = 'soccer'\n[[variant]]\nmodel = 'reconciled'\nrelevancy_radius = 300\n[[variant]]\nmodel = 'naive'\nrelevancy_radius = 1\n",
	"[netcode]\ntimeout = '1s'\n[[player]]\nname = 'a'\nleave_at = '3s'\n[[player]]\nname = 'b'\njoin_at = '2s'\n[[player]]\nname = 'c'\n[[variant]]\nmodel = 'reconciled'\n",
}

func TestMeasuringLessChangesNoFigureThatIsKept(t *testing.T) {
	for _, toml := range roughMatches {
		play := func(only []string) []result.Variant {
			s, err := scenario.Parse("rough.toml", []byte(roughMatch+toml))
			if err != nil {
				t.Fatal(err)
			}
			r, err := Run(t.Context(), s, Options{Only: only})
			if err != nil {
				t.Fatal(err)
			}
			return r.Variants
		}
		whole := play(nil)
		for _, only := range [][]string{{}, {"remote_jump.mean"}, {"view_age_ms.p95", "down_kbps", "ack_lag_ticks.mean"}} {
			for i, less := range play(only) {
				wantKept(t, less, whole[i], tally.Needless(only))
			}
		}
	}
}

func wantKept(t *testing.T, less, whole result.Variant, leftOut tally.Parts) {
	t.Helper()
	if !reflect.DeepEqual(less.Flaws, whole.Flaws) || !reflect.DeepEqual(less.Budgets, whole.Budgets) || less.Spikes != nil {
		t.Errorf("%s has the flaws %v, the verdicts %v and the spikes %v; want %v, %v and none", less.Name, less.Flaws, less.Budgets, less.Spikes, whole.Flaws, whole.Budgets)
	}
	for id, m := range metric.All {
		for i, player := range whole.Players {
			if got := less.Players[i].Metrics[m.Name]; tally.PartOf(metric.ID(id))&leftOut == 0 && !reflect.DeepEqual(got, player.Metrics[m.Name]) {
				t.Errorf("%s without parts %b: %s has another %s", less.Name, leftOut, player.Name, m.Name)
			}
		}
	}
}
