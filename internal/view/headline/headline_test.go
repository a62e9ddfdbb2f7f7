package headline

import (
	"slices"
	"testing"

	"github.com/netlab/netlab/internal/dev/reporttest"
	"github.com/netlab/netlab/internal/scenario/metric"
	"github.com/netlab/netlab/internal/scenario/plan"
)

func TestTheHeadlineShowsWhatAProgramsFiguresRestOn(t *testing.T) {
	watched := []metric.ID{metric.PressesTimed, metric.ViewAge, metric.Frozen, metric.GameSpeed}
	for _, c := range []struct {
		model   plan.Model
		lacking []string
		want    []metric.ID
	}{
		{plan.Naive, nil, []metric.ID{metric.GameSpeed}},
		{plan.Naive, []string{"remote_delay_ms"}, []metric.ID{metric.GameSpeed}},
		{plan.Program, nil, []metric.ID{metric.PressesTimed, metric.Frozen, metric.GameSpeed}},
		{plan.Program, []string{"remote_delay_ms", "presses_timed_pct", "game_speed"}, []metric.ID{metric.ViewAge, metric.Frozen}},
	} {
		_, r := reporttest.Sample(2, c.model)
		for _, name := range c.lacking {
			delete(r.Variants[0].Metrics, name)
		}
		among := func(shown Columns) (ids []metric.ID) {
			for _, column := range shown {
				if slices.Contains(watched, column.measure) {
					ids = append(ids, column.measure)
				}
			}
			return ids
		}
		if got := among(Main.ShownFor(r)); !slices.Equal(got, c.want) {
			t.Errorf("%s without %v shows %v, want %v", c.model, c.lacking, got, c.want)
		}
		if got := among(ForPlayers(r)); !slices.Equal(got[max(len(got)-2, 0):], []metric.ID{metric.Frozen, metric.ViewAge}) || slices.Index(got, metric.Frozen) != len(got)-2 {
			t.Errorf("the players of %s without %v show %v", c.model, c.lacking, got)
		}
	}
}
