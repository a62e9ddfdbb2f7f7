package sweep

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/netlab/netlab/internal/scenario/plan"
	"github.com/netlab/netlab/lab/result"
)

func TestAProgramIsHeldToTheSpeedThatItShows(t *testing.T) {
	absent := math.NaN()
	p := &plan.Plan{Players: []plan.Player{{Name: "p1"}, {Name: "p2"}}, Variants: []plan.Variant{{Name: "mine", Model: plan.Program}}}
	for _, c := range []struct {
		speed, frozen, timed float64
		obstacle             string
		stalls               bool
	}{
		{absent, 10, 100, "", false},
		{0.9, 0, 1, "", false},
		{0.89, 0, 100, "game_speed", true},
		{absent, 10.1, 100, "frozen_pct", true},
		{1, absent, 100, "frozen_pct", false},
		{1, 0, 0, "may stand still", false},
		{1, 0, absent, "may stand still", false},
	} {
		m := result.Metrics{"down_kbps": {Number: 5}, Missing: {}, "presses_unseen_pct": {}}
		for name, value := range map[string]float64{"game_speed": c.speed, "frozen_pct": c.frozen, Timed: c.timed} {
			if !math.IsNaN(value) {
				m[name] = result.Value{Number: value}
			}
		}
		result := result.Variant{Name: "mine", Metrics: m, Players: []result.Subject{{Metrics: m}, {Metrics: m}}}
		j := Objective{Figure: "down_kbps"}.judge(p, 0, result, "")
		if (j.obstacle == "") != (c.obstacle == "") || !strings.Contains(j.obstacle, c.obstacle) {
			t.Errorf("%+v: the obstacle is %q", c, j.obstacle)
		}
		if stall := stallOf(result); (stall != "") != c.stalls || KeepsMoving(m) == c.stalls {
			t.Errorf("%+v: the stall is %q, and it keeps moving: %v", c, stall, KeepsMoving(m))
		}
	}
}

func TestAFigureThatNoVariantHasIsDroppedAlone(t *testing.T) {
	r := Results{Figures: []string{Missing, Timed}, Points: []Point{{Variants: []Variant{{Figures: []Figure{{Value: math.NaN()}, {Value: 80}}}}}}}
	r.dropIfAbsent(1)
	r.dropIfAbsent(0)
	if left := r.Points[0].Variants[0].Figures; !slices.Equal(r.Figures, []string{Timed}) || len(left) != 1 || left[0].Value != 80 {
		t.Errorf("%v are left, as %v", r.Figures, left)
	}
}
