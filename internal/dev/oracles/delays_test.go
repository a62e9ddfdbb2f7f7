package oracles

import (
	"fmt"
	"math"
	"testing"

	"github.com/netlab/netlab/internal/dev/gamegen"
)

// spread has one case of most kinds, for -short.
var spread = []string{
	"stopgo-naive", "rough", "outage", "slow-frames", "quake-3d", "car", "taps", "strafe-human", "smooth", "extrap", "rollback",
}

// mean is one mean delay of one case.
type mean struct {
	name  string
	given bool
	off   float64 // from the truth, in ms
	words string  // the case, the figure and the right value
}

func meansOf(c gamegen.Case, seed uint64, got variant, truth *gamegen.Match) (means []mean) {
	for i, delays := range []gamegen.Samples{truth.InputDelays(), truth.RemoteDelays()} {
		name, right := meanDelays[i], delays.Mean()
		figure, given := got.Metrics.get(name)
		words := fmt.Sprintf("%s, seed %d: %s, and the truth is %.1f", c.Name, seed, got.Metrics.say(name), right)
		means = append(means, mean{name, given, math.Abs(figure - right), words})
	}
	return means
}

func TestOracleJ1AnyPlayGetsItsTrueDelays(t *testing.T) {
	given := map[string]*share{meanDelays[0]: {}, meanDelays[1]: {}}
	var near share
	for _, c := range cases(spread...) {
		t.Run(c.Name, func(t *testing.T) {
			seed := seedOf(c.Name, 1)
			got, truth := judge(t, c.Game, seed)
			for _, m := range meansOf(c, seed, got, truth) {
				given[m.name].count(m.given, m.words)
				if !m.given {
					continue
				}
				near.count(m.off <= milliseconds(c.Step()), m.words)
				if m.off >= 50 {
					t.Errorf("%s, which is 50 ms or more away", m.words)
				}
			}
			if _, aged := got.Metrics.get("view_age_ms.mean"); aged {
				got.Metrics.wantNear(t, "view_age_ms.mean", truth.ViewAges().Mean(), 10)
			}
		})
	}
	for _, name := range meanDelays {
		given[name].wantPct(t, 90, "cases with "+name)
	}
	near.wantPct(t, 95, "means within a step")
}

func TestOracleJ1MostDelaysAreTrueWithoutInputNumbers(t *testing.T) {
	var near share
	for _, c := range cases("stopgo-quake", "naive", "car-rough", "snap") {
		t.Run(c.Name, func(t *testing.T) {
			c.Numbers = false
			seed := seedOf(c.Name, 2)
			got, truth := judge(t, c.Game, seed)
			for _, m := range meansOf(c, seed, got, truth) {
				if m.given {
					near.count(m.off <= milliseconds(c.Step()), m.words)
				}
			}
		})
	}
	near.wantPct(t, 85, "means within a step")
}

func TestOracleJ3ThinningTruthMovesNoDelay(t *testing.T) {
	var compared share
	for _, c := range cases("quake-3d", "few-snaps") {
		t.Run(c.Name, func(t *testing.T) {
			seed := seedOf(c.Name, 3)
			c.Truth = gamegen.EachInput
			full, _ := judge(t, c.Game, seed)
			c.Truth = gamegen.EachSnapshot
			thin, _ := judge(t, c.Game, seed)
			for _, name := range meanDelays {
				before, givenBefore := full.Metrics.get(name)
				_, givenAfter := thin.Metrics.get(name)
				words := fmt.Sprintf("%s, seed %d: %s, and after thinning %s", c.Name, seed, full.Metrics.say(name), thin.Metrics.say(name))
				compared.count(givenBefore && givenAfter, words)
				if givenBefore && givenAfter {
					thin.Metrics.wantNear(t, name, before, 1000/float64(c.FrameRate))
				}
			}
		})
	}
	// A judge that gave no delays would move none.
	compared.wantPct(t, 80, "means given both before and after")
}
